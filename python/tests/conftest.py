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
    ("exponential_by_rate", (3,), "exponential --rate 3", ("expon", (0, 1 / 3))),
    ("standard_gamma", (0.3,), "gamma --shape 0.3", ("gamma", (0.3,))),
    ("gamma", (2.5, 2), "gamma --shape 2.5 --scale 2", ("gamma", (2.5, 0, 2))),
    ("beta", (2, 5), "beta --alpha 2 --beta 5", ("beta", (2, 5))),
    ("chisquare", (3,), "chi-squared --df 3", ("chi2", (3,))),
    ("standard_t", (4,), "student-t --df 4", ("t", (4,))),
    ("weibull", (1.5,), "weibull --shape 1.5", ("weibull_min", (1.5,))),
    ("laplace", (1, 2), "laplace --location 1 --scale 2", ("laplace", (1, 2))),
    ("standard_cauchy", (), "cauchy", ("cauchy", ())),
    ("open_unit", (), "open-unit", ("uniform", ())),
    ("gumbel", (1, 2), "gumbel --location 1 --scale 2", ("gumbel_r", (1, 2))),
    ("logistic", (1, 2), "logistic --location 1 --scale 2", ("logistic", (1, 2))),
    ("pareto", (3,), "lomax --shape 3", ("lomax", (3,))),
    ("classical_pareto", (3, 2), "pareto --shape 3 --scale 2", ("pareto", (3, 0, 2))),
    ("power", (0.7,), "beta --alpha 0.7 --beta 1", ("powerlaw", (0.7,))),
    ("rayleigh", (2,), "rayleigh --scale 2", ("rayleigh", (0, 2))),
    ("triangular", (1, 2, 5), "triangular --min 1 --mode 2 --max 5", ("triang", (0.25, 1, 4))),
    ("wald", (2, 4), "inverse-gaussian --mean 2 --shape 4", ("invgauss", (0.5, 0, 4))),
    ("vonmises", (0, 2), "von-mises --kappa 2", ("vonmises", (2,))),
    ("f", (5, 9), "fisher-f --df1 5 --df2 9", ("f", (5, 9))),
    (
        "noncentral_chisquare",
        (3, 2),
        "noncentral-chi-squared --df 3 --noncentrality 2",
        ("ncx2", (3, 2)),
    ),
    (
        "noncentral_f",
        (3, 9, 2),
        "noncentral-f --df1 3 --df2 9 --noncentrality 2",
        ("ncf", (3, 9, 2)),
    ),
    (
        "truncated_normal",
        (3, 9, 1, 2),
        "truncated-normal --low 3 --high 9 --mean 1 --sd 2",
        ("truncnorm", (1, 4, 1, 2)),
    ),
    (
        "histogram",
        ([1, 2, 4], [1, 2]),
        "histogram --edges 1,2,4 --weights 1,2",
        ("uniform", (1, 3)),
    ),
    (
        "piecewise_linear",
        ([1, 2, 5], [0, 1, 0]),
        "piecewise-linear --points 1,2,5 --densities 0,1,0",
        ("triang", (0.25, 1, 4)),
    ),
    ("poisson", (4,), "poisson --mean 4", ("poisson", (4,))),
    ("poisson", (1e9,), "poisson --mean 1e9", ("poisson", (1e9,))),
    ("binomial", (100, 0.3), "binomial --trials 100 --p 0.3", ("binom", (100, 0.3))),
    ("binomial", (10**9, 0.7), "binomial --trials 1e9 --p 0.7", ("binom", (10**9, 0.7))),
    ("geometric", (0.1,), "geometric --p 0.1", ("geom", (0.1,))),
    (
        "negative_binomial",
        (2.5, 0.3),
        "negative-binomial --successes 2.5 --p 0.3",
        ("nbinom", (2.5, 0.3)),
    ),
    (
        "hypergeometric",
        (100, 900, 300),
        "hypergeometric --total 1000 --good 100 --draws 300",
        ("hypergeom", (1000, 100, 300)),
    ),
    ("logseries", (0.8,), "log-series --p 0.8", ("logser", (0.8,))),
    ("zipf", (3.5,), "zeta --s 3.5", ("zipf", (3.5,))),
    ("bernoulli", (0.3,), "bernoulli --p 0.3", ("bernoulli", (0.3,))),
    ("integers", (-3, 40), "int --min -3 --max 39", ("randint", (-3, 40))),
    ("bits", (), "bits", ("randint", (0, 2**32))),
]


@pytest.fixture(params=LAWS, ids=lambda law: law[2])
def law(request):
    return request.param
