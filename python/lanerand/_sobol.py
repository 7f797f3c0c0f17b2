"""Quasi-random points, and the Brownian bridge that makes the most of them."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from ._arguments import Array, DType, Out, Shape
from ._distributions import NORMAL
from ._engine import Engine, default_rng
from ._native import Core, Points, bridge, check_out, empty, numbers, whole_number

Self = TypeVar("Self", bound="Sobol")


class Sobol:
    """A Sobol sequence and a position in it, with the main methods of `scipy.stats.qmc.Sobol`.

    Take a power of two of points, from the start. Threads may share a sequence.

    Parameters
    ----------
    d
        The number of dimensions, from 1 to 21,201.
    scramble
        Whether to make a random replicate, strictly inside the cube. The plain sequence is SciPy's.
    rng
        What `default_rng` takes. An engine moves on, so that its next replicate is independent.
    """

    def __init__(self, d: int, scramble: bool = True, rng: Any = None) -> None:
        self._d, core = whole_number("d", d, 1, 21_201), None
        if scramble:
            rng = default_rng(rng)
            core = (rng if isinstance(rng, Engine) else Engine(rng.bytes(32)))._core
        self._points, self._checkpoint = Points.new(self._d, core)

    @property
    def d(self) -> int:
        """The number of dimensions."""
        return self._d

    @property
    def num_generated(self) -> int:
        """How many points lie behind."""
        return self._points.skip(0)

    def random(self, n: int | None = None, dtype: DType = None, out: Out = None) -> Array:
        """The next `n` points, one in each row: by default one, or as many as `out` holds."""
        return self._fill(n, dtype, out, False)

    def normal(self, n: int | None = None, dtype: DType = None, out: Out = None) -> Array:
        """The same, as standard normals: the `math.normal_quantile` of each coordinate."""
        return self._fill(n, dtype, out, True)

    def random_base2(self, m: int) -> Array:
        """The next 2^`m` points."""
        return self.random(2 ** whole_number("m", m, 0, 52))

    def fast_forward(self: Self, n: int) -> Self:
        """Move past `n` points at once."""
        self._points.skip(whole_number("n", n, 0, 2**52))
        return self

    def reset(self: Self) -> Self:
        """Go back to the first point."""
        self._points.reset()
        return self

    def _result(self, n: int | None, dtype: DType, out: Out) -> tuple[Shape, np.dtype[Any]]:
        if n is None:
            n = len(out) if isinstance(out, np.ndarray) and out.ndim else 1
        shape = (whole_number("n", n, 0, 2**52), self._d)
        if out is not None:
            check_out(out, shape)
        return shape, NORMAL.dtype(dtype, out)

    def _fill(self, n: int | None, dtype: DType, out: Out, normal: bool) -> Array:
        shape, chosen = self._result(n, dtype, out)
        rows = out if out is not None and out.flags.carray else empty(shape, chosen)
        self._points.fill(rows, normal, None)
        return _delivered(rows, out)

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"_points": self.num_generated}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        core = Core.from_checkpoint(self._checkpoint) if self._checkpoint else None
        self._points, _ = Points.new(self._d, core)
        self._points.skip(state["_points"])


class BrownianBridge:
    """Turns standard normals into paths of Brownian motion, the broadest features first.

    Parameters
    ----------
    times
        When the paths are wanted, in rising order. A path is 0 at time 0, and has variance t at t.
    """

    def __init__(self, times: ArrayLike) -> None:
        self._times = numbers("times", times).copy()
        self._check(np.dtype(np.float64))

    def _check(self, dtype: np.dtype[Any]) -> None:
        bridge(self._times, np.empty((0, self._times.size), dtype))

    def transform(self, normals: Any, out: Out = None) -> Any:
        """A path for each row of `normals`. `out` may be `normals`. A Dask array stays lazy."""
        is_lazy = hasattr(normals, "__dask_graph__") and out is None
        normals = normals if is_lazy else numbers("normals", normals)
        if normals.shape[-1:] != self._times.shape:
            count, shape = len(self._times), normals.shape
            raise ValueError(f"normals must be in rows of {count}, but has shape {shape}")
        dtype = np.dtype(np.float32 if normals.dtype == np.float32 else np.float64)
        if is_lazy or out is not None:
            self._check(dtype)
        if is_lazy:
            return normals.rechunk({normals.ndim - 1: -1}).map_blocks(self.transform, dtype=dtype)
        if out is not None:
            check_out(out, normals.shape)
            NORMAL.dtype(dtype, out)
        rows = out if out is not None and out.flags.carray else empty(normals.shape, dtype)
        rows[...] = normals
        bridge(self._times, rows)
        return _delivered(rows, out)


def _delivered(rows: Array, out: Out) -> Array:
    if out is None or out is rows:
        return rows
    np.copyto(out, rows)
    return out
