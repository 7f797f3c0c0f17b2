"""Lazy Dask arrays that equal the one-machine arrays bit for bit, however they are chunked.

>>> import lanerand, lanerand.dask
>>> lazy = lanerand.dask.Lazy(lanerand.Engine(42), chunks=(2, 2)).normal(size=(3, 5))
>>> bool((lazy.compute() == lanerand.Engine(42).normal(size=(3, 5))).all())
True
"""

import math
import sys
from collections.abc import Sequence
from functools import partial
from typing import Any

import dask
import dask.array as da
import numpy as np
from dask.array.core import normalize_chunks
from numpy.typing import ArrayLike

from ._arguments import Array, DType, Out, Shape, Size
from ._chunks import Chunks, Group, apart, best_group, joined, members, whole_rows
from ._distributions import Distributions
from ._engine import Engine
from ._native import Core, Law
from ._population import Population, checked_probabilities
from ._sobol import Sobol

__all__ = ["Lazy", "LazySobol"]

# So many values stay in the cache while they are dealt out to chunks.
_SLAB = 1 << 18


class Lazy(Distributions):
    """An engine's sampling methods, giving Dask arrays.

    Each call moves the engine at once, just as the engine's own method would. A parameter that is
    a Dask array stays lazy, and the call is then checked when it is computed. Any other is copied.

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
        population = _LazyPopulation(a, p, 0)
        items = population.items
        if items is not None and items.ndim > 1:
            raise ValueError(f"a must have one dimension at most, but has {items.ndim}")
        sizes, _, chosen = population.result(size, dtype, None)
        if items is None:
            return self._sample(population.law, population.parameters, sizes).astype(chosen)
        shared = _shared(items if _is_lazy(items) else items.copy())
        indices = self._sample(population.law, population.parameters, sizes)
        meta = np.empty((0,) * len(sizes), chosen)
        return da.map_blocks(_pick, indices, shared, dtype=chosen, meta=meta)

    def _sample(
        self, law: Law, given: tuple[Any, ...], size: Size, dtype: DType = None, out: Out = None
    ) -> Any:
        if out is not None:
            raise TypeError("out must be None for a lazy array")
        lazy = {at: _as_dask(value) for at, value in enumerate(given) if _is_lazy(value)}
        ones = {at: np.broadcast_to(np.int64(1), array.shape) for at, array in lazy.items()}
        shape, dtype = law.shape(_replaced(given, ones), size, dtype), law.dtype(dtype, None)
        if math.prod(shape) > sys.maxsize:
            raise ValueError(f"size {shape} has more values than an array can have")
        like = [array.chunks for array in lazy.values() if array.shape == shape]
        asked = like[0] if like and self._chunks == "auto" else self._chunks
        if law.has_rows:
            (chunks, wanted), draws, width = whole_rows(asked, shape, dtype), shape[:-1], shape[-1]
        else:
            chunks = wanted = normalize_chunks(asked, shape, dtype=dtype)
            draws, width = shape, 1
        if 0 in shape:
            # The engine knows what NumPy checks of an empty array's parameters.
            if not lazy:
                self._engine._sample(law, given, draws, dtype, None)
            return da.empty(shape, dtype=dtype, chunks=wanted)
        group = best_group(chunks, dtype.itemsize)
        wide = joined(chunks, group)
        # Parameters are checked together, so with a lazy one all must wait.
        small = {at: np.ones((1,) * law.axes(at)) for at in lazy}
        copies = _replaced(law.snapshot(_replaced(given, small), dtype, check=not lazy), lazy)
        parameters = []
        for at, value in enumerate(copies):
            if isinstance(value, int | float):
                parameters.append(value)
            elif value.ndim == law.axes(at):
                parameters.append(_shared(value))
            elif law.has_rows and not law.axes(at):
                parameters.append(_in_chunks(value[..., None], (*draws, 1), (*wide[:-1], (1,))))
            else:
                parameters.append(_in_chunks(value, shape, wide))
        start = self._engine._core.skip(law, dtype, math.prod(draws), width).checkpoint()
        meta = np.empty((0,) * len(shape), dtype)
        make = _block if wide == chunks else partial(_blocks, chunks, group)
        array = da.map_blocks(make, start, law, *parameters, chunks=wide, dtype=dtype, meta=meta)
        return (array if wide == chunks else apart(array, chunks, group)).rechunk(wanted)


class LazySobol:
    """A Sobol sequence's points, as Dask arrays. Each call moves the sequence at once.

    Parameters
    ----------
    sobol
        The source of the points.
    chunks
        How to cut the arrays, in any form that Dask takes. Whole rows are fastest.
    """

    def __init__(self, sobol: Sobol, chunks: Any = "auto") -> None:
        if not isinstance(sobol, Sobol):
            raise TypeError(f"sobol must be a lanerand.Sobol, but is {sobol!r}")
        self._sobol, self._chunks = sobol, chunks

    def random(self, n: int = 1, dtype: DType = None) -> Any:
        """The next `n` points, one in each row."""
        return self._points(n, dtype, False)

    def normal(self, n: int = 1, dtype: DType = None) -> Any:
        """The next `n` points, as standard normals."""
        return self._points(n, dtype, True)

    def _points(self, n: int, dtype: DType, normal: bool) -> Any:
        shape, chosen = self._sobol._result(n, dtype, None)
        rows, wanted = whole_rows(self._chunks, shape, chosen)
        first, meta = self._sobol._points.skip(shape[0]), np.empty((0, 0), chosen)
        array = da.map_blocks(
            _points, self._sobol, first, normal, chunks=rows, dtype=chosen, meta=meta
        )
        return array.rechunk(wanted)


def _points(sobol: Sobol, first: int, normal: bool, block_info: Any = None) -> Array:
    info = block_info[None]
    out = np.empty(info["chunk-shape"], info["dtype"])
    sobol._points.fill(out, normal, first + info["array-location"][0][0])
    return out


class _LazyPopulation(Population):
    """Leaves Dask arrays uncomputed."""

    @staticmethod
    def as_array(a: Any) -> Any:  # type: ignore[override]
        return _as_dask(a) if _is_lazy(a) else np.asarray(a)

    def probabilities(self, p: Any) -> Any:
        if not _is_lazy(p):
            return super().probabilities(p)
        if (p := _as_dask(p)).shape != (self.count,):
            raise ValueError(f"p must have shape ({self.count},), but has {p.shape}")
        return p.rechunk(-1).map_blocks(checked_probabilities, self.count, meta=p._meta)


def _is_lazy(value: object) -> bool:
    return bool(dask.is_dask_collection(value))


def _as_dask(value: Any) -> Any:
    array = da.asarray(value)
    if math.isnan(array.size):
        raise ValueError("a Dask array must have a known shape: call its compute_chunk_sizes()")
    return array


def _replaced(values: Sequence[Any], changes: dict[int, Any]) -> tuple[Any, ...]:
    return tuple(changes.get(at, value) for at, value in enumerate(values))


def _shared(array: Any) -> Any:
    """A whole array as one key of the graph, to which every task refers."""
    return dask.delayed(np.asarray, pure=True)(array)


def _in_chunks(parameter: Any, shape: Shape, chunks: Any) -> Any:
    """A parameter, broadcast lazily, so that each task gets only its own part."""
    padded = parameter[(None,) * (len(shape) - parameter.ndim)]
    own = tuple(
        cuts if n == length else (1,)
        for n, length, cuts in zip(padded.shape, shape, chunks, strict=True)
    )
    cut = padded.rechunk(own) if _is_lazy(padded) else da.from_array(padded, chunks=own)
    return da.broadcast_to(cut, shape, chunks=chunks)


def _pick(indices: Array, items: Array) -> Array:
    return items.take(np.ravel(indices)).reshape(np.shape(indices))


def _block(start: bytes, law: Law, *parameters: Any, block_info: Any = None) -> Array:
    """One chunk of the array whose first value the checkpoint `start` would give."""
    info = block_info[None]
    out = np.empty(info["chunk-shape"], info["dtype"])
    _fill(start, law, parameters, info["shape"], [span[0] for span in info["array-location"]], out)
    return out


def _blocks(
    chunks: Chunks, group: Group, start: bytes, law: Law, *parameters: Any, block_info: Any = None
) -> list[Array]:
    """The chunks of one group, which lie side by side."""
    info = block_info[None]
    (height, *others), dtype = info["chunk-shape"], info["dtype"]
    top, *corner = (span[0] for span in info["array-location"])
    parts = members(chunks, group, info["chunk-location"]).values()
    shapes = [[span.stop - span.start for span in part] for part in parts]
    # One allocation gets huge pages, and is reused by the next group.
    ends = np.cumsum([math.prod(shape) for shape in shapes])
    blocks = [*map(np.reshape, np.split(np.empty(ends[-1], dtype), ends[:-1]), shapes)]
    slab = np.empty((_SLAB // max(math.prod(others), 1) + 1, *others), dtype)
    for first in range(0, height, len(slab)):
        rows, out = slice(first, first + len(slab)), slab[: height - first]
        own = tuple(p[rows] if np.ndim(p) > law.axes(at) else p for at, p in enumerate(parameters))
        _fill(start, law, own, info["shape"], [top + first, *corner], out)
        for block, part in zip(blocks, parts, strict=True):
            block[rows] = out[part]
    return blocks


def _fill(
    start: bytes, law: Law, parameters: tuple[Any, ...], shape: Shape, corner: list[int], out: Array
) -> None:
    """Fills `out` as the block at `corner` of an array of this shape."""
    if law.has_rows:
        shape = shape[:-1]
        # A number for each row came with an axis in place of the row's.
        parameters = tuple(
            value[..., 0] if np.ndim(value) and not law.axes(at) else value
            for at, value in enumerate(parameters)
        )
    if out.size:
        steps = [math.prod(shape[axis + 1 :]) for axis in range(len(shape))]
        first = sum(place * step for place, step in zip(corner, steps, strict=False))
        # From the last axis that is cut on, the values are one run of the stream.
        cut = max((axis for axis, n in enumerate(shape) if out.shape[axis] < n), default=0)
        axes = list(zip(out.shape[:cut], steps, strict=False))
        Core.from_checkpoint(start).sample_part(law, parameters, out, first, axes)
