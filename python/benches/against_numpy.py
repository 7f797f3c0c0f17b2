"""Time lanerand beside NumPy, Dask and SciPy, on one thread, and print how many times as fast.

Usage: python python/benches/against_numpy.py {methods,arrays,programs,dask,sobol} [WORD]
With WORD, only the rows that contain it are timed.
"""

import itertools
import sys
import timeit
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

import lanerand

Row = tuple[str, list[float]]
Shape = tuple[int, ...]
SIZES = (1, 10, 1000, 10**6)

# Each method that takes `size`, and its parameters.
SAMPLERS = {
    "random": "",
    "uniform": "-1.0, 2.0",
    "standard_normal": "",
    "normal": "0.7, 2.0",
    "lognormal": "0.1, 0.5",
    "standard_exponential": "",
    "exponential": "2.0",
    "standard_gamma": "0.4",
    "gamma": "2.5, 2.0",
    "beta": "2.0, 5.0",
    "chisquare": "7.0",
    "noncentral_chisquare": "3.0, 2.0",
    "f": "5.0, 9.0",
    "standard_t": "4.0",
    "standard_cauchy": "",
    "weibull": "1.7",
    "laplace": "0.0, 1.0",
    "gumbel": "0.0, 1.0",
    "logistic": "0.0, 1.0",
    "pareto": "3.0",
    "rayleigh": "1.0",
    "triangular": "0.0, 1.0, 3.0",
    "wald": "1.0, 2.0",
    "vonmises": "0.5, 4.0",
    "integers": "0, 10000",
    "poisson": "4.0",
    "binomial": "100, 0.3",
    "negative_binomial": "5.0, 0.3",
    "geometric": "0.2",
    "hypergeometric": "100, 900, 300",
    "zipf": "2.0",
    "logseries": "0.6",
    "power": "3.0",
    "noncentral_f": "3.0, 9.0, 2.0",
}
# `n` is the size, and `size` is that or None for 1. The four-column ones make `n` values in all.
OTHERS = (
    "choice(1000, size)",
    "choice(items, size)",
    "choice(1000, size, p=weights)",
    "choice(2 * n, p=long_weights)",
    "choice(2 * n, p=next(changing))",
    "choice(2 * n, n // 4 + 1, p=next(changing))",
    "choice(2 * n, size, replace=False)",
    "choice(2 * n, size, replace=False, p=long_weights)",
    "permutation(n)",
    "permutation(items)",
    "permutation(table, axis=1)",
    "permuted(table, axis=1)",
    "shuffle(items)",
    "shuffle(table)",
    "shuffle(names)",
    "bytes(n)",
    "bit_generator.random_raw(size)",
    "dirichlet(four, rows)",
    "multinomial(100, four, rows)",
    "multinomial(100, fours)",
    "multinomial(1, fours)",
    "multivariate_normal(four, cov, rows)",
    "multivariate_normal(hundred, next(wide), n // 100 + 1, method='cholesky')",
    "multivariate_hypergeometric([5, 9, 2, 7], 6, rows)",
)


def ratio(ours: timeit.Timer, theirs: timeit.Timer) -> float:
    """Their least time over ours, from runs of about 2 ms taken in turn."""
    timers = (ours, theirs)
    counts = [int(0.002 / min(timer.repeat(2, 1))) + 1 for timer in timers]
    rounds = [
        [timer.timeit(count) / count for timer, count in zip(timers, counts, strict=True)]
        for _ in range(5 if min(counts) > 1 else 2)
    ]
    best = np.min(rounds, axis=0)
    return float(best[1] / best[0])


def compare(statement: str, names: dict[str, Any]) -> float:
    """The ratio for a statement that uses `rng`."""
    rngs = lanerand.default_rng(1), np.random.default_rng(1)
    return ratio(*(timeit.Timer(statement, globals=names | {"rng": rng}) for rng in rngs))


