"""Seeds, and an engine's stream as NumPy's C interface sees it."""

import copy
import math
import secrets
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.random import SeedSequence
from numpy.random.bit_generator import ISeedSequence, SeedlessSeedSequence

from ._arguments import Array, Size
from ._distributions import BITS
from ._native import Core, shape_of, whole_number

Seed = int | np.integer[Any] | str | bytes | Sequence[int] | Array | ISeedSequence | None
Self = TypeVar("Self", bound="BitGenerator")

# A real sequence takes longer to make than all the rest, so it waits until it is asked for.
_NOT_YET = SeedlessSeedSequence()
_JUMP = 2**48
_UINT64 = np.dtype(np.uint64)


class BitGenerator(np.random.BitGenerator):
    """The stream of an `Engine`, for numba, Cython and NumPy's own samplers.

    It takes the arguments of `Engine`, and shares its position with every engine that wraps it.
    """

    def __init__(self, seed: Seed = None, generator: str = "sfc32") -> None:
        if not isinstance(generator, str):
            raise TypeError(f"generator must be a name, but is {generator!r}")
        if isinstance(seed, str | bytes):
            self._adopt(Core(generator, seed.encode() if isinstance(seed, str) else seed), None)
        else:
            origin = _origin(seed)
            self._adopt(Core(generator, _material(origin)), origin)

    def _adopt(self, core: Core, origin: Any) -> None:
        # C code keeps the address of the first core.
        if "_core" in self.__dict__:
            raise TypeError("a bit generator is seeded only once: set its state instead")
        super().__init__(_NOT_YET)  # type: ignore[arg-type]
        core.connect(self.capsule)
        self._core, self._origin = core, origin

    @classmethod
    def _around(cls: type[Self], core: Core, origin: Any = None) -> Self:
        bit_generator = cls.__new__(cls)
        bit_generator._adopt(core, origin)
        return bit_generator

    @classmethod
    def _unpickle(cls: type[Self], saved: tuple[bytes, Any]) -> Self:
        return cls._around(Core.from_checkpoint(saved[0]), saved[1])

    def __reduce__(self) -> tuple[Any, ...]:
        origin = copy.copy(self.__dict__.get("_seed_seq", self._origin))
        # NumPy 1 pickles its own generators only around a triple, with one argument.
        return type(self)._unpickle, ((self._core.checkpoint(), origin),), None

    @cached_property
    def _seed_seq(self) -> Any:
        if self._origin is None:
            key = self._core.stream(0).checkpoint()[8:24]
            return SeedSequence(int.from_bytes(key, "little"))
        return SeedSequence(self._origin) if isinstance(self._origin, int) else self._origin

    @property
    def seed_seq(self) -> Any:
        """The sequence that `spawn` takes its seeds from."""
        return self._seed_seq

    def spawn(self: Self, n_children: int) -> list[Self]:
        """New independent bit generators, of the same generator."""
        count = whole_number("n_children", n_children, 0, 2**31 - 1)
        if not hasattr(self._seed_seq, "spawn"):
            raise TypeError("the seed sequence cannot spawn")
        generator = self._core.generator()
        children = self._seed_seq.spawn(count)
        return [self._around(Core(generator, _material(child)), child) for child in children]

    @property
    def state(self) -> dict[str, Any]:
        """The checkpoint, in a form that JSON can hold."""
        return {"bit_generator": "lanerand", "state": {"checkpoint": self._core.checkpoint().hex()}}

    @state.setter
    def state(self, value: Mapping[str, Any]) -> None:
        if not isinstance(value, Mapping):
            raise TypeError(f"state must be a dict, but is of type {type(value).__name__}")
        if value.get("bit_generator") != "lanerand":
            raise ValueError("state must be that of a lanerand bit generator")
        # The sequence stays that of the seed, as in NumPy.
        self._origin = self._seed_seq
        self._core.restore(bytes.fromhex(value["state"]["checkpoint"]))

    def random_raw(self, size: Size = None, output: bool = True) -> Any:
        """Numbers of 64 bits, which without `output` are only skipped."""
        if not output:
            self.advance(1 if size is None else math.prod(shape_of(size)))
            return None
        if size is None:
            return self._core.next_raw()
        return self._core.sample(BITS, (), size, _UINT64, None)

    def advance(self: Self, delta: int) -> Self:
        """Move on as if `delta` numbers of 64 bits had been drawn."""
        self._core.skip(BITS, np.uint64, whole_number("delta", delta, 0, 2**69), 1)
        return self

    def jumped(self: Self, jumps: int = 1) -> Self:
        """A copy that is `jumps` times 2^48 numbers of 64 bits further on."""
        delta = whole_number("jumps", jumps, 0, 2**69 // _JUMP) * _JUMP
        ahead = self._unpickle((self._core.checkpoint(), None)).advance(delta)
        # Copies that spawned the same children would not be independent.
        ahead._origin = int.from_bytes(ahead._core.checkpoint(), "little")
        return ahead


def _origin(seed: Any) -> Any:
    """A seed as a number or a seed sequence."""
    if seed is None:
        return secrets.randbits(128)
    if type(seed) is int and seed >= 0 or isinstance(seed, ISeedSequence):
        return seed
    if not isinstance(seed, list | tuple | range) and np.ndim(seed) == 0:
        return whole_number("seed", seed, 0, 2**127 - 1)
    try:
        return SeedSequence(seed)
    except (TypeError, ValueError) as error:
        raise type(error)(f"seed must hold integers that are not negative: {error}") from None


def _material(origin: Any) -> int | bytes:
    """What the library is seeded with. As in NumPy, 5, [5] and SeedSequence(5) are one seed."""
    if type(origin) is SeedSequence and not origin.spawn_key and origin.pool_size == 4:
        entropy: Any = origin.entropy
        if not isinstance(entropy, int | np.integer) and len(entropy) == 1:
            entropy = entropy[0]
        if isinstance(entropy, int | np.integer):
            origin = int(entropy)
    if isinstance(origin, SeedSequence):
        return origin.pool.tobytes()
    if not isinstance(origin, int):
        return bytes(origin.generate_state(4, np.uint32))
    return origin.to_bytes((origin.bit_length() + 7) // 8, "little") if origin >> 64 else origin
