"""The chunks in which a lazy array is made, which may be wider than those that were asked for.

A chunk that cuts rows is many runs of the stream, and the generator must cross the gaps between
them. Where that would cost more than the values do, one task makes several neighbours.
"""

import itertools
import math
import operator
from typing import Any

import dask
import dask.array as da
import numpy as np
from dask.array.core import normalize_chunks
from dask.highlevelgraph import HighLevelGraph
from dask.utils import parse_bytes

from ._arguments import Shape

Chunks = tuple[tuple[int, ...], ...]
# For each axis, how many chunks one task makes.
Group = tuple[int, ...]

# In values that the generator could run through meanwhile: a jump to anywhere in the stream, the
# start of a run, and the most that a value may cost before a wider chunk pays.
_JUMP = 1 << 14
_START = 1 << 6
_TOLERABLE = 4


def whole_rows(chunks: Any, shape: Shape, dtype: np.dtype[Any]) -> tuple[Chunks, Chunks]:
    """Chunks in which the last axis is whole, and the chunks that were asked for."""
    if isinstance(chunks, str):
        chunks = (chunks,) * (len(shape) - 1) + (-1,)
    wanted = normalize_chunks(chunks, shape, dtype=dtype)
    return (*wanted[:-1], shape[-1:]), wanted


def best_group(chunks: Chunks, item_size: int) -> Group:
    """A group that is cheap to make. It is one chunk, or within Dask's `array.chunk-size`."""
    most = parse_bytes(dask.config.get("array.chunk-size")) // item_size

    def cost(group: Group) -> float:
        wide = joined(chunks, group)
        fits = max(group, default=1) == 1 or math.prod(map(max, wide)) <= most
        return _cost(wide) if fits else math.inf

    group = (1,) * len(chunks)
    while cost(group) > _TOLERABLE:
        wider = ((*group[:at], 2 * group[at], *group[at + 1 :]) for at in range(1, len(group)))
        if (best := min([group, *wider], key=cost)) == group:
            break
        group = best
    return group


def joined(chunks: Chunks, group: Group) -> Chunks:
    """The chunks of the groups."""
    return tuple(
        tuple(sum(cuts[at : at + count]) for at in range(0, len(cuts), count))
        for cuts, count in zip(chunks, group, strict=True)
    )


def members(chunks: Chunks, group: Group, place: Shape) -> dict[Shape, tuple[slice, ...]]:
    """The chunks of the group at this place: each one's own place, and its part of the group."""
    places, parts = [], []
    for cuts, count, at in zip(chunks, group, place, strict=True):
        own = range(len(cuts))[at * count : (at + 1) * count]
        edges = itertools.accumulate(cuts[own.start : own.stop], initial=0)
        places.append(own)
        parts.append([slice(*span) for span in itertools.pairwise(edges)])
    return dict(zip(itertools.product(*places), itertools.product(*parts), strict=True))


def apart(groups: Any, chunks: Chunks, group: Group) -> Any:
    """The array whose chunks are listed, as by `members`, in the blocks of `groups`."""
    name = f"member-{groups.name}"
    tasks: dict[Any, Any] = {
        (name, *own): (operator.getitem, (groups.name, *place), number)
        for place in np.ndindex(groups.numblocks)
        for number, own in enumerate(members(chunks, group, place))
    }
    graph = HighLevelGraph.from_collections(name, tasks, [groups])
    return da.Array(graph, name, chunks, meta=groups._meta)


def _cost(chunks: Chunks) -> float:
    """How far the generator runs for each value of a chunk, if it jumps wherever that is best."""
    lengths, shape = [max(cuts) for cuts in chunks], [sum(cuts) for cuts in chunks]
    costs, start = [], 0.0
    for axis, length in enumerate(lengths):
        values, step = math.prod(lengths[axis:]), math.prod(shape[axis + 1 :])
        # Every chunk takes one jump and starts one run, however wide it is.
        repeats = math.prod(lengths[:axis]) > 1
        costs.append((length * step + _JUMP * repeats) / values)
        if repeats and length < shape[axis]:
            start = min(shape[axis] * step, _START) / values
    return min(costs, default=1) + start
