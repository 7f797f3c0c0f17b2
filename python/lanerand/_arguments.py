"""The types of arguments, and the checks that the native part does not make."""

import operator
from collections.abc import Sequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]
Shape = tuple[int, ...]
Size = SupportsIndex | float | Sequence[SupportsIndex | float] | None
DType = DTypeLike | None
Out = Array | None

INDEX = np.dtype(np.int64)


def axis_of(axis: SupportsIndex, ndim: int) -> int:
    """An axis of an array, counted from the front."""
    try:
        index = operator.index(axis)
    except TypeError:
        raise TypeError(f"axis must be an integer, but is {axis!r}") from None
    if not -ndim <= index < ndim:
        raise np.exceptions.AxisError(index, ndim)
    return index % ndim
