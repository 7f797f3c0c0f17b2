"""The one list of jobs.

A job is a title and a request: a law, the type of its values, and its parameters in lanerand's
order. Servers know laws, so a known law at other parameters needs only its line here.

Laws whose parameters are slices take a length first, from which each server makes the same slices:
zero means and the covariance 0.5^|i - j|, equal shares for the multinomial, one repeated parameter
for the Dirichlet, and the weights 1, 2, 3 and so on. Their values are coordinates, not rows.
Functions take the range of their uniform inputs first, and leave those inputs as they were.
"""

from dataclasses import dataclass

MKL = tuple(f"MKL {name}" for name in ("MT19937", "SFMT19937", "MT2203", "ARS5", "PHILOX"))
LIBRARIES = ("lanerand", "portable", *MKL, "simd_rand", "rand", "rand_mt", "C++", "NumPy")
PYTHON = ("lanerand in Python", "NumPy")


@dataclass(frozen=True)
class Group:
    """Jobs that are run alike. The first of the servers is ours."""

    servers: tuple[str, ...]
    jobs: dict[str, str]
    values_a_call: int = 4096
    rounds: int = 9


IN_MKL = {
    "u32 bits": "bits u32",
    "uniform f32": "uniform f32 0 1",
    "uniform f64": "uniform f64 0 1",
    "integer below 10,000": "integer u32 0 10000",
    "normal f32": "normal f32 0 1",
    "normal f64": "normal f64 0 1",
    "exponential f32": "exponential f32 1",
    "exponential f64": "exponential f64 1",
    "lognormal f64": "lognormal f64 0 1",
    "gamma(2.5) f64": "gamma f64 2.5 1",
    "gamma(0.4) f64": "gamma f64 0.4 1",
    "beta(2, 5) f64": "beta f64 2 5",
    "chi-squared(7) f64": "chi_squared f64 7",
    "Weibull(1.7) f64": "weibull f64 1.7 1",
    "Laplace f64": "laplace f64 0 1",
    "Cauchy f64": "cauchy f64 0 1",
    "Rayleigh f64": "rayleigh f64 1",
    "Gumbel f64": "gumbel f64 0 1",
    "Bernoulli(0.3)": "bernoulli bool 0.3",
    "geometric(0.2)": "geometric u32 0.2",
    "Poisson(4)": "poisson u32 4",
    "Poisson(1000)": "poisson u32 1000",
    "binomial(100, 0.3)": "binomial u32 100 0.3",
    "negative binomial(5, 0.3)": "negative_binomial u32 5 0.3",
    "hypergeometric(1000, 100, 300)": "hypergeometric u32 1000 100 300",
    "multinomial(100), 8 cells": "multinomial u32 8 100",
    **{f"normal in {d} dimensions": f"multivariate_normal f64 {d}" for d in (4, 16, 64)},
    **{f"Sobol in {d} dimensions": f"sobol_uniform f64 {d}" for d in (16, 32)},
    "Sobol normals in 16 dimensions": "sobol_normal f64 16",
    "mt19937's own words": "mt19937 u32",
}

FUNCTIONS = {
    f"{function} {kind}": f"{function} {kind} {inputs}"
    for function, inputs in {
        "ln": "0.001 1000",
        "exp": "-20 20",
        "sin_cos": "-100 100",
        "pow": "0.001 1000 1.7",
        "normal_cdf": "-5 5",
        "normal_quantile": "0 1",
    }.items()
    for kind in ("f32", "f64")
}

NOT_IN_MKL = {
    "open unit f64": "open_unit f64",
    "Student's t(5) f64": "student_t f64 5",
    "logistic f64": "logistic f64 0 1",
    "Pareto(1, 3) f64": "pareto f64 1 3",
    "triangular(0, 1, 0.3) f64": "triangular f64 0 1 0.3",
    "inverse Gaussian(1, 2) f64": "inverse_gaussian f64 1 2",
    "von Mises(0, 4) f64": "von_mises f64 0 4",
    "F(5, 10) f64": "fisher_f f64 5 10",
    "non-central chi-squared(3, 2) f64": "noncentral_chi_squared f64 3 2",
    "normal within (-1, 2) f64": "truncated_normal f64 0 1 -1 2",
    "histogram of 256 bins f64": "tabulated f64 256",
    "choice of 256": "choice u32 256",
    "Dirichlet(0.5), 8 parts": "dirichlet f64 8 0.5",
    "sphere in 3 dimensions": "unit_sphere f64 3",
    "weighted, distinct, of 65,536": "weighted_distinct u64 65536",
    "mt19937-64's own words": "mt19937_64 u64",
}

CLASSIC = (
    "xoshiro128ss sfc32 jsf32 xor128 mulberry32 minstd mcg741103597 msvc ranlux24_base"
    " lfg_7_10 lfg_24_55 lfg_273_607"
)


def pick(*titles: str) -> dict[str, str]:
    """Some of the jobs that MKL has."""
    return {title: IN_MKL[title] for title in titles}


GROUPS = {
    "distributions in MKL": Group((*LIBRARIES, "MKL SOBOL", "randompack"), IN_MKL),
    "functions": Group(("lanerand", "MKL VML"), FUNCTIONS),
    "other distributions": Group((*LIBRARIES, "randompack"), NOT_IN_MKL),
    "a GiB": Group(
        ("lanerand", "memset", "MKL MT19937", "MKL SFMT19937", "MKL ARS5", "simd_rand"),
        pick("u32 bits", "uniform f32", "normal f32"),
        values_a_call=2**28,
        rounds=3,
    ),
    "classic generators": Group(
        ("lanerand", "C at -O2"), {name: f"{name} u32" for name in CLASSIC.split()}
    ),
    "Python, 65,536 values": Group(
        (*PYTHON, "lanerand"),
        pick("uniform f64", "normal f64", "gamma(2.5) f64", "Poisson(4)"),
        values_a_call=2**16,
    ),
    "Python, a new GiB": Group(
        PYTHON, {"uniform f64 on all cores": "fresh_uniform f64"}, values_a_call=2**27, rounds=3
    ),
    "Python, small calls": Group(
        PYTHON,
        {
            "one uniform": "one_uniform f64",
            "one normal": "one_normal f64",
            "one integer": "one_integer u32",
            "one Poisson": "one_poisson u32",
            "one binomial": "one_binomial u32",
            "one normal of a NumPy scalar": "scalar_normal f64",
            "three normals": "three_normals f64",
            "eight normals of eight means": "eight_normals f64",
        },
        values_a_call=200,
    ),
}
