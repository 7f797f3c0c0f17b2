"""A chi-square test of each of MKL's methods for counts, to tell the exact from the approximate.

After `run.py build`, run it with target/venv/bin/python. It takes under a minute.
"""

import subprocess

import numpy as np
from scipy import stats

from build import BUILD

COUNT = 50_000_000
CASES = [
    ("integer u32 0 10000", "STD", stats.randint(0, 10_000)),
    ("bernoulli bool 0.3", "ICDF", stats.bernoulli(0.3)),
    ("geometric u32 0.2", "ICDF", stats.geom(0.2, loc=-1)),
    *(
        (f"poisson u32 {m}", how, stats.poisson(m))
        for m in (4, 1000)
        for how in ("PTPE", "POISNORM")
    ),
    ("binomial u32 100 0.3", "BTPE", stats.binom(100, 0.3)),
    ("negative_binomial u32 5 0.3", "NBAR", stats.nbinom(5, 0.3)),
    ("hypergeometric u32 1000 100 300", "H2PE", stats.hypergeom(1000, 100, 300)),
]


def main() -> None:
    """Print each method's statistic, with its degrees of freedom and p-value."""
    for request, method, law in CASES:
        line = f"{COUNT} 0 {request}\n".encode()
        raw = subprocess.check_output([BUILD / "mkl", "MT19937", method], input=line)
        # Each tail is pooled into a cell that expects at least 20 values.
        low, high = int(law.ppf(20 / COUNT)), int(law.isf(20 / COUNT))
        values = np.frombuffer(raw, np.int32, COUNT).clip(low, high)
        seen = np.bincount(values - low, minlength=high - low + 1)
        shares = np.diff(law.cdf(np.arange(low, high)), prepend=0, append=1)
        statistic, p = stats.chisquare(seen, COUNT * shares)
        print(f"{request:<32} {method:<9} {statistic:>11.1f} on {high - low:<5} p = {p:.2g}")


if __name__ == "__main__":
    main()
