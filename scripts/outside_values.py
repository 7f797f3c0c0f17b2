"""Write the outside values that the tests hold `math` and `Sobol` to.

Usage: python scripts/outside_values.py   (needs mpmath and SciPy)
"""

import random
from collections.abc import Iterator
from pathlib import Path

import mpmath as mp
import numpy as np
from scipy.stats import qmc

DATA = Path(__file__).parents[1] / "tests/data"


def quantile(p: mp.mpf) -> mp.mpf:
    """The standard normal's inverse CDF."""
    if p > 0.5:
        return -quantile(1 - p)
    return mp.findroot(lambda x: mp.log(mp.ncdf(x) / p), -mp.sqrt(-2 * mp.log(2 * p)))


FUNCTIONS = {
    "exp": mp.exp,
    "ln": mp.log,
    "sin": mp.sin,
    "cos": mp.cos,
    "pow": mp.power,
    "normal_cdf": mp.ncdf,
    "normal_quantile": quantile,
}


def cases(kind: type[np.floating]) -> Iterator[tuple[str, list[float]]]:
    """Functions and their arguments: ordinary, extreme, and on both sides of each switch."""
    rng, info, single = random.Random(1), np.finfo(kind), kind is np.float32
    least, most, eps = float(info.smallest_subnormal), float(info.max), float(info.eps)
    low, high = float(mp.log(least)), float(mp.log(most))

    def between(a: float, b: float) -> list[float]:
        return [rng.uniform(a, b) for _ in range(12)]

    def exp_between(a: float, b: float) -> list[float]:
        return [float(mp.exp(x)) for x in between(a, b)]

    def around(x: float) -> list[float]:
        return [x * (1 - 2 * eps), x, x * (1 + 2 * eps)]

    yield from (("exp", [x]) for x in between(low, high))
    yield from (("ln", [x]) for x in [least, most, *exp_between(low, high)])

    # The float that is nearest to a multiple of pi / 2 (Muller, "Elementary Functions").
    hardest = 16367173 * 2.0**72 if single else 6381956970095103 * 2.0**797
    angles = [least, most, hardest, float(mp.pi), *around(2.0 ** (15 if single else 40))]
    for x in angles + between(-10, 10) + exp_between(0, 30) + exp_between(30, high):
        yield from [("sin", [x]), ("cos", [x])]

    for x in [least, most, 1 + eps, 0.7071, 1.4142, *exp_between(-2, 2), *exp_between(low, high)]:
        for end in (low, high):
            yield "pow", [x, float(rng.uniform(0.9, 0.999) * end / mp.log(kind(x).item()))]

    far, last = (12, 14.1) if single else (8, 38.4)
    for x in [-least, -last, *around(-far), *between(-4, 6), *between(-last, -4)]:
        yield "normal_cdf", [x]

    edge = float(0.5 - mp.sqrt(0.25 - 0.02**2))
    ends = [least, 1 - eps / 2, 0.5 - eps / 4, 0.5 + eps / 2, *around(edge), *around(1 - edge)]
    for p in ends + between(0, 1) + exp_between(-12, -2) + exp_between(low, -12):
        yield "normal_quantile", [p]


def math_lines() -> Iterator[str]:
    """Type, function, arguments, the nearest float to the result, and how many ulp more it is."""
    for name, kind in (("f32", np.float32), ("f64", np.float64)):
        for function, wanted in cases(kind):
            arguments = [kind(x).item() for x in wanted]
            exact = FUNCTIONS[function](*map(mp.mpf, arguments))
            near = kind(float(exact))
            ulps = float((exact - near.item()) / np.spacing(np.abs(near)).item())
            yield f"{name} {function} {' '.join(map(repr, arguments))} {near.item()!r} {ulps:.3f}\n"


def sobol_lines() -> Iterator[str]:
    """Dimensions, first point, count, and a checksum of the coordinates times 2^52."""
    runs = [(d, 0, 4096) for d in (1, 2, 3, 7, 16, 33, 1000)] + [(5, 2**27 - 100, 200)]
    # Point 2^k has direction number k, and the table has up to 18 for a dimension.
    runs += [(21201, 2**k, 1) for k in range(20)]
    for dimensions, first, count in runs:
        sobol = qmc.Sobol(dimensions, scramble=False)
        if first > 0:
            sobol.fast_forward(first)
        checksum = 0
        for value in sobol.random(count).ravel():
            checksum = (checksum * 1_000_003 + int(value * 2**52)) % (2**61 - 1)
        yield f"{dimensions} {first} {count} {checksum}\n"


def main() -> None:
    """Write both files."""
    mp.mp.dps = 400
    (DATA / "mpmath.txt").write_text("".join(math_lines()))
    (DATA / "scipy-sobol.txt").write_text("".join(sobol_lines()))


if __name__ == "__main__":
    main()
