"""`lanerand.math` against NumPy and SciPy."""

import numpy as np
import pytest
from scipy import special

from lanerand import Engine, math

FUNCTIONS = [
    (math.exp, np.exp),
    (math.ln, np.log),
    (lambda x, **out: math.pow(x, 1.75, **out), lambda x: x**1.75),
    (math.normal_cdf, special.ndtr),
    (math.normal_quantile, special.ndtri),
    (lambda x, out=None: math.sin_cos(x, (out, None))[0], np.sin),
    (lambda x, out=None: math.sin_cos(x, (None, out))[1], np.cos),
]


@pytest.mark.parametrize(("ours", "theirs"), FUNCTIONS)
@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_any_layout_gives_the_right_values(ours, theirs, dtype):
    x = Engine(1).uniform(1e-9, 1, (601, 301), dtype)
    values = ours(x)
    assert values.dtype == dtype
    np.testing.assert_allclose(values, theirs(x.astype(float)), 8 * np.finfo(dtype).eps)
    assert np.array_equal(ours(x.T[::2]), values.T[::2])
    assert ours(x[0, 0]) == values[0, 0] and ours(x[0, 0]).dtype == dtype
    for out in (np.empty_like(x, order="F"), x.copy()):
        out[...] = x
        assert ours(out, out=out) is out and np.array_equal(out, values)
    assert np.array_equal(ours(x[::-1], out=x), values[::-1])


def test_other_numbers_give_float64():
    assert math.pow([1, 2], 3).tolist() == [1.0, 8.0] and type(math.exp(0)) is np.float64
    assert np.isnan(math.ln(-1)) and math.exp([]).shape == (0,)


@pytest.mark.parametrize(
    ("error", "named", "call"),
    [
        (TypeError, "x", lambda out: math.exp([1j])),
        (TypeError, "exponent", lambda out: math.pow(out, [1, 2], out)),
        (ValueError, "exponent", lambda out: math.pow(out.astype("f4"), 1e-60)),
        (TypeError, "out", lambda out: math.exp(out.astype("f4"), out)),
        (ValueError, "out", lambda out: math.exp([1, 2, 3], out)),
        (ValueError, "out", lambda out: math.sin_cos([1, 2], (out, out))),
    ],
)
def test_a_bad_call_names_its_argument_and_leaves_out(error, named, call):
    out = np.zeros(2)
    with pytest.raises(error, match=named):
        call(out)
    assert not out.any()
