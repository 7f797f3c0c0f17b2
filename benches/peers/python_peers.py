"""The timing server for Python packages. Its argument is `lanerand`, `numpy` or `randompack`."""

import importlib
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np

Call = Callable[[Any], object]


def numpy_style(rng: Any, has_out: bool) -> dict[str, Call]:
    """Jobs for NumPy's methods, of which only some take `out`."""

    def sized(method: Callable[..., object], *arguments: object, **keywords: object) -> Call:
        if has_out:
            return lambda out: method(*arguments, out=out)
        return lambda out: method(*arguments, size=len(out), **keywords)

    def into(method: Callable[..., object], *arguments: object) -> Call:
        return lambda out: method(*arguments, out=out, dtype=out.dtype)

    return {
        "bits": sized(rng.bits)
        if has_out
        else lambda out: rng.bit_generator.random_raw(len(out) // 2),
        "uniform": into(rng.random),
        "int": sized(rng.integers, 0, 10_000, dtype=np.uint32),
        "normal": into(rng.standard_normal),
        "exponential": into(rng.standard_exponential),
        "lognormal": sized(rng.lognormal),
        "gamma": into(rng.standard_gamma, 2.5),
        "beta": sized(rng.beta, 2.0, 5.0),
        "poisson_4": sized(rng.poisson, 4.0),
        "poisson_1000": sized(rng.poisson, 1000.0),
        "binomial": sized(rng.binomial, 100, 0.3),
        "fresh_uniform": lambda out: rng.random(len(out)),
        "one_normal": lambda out: [rng.normal() for _ in range(len(out))],
        "one_uniform": lambda out: [rng.random() for _ in range(len(out))],
        "one_int": lambda out: [rng.integers(10_000) for _ in range(len(out))],
        "one_binomial": lambda out: [rng.binomial(100, 0.3) for _ in range(len(out))],
        "one_poisson": lambda out: [rng.poisson(4.0) for _ in range(len(out))],
    }


def randompack_style(rng: Any) -> dict[str, Call]:
    """Jobs for randompack."""
    return {
        "bits": lambda out: rng.int(out=out.view(np.int64)),
        "uniform": lambda out: rng.unif(out=out),
        "int": lambda out: rng.int(0, 9999, out=out.view(np.int32)),
        "normal": lambda out: rng.normal(out=out),
        "exponential": lambda out: rng.exp(out=out),
        "lognormal": lambda out: rng.lognormal(out=out),
        "gamma": lambda out: rng.gamma(shape=2.5, out=out),
        "beta": lambda out: rng.beta(a=2, b=5, out=out),
    }


def rate(call: Call, out: Any) -> float:
    """Values a second."""
    start, calls = time.perf_counter(), 0
    while not calls or time.perf_counter() - start < 0.02:
        call(out)
        calls += 1
    return calls * len(out) / (time.perf_counter() - start)


def main(package: str) -> None:
    """Answer requests until the input ends."""
    module = importlib.import_module(package)
    if package == "lanerand":
        jobs = numpy_style(module.Engine(1), True)
    elif package == "numpy":
        jobs = numpy_style(np.random.Generator(np.random.SFC64(1)), False)
    else:
        jobs = randompack_style(module.Rng())
    for line in sys.stdin:
        job, count = line.split()
        if package == "lanerand":
            module.set_num_threads(None if job.startswith("fresh") else 1)
        stem, _, suffix = job.rpartition("_")
        call = jobs.get(job) or jobs.get(stem)
        dtype = {"f32": np.float32, "f64": np.float64}.get(suffix, np.uint32)
        print(rate(call, np.ones(int(count), dtype)) if call else "-", flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
