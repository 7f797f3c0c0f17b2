"""What `choice` chooses from."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from ._arguments import Array, Shape, Size, dtype_of, length_along, numbers, shape_of, whole_number
from ._law import Law

_INDEX = np.dtype(np.int64)


class Population:
    """Items along an axis, or just their number, and the law of their indices."""

    def __init__(self, a: ArrayLike, p: ArrayLike | None, axis: int) -> None:
        items = np.asarray(a)
        self.items = items if items.ndim else None
        self.count = (
            length_along("a", items, axis) if items.ndim else whole_number("a", a, 0, 2**63)
        )
        self.axis = axis % max(items.ndim, 1)
        self.law = Law("integers", _INDEX, 0, max(self.count - 1, 0))
        if p is not None:
            given = numbers("p", p)
            if given.shape != (self.count,):
                raise ValueError(f"p must have shape ({self.count},), but has {given.shape}")
            weights = given.astype(np.float64)
            epsilon = np.finfo(given.dtype if given.dtype.kind == "f" else np.float64).eps
            if abs(weights.sum() - 1) > np.sqrt(epsilon):
                raise ValueError(f"p must sum to 1, but sums to {weights.sum()}")
            self.law = Law("choice", _INDEX, weights, 0)

    def index_shape(self, size: Size, dtype: DTypeLike | None, out: Array | None) -> Shape | None:
        """The shape of the indices, or None for one. Checks that `pick` will not fail."""
        sizes = None if size is None else shape_of(size)
        around = (0,) if self.items is None else self.items.shape
        before, after = around[: self.axis], around[self.axis + 1 :]
        if self.items is None:
            most = np.iinfo(dtype_of(dtype, out, ("i8", "u8", "i4", "u4"))).max
            whole_number("a", self.count, 0, most + 1)
        elif dtype is not None or out is not None:
            dtype_of(dtype, out, (self.items.dtype.str[1:],))
        if out is not None:
            if sizes is None:
                sizes = out.shape[len(before) : out.ndim - len(after)]
            if out.shape != before + sizes + after:
                raise ValueError(f"out must have shape {before + sizes + after}, not {out.shape}")
        if self.count == 0 and 0 not in (sizes or ()):
            raise ValueError("a must not be empty")
        return sizes

    def pick(self, indices: Any, dtype: DTypeLike | None, out: Array | None) -> Any:
        """The items at `indices`."""
        if self.items is not None:
            return self.items.take(indices, self.axis, out)
        if out is not None:
            out[...] = indices
            return out
        return indices if dtype is None else np.asarray(indices, dtype)[()]
