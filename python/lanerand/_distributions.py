"""NumPy's sampling methods, for both the engine and its lazy counterpart.

A method is a `Law`, which names an entry of the library's catalogue, and a signature.
"""

from collections.abc import Callable
from typing import Any

from numpy.typing import ArrayLike

from ._arguments import DType, Out, Size
from ._native import Law

BITS = Law("bits")
INTEGERS_TO = Law("int", "closed")
_INTEGERS_BELOW = Law("int", "half-open")
_UNIFORM = Law("uniform", "half-open")
NORMAL = Law("normal")
_LOGNORMAL = Law("lognormal")
_EXPONENTIAL = Law("exponential-by-mean")
_EXPONENTIAL_BY_RATE = Law("exponential")
_GAMMA = Law("gamma")
_BETA = Law("beta")
_CHISQUARE = Law("chi-squared")
_STUDENT_T = Law("student-t")
_WEIBULL = Law("weibull")
_LAPLACE = Law("laplace")
_CAUCHY = Law("cauchy")
_POISSON = Law("poisson")
_BINOMIAL = Law("binomial")
_GEOMETRIC = Law("geometric")
_LOGSERIES = Law("log-series")
_ZIPF = Law("zeta")
_BERNOULLI = Law("bernoulli")
_OPEN_UNIT = Law("open-unit")
_GUMBEL = Law("gumbel")
_LOGISTIC = Law("logistic")
_LOMAX = Law("lomax")
_PARETO = Law("pareto")
_RAYLEIGH = Law("rayleigh")
_TRIANGULAR = Law("triangular")
_WALD = Law("inverse-gaussian")
_VONMISES = Law("von-mises")
_F = Law("fisher-f")
_NONCENTRAL_CHISQUARE = Law("noncentral-chi-squared")
_NONCENTRAL_F = Law("noncentral-f")
_TRUNCATED_NORMAL = Law("truncated-normal")
_HISTOGRAM = Law("histogram")
_PIECEWISE_LINEAR = Law("piecewise-linear")
_NEGATIVE_BINOMIAL = Law("negative-binomial")
_HYPERGEOMETRIC = Law("hypergeometric", "urn")
_DIRICHLET = Law("dirichlet")
_MULTINOMIAL = Law("multinomial", "remainder")
_MULTIVARIATE_NORMAL = Law("multivariate-normal")
_MULTIVARIATE_NORMAL_BY_FACTOR = Law("multivariate-normal-by-factor")
_UNIT_SPHERE = Law("unit-sphere")


