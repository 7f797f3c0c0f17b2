"""The timing server for Python packages. Its argument is `lanerand`, `numpy` or `randompack`."""

import functools
import importlib
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np

# A call takes the buffer to fill, and then the job's parameters.
Laws = dict[str, Callable[..., object]]
TYPES = {"f32": np.float32, "f64": np.float64, "u32": np.uint32, "u64": np.uint64, "bool": np.bool_}


def numpy_fills(rng: Any, has_out: bool) -> Laws:
    """NumPy's methods, of which only some take `out`."""

    def sized(method: str) -> Callable[..., object]:
        if has_out:
            return lambda out, *p: getattr(rng, method)(*p, out=out)
        return lambda out, *p: getattr(rng, method)(*p, size=len(out))

    same = "lognormal beta laplace rayleigh gumbel logistic geometric poisson binomial"
    twister = np.random.MT19937(1)
    return {
        **{law: sized(law) for law in (*same.split(), "negative_binomial")},
        "uniform": lambda out, *_: rng.random(out=out, dtype=out.dtype),
        "normal": lambda out, *_: rng.standard_normal(out=out, dtype=out.dtype),
        "exponential": lambda out, _: rng.standard_exponential(out=out, dtype=out.dtype),
        "gamma": lambda out, shape, _: rng.standard_gamma(shape, out=out),
        "chi_squared": sized("chisquare"),
        "noncentral_chi_squared": sized("noncentral_chisquare"),
        "student_t": sized("standard_t"),
        "fisher_f": sized("f"),
        "inverse_gaussian": sized("wald"),
        "von_mises": sized("vonmises"),
        "bits": lambda out: rng.bit_generator.random_raw(len(out) // 2),
        "integer": lambda out, low, high: rng.integers(low, high, len(out), out.dtype),
        "weibull": lambda out, shape, _: rng.weibull(shape, len(out)),
        "cauchy": lambda out, *_: rng.standard_cauchy(len(out)),
        "pareto": lambda out, _, shape: rng.pareto(shape, len(out)),
        "triangular": lambda out, low, high, mode: rng.triangular(low, mode, high, len(out)),
        "hypergeometric": lambda out, n, good, k: rng.hypergeometric(good, n - good, k, len(out)),
        "mt19937": lambda out: twister.random_raw(len(out)),
        "fresh_uniform": lambda out: rng.random(len(out)),
    }


@functools.cache
def shares(n: int) -> Any:
    """The weights 1 to `n`, as probabilities."""
    return np.arange(1, n + 1) / (n * (n + 1) / 2)


@functools.cache
def moments(d: int) -> Any:
    """The means and the covariance that jobs.py describes."""
    return np.zeros(d), 0.5 ** abs(np.subtract.outer(np.arange(d), np.arange(d)))


def numpy_composed(rng: Any) -> Laws:
    """The laws that a user of NumPy would put together in a line or two."""

    def truncated(out: Any, mean: float, sd: float, low: float, high: float) -> None:
        done = 0
        while done < len(out):
            tries = rng.normal(mean, sd, len(out) - done + 32)
            kept = tries[(low <= tries) & (tries <= high)][: len(out) - done]
            out[done : done + len(kept)] = kept
            done += len(kept)

    def directions(out: Any, d: int) -> object:
        rows = rng.standard_normal((len(out) // d, d))
        return rows / np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None]

    return {
        "bernoulli": lambda out, p: np.less(rng.random(len(out)), p, out=out),
        "open_unit": lambda out: rng.uniform(2**-53, 1, len(out)),
        "tabulated": lambda out, n: rng.choice(n, len(out), p=shares(n)) + rng.random(out=out),
        "truncated_normal": truncated,
        "unit_sphere": directions,
    }


def numpy_slices(rng: Any) -> Laws:
    """The laws whose parameters are slices, as jobs.py describes them."""

    def correlated(out: Any, d: int) -> object:
        return rng.multivariate_normal(*moments(d), len(out) // d, method="cholesky")

    return {
        "choice": lambda out, n: rng.choice(n, len(out), p=shares(n)),
        "weighted_distinct": lambda out, n: rng.choice(n, len(out), replace=False, p=shares(n)),
        "multinomial": lambda out, d, trials: rng.multinomial(trials, [1 / d] * d, len(out) // d),
        "dirichlet": lambda out, d, alpha: rng.dirichlet([alpha] * d, len(out) // d),
        "multivariate_normal": correlated,
    }


def numpy_small_calls(rng: Any) -> Laws:
    """A call for each element of the buffer."""
    mean, means = np.float64(0.7), np.arange(8.0)
    return {
        "one_uniform": lambda out: [rng.random() for _ in range(len(out))],
        "one_normal": lambda out: [rng.normal() for _ in range(len(out))],
        "one_integer": lambda out: [rng.integers(10_000) for _ in range(len(out))],
        "one_poisson": lambda out: [rng.poisson(4.0) for _ in range(len(out))],
        "one_binomial": lambda out: [rng.binomial(100, 0.3) for _ in range(len(out))],
        "scalar_normal": lambda out: [rng.normal(mean, 2.0) for _ in range(len(out))],
        "three_normals": lambda out: [rng.standard_normal(3) for _ in range(len(out))],
        "eight_normals": lambda out: [rng.normal(means, 2.0) for _ in range(len(out))],
    }


def randompack_fills(rng: Any) -> Laws:
    """randompack's methods."""
    return {
        "bits": lambda out: rng.int(out=out.view(np.int64)),
        "uniform": lambda out, *_: rng.unif(out=out),
        "integer": lambda out, low, high: rng.int(low, high - 1, out=out.view(np.int32)),
        "normal": lambda out, *_: rng.normal(out=out),
        "exponential": lambda out, _: rng.exp(out=out),
        "lognormal": lambda out, *_: rng.lognormal(out=out),
        "gamma": lambda out, shape, _: rng.gamma(shape=shape, out=out),
        "beta": lambda out, a, b: rng.beta(a=a, b=b, out=out),
        "chi_squared": lambda out, df: rng.chi2(nu=df, out=out),
        "student_t": lambda out, df: rng.t(nu=df, out=out),
        "fisher_f": lambda out, m, n: rng.f(nu1=m, nu2=n, out=out),
        "weibull": lambda out, shape, _: rng.weibull(shape=shape, out=out),
        "gumbel": lambda out, *_: rng.gumbel(out=out),
        "pareto": lambda out, scale, shape: rng.pareto(xm=scale, alpha=shape, out=out),
        "multivariate_normal": lambda out, d: rng.mvn(Sigma=moments(d)[1], out=out.reshape(-1, d)),
    }


def rate(call: Callable[..., object], seconds: float, out: Any, *parameters: float) -> float:
    """Values a second."""
    start, calls = time.perf_counter(), 0
    while not calls or time.perf_counter() - start < seconds:
        call(out, *parameters)
        calls += 1
    return calls * len(out) / (time.perf_counter() - start)


def main(package: str) -> None:
    """Answer requests until the input ends. run.py describes the protocol."""
    module, ours = importlib.import_module(package), package == "lanerand"
    if package == "randompack":
        laws = randompack_fills(module.Rng())
    else:
        rng = module.Engine(1) if ours else np.random.Generator(np.random.SFC64(1))
        laws = numpy_fills(rng, has_out=ours) | numpy_composed(rng)
        laws |= numpy_slices(rng) | numpy_small_calls(rng)
    for line in sys.stdin:
        count, seconds, law, kind, *words = line.split()
        if law not in laws:
            print(flush=True)
            continue
        if ours:
            module.set_num_threads(None if law.startswith("fresh") else 1)
        parameters = (int(word) if word.isdigit() else float(word) for word in words)
        out: Any = np.ones(int(count), TYPES[kind])
        print(rate(laws[law], float(seconds), out, *parameters), flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
