"""The library's functions on arrays, with the same bits on every CPU.

Each gives float32 for float32, and float64 for any other real numbers. `out` may be `x` itself.
None warns: a value outside a function's domain gives NaN.

>>> import lanerand
>>> lanerand.math.normal_quantile([0, 0.5]).tolist()
[-inf, 0.0]
"""

from typing import Any

from numpy.typing import ArrayLike

from ._arguments import Out
from ._native import apply

__all__ = ["exp", "ln", "normal_cdf", "normal_quantile", "pow", "sin_cos"]


def _one(name: str, x: ArrayLike, out: Out, exponent: float = 0.0) -> Any:
    [result] = apply(name, x, exponent, (out,))
    return result if result.ndim or out is not None else result[()]


def exp(x: ArrayLike, out: Out = None) -> Any:
    """e to the power of `x`."""
    return _one("exp", x, out)


def ln(x: ArrayLike, out: Out = None) -> Any:
    """The natural logarithm."""
    return _one("ln", x, out)


def pow(x: ArrayLike, exponent: float, out: Out = None) -> Any:
    """`x` to the power of one number."""
    return _one("pow", x, out, exponent)


def normal_cdf(x: ArrayLike, out: Out = None) -> Any:
    """The chance that a standard normal is below `x`, as `scipy.special.ndtr` gives it."""
    return _one("normal_cdf", x, out)


def normal_quantile(x: ArrayLike, out: Out = None) -> Any:
    """The inverse of `normal_cdf`, as `scipy.special.ndtri` gives it."""
    return _one("normal_quantile", x, out)


def sin_cos(x: ArrayLike, out: tuple[Out, Out] | None = None) -> tuple[Any, Any]:
    """The sines and the cosines of angles in radians. `out` is a pair of arrays."""
    if out is not None and not (isinstance(out, tuple) and len(out) == 2):
        raise TypeError("out must be a tuple of two arrays")
    sin, cos = apply("sin_cos", x, 0.0, out or (None, None))
    return (sin, cos) if sin.ndim or out else (sin[()], cos[()])
