"""Fit the hat function of src/variates/counts/hat.rs and print its constants.

Usage: python scripts/fit_hat.py   (needs numpy and scipy)

For u uniform in (-1/2, 1/2) and t = 1/4 - u^2, z = u NUMERATOR(t) / (t DENOMINATOR(t)) is close to
the normal quantile, but has heavier tails. The candidate k is the whole number nearest to

    x = mean + (sd + WIDENING) z + (1 - 2p) (z^2 - 1) / 6,

and with s = 1 / sd, its chance of acceptance is SCALE(s) pmf(k) x'(u). That must never exceed 1.
Where |z| < CORE, it must be at least SURE(s) + s z (x - k - BEND z).

The search minimises the share of candidates that are rejected or need the full test. A unit test
beside the constants checks both bounds against the exact probabilities.
"""

import numpy as np
from numpy.polynomial import Polynomial
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import gammaln

Array = NDArray[np.float64]
MIN_MEAN = 32
MARGIN = 3e-4
LAWS = [
    (sd, p)
    for sd in (1e4, 50, 20, 10, 7, 32**0.5, 5, 4.5, 4)
    for p in (1e-6, 0.15, 0.3, 0.4, 0.5)
    if sd**2 / (1 - p) >= MIN_MEAN - 1e-3
]
S = np.array([1 / sd for sd, _ in LAWS])
U = np.tanh(np.linspace(-5, 5, 301))[:, None] / 2
OFFSETS = np.linspace(-0.5, 0.5, 7)
Z = np.linspace(-12, 12, 9601)


def smooth_pmf(sd: float, p: float) -> Array:
    """The binomial probability of mean + sd Z, continued to real counts."""
    mean = sd**2 / (1 - p)
    n, k = mean / p, mean + sd * Z
    rest = np.maximum(n - k, 1)
    # As a ratio of Poisson probabilities, with Stirling's formula for the two large terms.
    others = (rest * np.log1p((k - mean) / rest) + mean - k) + (1 / n - 1 / rest) / 12
    pmf = np.exp(k * np.log(mean) - mean - gammaln(np.maximum(k, -1) + 1) + others)
    return np.where((k > -1) & (k < n - 1), pmf * np.sqrt(n / rest), 0.0)


PMFS = [smooth_pmf(sd, p) for sd, p in LAWS]


def rational(shape: Array) -> tuple[Polynomial, Polynomial]:
    """NUMERATOR and DENOMINATOR, from the logarithms of their roots, and then rounded."""
    roots = -np.exp(shape[1:6])
    parts = (shape[0] * Polynomial.fromroots(roots[:3]), Polynomial.fromroots(roots[3:]))
    top, bottom = (Polynomial([float(f"{c:.6g}") for c in part.coef]) for part in parts)
    return top, bottom


def below(limits: Array) -> Polynomial:
    """A quadratic in s that is below each law's limit, and close to it for large deviations."""
    first, second = (limits[s == S].min() for s in np.unique(S)[:2])
    line = Polynomial.fit(np.unique(S)[:2], [first, second], 1).convert()
    curve = ((limits - line(S))[S > 0.03] / S[S > 0.03] ** 2).min()
    return Polynomial(np.append(line.coef - [MARGIN, 0], min(curve, 0)).round(5))


def bounds(shape: Array) -> tuple[Polynomial, Polynomial]:
    """SCALE and SURE, for a hat of this shape. Its last number is the t at which the core ends."""
    widening, bend, core = shape[6:]
    (top, bottom), t = rational(shape), 0.25 - U**2
    bottom = bottom * Polynomial([0, 1])
    ratio = top(t) / bottom(t)
    z = U * ratio
    z_slope = ratio - 2 * U**2 * (top.deriv()(t) - ratio * bottom.deriv()(t)) / bottom(t)
    heights = []
    for (sd, p), pmf in zip(LAWS, PMFS, strict=True):
        x = (sd + widening) * z + (1 - 2 * p) * (z * z - 1) / 6
        slope = (sd + widening + (1 - 2 * p) * z / 3) * z_slope
        heights.append(np.interp((x - OFFSETS) / sd, Z, pmf) * slope)
    scale = below(1 / np.max(heights, axis=(1, 2)))
    s = S[:, None, None]
    room = (scale(s) * np.array(heights) - s * z * (OFFSETS - bend * z)).min(axis=2)
    ends = np.sqrt(0.25 - core) * np.array([-1, 1])
    lows = [min(row[t[:, 0] > core].min(), *np.interp(ends, U[:, 0], row)) for row in room]
    return scale, below(np.array(lows))


def cost(shape: Array) -> float:
    """Slow-path work for each value, averaged over a spread of deviations."""
    (scale, sure), s = bounds(shape), np.array([0, 0.01, 0.03, 0.06, 0.15])
    squeezed = np.sqrt(1 - 4 * shape[8]) * (sure(s) - 0.9 * s * shape[7])
    return float(np.mean(1.3 * (1 / scale(s) - 1) + 1 - squeezed))


def main() -> None:
    """Search from a hat that suits the normal law, and print the result."""
    shape = np.array([1.5, *np.log([0.0005, 0.023, 0.46, 0.016, 0.186]), 0.25, 0.28, 0.004])
    for _ in range(8):
        shape = minimize(cost, shape, method="Nelder-Mead", options={"adaptive": True}).x
    shape[6:] = shape[6:].round(5)
    names = ("NUMERATOR", "DENOMINATOR", "SCALE", "SURE")
    for name, polynomial in zip(names, (*rational(shape), *bounds(shape)), strict=True):
        print(name, polynomial.coef.tolist())
    (top, bottom), t = rational(shape), shape[8]
    core = np.sqrt(0.25 - t) * top(t) / (t * bottom(t))
    print(f"WIDENING {shape[6]} BEND {shape[7]} CORE {core:.3f} cost {cost(shape):.4f}")


if __name__ == "__main__":
    main()