def inputs(n: int) -> dict[str, Any]:
    """The names that the calls of size `n` use."""
    weights, long_weights = (np.arange(1, k + 1) / (k * (k + 1) / 2) for k in (1000, 2 * n))
    return {
        "n": n,
        "size": None if n == 1 else n,
        "rows": None if n == 1 else n // 4,
        "items": np.arange(n),
        "names": list(range(n)),
        "table": np.zeros((max(n // 4, 1), 4)),
        "weights": weights,
        "long_weights": long_weights,
        "changing": itertools.cycle([np.roll(long_weights, shift) for shift in range(5)]),
        "four": np.array([0.1, 0.2, 0.3, 0.4]),
        "fours": np.tile([0.1, 0.2, 0.3, 0.4], (max(n // 40, 1), 1)),
        "cov": np.eye(4) + 0.5,
        "hundred": np.zeros(100),
        "wide": itertools.cycle([np.eye(100) + shift for shift in range(1, 6)]),
    }


def methods(word: str) -> Iterator[Row]:
    """Every method, at each size."""
    calls = [f"{name}({given}{', ' * bool(given)}size)" for name, given in SAMPLERS.items()]
    spaces = [inputs(n) for n in SIZES]
    for call in (*calls, *OTHERS):
        if word in call:
            yield call, [compare(f"rng.{call}", names) for names in spaces]


def arrays(word: str) -> Iterator[Row]:
    """Parameters that are NumPy scalars, and then arrays of each size."""
    for name, given in SAMPLERS.items():
        if given and word in name:
            values = [np.array(eval(text)) for text in given.split(",")]
            columns = [
                [np.full(n, value) if n > 1 else value[()] for value in values] for n in SIZES
            ]
            yield name, [compare(f"rng.{name}(*given)", {"given": given}) for given in columns]


def gibbs(rng: Any, data: Any) -> None:
    """The mean and the precision of normal data."""
    count, mean, spread, precision = len(data), data.mean(), data.var(), 1.0
    for _ in range(2000):
        mu = rng.normal(mean, (count * precision) ** -0.5)
        precision = rng.gamma(1 + count / 2, 2 / (1 + count * (spread + (mean - mu) ** 2)))


def bootstrap(rng: Any, data: Any) -> None:
    """The spread of the mean."""
    np.std([rng.choice(data, len(data)).mean() for _ in range(500)])


def permutation_test(rng: Any, data: Any) -> None:
    """The difference between the means of two halves."""
    half = len(data) // 2
    np.sort([(x := rng.permutation(data))[:half].mean() - x[half:].mean() for _ in range(500)])


def programs(word: str) -> Iterator[Row]:
    """Whole programs, on 1,000 observations."""
    data = np.random.default_rng(0).normal(size=1000)
    for program in (gibbs, bootstrap, permutation_test):
        if word in program.__name__:
            yield program.__name__, [compare("run(rng, data)", {"run": program, "data": data})]


def dask(word: str) -> Iterator[Row]:
    """Uniform, normal and gamma values, and a weighted choice, in several chunkings."""
    import dask.array as da

    from lanerand.dask import Lazy

    def timer(make: Callable[[], Any]) -> timeit.Timer:
        return timeit.Timer(lambda: make().max().compute(scheduler="sync"))

    weights = inputs(1)["weights"]
    calls: list[tuple[str, tuple[Any, ...], dict[str, Any]]] = [
        ("random", (), {}),
        ("normal", (), {}),
        ("gamma", (2.5,), {}),
        ("choice", (1000,), {"p": weights}),
    ]

    def row(shape: Shape, chunks: Shape, name: str, a: Any, k: Any) -> float:
        ours = getattr(Lazy(lanerand.Engine(1), chunks), name)
        theirs = getattr(da.random.default_rng(1), name)
        return ratio(
            timer(lambda: ours(*a, size=shape, **k)),
            timer(lambda: theirs(*a, size=shape, chunks=chunks, **k)),
        )

    for shape, chunks in (
        ((4000, 1000), (1000, 1000)),
        ((10_000, 400), (10_000, 100)),
        ((10_000, 1000), (10_000, 100)),
        ((10**6, 3), (10**6, 1)),
        ((1000, 10_000), (1000, 100)),
        ((256, 256, 256), (32, 32, 32)),
        ((10**6, 40), (10**6, 1)),
    ):
        if word in (label := f"{shape} in chunks of {chunks}"):
            yield label, [row(shape, chunks, *call) for call in calls]


def sobol(word: str) -> Iterator[Row]:
    """Scrambled points against SciPy's, at each size, rounded down to a power of two of points."""
    from scipy.stats import qmc

    for d in (1, 16, 100, 1000):
        if word in (label := f"{d} dimensions"):
            both = lanerand.Sobol(d, rng=1), qmc.Sobol(d)
            calls = (f"s.reset().random({2 ** (max(n // d, 1).bit_length() - 1)})" for n in SIZES)
            timers = ([timeit.Timer(call, globals={"s": s}) for s in both] for call in calls)
            yield label, [ratio(*pair) for pair in timers]


if __name__ == "__main__":
    lanerand.set_num_threads(1)
    table = {run.__name__: run for run in (methods, arrays, programs, dask, sobol)}[sys.argv[1]]
    print(table.__doc__)
    for label, ratios in table("".join(sys.argv[2:])):
        print(f"{label:68}", *(f"{ratio:7.2f}" for ratio in ratios), flush=True)
