"""Lazy Dask arrays that equal the one-machine arrays bit for bit, however they are chunked.

>>> import lanerand, lanerand.dask
>>> lazy = lanerand.dask.Lazy(lanerand.Engine(42), chunks=(2, 2)).normal(size=(3, 5))
>>> bool((lazy.compute() == lanerand.Engine(42).normal(size=(3, 5))).all())
True
"""

import math
from typing import Any

import dask.array as da
import numpy as np
from dask.array.core import normalize_chunks
from numpy.typing import ArrayLike

from ._arguments import Array, Shape, Size
from ._distributions import Distributions, DType, Out
from ._engine import Engine
from ._law import CHUNK, Law
from ._native import Core
from ._population import Population

__all__ = ["Lazy"]

# Rows up to this long are made whole and then cut, which is quicker than skipping within each.
_SHORT_ROW = 4096


class Lazy(Distributions):
    """An engine's sampling methods, giving Dask arrays.

    Each call moves the engine at once, just as the engine's own method would.

    Parameters
    ----------
    engine
        The source of the values.
    chunks
        How to cut the arrays, in any form that Dask takes.
    """

    def __init__(self, engine: Engine, chunks: Any = "auto") -> None:
        if not isinstance(engine, Engine):
            raise TypeError(f"engine must be a lanerand.Engine, but is {engine!r}")
        self._engine, self._chunks = engine, chunks

    def choice(
        self, a: ArrayLike, size: Size = None, *, p: ArrayLike | None = None, dtype: DType = None
    ) -> Any:
        """Items of the one-dimensional `a`, or numbers below it, with replacement."""
        if np.ndim(a) > 1:
            raise ValueError(f"a must have one dimension at most, but has {np.ndim(a)}")
        population = Population(a, p, 0)
        indices = self._deliver(population.law, population.index_shape(size, dtype, None), None)
        meta = population.pick(np.empty((0,) * max(indices.ndim, 1), np.int64), dtype, None)
        return indices.map_blocks(population.pick, dtype, None, meta=meta)

    def _deliver(self, law: Law, size: Size, out: Out) -> Any:
        if out is not None:
            raise TypeError("out must be None for a lazy array")
        shape = law.result_shape(size, None)
        chunks = normalize_chunks(self._chunks, shape, dtype=law.dtype)
        # Each task gets only its own part of an array of parameters.
        arrays = [_in_chunks(p, shape, chunks) for p in law.arrays()]
        start = law.reserve(self._engine._core, math.prod(shape)).checkpoint()
        law = law.with_arrays([np.ones(1)] * len(arrays))
        meta = np.empty((0,) * len(shape), law.dtype)
        return da.map_blocks(
            _block,
            start,
            law,
            shape,
            *arrays,
            chunks=chunks,
            dtype=law.dtype,
            meta=meta,
            token=law.name,
        )


def _in_chunks(parameter: Array, shape: Shape, chunks: Any) -> Any:
    """A parameter, broadcast lazily. It is copied, since the caller may change it meanwhile."""
    padded = parameter.reshape((1,) * (len(shape) - parameter.ndim) + parameter.shape).copy()
    own = tuple(
        cuts if n == length else (1,)
        for n, length, cuts in zip(padded.shape, shape, chunks, strict=True)
    )
    return da.broadcast_to(da.from_array(padded, chunks=own), shape, chunks=chunks)


def _block(start: bytes, law: Law, shape: Shape, *arrays: Array, block_info: Any = None) -> Array:
    """One chunk of the array whose first value the checkpoint `start` would give."""
    spans = block_info[None]["array-location"]
    out = np.empty([stop - first for first, stop in spans], law.dtype)
    if out.size:
        _Walk(Core.from_checkpoint(start), law).fill(out, list(arrays), shape, spans, 0)
    return out


class _Walk:
    """Goes through the whole array in C order, and skips what lies outside a chunk."""

    def __init__(self, core: Core, law: Law) -> None:
        self._core, self._law, self._position = core, law, 0

    def fill(
        self,
        out: Array,
        arrays: list[Array],
        shape: Shape,
        spans: list[tuple[int, int]],
        offset: int,
    ) -> None:
        """Fill `out`, which is these spans of a subarray of `shape` that starts at `offset`."""
        row = math.prod(shape[1:])
        offset += spans[0][0] * row if spans else 0
        if out.shape[1:] == shape[1:]:
            self._run(out, arrays, offset)
        elif row > _SHORT_ROW:
            for i, part in enumerate(out):
                self.fill(part, [p[i] for p in arrays], shape[1:], spans[1:], offset + i * row)
        else:
            inside = (slice(None), *(slice(*span) for span in spans[1:]))
            for first in range(0, len(out), CHUNK // row):
                rows = slice(first, first + CHUNK // row)
                whole = np.empty((len(out[rows]), *shape[1:]), out.dtype)
                # A value depends only on its own parameters, so any valid ones do for the others.
                padded = [np.ones(whole.shape, p.dtype) for p in arrays]
                for wide, narrow in zip(padded, arrays, strict=True):
                    wide[inside] = narrow[rows]
                self._run(whole, padded, offset + first * row)
                out[rows] = whole[inside]

    def _run(self, out: Array, arrays: list[Array], offset: int) -> None:
        self._law.reserve(self._core, offset - self._position)
        self._law.with_arrays(arrays).fill(self._core, out)
        self._position = offset + out.size
