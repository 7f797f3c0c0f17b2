"""NumPy arrays of random numbers at SIMD speed, the same on every CPU and thread count.

>>> import lanerand
>>> lanerand.default_rng(42).normal(size=(2, 3)).shape
(2, 3)
"""

from . import _native, math
from ._bit_generator import BitGenerator
from ._engine import Engine, default_rng
from ._sobol import BrownianBridge, Sobol

__version__ = _native.VERSION
__all__ = [
    "BitGenerator",
    "BrownianBridge",
    "Engine",
    "Sobol",
    "backend",
    "default_rng",
    "get_num_threads",
    "math",
    "set_num_threads",
]


def backend() -> str:
    """The vector instructions in use: "avx512", "avx2" or "portable"."""
    return _native.backend()


def get_num_threads() -> int:
    """The most threads that a large fill uses."""
    return _native.get_num_threads()


def set_num_threads(threads: int | None) -> None:
    """Limit the threads of large fills in this process. No value changes.

    None restores the default: RAYON_NUM_THREADS if that is set, and else one for each core.
    """
    limit = 0 if threads is None else _native.whole_number("threads", threads, 1, 1024)
    _native.set_num_threads(limit)
