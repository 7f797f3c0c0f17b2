"""The methods that make rows."""

import dask.array as da
import numpy as np
import pytest

from lanerand import Engine
from lanerand.dask import Lazy

FACTOR = np.array([[1.0, 0, 0], [2, 1, 0], [-1, 0.5, 0]])
COV, MEAN, P = FACTOR @ FACTOR.T, np.array([1.0, 2, 3]), np.array([0.2, 0.3, 0.5])
SPREAD = np.diag(P) - np.outer(P, P)

# A method, its arguments, and the mean and the covariance of its rows.
ROWS = [
    ("multivariate_normal", (MEAN, COV), MEAN, COV),
    ("multivariate_normal_by_factor", (MEAN, FACTOR), MEAN, COV),
    ("dirichlet", (4 * P,), P, SPREAD / 5),
    ("multinomial", (50, P), 50 * P, 50 * SPREAD),
    ("unit_sphere", (3,), np.zeros(3), np.eye(3) / 3),
]
each_method = pytest.mark.parametrize(("method", "arguments"), [row[:2] for row in ROWS])


@pytest.mark.parametrize(("method", "arguments", "mean", "cov"), ROWS)
def test_rows_have_their_moments(method, arguments, mean, cov):
    rows, deviations = getattr(Engine(1), method)(*arguments, 250_000), np.sqrt(np.diag(cov))
    assert (abs(rows.mean(axis=0) - mean) < 0.01 * deviations).all()
    assert (abs(np.cov(rows.T) - cov) < 0.02 * np.outer(deviations, deviations)).all()


@each_method
def test_any_cut_and_layout_gives_the_same_rows(method, arguments):
    whole, rng = getattr(Engine(1), method)(*arguments, 100_000), Engine(1)
    sample = getattr(rng, method)
    assert np.array_equal(sample(*arguments), whole[0])
    assert sample(*arguments, (0, 2)).shape == (0, 2, 3)
    assert np.array_equal(sample(*arguments, (2, 2)), whole[1:5].reshape(2, 2, 3))
    rng.skip(5, method, row_length=3)
    assert np.array_equal(sample(*arguments, out=np.empty((3, 99_990), whole.dtype).T), whole[10:])


@each_method
@pytest.mark.parametrize(
    ("size", "chunks"),
    [(None, 2), (0, 2), (1001, "auto"), ((9, 5), (4, 2, 3)), ((3, 50), (2, 7, 1))],
)
def test_lazy_rows_are_the_same(method, arguments, size, chunks):
    lazy, eager = Engine(1), Engine(1)
    array = getattr(Lazy(lazy, chunks), method)(*arguments, size)
    assert np.array_equal(array.compute(scheduler="sync"), getattr(eager, method)(*arguments, size))
    assert lazy.checkpoint() == eager.checkpoint()


def test_a_multinomial_broadcasts():
    n, pvals = np.array([[0], [7], [900]]), np.array([P, P[::-1]])
    counts = Engine(1).multinomial(n, pvals, (4, 3, 2))
    assert counts.shape == np.random.default_rng(1).multinomial(n, pvals, (4, 3, 2)).shape
    for i, j in np.ndindex(3, 2):
        expected = Engine(1).multinomial(n[i, 0], pvals[j], (4, 3, 2))
        assert np.array_equal(counts[:, i, j], expected[:, i, j])
    for wrap in (np.asarray, da.from_array):
        lazy = Lazy(Engine(1), (3, 2, 1, 2)).multinomial(wrap(n), wrap(pvals), (4, 3, 2))
        assert np.array_equal(lazy.compute(), counts)


@pytest.mark.parametrize(("rows", "cells"), [(7, 1), (40_000, 3), (150, 200), (3, 9000)])
def test_each_row_may_have_its_own_law(rows, cells):
    n, pvals = np.arange(rows) % 7 * 3, Engine(2).dirichlet(np.ones(cells), rows)
    pvals[::2, -1] = 0
    rng = Engine(1)
    expected = [rng.multinomial(*row) for row in zip(n, pvals, strict=True)]
    assert np.array_equal(Engine(1).multinomial(n, pvals), expected)
    out = np.empty((cells, rows), np.uint32).T
    assert np.array_equal(Engine(1).multinomial(n, pvals, out=out), expected)


def test_a_bad_row_is_named_and_changes_nothing():
    rng, n, out = Engine(1), np.ones(20_000, int), np.full((20_000, 3), 7)
    for row, message in (
        ([0.6, 0.6, 0], r"pvals\[:-1\] at index 19999 must sum"),
        ([0.5, -0.1, 0], "pvals at index 59998 must be from 0 to 1"),
    ):
        with pytest.raises(ValueError, match=message):
            rng.multinomial(n, np.vstack([np.tile(P, (19_999, 1)), row]), out=out)
    n[-1] = 10**16
    with pytest.raises(ValueError, match="n at index 19999"):
        rng.multinomial(n, P, out=out)
    assert (out == 7).all() and rng.checkpoint() == Engine(1).checkpoint()
    assert rng.multinomial(n[:0], P).shape == (0, 3)


def test_a_lazy_covariance():
    lazy = Lazy(Engine(1), 4).multivariate_normal(MEAN, da.from_array(COV, chunks=2), 9)
    assert np.array_equal(lazy.compute(), Engine(1).multivariate_normal(MEAN, COV, 9))


def test_a_call_never_gets_the_law_of_the_one_before():
    rng, p = Engine(1), np.array([1.0, 0, 0])
    for _ in range(2):
        assert rng.choice(3, p=p) == p.argmax() == rng.choice(3, 2, p=p, dtype="u4")[1]
        for n, dtype in (5, "i8"), (5, "i8"), (6, "i8"), (6, "u4"):
            counts = rng.multinomial(n, p, dtype=dtype)
            assert counts.dtype == dtype and np.array_equal(counts, n * p)
        p[:] = p[::-1]
    p[0] = np.nan
    with pytest.raises(ValueError, match="p at index 0"):
        rng.choice(3, p=p)


def test_the_last_cell_takes_what_is_left():
    assert Engine(1).multinomial(9, [0, 0, 0.1]).tolist() == [0, 0, 9]
    assert Engine(1).multinomial(10**14, [0.1] * 10 + [0], 100)[:, -1].max() == 0
