"""What `choice` chooses from."""

import math
from typing import Any

import numpy as np

from ._arguments import INDEX, Array, DType, Out, Shape, Size, axis_of
from ._distributions import INTEGERS_TO
from ._native import Core, Law, check_out, empty, numbers, shape_of, whole_number
from ._shuffle import BLOCK

WEIGHTED = Law("choice")


class Population:
    """Items along an axis, or just their number, and the law of their indices."""

    __slots__ = ("axis", "count", "items", "law", "parameters")

    def __init__(self, a: Any, p: Any, axis: int) -> None:
        self.items: Any = None
        if type(a) is int or not (items := self.as_array(a)).ndim:
            try:
                self.count, self.axis = whole_number("a", a, 0, 2**63), 0
            except TypeError:
                raise ValueError(f"a must be a sequence or a whole number, but is {a!r}") from None
        else:
            self.items, self.axis = items, axis_of(axis, items.ndim)
            self.count = items.shape[self.axis]
        self.parameters: tuple[Any, ...]
        if p is None:
            self.law, self.parameters = INTEGERS_TO, (0, self.count - 1)
        else:
            self.law, self.parameters = WEIGHTED, (self.probabilities(p),)

    as_array = staticmethod(np.asarray)

    def probabilities(self, p: Any) -> Any:
        """`p` as an array, if it suits the items."""
        return checked_probabilities(p, self.count)

    def result(self, size: Size, dtype: DType, out: Out) -> tuple[Shape, Shape, np.dtype[Any]]:
        """The shapes of the indices and of the result, and the result's dtype."""
        around = () if self.items is None else self.items.shape
        before, after = around[: self.axis], around[self.axis + 1 :]
        held = getattr(out, "shape", ())
        sizes = held[len(before) : len(held) - len(after)] if size is None else shape_of(size)
        if not self.count and 0 not in sizes:
            raise ValueError("a must not be empty")
        shape = before + sizes + after
        if out is not None:
            check_out(out, shape)
        if self.items is not None:
            for name, given in ("dtype", dtype), ("the dtype of out", getattr(out, "dtype", None)):
                if given is not None and self.items.dtype != given:
                    raise TypeError(f"{name} must be {self.items.dtype}, but is {given}")
            return sizes, shape, self.items.dtype
        if dtype is None and out is None:
            return sizes, shape, INDEX
        chosen = INTEGERS_TO.dtype(dtype, out)
        whole_number("a", self.count, 0, 2 if chosen.kind == "b" else np.iinfo(chosen).max + 1)
        return sizes, shape, chosen

    def choose(self, core: Core, size: Size, replace: bool, dtype: DType, out: Out) -> Any:
        """What `choice` gives. All the memory is taken before the engine moves."""
        sizes, shape, chosen = self.result(size, dtype, out)
        items, single = self.items, size is None and out is None
        if items is None and chosen == INDEX and out is None:
            indices = self._indices(core, None if single else sizes, replace)
            return chosen.type(indices) if single and dtype is not None else indices
        if single and not shape:
            index = self._indices(core, None, replace)
            return chosen.type(index) if items is None else items[index]
        direct = out is not None and out.flags.carray and not np.may_share_memory(out, items)
        result = np.asarray(out) if direct else empty(shape, chosen)
        scattered = items is not None and not (items.flags.c_contiguous and items.flags.aligned)
        if scattered and result.size > BLOCK:
            items, scattered = items.copy(), False
        indices = self._indices(core, sizes, replace)
        if items is None:
            result[...] = indices
        elif scattered:
            # `take` would copy all the items first.
            result[...] = items[(slice(None),) * self.axis + (indices,)]
        elif self.axis or indices.size <= BLOCK:
            # Under the default mode, `take` would fill a copy of the result.
            items.take(indices, self.axis, result, "clip")
        else:
            indices, rows = indices.ravel(), result.reshape(indices.size, *items.shape[1:])
            for start in range(0, len(rows), BLOCK):
                items.take(indices[start : start + BLOCK], 0, rows[start : start + BLOCK], "clip")
        if out is not None and not direct:
            np.copyto(out, result)
        return result if out is None else out

    def _indices(self, core: Core, sizes: Shape | None, replace: bool) -> Any:
        if replace:
            return core.sample(self.law, self.parameters, sizes, int, None)
        count = 1 if sizes is None else math.prod(sizes)
        if count > self.count:
            raise ValueError(f"size must be at most {self.count} without replacement, not {count}")
        if self.law is WEIGHTED:
            indices = core.sample_weighted(self.parameters[0], count)
        else:
            indices = core.sample_distinct(self.count, count)
        return indices.item() if sizes is None else indices.reshape(sizes)


def checked_probabilities(p: Any, count: int) -> Array:
    """`p` as an array of `count` numbers that sum to 1. The library checks each by itself."""
    array = numbers("p", p)
    if array.shape != (count,):
        raise ValueError(f"p must have shape ({count},), but has {array.shape}")
    coarse = getattr(p, "dtype", None) in (np.float32, np.float16)
    tolerance = math.sqrt(np.finfo(p.dtype).eps) if coarse else 2**-26
    if abs((total := np.add.reduce(array, dtype=np.float64)) - 1) > tolerance:
        raise ValueError(f"p must sum to 1, but sums to {total}")
    return array
