"""Fit the polynomials of src/math and print them as Rust constants.

Usage: python scripts/fit_polynomials.py   (needs mpmath)

Each polynomial minimises the largest relative error of the function that it serves, by the Remez
exchange. Coefficients are rounded to the target type one at a time, lowest first, and the rest are
fitted again, so that they absorb the rounding.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby

import mpmath as mp

Function = Callable[[mp.mpf], mp.mpf]
EXCHANGES = 8


@dataclass
class Problem:
    """Minimise the largest |weight(x) * (P(x) - target(x))| for x between low and high."""

    name: str
    target: Function
    weight: Function
    low: mp.mpf
    high: mp.mpf
    terms: dict[str, int]
    grid_points: int = 1000


def remez(
    points: list[tuple[mp.mpf, mp.mpf, mp.mpf]], powers: range
) -> tuple[list[mp.mpf], mp.mpf]:
    """Fit the given powers to (x, target, weight) points; return coefficients and worst error."""
    count = len(powers) + 1
    nodes = [(2 * i + 1) * len(points) // (2 * count + 1) for i in range(count)]
    for _ in range(EXCHANGES):
        # Dividing by the sign of the lowest power keeps the error alternating across zero.
        signed = [(x, y, w * mp.sign(x) ** powers[0]) for x, y, w in points]
        chosen = [signed[node] for node in nodes]
        rows = [[x**p for p in powers] + [(-1) ** i / w] for i, (x, _, w) in enumerate(chosen)]
        fit = list(mp.lu_solve(mp.matrix(rows), mp.matrix([y for _, y, _ in chosen])))[:-1]
        errors = [w * (mp.fdot(fit, [x**p for p in powers]) - y) for x, y, w in signed]
        sizes = [abs(error) for error in errors]
        runs = groupby(range(len(points)), key=[error > 0 for error in errors].__getitem__)
        nodes = [max(run, key=sizes.__getitem__) for _, run in runs]
        while len(nodes) > count:
            # Signs still alternate without an end, or without two neighbours.
            cuts = [slice(0, 1), slice(len(nodes) - 1, None)]
            if len(nodes) > count + 1:
                cuts += [slice(i, i + 2) for i in range(len(nodes) - 1)]
            losses = [max(sizes[node] for node in nodes[cut]) for cut in cuts]
            del nodes[cuts[losses.index(min(losses))]]
    return fit, max(sizes)


def fit_rounded(problem: Problem, terms: int, precision: int) -> tuple[list[float], mp.mpf]:
    """Return coefficients of `precision` bits, lowest first, and the error of their fit."""
    middle, radius = (problem.high + problem.low) / 2, (problem.high - problem.low) / 2
    count = problem.grid_points
    grid = [middle - radius * mp.cos(mp.pi * (i + 0.5) / count) for i in range(count)]
    points = [(x, problem.target(x), problem.weight(x)) for x in grid]
    coefficients = []
    for power in range(terms):
        fit, _ = remez(points, range(power, terms))
        with mp.workprec(precision):
            rounded = +fit[0]
        coefficients.append(float(rounded))
        points = [(x, y - rounded * x**power, w) for x, y, w in points]
    return coefficients, max(abs(y * w) for _, y, w in points)


def problems() -> list[Problem]:
    """The fits, in the variables that the Rust code uses."""

    def ln_ratio(z: mp.mpf) -> mp.mpf:
        return 2 * mp.atanh(mp.sqrt(z)) / mp.sqrt(z)

    def sin_ratio(z: mp.mpf) -> mp.mpf:
        return mp.sinpi(mp.sqrt(z) / 2) / mp.sqrt(z)

    def cos(z: mp.mpf) -> mp.mpf:
        return mp.cospi(mp.sqrt(z) / 2)

    def sinc(z: mp.mpf) -> mp.mpf:
        return mp.sinc(mp.sqrt(z))

    # A little over (pi / 4)^2, since the quadrant of a large angle comes from a rounded 2 / pi.
    eighth_turn_squared = 0.62

    return [
        Problem(
            "LN",
            lambda z: (ln_ratio(z) - 2) / z,
            lambda z: z / ln_ratio(z),
            0,
            (3 - 2 * mp.sqrt(2)) ** 2,
            {"F32": 3, "F64": 7},
        ),
        Problem(
            "EXP",
            lambda r: (mp.expm1(r) - r) / r**2,
            lambda r: r**2 / mp.exp(r),
            -0.3466,
            0.3466,
            {"F32": 5, "F64": 10},
        ),
        Problem("SIN", sin_ratio, lambda z: 1 / sin_ratio(z), 0, 0.25, {"F32": 4, "F64": 7}),
        Problem(
            "COS", lambda z: (cos(z) - 1) / z, lambda z: z / cos(z), 0, 0.25, {"F32": 3, "F64": 6}
        ),
        Problem(
            "SIN_RADIANS",
            lambda z: (sinc(z) - 1) / z,
            lambda z: z / sinc(z),
            0,
            eighth_turn_squared,
            {"F32": 3, "F64": 6},
            300,
        ),
        Problem(
            "COS_RADIANS",
            lambda z: (mp.cos(mp.sqrt(z)) - 1) / z,
            lambda z: z / mp.cos(mp.sqrt(z)),
            0,
            eighth_turn_squared,
            {"F32": 4, "F64": 7},
            300,
        ),
        Problem(
            "LONG_LN",
            lambda z: (ln_ratio(z) - 2 - 2 * z / 3) / z**2,
            lambda z: z**2 / ln_ratio(z),
            0,
            (3 - 2 * mp.sqrt(2)) ** 2,
            {"F32": 3, "F64": 7},
            300,
        ),
    ]


def main() -> None:
    """Print every polynomial."""
    mp.mp.dps = 60
    for problem in problems():
        for kind, precision in (("F32", 24), ("F64", 53)):
            terms = problem.terms[kind]
            coefficients, error = fit_rounded(problem, terms, precision)
            print(f"/// Relative error of the fit: {float(error):.1e}.")
            print(f"const {problem.name}_{kind}: [f64; {terms}] = {coefficients};")


if __name__ == "__main__":
    main()
