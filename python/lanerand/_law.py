"""A distribution with checked arguments, and the ways of getting its values into an array."""

import copy
from collections.abc import Iterator
from typing import Any

import numpy as np

from ._arguments import CODES, DTYPES, Array, Shape, Size, check_fits, numbers, shape_of
from ._native import Core

# The distributions that take arrays of parameters.
BROADCASTING = {"normal", "gamma", "exponential", "poisson", "binomial", "bernoulli"}
# How many values are copied at a time, when an array is not laid out as the library needs.
CHUNK = 1 << 18
# Parameters are checked on this engine, which never moves.
_CHECKER = Core("sfc32", 0)


class Law:
    """A distribution by the native part's name for it, a dtype, and two parameters.

    If `each` is set, the parameters are arrays that broadcast to `shape`.
    """

    __slots__ = ("a", "b", "code", "dtype", "each", "name", "shape")

    def __init__(self, name: str, dtype: np.dtype[Any], a: Any, b: Any) -> None:
        self.name, self.dtype, self.a, self.b = name, dtype, a, b
        self.each = False
        self.shape: Shape = ()
        self.code = CODES[dtype]
        if name not in ("integers", "bits") and self.code == "i8":
            self.code = "u8"
        elif name == "integers" and self.code == "b1":
            self.code = "u1"

    @classmethod
    def of(cls, name: str, dtype: np.dtype[Any], parameters: dict[str, Any]) -> "Law":
        """From up to two parameters by NumPy's names, which may be arrays."""
        arrays = {key: numbers(key, value) for key, value in parameters.items()}
        a, b, *_ = *arrays.values(), np.asarray(1.0)
        shaped = [key for key, array in arrays.items() if array.ndim]
        if not shaped:
            return cls(name, dtype, a.item(), b.item())
        if name not in BROADCASTING:
            raise TypeError(f"{shaped[0]} must be a single number: {name} takes no arrays")
        law = cls(name, dtype, a, b if len(arrays) == 2 else None)
        try:
            law.each, law.shape = True, np.broadcast_shapes(a.shape, b.shape)
        except ValueError:
            shapes = f"{' and '.join(arrays)} have shapes {a.shape} and {b.shape}"
            raise ValueError(f"{shapes}, which do not broadcast") from None
        return law

    def result_shape(self, size: Size, out: Array | None) -> Shape:
        """The shape of the values, which must suit the parameters."""
        if size is None and out is None:
            return self.shape
        shape = out.shape if size is None and out is not None else shape_of(size)
        if out is not None and out.shape != shape:
            raise ValueError(f"size is {shape}, but out has shape {out.shape}")
        if self.each and (
            len(self.shape) > len(shape)
            or any(n not in (1, m) for n, m in zip(self.shape[::-1], shape[::-1], strict=False))
        ):
            what = "out has shape" if size is None else "size is"
            raise ValueError(f"{what} {shape}, but the parameters have shape {self.shape}")
        return shape

    def reserve(self, core: Core, count: int) -> Core:
        """Check the parameters, move `core` past `count` values, and return their engine."""
        if not self.each:
            return core.reserve(self.name, self.code, self.a, self.b, count)
        first = 0
        for parameters, _ in self._chunks(None):
            _CHECKER.fill_each(self.name, self.code, parameters, first, None)
            first += np.size(parameters[0])
        return core.reserve(self.name, self.code, 1, 1, count)

    def sample(self, core: Core, size: Size, out: Array | None) -> Any:
        """One value, a new array, or `out` once it is filled."""
        if size is None and out is None and not self.each:
            value = core.draw(self.name, self.code, self.a, self.b)
            is_python_type = self.dtype.kind == "f" or self.dtype == np.int64
            return value if is_python_type else self.dtype.type(value)
        shape = self.result_shape(size, out)
        if out is None:
            check_fits(shape, self.dtype.itemsize)
            out = np.empty(shape, self.dtype)
        self.fill(core, out if type(out) is np.ndarray else np.asarray(out))
        return out

    def fill(self, core: Core, out: Array) -> None:
        """Fill `out` in C order, whatever its layout. If this fails, nothing has changed."""
        if out.flags.carray and not self.each:
            return core.fill(self.name, self.code, self.a, self.b, self._flat(out))
        if out.flags.carray and 0 < out.size <= CHUNK and self.shape == out.shape:
            flat = self._flatten([np.broadcast_to(p, out.shape) for p in self.arrays()], out)
            return core.fill_each(self.name, self.code, flat, 0, self._flat(out))
        reserved = self.reserve(core, out.size)
        for parameters, chunk in self._chunks(out):
            target = chunk if chunk.flags.carray else np.empty(chunk.shape, chunk.dtype)
            if self.each:
                reserved.fill_each(self.name, self.code, parameters, 0, self._flat(target))
            else:
                self.fill(reserved, target)
            if target is not chunk:
                chunk[...] = target

    def arrays(self) -> list[Array]:
        """The parameters, if they are arrays."""
        return [p for p in (self.a, self.b) if self.each and p is not None]

    def with_arrays(self, arrays: list[Array]) -> "Law":
        """The same law with other `arrays`, which have one shape."""
        law = copy.copy(self)
        if arrays:
            law.a, law.b, law.shape = arrays[0], (*arrays, None)[1], arrays[0].shape
        return law

    def _flat(self, out: Array) -> Array:
        """A contiguous array as the native part takes it."""
        flat = out if out.ndim == 1 else out.ravel()
        return flat if CODES[self.dtype] == self.code else flat.view(DTYPES[self.code])

    def _flatten(self, arrays: list[Array], out: Array | None) -> list[Any]:
        """Two parameters as the native part takes them: contiguous, typed, and apart from `out`."""
        floats = self.code if self.dtype.kind == "f" else "f8"
        codes = (self.code if self.name == "binomial" else floats, floats)
        flat: list[Any] = [None, None]
        for i, array in enumerate(arrays):
            with np.errstate(over="ignore"):
                flat[i] = np.require(array, codes[i], ["C", "A"]).ravel()
            if out is not None and np.may_share_memory(flat[i], out):
                flat[i] = flat[i].copy()
        return flat

    def _chunks(self, out: Array | None) -> Iterator[tuple[list[Any], Array]]:
        """The parameters, broadcast, and the part of `out` that goes with them, in C order."""
        arrays = self.arrays()
        operands = arrays
        modes: Any = [["readonly"]] * len(arrays)
        if out is not None:
            operands = [p.copy() if np.may_share_memory(p, out) else p for p in arrays] + [out]
            modes.append(["writeonly"])
        flags: Any = ["external_loop", "buffered", "zerosize_ok"]
        with np.nditer(operands, flags, modes, order="C", buffersize=CHUNK) as chunks:
            for chunk in chunks:
                parts: list[Any] = list(chunk) if len(operands) > 1 else [chunk]
                yield self._flatten(parts[: len(arrays)], None), parts[-1]
