"""Checking arguments, with errors that name them."""

import math
import operator
import sys
from collections.abc import Sequence
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]
Shape = tuple[int, ...]
Size = SupportsIndex | float | Sequence[SupportsIndex | float] | None

# The dtypes of each kind of value, with the default first.
FLOATS = ("f8", "f4")
COUNTS = ("i8", "u8", "u4")
INTEGERS = ("i8", "u8", "i4", "u4", "i2", "u2", "i1", "u1")
BOOLEANS = ("b1",)
# These are looked up on every call, and asking NumPy takes much longer.
DTYPES = {code: np.dtype(code) for code in FLOATS + INTEGERS + BOOLEANS}
CODES = {dtype: code for code, dtype in DTYPES.items()}


def whole_number(name: str, value: Any, low: float = 0, high: float = math.inf) -> int:
    """An integer in a range. A float such as 1e6 will do if it is whole."""
    try:
        number = operator.index(value)
    except TypeError:
        if not (isinstance(value, float | np.floating) and float(value).is_integer()):
            raise TypeError(f"{name} must be a whole number, but is {value!r}") from None
        number = int(value)
    if not low <= number <= high:
        rule = f"at least {low}" if high == math.inf else f"from {low} to {high}"
        raise ValueError(f"{name} must be {rule}, but is {number}")
    return number


def shape_of(size: Any) -> Shape:
    """The shape that a `size` argument asks for."""
    if type(size) is int and size >= 0:
        return (size,)
    sizes = size if isinstance(size, tuple | list) or np.ndim(size) else [size]
    return tuple(whole_number("size", length) for length in sizes)


def dtype_of(dtype: DTypeLike | None, out: object, allowed: Sequence[str]) -> np.dtype[Any]:
    """The dtype that was asked for, or that of `out`, or the default. Checks `out` too."""
    if out is not None and not isinstance(out, np.ndarray):
        raise TypeError(f"out must be a NumPy array, but is of type {type(out).__name__}")
    if dtype is None and out is None:
        return DTYPES[allowed[0]]
    try:
        chosen = out.dtype if dtype is None and out is not None else np.dtype(dtype)
    except TypeError:
        raise TypeError(f"dtype must be a NumPy dtype, but is {dtype!r}") from None
    if (CODES.get(chosen) or chosen.isnative and chosen.str[1:]) not in allowed:
        names = " or ".join(np.dtype(code).name for code in dict.fromkeys(allowed))
        what = "the dtype of out" if dtype is None else "dtype"
        raise TypeError(f"{what} must be {names}, but is {chosen}")
    if out is not None and dtype is not None and out.dtype != chosen:
        raise TypeError(f"out must have dtype {chosen}, but has {out.dtype}")
    if out is not None and not out.flags.writeable:
        raise ValueError("out must be writeable, but is read-only")
    return chosen


def numbers(name: str, value: object) -> Array:
    """A number or an array of them, as an array."""
    try:
        array = np.asarray(value)
        if array.dtype.kind == "O" and value is not None:
            array = array.astype(np.float64)
    except (TypeError, ValueError, OverflowError) as error:
        raise TypeError(f"{name} must be a real number or an array of them: {error}") from None
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must be a real number or an array of them, but is {value!r}")
    return array


def length_along(name: str, array: Array, axis: int) -> int:
    """The length of an axis of `array`."""
    if not array.ndim:
        raise TypeError(f"{name} must have at least one dimension")
    return int(array.shape[whole_number("axis", axis, -array.ndim, array.ndim - 1)])


def check_fits(shape: Shape, item_size: int) -> None:
    """Raise MemoryError for the very largest sizes, for which NumPy would raise ValueError."""
    if math.prod(shape) * item_size > sys.maxsize:
        raise MemoryError(f"size {shape} does not fit in memory")
