"""The engine."""

import builtins
import inspect
import math
from collections.abc import MutableSequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._arguments import Array, Size, check_fits, length_along, whole_number
from ._distributions import Distributions, DType, Out
from ._law import Law
from ._native import Core
from ._population import Population


class Engine(Distributions):
    """A stream of random values, with the methods of `numpy.random.Generator`.

    The values equal those of the Rust library and the `lanerand` command. Threads may share an
    engine: each call gets its own part of the stream.

    Parameters
    ----------
    seed
        An integer that is not negative, a text, or bytes. None takes one from the system.
    generator
        "sfc32", "xoshiro128ss" or "lfg".
    """

    def __init__(self, seed: int | str | bytes | None = None, generator: str = "sfc32") -> None:
        if not isinstance(generator, str):
            raise TypeError(f"generator must be a name, but is {generator!r}")
        if isinstance(seed, str):
            seed = seed.encode()
        elif seed is not None and not isinstance(seed, bytes):
            seed = whole_number("seed", seed)
            if seed >> 64:
                seed = seed.to_bytes((seed.bit_length() + 7) // 8, "little")
        self._core = Core(generator, seed)

    @classmethod
    def _around(cls, core: Core) -> "Engine":
        engine = cls.__new__(cls)
        engine._core = core
        return engine

    @property
    def generator(self) -> str:
        """The generator's name."""
        return self._core.generator()

    def stream(self, id: int) -> "Engine":
        """An independent engine, which depends on the seed and `id` but not on the position."""
        return self._around(self._core.stream(whole_number("id", id, 0, 2**64 - 1)))

    def skip(self, count: int, method: str = "random", dtype: DType = None) -> None:
        """Move on as if `count` values of a sampling method had been made, in logarithmic time.

        The method's parameters do not matter. To skip values of `choice`, name "integers".
        """
        if method not in _SKIPPABLE:
            raise ValueError(f"method must be one of {', '.join(_SKIPPABLE)}, but is {method!r}")
        law = getattr(_Describer(), method)(*[1] * _SKIPPABLE[method], dtype=dtype)
        law.reserve(self._core, whole_number("count", count, 0, 2**72))

    def checkpoint(self) -> builtins.bytes:
        """The engine's state, which Rust and every later release can also read."""
        return self._core.checkpoint()

    @classmethod
    def from_checkpoint(cls, checkpoint: builtins.bytes) -> "Engine":
        """The engine that `checkpoint` saved."""
        if not isinstance(checkpoint, builtins.bytes | bytearray | memoryview):
            raise TypeError(f"checkpoint must be bytes, but is of type {type(checkpoint).__name__}")
        return cls._around(Core.from_checkpoint(builtins.bytes(checkpoint)))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_checkpoint, (self.checkpoint(),)

    def __repr__(self) -> str:
        return f"<lanerand.Engine {self.generator}>"

    def _deliver(self, law: Law, size: Size, out: Out) -> Any:
        return law.sample(self._core, size, out)

    def _one(self, name: str, code: str, a: float, b: float) -> Any:
        return self._core.draw(name, code, a, b)

    def bytes(self, length: int) -> builtins.bytes:
        """Random bytes."""
        return builtins.bytes(self.bits(whole_number("length", length), np.uint8))

    def choice(
        self,
        a: ArrayLike,
        size: Size = None,
        replace: bool = True,
        p: ArrayLike | None = None,
        axis: int = 0,
        shuffle: bool = True,
        dtype: DType = None,
        out: Out = None,
    ) -> Any:
        """Random items of `a`, or numbers below it, with the probabilities `p` or all alike.

        Without replacement the order is random whatever `shuffle` says, and `p` must be None.
        """
        population = Population(a, p, axis)
        size = population.index_shape(size, dtype, out)
        if replace:
            return population.pick(population.law.sample(self._core, size, None), dtype, out)
        if p is not None:
            raise ValueError("p must be None when replace is False")
        count = 1 if size is None else math.prod(size)
        if count > population.count:
            raise ValueError(
                f"size must be at most {population.count} without replacement, but is {count}"
            )
        indices = self._core.sample_distinct(population.count, count).view(np.int64)
        return population.pick(
            indices.item() if size is None else indices.reshape(size), dtype, out
        )

    def shuffle(self, x: Array | MutableSequence[Any], axis: int = 0) -> None:
        """Put the items of `x` in a random order, in place."""
        if not isinstance(x, np.ndarray):
            if not isinstance(x, MutableSequence) or axis != 0:
                raise TypeError("x must be an array, or with axis 0 a mutable sequence")
            items = list(x)
            for place, index in enumerate(self.permutation(len(items)).tolist()):
                x[place] = items[index]
        elif not x.flags.writeable:
            raise ValueError("x must be writeable, but is read-only")
        elif (
            type(x) is np.ndarray
            and (x.ndim, axis) == (1, 0)
            and x.flags.c_contiguous
            and x.itemsize in (1, 2, 4, 8)
            and not x.dtype.hasobject
        ):
            self._core.shuffle(x.view(np.uint8), x.itemsize)
        else:
            x[...] = x.take(self.permutation(length_along("x", x, axis)), axis)

    def permutation(self, x: ArrayLike, axis: int = 0) -> Array:
        """A shuffled copy of `x`, or of the numbers below it."""
        items = np.array(x)
        if not items.ndim:
            count = whole_number("x", x)
            check_fits((count,), 8)
            items = np.arange(count, dtype=np.int64)
        self.shuffle(items, axis)
        return items


class _Describer(Distributions):
    """Gives the law that a call asks for, in place of its values."""

    def _deliver(self, law: Law, size: Size, out: Out) -> Law:
        return law


# Each sampling method, and how many arguments it needs.
_SKIPPABLE = {
    name: sum(p.default is p.empty for p in inspect.signature(method).parameters.values()) - 1
    for name, method in vars(Distributions).items()
    if not name.startswith("_")
}
