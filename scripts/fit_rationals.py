"""Fit the rational functions of src/math and print them as Rust constants.

Usage: python scripts/fit_rationals.py   (needs mpmath)

Each fit is a run of linear least-squares problems, weighted by the last denominator (Sanathanan
and Koerner) and by the errors so far (Lawson), which tends to the least largest relative error.
Coefficients are rounded to the target type one at a time, and the rest absorb the rounding.
"""

from collections.abc import Callable
from dataclasses import dataclass

import mpmath as mp

GRID_POINTS = 200
ITERATIONS = 24
PRECISION = {"F32": 24, "F64": 53}

# At a parameter: the variable, the value to fit, and what turns its error into a relative one.
Point = tuple[mp.mpf, mp.mpf, mp.mpf]


@dataclass
class Problem:
    """Fit P / Q, with so many terms in each and Q monic, at parameters from low to high."""

    name: str
    kind: str
    point: Callable[[mp.mpf, str], Point]
    low: float
    high: float
    terms: tuple[int, int]


def rounded(value: mp.mpf, kind: str) -> mp.mpf:
    """The nearest value of the type."""
    with mp.workprec(PRECISION[kind]):
        return +mp.mpf(value)


def cdf_point(parameter: mp.mpf, kind: str) -> Point:
    """G(a), where Phi(-a) = exp(-a^2 / 2) / (sqrt(2 pi) a + 2 - a G(a))."""
    a = mp.expm1(parameter)
    divisor = mp.exp(-a * a / 2) / mp.ncdf(-a)
    return a, rounded(mp.sqrt(2 * mp.pi), kind) - (divisor - 2) / a, a / divisor


def centre_point(x: mp.mpf, kind: str) -> Point:
    """G(t), where x = (p - 1/2) (sqrt(2 pi) + (1/2 - t) (4 + G(t))) for t = sqrt(p (1 - p))."""
    p = mp.ncdf(x)
    t, ratio = mp.sqrt(p * (1 - p)), x / (p - 0.5)
    # No G makes up for the constant's rounding at t = 1/2, so that error is left to fade with t.
    constant = mp.sqrt(2 * mp.pi)
    constant += (rounded(constant, kind) - constant) * (1 - 2 * t)
    return t, (ratio - constant) / (0.5 - t) - 4, (0.5 - t) / ratio


def tail_point(parameter: mp.mpf, _kind: str) -> Point:
    """G(r), where |x| = r - G(r) for r = sqrt(-2 ln(min(p, 1 - p)))."""
    x = mp.exp(parameter)
    r = mp.sqrt(-2 * mp.log(mp.ncdf(-x)))
    return r, r - x, 1 / x


def fit(problem: Problem) -> tuple[list[float], list[float], float]:
    """Return P and Q, lowest coefficient first, and the largest relative error."""
    above, below = problem.terms
    middle, radius = (problem.high + problem.low) / 2, (problem.high - problem.low) / 2
    grid = [middle - radius * mp.cospi(mp.mpf(i + 0.5) / GRID_POINTS) for i in range(GRID_POINTS)]
    points = [problem.point(parameter, problem.kind) for parameter in grid]
    # P(x) - y Q(x) is linear in the coefficients. The last one is Q's highest, which is 1.
    rows = [[x**k for k in range(above)] + [-y * x**k for k in range(below)] for x, y, _ in points]

    def scales(coefficients: list[mp.mpf]) -> list[mp.mpf]:
        return [w / mp.polyval(coefficients[above:], x, asc=True) for x, _, w in points]

    def errors(coefficients: list[mp.mpf]) -> list[mp.mpf]:
        pairs = zip(rows, scales(coefficients), strict=True)
        return [abs(mp.fdot(row, coefficients) * scale) for row, scale in pairs]

    def solve(gram: mp.matrix, fixed: dict[int, mp.mpf]) -> list[mp.mpf]:
        system, right = gram.copy(), mp.zeros(gram.rows, 1)
        for index, value in fixed.items():
            system[index, :] = mp.zeros(1, gram.rows)
            system[index, index], right[index] = gram[index, index], gram[index, index] * value
        return list(mp.lu_solve(system, right))

    fixed = {above + below - 1: mp.mpf(1)}
    coefficients = [0] * above + [1] + [0] * (below - 1)
    emphasis = [mp.mpf(1)] * GRID_POINTS
    for iteration in range(ITERATIONS):
        weights = [s * mp.sqrt(e) for s, e in zip(scales(coefficients), emphasis, strict=True)]
        weighted = mp.matrix([[w * c for c in row] for w, row in zip(weights, rows, strict=True)])
        gram = weighted.T * weighted
        coefficients = solve(gram, fixed)
        if iteration >= ITERATIONS // 4:
            emphasis = [e * error for e, error in zip(emphasis, errors(coefficients), strict=True)]
    # The largest terms first, since the others can make up for them.
    terms = [abs(c * power) for c, power in zip(coefficients, rows[GRID_POINTS // 2], strict=True)]
    for index in sorted(range(above + below - 1), key=terms.__getitem__, reverse=True):
        fixed[index] = rounded(coefficients[index], problem.kind)
        coefficients = solve(gram, fixed)
    floats = [float(c) for c in coefficients]
    return floats[:above], floats[above:], float(max(errors(coefficients)))


PROBLEMS = [
    Problem("CDF", "F32", cdf_point, 0, 2.74, (4, 5)),
    Problem("CDF", "F64", cdf_point, 0, 2.2, (8, 9)),
    Problem("FAR_CDF", "F64", cdf_point, 2.19, 3.68, (6, 7)),
    Problem("CENTRE", "F32", centre_point, 0, 3.36, (6, 6)),
    Problem("CENTRE", "F64", centre_point, 0, 3.36, (12, 12)),
    Problem("TAIL", "F32", tail_point, 1.208, 2.65, (3, 4)),
    Problem("TAIL", "F64", tail_point, 1.208, 3.65, (10, 10)),
]


def main() -> None:
    """Print every rational function."""
    mp.mp.dps = 120
    for problem in PROBLEMS:
        above, below, error = fit(problem)
        kind = f"Rational<{len(above)}, {len(below)}>"
        print(f"/// Relative error of the fit: {error:.1e}.")
        print(f"const {problem.name}_{problem.kind}: {kind} = ({above}, {below});")


if __name__ == "__main__":
    main()
