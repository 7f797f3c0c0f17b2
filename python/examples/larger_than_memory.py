"""Reduce an array of normal values that is larger than memory.

Usage: python python/examples/larger_than_memory.py [GIB]   (default 128)
"""

import sys

import dask

import lanerand
import lanerand.dask


def main(gib: float) -> None:
    """Print the mean, the deviation, and the count beyond five deviations."""
    # Dask runs a chunk on each core, so the fills need no threads of their own.
    lanerand.set_num_threads(1)
    count = int(gib * 2**27)
    values = lanerand.dask.Lazy(lanerand.Engine(42), chunks=2**23).standard_normal(count)
    mean, square, far = dask.compute(values.mean(), (values**2).mean(), (abs(values) > 5).sum())
    print(f"{count} values: mean {mean:.6f}, deviation {(square - mean**2) ** 0.5:.6f}")
    print(f"beyond 5: {far}, expected {count * 5.733e-7:.0f}")


if __name__ == "__main__":
    main(float(sys.argv[1]) if len(sys.argv) > 1 else 128)
