import pytest

# A method and its arguments, the same distribution for the command, and SciPy's name and arguments.
LAWS = [
    ("random", (), "uniform", ("uniform", ())),
    ("uniform", (-2, 5), "uniform --low -2 --high 5", ("uniform", (-2, 7))),
    ("standard_normal", (), "normal", ("norm", ())),
    ("normal", (1.5, 3), "normal --mean 1.5 --sd 3", ("norm", (1.5, 3))),
    ("lognormal", (0, 0.5), "lognormal --sigma 0.5", ("lognorm", (0.5,))),
    ("standard_exponential", (), "exponential", ("expon", ())),
    ("exponential", (4,), "exponential --rate 0.25", ("expon", (0, 4))),
    ("standard_gamma", (0.3,), "gamma --shape 0.3", ("gamma", (0.3,))),
    ("gamma", (2.5, 2), "gamma --shape 2.5 --scale 2", ("gamma", (2.5, 0, 2))),
    ("beta", (2, 5), "beta --alpha 2 --beta 5", ("beta", (2, 5))),
    ("chisquare", (3,), "chi-squared --df 3", ("chi2", (3,))),
    ("standard_t", (4,), "student-t --df 4", ("t", (4,))),
    ("weibull", (1.5,), "weibull --shape 1.5", ("weibull_min", (1.5,))),
    ("laplace", (1, 2), "laplace --location 1 --scale 2", ("laplace", (1, 2))),
    ("standard_cauchy", (), "cauchy", ("cauchy", ())),
    ("poisson", (4,), "poisson --mean 4", ("poisson", (4,))),
    ("poisson", (1e9,), "poisson --mean 1e9", ("poisson", (1e9,))),
    ("binomial", (100, 0.3), "binomial --trials 100 --p 0.3", ("binom", (100, 0.3))),
    ("binomial", (10**9, 0.7), "binomial --trials 1e9 --p 0.7", ("binom", (10**9, 0.7))),
    ("geometric", (0.1,), "geometric --p 0.1", ("geom", (0.1,))),
    ("bernoulli", (0.3,), "bernoulli --p 0.3", ("bernoulli", (0.3,))),
    ("integers", (-3, 40), "int --min -3 --max 39", ("randint", (-3, 40))),
    ("bits", (), "bits", ("randint", (0, 2**32))),
]


@pytest.fixture(params=LAWS, ids=lambda law: law[2])
def law(request):
    return request.param
