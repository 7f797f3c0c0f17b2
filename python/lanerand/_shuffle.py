"""Shuffles of every kind of container. All give the order that the library gives a slice.

Whatever can fail is done before the engine moves.
"""

import contextlib
import copy
from collections.abc import Sequence
from typing import Any

import numpy as np

from ._arguments import INDEX, Array, Out, axis_of
from ._native import Core, check_out, empty, whole_number

# NumPy handles no signal within a call, so long jobs go in blocks of this many items.
BLOCK = 1 << 16
# Up to so many items are quicker swapped than gathered, and so short an axis indexed than taken.
_SWAPPED = 1 << 10
_INDEXED = 32


def shuffle(core: Core, x: Any, axis: int) -> None:
    """Shuffle `x` in place."""
    if not isinstance(x, np.ndarray):
        if not (hasattr(x, "__len__") and hasattr(x, "__setitem__")):
            raise TypeError(f"x must be an array or a mutable sequence, not {type(x).__name__}")
        if axis != 0:
            raise NotImplementedError("axis must be 0 unless x is an array")
        # A buffer of numbers is quicker to shuffle as an array.
        with contextlib.suppress(TypeError, ValueError, NotImplementedError):
            x = x if hasattr(x, "__array__") else np.asarray(memoryview(x))
        if not isinstance(x, np.ndarray):
            return _shuffle_by_index(core, x)
    if not x.ndim:
        raise TypeError("x must have at least one dimension")
    axis = axis_of(axis, x.ndim)
    if type(x).__setitem__ is np.ndarray.__setitem__:
        core.shuffle((x,), axis, False)
    elif isinstance(x, np.ma.MaskedArray):
        mask: Any = np.ma.getmask(x)
        core.shuffle((x,) if mask is np.ma.nomask else (x, mask), axis, False)
    else:
        # Such a subclass may keep more about each item than its bytes.
        _shuffle_by_index(core, x.swapaxes(0, axis))


def _shuffle_by_index(core: Core, x: Any) -> None:
    """Follow the cycles of a permutation, with one item in hand at a time."""
    count = len(x)
    if not isinstance(x, Sequence | np.ndarray):
        for place in range(count):
            x[place]
    if count:
        x[0] = _own(x, 0)
    order = permutation(core, count, 0).data
    for start in range(count):
        if order[start] == start:
            continue
        held, place = _own(x, start), start
        try:
            while (source := order[place]) != start:
                x[place] = x[source]
                order[place], place = place, source
        finally:
            x[place], order[place] = held, place


def _own(x: Any, place: int) -> Any:
    """An item that outlasts a write to its place. One that is made on demand may be a view."""
    item = x[place]
    if item is x[place]:
        return item
    return item.copy() if isinstance(item, np.ndarray | np.void) else copy.deepcopy(item)


def permutation(core: Core, x: Any, axis: int) -> Array:
    """A shuffled copy of `x`, or of the numbers below it."""
    if type(x) is int or not (items := np.asarray(x)).ndim:
        items, axis = _numbers_below(whole_number("x", x, 0, 2**63 - 1)), 0
    elif (axis := axis_of(axis, items.ndim)) and items.size > _SWAPPED:
        return _gathered(core, items, axis)
    else:
        items = items.copy("K")
    core.shuffle((items,), axis, False)
    return items


def _gathered(core: Core, items: Array, axis: int) -> Array:
    """A permutation along an inner axis in one pass, where a copy and its swaps would take two."""
    length, result = items.shape[axis], empty(items.shape, items.dtype)
    order = permutation(core, length, 0)
    if length > _INDEXED and items.flags.c_contiguous:
        return items.take(order, axis, result, "clip")
    # Indexing makes its own result, for which this one has shown that there is room.
    del result
    return items[(slice(None),) * axis + (order,)]


def _numbers_below(count: int) -> Array:
    if count <= BLOCK:
        return np.arange(count, dtype=INDEX)
    numbers, first = empty((count,), INDEX), _numbers_below(BLOCK)
    for start in range(0, count, BLOCK):
        np.add(first[: count - start], start, out=numbers[start : start + BLOCK])
    return numbers


def permuted(core: Core, x: Any, axis: int | None, out: Out) -> Array:
    """A copy of `x`, with each lane along `axis` shuffled by itself."""
    x = np.asarray(x)
    if not x.ndim:
        raise TypeError("x must have at least one dimension")
    if axis is not None:
        axis = axis_of(axis, x.ndim)
    if out is None:
        out = x.copy("C" if axis is None else "K")
    else:
        check_out(out, x.shape)
        np.copyto(out, x, casting="safe")
    if axis is not None or out.ndim == 1:
        core.shuffle((out,), axis or 0, True)
    else:
        flat = np.asarray(out).ravel()
        core.shuffle((flat,), 0, False)
        if not out.flags.c_contiguous:
            np.copyto(out, flat.reshape(out.shape))
    return out
