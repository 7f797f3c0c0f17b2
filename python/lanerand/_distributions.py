"""NumPy's sampling methods, for both the engine and its lazy counterpart."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from ._arguments import (
    BOOLEANS,
    CODES,
    COUNTS,
    DTYPES,
    FLOATS,
    INTEGERS,
    Array,
    Size,
    dtype_of,
    numbers,
    whole_number,
)
from ._law import Law

DType = DTypeLike | None
Out = Array | None

# The dtypes and the parameters of each distribution, by the native part's name for it.
SIGNATURES = {
    "uniform": (FLOATS, ("low", "high")),
    "normal": (FLOATS, ("loc", "scale")),
    "lognormal": (FLOATS, ("mean", "sigma")),
    "exponential": (FLOATS, ("scale",)),
    "gamma": (FLOATS, ("shape", "scale")),
    "beta": (FLOATS, ("a", "b")),
    "chisquare": (FLOATS, ("df",)),
    "standard_t": (FLOATS, ("df",)),
    "weibull": (FLOATS, ("a",)),
    "laplace": (FLOATS, ("loc", "scale")),
    "cauchy": (FLOATS, ("loc", "scale")),
    "poisson": (COUNTS, ("lam",)),
    "binomial": (COUNTS, ("n", "p")),
    "geometric": (COUNTS, ("p",)),
    "bernoulli": (BOOLEANS, ("p",)),
}
_INTEGERS_OR_BOOLEANS = INTEGERS + BOOLEANS
_LIMITS = {code: (np.iinfo(code).min, np.iinfo(code).max) for code in INTEGERS} | {"b1": (0, 1)}


class Distributions(ABC):
    """The sampling methods.

    Each takes `size`, `dtype` and `out`. With neither `size` nor `out`, it gives one number, or an
    array of the parameters' shape. `dtype` defaults to that of `out`, if there is one.
    """

    @abstractmethod
    def _deliver(self, law: Law, size: Size, out: Out) -> Any:
        """The values of a law."""

    def _one(self, name: str, code: str, a: float, b: float) -> Any:
        """One value, from plain numbers. An engine has a quicker way."""
        return self._deliver(Law(name, DTYPES[code], a, b), None, None)

    def _sample(self, name: str, a: Any, b: Any, size: Size, dtype: DType, out: Out) -> Any:
        """The values of a distribution in `SIGNATURES`. An unused `b` is 1."""
        dtypes, names = SIGNATURES[name]
        if not (
            (type(a) is float or type(a) is int and -(2**63) < a < 2**63)
            and (type(b) is float or type(b) is int and -(2**63) < b < 2**63)
        ):
            law = Law.of(name, dtype_of(dtype, out, dtypes), dict(zip(names, (a, b), strict=False)))
            return self._deliver(law, size, out)
        if size is None and out is None:
            if dtype is None:
                return self._one(name, dtypes[0], a, b)
            if dtype is np.float32 and dtypes is FLOATS:
                return self._one(name, "f4", a, b)
        return self._deliver(Law(name, dtype_of(dtype, out, dtypes), a, b), size, out)

    def random(self, size: Size = None, dtype: DType = None, out: Out = None) -> Any:
        """Floats from 0 up to but never 1."""
        return self._sample("uniform", 0.0, 1.0, size, dtype, out)

    def uniform(
        self,
        low: float = 0.0,
        high: float = 1.0,
        size: Size = None,
        dtype: DType = None,
        out: Out = None,
    ) -> Any:
        """Floats from `low` up to but never `high`."""
        return self._sample("uniform", low, high, size, dtype, out)

    def standard_normal(self, size: Size = None, dtype: DType = None, out: Out = None) -> Any:
        """Normal values of mean 0 and deviation 1."""
        return self._sample("normal", 0.0, 1.0, size, dtype, out)

    def normal(
        self,
        loc: ArrayLike = 0.0,
        scale: ArrayLike = 1.0,
        size: Size = None,
        dtype: DType = None,
        out: Out = None,
    ) -> Any:
        """Normal values of mean `loc` and deviation `scale`. Both may be arrays."""
        return self._sample("normal", loc, scale, size, dtype, out)

    def lognormal(
        self,
        mean: float = 0.0,
        sigma: float = 1.0,
        size: Size = None,
        dtype: DType = None,
        out: Out = None,
    ) -> Any:
        """Values whose logarithms are normal, with this `mean` and deviation `sigma`."""
        return self._sample("lognormal", mean, sigma, size, dtype, out)

    def standard_exponential(self, size: Size = None, dtype: DType = None, out: Out = None) -> Any:
        """Exponential values of mean 1."""
        return self._sample("exponential", 1.0, 1.0, size, dtype, out)

    def exponential(
        self, scale: ArrayLike = 1.0, size: Size = None, dtype: DType = None, out: Out = None
    ) -> Any:
        """Exponential values of mean `scale`, which may be an array."""
        return self._sample("exponential", scale, 1.0, size, dtype, out)

    def standard_gamma(
        self, shape: ArrayLike, size: Size = None, dtype: DType = None, out: Out = None
    ) -> Any:
        """Gamma values of scale 1. `shape` may be an array."""
        return self._sample("gamma", shape, 1.0, size, dtype, out)

    def gamma(
        self,
        shape: ArrayLike,
        scale: ArrayLike = 1.0,
        size: Size = None,
        dtype: DType = None,
        out: Out = None,
    ) -> Any:
        """Gamma values of mean `shape * scale`. Both may be arrays."""
        return self._sample("gamma", shape, scale, size, dtype, out)

    def beta(
        self, a: float, b: float, size: Size = None, dtype: DType = None, out: Out = None
    ) -> Any:
        """Beta values of mean `a / (a + b)`."""
        return self._sample("beta", a, b, size, dtype, out)

    def chisquare(self, df: float, size: Size = None, dtype: DType = None, out: Out = None) -> Any:
        """Chi-squared values with `df` degrees of freedom."""
        return self._sample("chisquare", df, 1.0, size, dtype, out)

    def standard_t(self, df: float, size: Size = None, dtype: DType = None, out: Out = None) -> Any:
        """Student's t values with `df` degrees of freedom."""
        return self._sample("standard_t", df, 1.0, size, dtype, out)

    def weibull(self, a: float, size: Size = None, dtype: DType = None, out: Out = None) -> Any:
        """Weibull values of shape `a` and scale 1."""
        return self._sample("weibull", a, 1.0, size, dtype, out)

    def laplace(
        self,
        loc: float = 0.0,
        scale: float = 1.0,
        size: Size = None,
        dtype: DType = None,
        out: Out = None,
    ) -> Any:
        """Laplace values of mean `loc`, at a mean distance of `scale` from it."""
        return self._sample("laplace", loc, scale, size, dtype, out)

    def standard_cauchy(self, size: Size = None, dtype: DType = None, out: Out = None) -> Any:
        """Cauchy values whose quartiles are -1 and 1."""
        return self._sample("cauchy", 0.0, 1.0, size, dtype, out)

    def poisson(
        self, lam: ArrayLike = 1.0, size: Size = None, dtype: DType = None, out: Out = None
    ) -> Any:
        """Poisson counts of mean `lam`, which may be an array."""
        return self._sample("poisson", lam, 1.0, size, dtype, out)

    def geometric(self, p: float, size: Size = None, dtype: DType = None, out: Out = None) -> Any:
        """The number of trials up to and including the first success."""
        return self._sample("geometric", p, 1.0, size, dtype, out)

    def bernoulli(
        self, p: ArrayLike, size: Size = None, dtype: DType = None, out: Out = None
    ) -> Any:
        """True with probability `p`, which may be an array."""
        return self._sample("bernoulli", p, 1.0, size, dtype, out)

    def binomial(
        self, n: ArrayLike, p: ArrayLike, size: Size = None, dtype: DType = None, out: Out = None
    ) -> Any:
        """The successes in `n` trials of probability `p`. Both may be arrays."""
        if dtype is None and out is None and type(n) is int and 0 <= n < 2**63:
            return self._sample("binomial", n, p, size, dtype, out)
        chosen = dtype_of(dtype, out, COUNTS)
        most = 2**32 - 1 if chosen.itemsize == 4 else 2**63 - 1
        if type(n) is int or not (trials := numbers("n", n)).ndim:
            n = whole_number("n", n, 0, most)
        elif trials.size:
            if trials.dtype.kind == "f" and (trials != np.floor(trials)).any():
                raise ValueError("n must hold only whole numbers")
            for extreme in (trials.min(), trials.max()):
                whole_number("n", extreme.item(), 0, most)
        return self._sample("binomial", n, p, size, dtype, out)

    def integers(
        self,
        low: int,
        high: int | None = None,
        size: Size = None,
        dtype: DType = None,
        endpoint: bool = False,
        out: Out = None,
    ) -> Any:
        """Integers from `low` to below `high`, or to `high` itself with `endpoint`, without bias.

        With no `high`, they are from 0 to below `low`.
        """
        chosen = dtype_of(dtype, out, _INTEGERS_OR_BOOLEANS)
        least, most = _LIMITS[CODES[chosen]]
        first = 0 if high is None else whole_number("low", low, least, most)
        beyond = 0 if endpoint else 1
        name, top = ("low", low) if high is None else ("high", high)
        last = whole_number(name, top, first + beyond, most + beyond) - beyond
        if size is None and dtype is None and out is None:
            return self._one("integers", "i8", first, last)
        return self._deliver(Law("integers", chosen, first, last), size, out)

    def bits(self, size: Size = None, dtype: DType = None, out: Out = None) -> Any:
        """Integers whose bits are all random: the stream itself. The default dtype is uint32."""
        return self._deliver(Law("bits", dtype_of(dtype, out, ("u4", *INTEGERS)), 0, 0), size, out)