class Distributions:
    """The sampling methods.

    Each takes `size`, `dtype` and `out`, and its parameters broadcast. With neither `size` nor
    `out`, it gives one number, or an array of the parameters' shape. `dtype` defaults to that of
    `out`, if there is one. A method that makes rows adds their axis after those of `size`.
    """

    __slots__ = ()
    _sample: Callable[[Law, tuple[Any, ...], Size, DType, Out], Any]

    def random(self, size: Size = None, dtype: DType = None, out: Out = None) -> Any:
        """Floats from 0 up to but never 1."""
        return self._sample(_UNIFORM, (), size, dtype, out)

    def uniform(
        self,
        low: ArrayLike = 0.0,
        high: ArrayLike = 1.0,
        size: Size = None,
        dtype: DType = None,
        out: Out = None,
    ) -> Any:
        """Floats from `low` up to but never `high`."""
        return self._sample(_UNIFORM, (low, high), size, dtype, out)

    def standard_normal(self, size: Size = None, dtype: DType = None, out: Out = None) -> Any:
        """Normal values of mean 0 and deviation 1."""
        return self._sample(NORMAL, (), size, dtype, out)

    def normal(
        self,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        size: Size = None,
        dtype: DType = None,
        out: Out = None,
    ) -> Any:
        """Normal values of mean `loc` and deviation `scale`."""
        return self._sample(NORMAL, (loc, scale), size, dtype, out)

    def lognormal(
        self,
        mean: ArrayLike = 0.0,
        sigma: ArrayLike = 1.0,
        size: Size = None,
        dtype: DType = None,
        out: Out = None,
    ) -> Any:
        """Values whose logarithms are normal, with this `mean` and deviation `sigma`."""
        return self._sample(_LOGNORMAL, (mean, sigma), size, dtype, out)

    def standard_exponential(
        self, size: Size = None, dtype: DType = None, method: str = "zig", out: Out = None
    ) -> Any:
        """Exponential values of mean 1. Both of NumPy's methods give the same ones."""
        if not isinstance(method, str) or method not in ("zig", "inv"):
            raise ValueError(f"method must be 'zig' or 'inv', but is {method!r}")
        return self._sample(_EXPONENTIAL, (), size, dtype, out)

    def exponential(
        self, scale: ArrayLike = 1.0, size: Size = None, dtype: DType = None, out: Out = None
    ) -> Any:
        """Exponential values of mean `scale`."""
        return self._sample(_EXPONENTIAL, (scale,), size, dtype, out)

    def exponential_by_rate(
        self, rate: ArrayLike = 1.0, size: Size = None, dtype: DType = None, out: Out = None
    ) -> Any:
        """Exponential values of mean `1 / rate`, as Rust's `Exponential::new` gives them."""
        return self._sample(_EXPONENTIAL_BY_RATE, (rate,), size, dtype, out)

    def standard_gamma(
        self, shape: ArrayLike, size: Size = None, dtype: DType = None, out: Out = None
    ) -> Any:
        """Gamma values of scale 1."""
        return self._sample(_GAMMA, (shape,), size, dtype, out)

    def gamma(
        self,
        shape: ArrayLike,
        scale: ArrayLike = 1.0,
        size: Size = None,
        dtype: DType = None,
        out: Out = None,
    ) -> Any:
        """Gamma values of mean `shape * scale`."""
        return self._sample(_GAMMA, (shape, scale), size, dtype, out)

    def beta(
        self, a: ArrayLike, b: ArrayLike, size: Size = None, dtype: DType = None, out: Out = None
    ) -> Any:
        """Beta values of mean `a / (a + b)`."""
        return self._sample(_BETA, (a, b), size, dtype, out)

    def chisquare(
        self, df: ArrayLike, size: Size = None, dtype: DType = None, out: Out = None
    ) -> Any:
        """Chi-squared values with `df` degrees of freedom."""
        return self._sample(_CHISQUARE, (df,), size, dtype, out)

    def standard_t(
        self, df: ArrayLike, size: Size = None, dtype: DType = None, out: Out = None
    ) -> Any:
        """Student's t values with `df` degrees of freedom."""
        return self._sample(_STUDENT_T, (df,), size, dtype, out)

    def weibull(self, a: ArrayLike, size: Size = None, dtype: DType = None, out: Out = None) -> Any:
        """Weibull values of shape `a` and scale 1."""
        return self._sample(_WEIBULL, (a,), size, dtype, out)

    def laplace(
        self,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        size: Size = None,
        dtype: DType = None,
        out: Out = None,
    ) -> Any:
        """Laplace values of mean `loc`, at a mean distance of `scale` from it."""
        return self._sample(_LAPLACE, (loc, scale), size, dtype, out)

    def standard_cauchy(self, size: Size = None, dtype: DType = None, out: Out = None) -> Any:
        """Cauchy values whose quartiles are -1 and 1."""
        return self._sample(_CAUCHY, (), size, dtype, out)

    def open_unit(self, size: Size = None, dtype: DType = None, out: Out = None) -> Any:
        """Floats strictly between 0 and 1, as an inverse CDF needs them."""
        return self._sample(_OPEN_UNIT, (), size, dtype, out)

    def gumbel(
        self,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        size: Size = None,
        dtype: DType = None,
        out: Out = None,
    ) -> Any:
        """Gumbel values of mode `loc`: the limit of maxima."""
        return self._sample(_GUMBEL, (loc, scale), size, dtype, out)

    def logistic(
        self,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        size: Size = None,
        dtype: DType = None,
        out: Out = None,
    ) -> Any:
        """Logistic values of mean `loc`."""
        return self._sample(_LOGISTIC, (loc, scale), size, dtype, out)

    def pareto(self, a: ArrayLike, size: Size = None, dtype: DType = None, out: Out = None) -> Any:
        """Lomax values of shape `a`, as in NumPy: those of `classical_pareto`, less 1."""
        return self._sample(_LOMAX, (1.0, a), size, dtype, out)

    def classical_pareto(
        self,
        shape: ArrayLike,
        scale: ArrayLike = 1.0,
        size: Size = None,
        dtype: DType = None,
        out: Out = None,
    ) -> Any:
        """Values from `scale` up, which pass x with probability `(scale / x)**shape`."""
        return self._sample(_PARETO, (scale, shape), size, dtype, out)

    def power(self, a: ArrayLike, size: Size = None, dtype: DType = None, out: Out = None) -> Any:
        """Values from 0 to 1, which are below x with probability `x**a`: those of `beta(a, 1)`."""
        return self._sample(_BETA, (a, 1.0), size, dtype, out)

    def rayleigh(
        self, scale: ArrayLike = 1.0, size: Size = None, dtype: DType = None, out: Out = None
    ) -> Any:
        """Rayleigh values of mode `scale`."""
        return self._sample(_RAYLEIGH, (scale,), size, dtype, out)

    def triangular(
        self,
        left: ArrayLike,
        mode: ArrayLike,
        right: ArrayLike,
        size: Size = None,
        dtype: DType = None,
        out: Out = None,
    ) -> Any:
        """Values from `left` to `right`, whose density peaks at `mode`."""
        return self._sample(_TRIANGULAR, (left, right, mode), size, dtype, out)

    def wald(
        self,
        mean: ArrayLike,
        scale: ArrayLike,
        size: Size = None,
        dtype: DType = None,
        out: Out = None,
    ) -> Any:
        """Inverse Gaussian values, of variance `mean**3 / scale`."""
        return self._sample(_WALD, (mean, scale), size, dtype, out)

    def vonmises(
        self,
        mu: ArrayLike,
        kappa: ArrayLike,
        size: Size = None,
        dtype: DType = None,
        out: Out = None,
    ) -> Any:
        """Angles from -pi to pi, about `mu` with concentration `kappa`."""
        return self._sample(_VONMISES, (mu, kappa), size, dtype, out)

    def f(
        self,
        dfnum: ArrayLike,
        dfden: ArrayLike,
        size: Size = None,
        dtype: DType = None,
        out: Out = None,
    ) -> Any:
        """Fisher's F values, with these degrees of freedom."""
        return self._sample(_F, (dfnum, dfden), size, dtype, out)

    def noncentral_chisquare(
        self,
        df: ArrayLike,
        nonc: ArrayLike,
        size: Size = None,
        dtype: DType = None,
        out: Out = None,
    ) -> Any:
        """Non-central chi-squared values, of mean `df + nonc`."""
        return self._sample(_NONCENTRAL_CHISQUARE, (df, nonc), size, dtype, out)

    def noncentral_f(
        self,
        dfnum: ArrayLike,
        dfden: ArrayLike,
        nonc: ArrayLike,
        size: Size = None,
        dtype: DType = None,
        out: Out = None,
    ) -> Any:
        """F values whose numerator is non-central."""
        return self._sample(_NONCENTRAL_F, (dfnum, dfden, nonc), size, dtype, out)

    def truncated_normal(
        self,
        low: ArrayLike,
        high: ArrayLike,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        size: Size = None,
        dtype: DType = None,
        out: Out = None,
    ) -> Any:
        """Normal values that lie from `low` to `high`, either of which may be infinite."""
        return self._sample(_TRUNCATED_NORMAL, (loc, scale, low, high), size, dtype, out)

    def histogram(
        self,
        edges: ArrayLike,
        weights: ArrayLike,
        size: Size = None,
        dtype: DType = None,
        out: Out = None,
    ) -> Any:
        """Values that fall between neighbouring `edges` in proportion to the `weights`."""
        return self._sample(_HISTOGRAM, (edges, weights), size, dtype, out)

    def piecewise_linear(
        self,
        points: ArrayLike,
        densities: ArrayLike,
        size: Size = None,
        dtype: DType = None,
        out: Out = None,
    ) -> Any:
        """Values whose density runs straight between the `densities` at the `points`."""
        return self._sample(_PIECEWISE_LINEAR, (points, densities), size, dtype, out)

    def poisson(
        self, lam: ArrayLike = 1.0, size: Size = None, dtype: DType = None, out: Out = None
    ) -> Any:
        """Poisson counts of mean `lam`."""
        return self._sample(_POISSON, (lam,), size, dtype, out)

    def geometric(
        self, p: ArrayLike, size: Size = None, dtype: DType = None, out: Out = None
    ) -> Any:
        """The number of trials up to and including the first success."""
        return self._sample(_GEOMETRIC, (p,), size, dtype, out)

    def logseries(
        self, p: ArrayLike, size: Size = None, dtype: DType = None, out: Out = None
    ) -> Any:
        """Counts k from 1, with probability in proportion to `p**k / k`."""
        return self._sample(_LOGSERIES, (p,), size, dtype, out)

    def zipf(self, a: ArrayLike, size: Size = None, dtype: DType = None, out: Out = None) -> Any:
        """Ranks k from 1 to below 2^63, with probability in proportion to `k**-a`."""
        return self._sample(_ZIPF, (a,), size, dtype, out)

    def bernoulli(
        self, p: ArrayLike, size: Size = None, dtype: DType = None, out: Out = None
    ) -> Any:
        """True with probability `p`."""
        return self._sample(_BERNOULLI, (p,), size, dtype, out)

    def binomial(
        self, n: ArrayLike, p: ArrayLike, size: Size = None, dtype: DType = None, out: Out = None
    ) -> Any:
        """The successes in `n` trials of probability `p`."""
        return self._sample(_BINOMIAL, (n, p), size, dtype, out)

    def negative_binomial(
        self, n: ArrayLike, p: ArrayLike, size: Size = None, dtype: DType = None, out: Out = None
    ) -> Any:
        """The failures before `n` successes of probability `p`. `n` need not be whole."""
        return self._sample(_NEGATIVE_BINOMIAL, (n, p), size, dtype, out)

    def hypergeometric(
        self,
        ngood: ArrayLike,
        nbad: ArrayLike,
        nsample: ArrayLike,
        size: Size = None,
        dtype: DType = None,
        out: Out = None,
    ) -> Any:
        """The good items among `nsample` that are drawn without replacement."""
        return self._sample(_HYPERGEOMETRIC, (ngood, nbad, nsample), size, dtype, out)

    def integers(
        self,
        low: ArrayLike,
        high: ArrayLike | None = None,
        size: Size = None,
        dtype: DType = None,
        endpoint: bool = False,
        out: Out = None,
    ) -> Any:
        """Integers from `low` to below `high`, or to `high` itself with `endpoint`, without bias.

        With no `high`, they are from 0 to below `low`.
        """
        law = INTEGERS_TO if endpoint else _INTEGERS_BELOW
        return self._sample(law, (0, low) if high is None else (low, high), size, dtype, out)

    def bits(self, size: Size = None, dtype: DType = None, out: Out = None) -> Any:
        """Integers whose bits are all random: the stream itself. The default dtype is uint32."""
        return self._sample(BITS, (), size, dtype, out)

    def dirichlet(
        self, alpha: ArrayLike, size: Size = None, dtype: DType = None, out: Out = None
    ) -> Any:
        """Rows of shares that sum to 1, with means in proportion to `alpha`."""
        return self._sample(_DIRICHLET, (alpha,), size, dtype, out)

    def multinomial(
        self,
        n: ArrayLike,
        pvals: ArrayLike,
        size: Size = None,
        dtype: DType = None,
        out: Out = None,
    ) -> Any:
        """Rows of counts that sum to `n`. The last cell takes the probability that others leave."""
        return self._sample(_MULTINOMIAL, (n, pvals), size, dtype, out)

    def multivariate_normal(
        self,
        mean: ArrayLike,
        cov: ArrayLike,
        size: Size = None,
        check_valid: str = "warn",
        tol: float = 1e-8,
        *,
        method: str = "svd",
        dtype: DType = None,
        out: Out = None,
    ) -> Any:
        """Rows of normal values, whose covariance `cov` must be symmetric and semi-definite.

        NumPy's `check_valid`, `tol` and `method` change nothing.
        """
        if check_valid not in ("warn", "raise", "ignore"):
            raise ValueError(f"check_valid must be warn, raise or ignore, but is {check_valid!r}")
        if method not in ("svd", "eigh", "cholesky"):
            raise ValueError(f"method must be svd, eigh or cholesky, but is {method!r}")
        return self._sample(_MULTIVARIATE_NORMAL, (mean, cov), size, dtype, out)

    def multivariate_normal_by_factor(
        self,
        mean: ArrayLike,
        factor: ArrayLike,
        size: Size = None,
        dtype: DType = None,
        out: Out = None,
    ) -> Any:
        """Rows of normal values, of covariance `factor @ factor.T`."""
        return self._sample(_MULTIVARIATE_NORMAL_BY_FACTOR, (mean, factor), size, dtype, out)

    def unit_sphere(
        self, dimensions: int, size: Size = None, dtype: DType = None, out: Out = None
    ) -> Any:
        """Rows of this many coordinates, spread evenly over the sphere of radius 1."""
        return self._sample(_UNIT_SPHERE, (dimensions,), size, dtype, out)
