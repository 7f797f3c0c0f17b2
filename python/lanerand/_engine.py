"""The engine."""

import builtins
import copy
import functools
import inspect
from collections.abc import MutableSequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from . import _shuffle
from ._arguments import Array, DType, Out, Size
from ._bit_generator import BitGenerator, Seed
from ._distributions import BITS, Distributions
from ._native import Core, Law, whole_number
from ._population import Population

Self = TypeVar("Self", bound="Engine")


class Engine(Distributions, np.random.Generator):
    """A `numpy.random.Generator` whose values are those of the Rust library and the command.

    Threads may share an engine: each call gets its own part of the stream.

    Parameters
    ----------
    seed
        An integer that is not negative, a sequence of them, a `SeedSequence`, a text, or bytes.
        None takes one from the system. A `lanerand.BitGenerator` is shared, not copied.
    generator
        "sfc32", "xoshiro128ss" or "lfg".
    """

    __slots__ = ("__dict__", "__weakref__", "_core", "_sample")
    bit_generator: BitGenerator

    def __init__(self, seed: Seed | BitGenerator = None, generator: str = "sfc32") -> None:
        self._adopt(seed if isinstance(seed, BitGenerator) else BitGenerator(seed, generator))

    def _adopt(self, bit_generator: BitGenerator) -> None:
        np.random.Generator.__init__(self, bit_generator)
        self._core = bit_generator._core
        self._sample = self._core.sample

    @classmethod
    def _around(cls: type[Self], bit_generator: BitGenerator) -> Self:
        engine = cls.__new__(cls)
        engine._adopt(bit_generator)
        return engine

    @property
    def generator(self) -> str:
        """The generator's name."""
        return self._core.generator()

    def stream(self: Self, id: int) -> Self:
        """An independent engine, which depends on the seed and `id` but not on the position."""
        core = self._core.stream(whole_number("id", id, 0, 2**64 - 1))
        return self._around(BitGenerator._around(core))

    def spawn(self: Self, n_children: int) -> list[Self]:  # type: ignore[override]
        """Independent engines, which are new ones at each call."""
        return [self._around(child) for child in self.bit_generator.spawn(n_children)]

    def skip(
        self, count: int, method: str = "random", dtype: DType = None, row_length: int | None = None
    ) -> None:
        """Move on as if `count` values of a sampling method had been made, in logarithmic time.

        The method's parameters do not matter. If it makes rows, this skips `count` rows of
        `row_length` values. To skip values of `choice`, name "integers".
        """
        if method not in _METHODS:
            raise ValueError(f"method must be one of {', '.join(_METHODS)}, but is {method!r}")
        law = _law_of(method)
        width = whole_number("row_length", row_length, 1, 2**31) if law.has_rows else 1
        self._core.skip(law, dtype, whole_number("count", count, 0, 2**72), width)

    def checkpoint(self) -> builtins.bytes:
        """The engine's state, which Rust and every later release can also read."""
        return self._core.checkpoint()

    @classmethod
    def from_checkpoint(cls: type[Self], checkpoint: builtins.bytes) -> Self:
        """The engine that `checkpoint` saved."""
        if not isinstance(checkpoint, builtins.bytes | bytearray | memoryview):
            raise TypeError(f"checkpoint must be bytes, but is of type {type(checkpoint).__name__}")
        return cls._around(BitGenerator._around(Core.from_checkpoint(builtins.bytes(checkpoint))))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self)._around, (self.bit_generator,), self.__dict__ or None

    def __setstate__(self, state: Any) -> None:
        self.__dict__.update(state)

    def __copy__(self: Self) -> Self:
        engine = self._around(copy.copy(self.bit_generator))
        engine.__setstate__(self.__dict__)
        return engine

    def __repr__(self) -> str:
        return f"<lanerand.Engine {self.generator}>"

    __str__ = __repr__

    def bytes(self, length: int) -> builtins.bytes:
        """Random bytes."""
        return self._core.bytes(BITS, length)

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

        Without replacement the items come in the order drawn, whatever `shuffle` says.
        """
        return Population(a, p, axis).choose(self._core, size, replace, dtype, out)

    def shuffle(self, x: Array | MutableSequence[Any], axis: int = 0) -> None:
        """Put the items of `x` in a random order, in place."""
        if type(x) is list and axis == 0:
            self._core.shuffle_list(x)
        else:
            _shuffle.shuffle(self._core, x, axis)

    def permutation(self, x: ArrayLike, axis: int = 0) -> Array:
        """A shuffled copy of `x`, or of the numbers below it."""
        return _shuffle.permutation(self._core, x, axis)

    def permuted(self, x: ArrayLike, *, axis: int | None = None, out: Out = None) -> Array:
        """A copy of `x` in which each lane along `axis`, or the whole, is shuffled by itself."""
        return _shuffle.permuted(self._core, x, axis, out)


def default_rng(seed: Any = None) -> np.random.Generator:
    """An `Engine`, in place of `numpy.random.default_rng`.

    As there, a generator is returned as it is, and a bit generator is wrapped.
    """
    theirs = np.random.Generator | np.random.BitGenerator | np.random.RandomState
    if isinstance(seed, theirs) and not isinstance(seed, BitGenerator):
        return np.random.default_rng(seed)
    return Engine(seed)


class _Describer(Distributions):
    """Gives the law of a call, in place of its values."""

    def _sample(self, law: Law, *_: Any) -> Any:
        return law


_METHODS = [name for name in vars(Distributions) if not name.startswith("_")]


@functools.cache
def _law_of(method: str) -> Law:
    sample = getattr(_Describer(), method)
    required = [p for p in inspect.signature(sample).parameters.values() if p.default is p.empty]
    law: Law = sample(*[1] * len(required))
    return law
