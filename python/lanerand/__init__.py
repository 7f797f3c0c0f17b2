"""NumPy arrays of random numbers at SIMD speed, the same on every CPU and thread count.

>>> import lanerand
>>> lanerand.Engine(42).normal(size=(2, 3)).shape
(2, 3)
"""

from . import _native
from ._arguments import whole_number
from ._engine import Engine

__all__ = ["Engine", "backend", "get_num_threads", "set_num_threads"]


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
    _native.set_num_threads(0 if threads is None else whole_number("threads", threads, 1, 1024))
