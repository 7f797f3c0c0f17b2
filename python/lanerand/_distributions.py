"""NumPy's sampling methods, for both the engine and its lazy counterpart.

A method is a `Law`, which names an entry of the library's catalogue, and a signature.
"""

from collections.abc import Callable
from typing import Any

from numpy.typing import ArrayLike

from ._arguments import DType, Out, Size
from ._native import Law

BITS = Law("bits")
INTEGERS_TO = Law("int", "[]")
_INTEGERS_BELOW = Law("int", "[)")
_UNIFORM = Law("uniform", "[)")
NORMAL = Law("normal")
_LOGNORMAL = Law("lognormal")
_EXPONENTIAL = Law("exponential-by-mean")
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
_BERNOULLI = Law("bernoulli")


class Distributions:
    """The sampling methods.

    Each takes `size`, `dtype` and `out`, and its parameters broadcast. With neither `size` nor
    `out`, it gives one number, or an array of the parameters' shape. `dtype` defaults to that of
    `out`, if there is one.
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
