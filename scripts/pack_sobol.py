"""Pack Joe and Kuo's direction numbers, as SciPy ships them, into src/sobol/joe-kuo.bin.

Usage: python scripts/pack_sobol.py   (needs SciPy)

src/sobol/directions.rs describes the layout.
"""

from importlib.resources import files
from pathlib import Path

import numpy as np


def field(value: int, width: int) -> list[int]:
    """The low bits of a value, lowest first."""
    return [value >> bit & 1 for bit in range(width)]


def main() -> None:
    """Write the file."""
    with (files("scipy.stats") / "_sobol_direction_numbers.npz").open("rb") as file:
        table = np.load(file)
        polynomials, initials = table["poly"].tolist(), table["vinit"].tolist()
    bits, last_degree = [], 0
    for polynomial, initial in zip(polynomials[1:], initials[1:], strict=True):
        degree = polynomial.bit_length() - 1
        bits += [degree - last_degree, *field(polynomial >> 1, degree - 1)]
        for k in range(degree):
            bits += field(initial[k] >> 1, k)
        last_degree = degree
    packed = np.packbits(bits, bitorder="little").tobytes() + bytes(3)
    (Path(__file__).parents[1] / "src/sobol/joe-kuo.bin").write_bytes(packed)


if __name__ == "__main__":
    main()
