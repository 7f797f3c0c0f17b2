"""Fit the hat function of src/distr/counts/rejection.rs and print its constants.

Usage: python scripts/fit_hat.py   (needs numpy and scipy)

For u uniform in (-1/2, 1/2), the sampler's candidate is floor(x(u)), where, with s = 1 / sd,

    x(u) = mean + 1/2 + (1 - 2p) (SKEW[0] + SKEW[1] u^2)
           + sd u (LINEAR(s) + CUBIC u^2 + POLE(s) / (1/2 - |u|)).

It needs HEIGHT(s) >= pmf(floor(x)) x'(u) everywhere, and FLOOR(s) <= the same where |u| < CORE.
The search minimises the share of candidates that are rejected or need the full test. A unit test
beside the constants checks both bounds against the exact probabilities.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.stats import gamma

Array = NDArray[np.float64]
MIN_MEAN = 32
MARGIN = 3e-4
U = np.linspace(-0.5, 0.5, 1003)[1:-1]
LAWS = [
    (sd, p)
    for sd in (4, 4.5, 5, 32**0.5, 7, 10, 16, 32, 100, 1e4)
    for p in (1e-6, 0.1, 0.2, 0.3, 0.4, 0.5)
    if sd**2 / (1 - p) >= MIN_MEAN - 1e-3
]
S = np.array([1 / sd for sd, _ in LAWS])
Z = np.linspace(-12, 20, 6401)


def smooth_pmf(k: Array, sd: float, p: float) -> Array:
    """The binomial probability, continued to real k as a ratio of Poisson probabilities."""
    mean = sd**2 / (1 - p)
    n = mean / p
    rest = np.maximum(n - k, 1)
    # Stirling's formula for the two large terms, whose logarithms would cancel.
    others = (rest * np.log1p((k - mean) / rest) + mean - k) + (1 / n - 1 / rest) / 12
    with np.errstate(all="ignore"):
        pmf = gamma.pdf(mean, k + 1) * np.exp(others) * np.sqrt(n / rest)
    return np.where((k > -1) & (k < n - 1), np.nan_to_num(pmf), 0.0)


def envelopes(sd: float, p: float) -> tuple[Array, Array]:
    """The least and the most that pmf(floor(mean + sd Z)) can be, over all fractional means."""
    x = sd**2 / (1 - p) + sd * Z
    values = [smooth_pmf(x - shift, sd, p) for shift in np.linspace(0, 1, 11)]
    return np.min(values, axis=0), np.max(values, axis=0)


ENVELOPES = [envelopes(sd, p) for sd, p in LAWS]


def bounds(shape: Array) -> tuple[Array, Array]:
    """The lines HEIGHT and FLOOR, as (constant, slope in s), for a hat of this shape."""
    linear, linear_s, cubic, pole, pole_s, skew, skew_u2, core = shape
    edge = 0.5 - abs(U)
    highs, lows = [], []
    for (sd, p), (least, most) in zip(LAWS, ENVELOPES, strict=True):
        b, a, g = linear * sd + linear_s, pole * sd + pole_s, 1 - 2 * p
        x = 0.5 + g * (skew + skew_u2 * U**2) + U * (b + cubic * sd * U**2 + a / edge)
        slope = 2 * g * skew_u2 * U + b + 3 * cubic * sd * U**2 + a / (2 * edge**2)
        highs.append((np.interp(x / sd, Z, most) * slope).max())
        low = np.interp(x / sd, Z, least) * slope
        lows.append(min(low[abs(U) < core].min(), *np.interp([-core, core], U, low)))
    high, low = np.array(highs), np.array(lows)
    top, bottom = high[S.min() == S].max() + MARGIN, low[S.min() == S].min() - MARGIN
    rise, fall = ((high + MARGIN - top) / S).max(), ((low - MARGIN - bottom) / S).min()
    return np.array([top, rise]), np.array([bottom, fall])


def cost(shape: Array) -> float:
    """Slow-path work for each value, averaged over a spread of deviations."""
    (top, rise), (bottom, fall) = bounds(shape)
    s = np.array([0, 0.01, 0.03, 0.1, 0.18])
    height = top + rise * s
    return float(np.mean(2 * (height - 1) + 1 - 2 * shape[-1] * (bottom + fall * s) / height))


def main() -> None:
    """Search from Hörmann's hat, and print the result."""
    shape = np.array([2.45, 0.5, 1.5, 0.04, 0.0, -0.15, 1.2, 0.46])
    for _ in range(6):
        shape = minimize(cost, shape, method="Nelder-Mead", options={"adaptive": True}).x
    shape = shape.round(4)
    height, floor = bounds(shape)
    print(f"LINEAR {shape[:2]} CUBIC {shape[2]} POLE {shape[3:5]} SKEW {shape[5:7]}")
    print(f"CORE {shape[7]} HEIGHT {height.round(4)} FLOOR {floor.round(4)} cost {cost(shape):.4f}")


if __name__ == "__main__":
    main()
