"""NumPy's conventions: shapes, layouts, broadcasting, and errors."""

import tracemalloc
from fractions import Fraction

import numpy as np
import pytest
from numpy.lib.stride_tricks import as_strided

from lanerand import Engine


def layouts(dtype):
    yield np.zeros((700, 501), dtype, order="F")
    yield np.zeros((700, 1002), dtype)[::-1, ::2]
    yield np.zeros(600_000, dtype)[::2]
    yield np.zeros(1 + 35 * dtype.itemsize, np.uint8)[1:].view(dtype).reshape(5, 7)
    yield np.zeros((), dtype)
    yield np.zeros((0, 3), dtype)


def test_out_of_any_layout_gets_the_values_of_a_new_array(law):
    method, arguments, *_ = law
    for out in layouts(getattr(Engine(1), method)(*arguments, size=1).dtype):
        new, given = Engine(1), Engine(1)
        assert getattr(given, method)(*arguments, out=out) is out
        assert np.array_equal(out, getattr(new, method)(*arguments, size=out.shape))
        assert given.checkpoint() == new.checkpoint()


def test_types_and_shapes_are_numpys(law):
    method, arguments, *_ = law
    if hasattr(theirs := np.random.default_rng(1), method):
        for size in (None, (), 3, (2, 0), [2, np.int8(3)]):
            ours, expected = (getattr(rng, method)(*arguments, size) for rng in (Engine(1), theirs))
            assert type(ours) is type(expected) and np.shape(ours) == np.shape(expected)
            assert np.asarray(ours).dtype == np.asarray(expected).dtype
    assert getattr(Engine(1), method)(*arguments, size=1e3).shape == (1000,)


@pytest.mark.parametrize(
    ("method", "columns"),
    [
        ("normal", ([1, -5, 9], [2.0, 0.0, 0.5])),
        ("gamma", ([0.0, 1.0, 7.5], [2, 3, 4])),
        ("exponential", ([0.0, 1.0, 7.5],)),
        ("poisson", ([0, 3.5, 900],)),
        ("binomial", ([0, 10, 5000], [0.5, 0.9, 0.3])),
        ("bernoulli", ([0, 0.5, 1],)),
        ("uniform", ([0, 2, -1e300], [1, 2, 1e300])),
        ("integers", ([0, -5, 2**62], [1, 10**12, 2**63])),
        ("beta", ([0.1, 1, 50], [2, 1, 0.5])),
        ("triangular", ([0, -1, 2], [0, 0, 3], [1, 1, 3])),
        ("truncated_normal", ([-np.inf, 30, 0], [0, 31, np.inf], [0, 0, 5])),
        ("hypergeometric", ([0, 10, 5000], [5, 10, 9000], [3, 20, 700])),
        ("geometric", ([1, 0.5, 1e-6],)),
    ],
)
@pytest.mark.parametrize("rows", [1, 5, 200_001])
def test_each_value_follows_its_own_parameters(method, columns, rows):
    def sample(*parameters, **keywords):
        return getattr(Engine(1), method)(*parameters, **keywords)

    values = sample(*columns, size=(rows, 3))
    for i, parameters in enumerate(zip(*columns, strict=True)):
        assert np.array_equal(values[:, i], sample(*parameters, size=(rows, 3))[:, i])
    assert np.array_equal(sample(np.tile(columns[0], (rows, 1)), *columns[1:]), values)
    assert np.array_equal(sample(*columns, out=np.asfortranarray(np.empty_like(values))), values)


@pytest.mark.parametrize("count", [10, 600_000])
def test_out_may_be_a_parameter(count):
    loc = np.arange(count, dtype=float)
    expected = Engine(1).normal(loc[::-1])
    assert np.array_equal(Engine(1).normal(loc[::-1], out=loc), expected)


def test_integers_reach_their_ends():
    for dtype in ("i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8"):
        least, most = np.iinfo(dtype).min, np.iinfo(dtype).max
        assert set(Engine(1).integers(most - 1, most + 1, 99, dtype)) == {most - 1, most}
        assert set(Engine(1).integers(least, least + 1, 99, dtype, True)) == {least, least + 1}
    assert set(Engine(1).integers(2, size=99, dtype=bool)) == {False, True}
    assert Engine(1).uniform(2, 2) == 2
    assert Engine(1).bytes(5) == Engine(1).bits(5, np.uint8).tobytes()


def test_no_argument_is_changed_on_its_way():
    big = [2**64 - 1, 2**53 + 1, 1.0]
    assert Engine(1).integers(big, big, dtype="u8", endpoint=True).tolist() == big
    assert Engine(1).binomial([2**53 + 1, 1.0], 1).tolist() == [2**53 + 1, 1]
    assert Engine(1).binomial(Fraction(2**53 + 1), 1) == 2**53 + 1
    for low, high in (1, 1 + 1e-9), (1 - 1e-9, 1 + 1e-9), (1 - 4e-8, 1 + 1e-9):
        assert (Engine(1).uniform(low, high, 99, np.float32) == 1).all()
    assert Engine(1).normal(1e-50, 0, dtype=np.float32) == 0


@pytest.mark.parametrize("code", ["?", "i1", "u4", "f2", "f4", ">f8", "g", "O"])
def test_parameters_may_be_of_any_real_type(code):
    ones = np.ones(3, code)
    for value in (ones, ones[0], ones[:1].reshape(())):
        assert np.array_equal(Engine(1).normal(value, size=3), Engine(1).normal(1, size=3))
        assert np.array_equal(Engine(1).binomial(value, 0.5, 3), Engine(1).binomial(1, 0.5, 3))


@pytest.mark.parametrize(
    "call",
    [
        lambda rng: rng.integers(0, size=0),
        lambda rng: rng.integers(5, 1, size=(0, 2)),
        lambda rng: rng.integers(0, []),
        lambda rng: rng.integers(5, dtype=int),
        lambda rng: rng.integers(5, dtype=np.uint8),
        lambda rng: rng.integers(2, dtype=bool),
        lambda rng: rng.integers(2, dtype=np.bool_),
        lambda rng: rng.random(dtype=np.float32),
        lambda rng: rng.normal([]),
        lambda rng: rng.normal(np.array(1.0)),
        lambda rng: rng.normal([[1.0]]),
        lambda rng: rng.choice(0, 0),
        lambda rng: rng.choice(0, 0, replace=False),
        lambda rng: rng.choice(5),
        lambda rng: rng.choice(5, ()),
        lambda rng: rng.choice(2, p=[0.5, 0.5]),
        lambda rng: rng.choice([1.5, 2]),
        lambda rng: rng.choice([1.5, 2], ()),
        lambda rng: rng.choice([1.5, 2], (), replace=False),
        lambda rng: rng.choice(np.zeros((2, 3))),
        lambda rng: rng.choice(np.zeros((2, 0)), 3),
        lambda rng: rng.permutation(0),
        lambda rng: rng.permuted(np.zeros((0, 2)), axis=1),
        lambda rng: rng.bytes(0),
    ],
)
def test_odd_results_are_numpys(call):
    ours, theirs = call(Engine(1)), call(np.random.default_rng(1))
    assert type(ours) is type(theirs) and np.shape(ours) == np.shape(theirs)
    assert np.asarray(ours).dtype == np.asarray(theirs).dtype


def test_choice_takes_items_along_an_axis():
    table, indices = np.arange(30).reshape(2, 5, 3), Engine(1).choice(5, (4, 6))
    assert np.array_equal(Engine(1).choice(table, (4, 6), axis=1), table[:, indices])
    out = np.empty((2, 4, 6, 3), int)
    assert np.array_equal(Engine(1).choice(table, axis=-2, out=out), table[:, indices])
    for size in (4, 6), (30_000,):
        expected = table[::-1, Engine(1).choice(5, size)]
        assert np.array_equal(Engine(1).choice(table[::-1], size, axis=1), expected)
    many = Engine(1).choice(5, 200_001)
    assert np.array_equal(Engine(1).choice(table[0], 200_001), table[0][many])
    assert np.array_equal(Engine(1).choice(5, out=np.empty(400_002, "u4")[::2]), many)
    assert Engine(1).choice(["a", "b"], p=[0, 1]) == "b"
    assert len(set(Engine(1).choice(2**62, 1000, replace=False))) == 1000
    assert Engine(1).choice([], 0).shape == (0,)


@pytest.mark.parametrize("count", [3, 20_000])
def test_a_weighted_choice_without_replacement_goes_by_what_is_left(count):
    p, rng = np.zeros(count), Engine(1)
    p[:3] = 0.6, 0.3, 0.1
    pairs = np.array([rng.choice(count, 2, replace=False, p=p) for _ in range(1000)])
    assert pairs.max() == 2 and (pairs[:, 0] != pairs[:, 1]).all()
    assert abs((pairs == [0, 1]).all(axis=1).mean() - 0.6 * 0.3 / 0.4) < 0.06
    alone = Engine(1)
    alone.skip(1000 * count)
    assert rng.checkpoint() == alone.checkpoint()


def test_no_copy_of_the_result_is_made():
    tracemalloc.start()
    values = Engine(1).normal([1, 2, 3, 4], 2, (2**22, 4))
    Engine(1).random(out=values.T)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1.2 * values.nbytes


def read_only():
    array = np.zeros(4)
    array.flags.writeable = False
    return array


BAD_CALLS = [
    (ValueError, "scale", lambda rng: rng.normal(0, -1)),
    (ValueError, "loc", lambda rng: rng.normal(np.nan, size=10**6)),
    (TypeError, "loc", lambda rng: rng.normal("1")),
    (OverflowError, "loc", lambda rng: rng.normal(10**400)),
    (OverflowError, "high", lambda rng: rng.uniform(0, np.inf)),
    (ValueError, "loc", lambda rng: rng.normal([[1], [2, 3]])),
    (ValueError, "scale", lambda rng: rng.normal(0, -1, size=0)),
    (ValueError, "scale", lambda rng: rng.normal(0, [1, -1], size=(0, 2))),
    (ValueError, "loc.*1e300", lambda rng: rng.normal(1e300, dtype="f4")),
    (ValueError, "scale.*1e-50", lambda rng: rng.gamma(1e30, 1e-50, dtype="f4")),
    (ValueError, "low at index 1", lambda rng: rng.uniform([0, 1e-50], dtype="f4")),
    (ValueError, "high", lambda rng: rng.uniform(0.99999999997819644, 1.0, 3, np.float32)),
    (ValueError, "high", lambda rng: rng.uniform(0.99999997, 1.0, 3, np.float32)),
    (ValueError, "high", lambda rng: rng.uniform(1 + 1e-9, 1.0, 3, np.float32)),
    (ValueError, "high at index 1", lambda rng: rng.uniform([0, 1 - 1e-9], 1, dtype="f4")),
    (ValueError, "high at index 1", lambda rng: rng.integers([0, 5], 5)),
    (ValueError, "low", lambda rng: rng.integers([-1], 5, dtype="u1")),
    (ValueError, "high", lambda rng: rng.integers(3, dtype=bool)),
    (ValueError, "n must", lambda rng: rng.binomial(2**32, 0.5, dtype="u4")),
    (ValueError, "method", lambda rng: rng.standard_exponential(method="zag")),
    (ValueError, "out", lambda rng: rng.random(out=as_strided(np.zeros(3), (2, 2), (8, 8)))),
    (TypeError, "axis", lambda rng: rng.shuffle(np.zeros((2, 3)), axis=1.0)),
    (TypeError, "axis", lambda rng: rng.choice(np.zeros((2, 3)), axis=1.0)),
    (np.exceptions.AxisError, "axis", lambda rng: rng.permuted([1, 2], axis=1)),
    (NotImplementedError, "axis", lambda rng: rng.shuffle([[1], [2]], axis=1)),
    (ValueError, "x", lambda rng: rng.shuffle(as_strided(np.zeros(3), (2, 2), (8, 8)))),
    (TypeError, "safe", lambda rng: rng.permuted([0.5, 1], out=np.zeros(2, int))),
    (MemoryError, "", lambda rng: rng.choice(np.zeros((2, 2**20)), 2**25)),
    (MemoryError, "", lambda rng: rng.bytes(2**55)),
    (ValueError, "length", lambda rng: rng.bytes(-1)),
    (ValueError, "n_children", lambda rng: rng.spawn(-1)),
    (ValueError, "seed", lambda rng: Engine([1, -1])),
    (TypeError, "scale", lambda rng: rng.normal(0, None)),
    (TypeError, "scale", lambda rng: rng.normal(0, 1j)),
    (ValueError, "scale at index 500000", lambda rng: rng.normal(0, [1] * 500_000 + [-1])),
    (ValueError, "scale at index 1", lambda rng: rng.normal(0, [1, -1], (50_000, 2))),
    (ValueError, "loc and scale", lambda rng: rng.normal([1, 2], [1, 2, 3])),
    (ValueError, "size", lambda rng: rng.normal([1, 2], size=3)),
    (ValueError, "mean", lambda rng: rng.lognormal(np.inf)),
    (ValueError, "high", lambda rng: rng.uniform(2, 1)),
    (ValueError, "b must", lambda rng: rng.beta(1, 0)),
    (ValueError, "a must", lambda rng: rng.weibull(-1)),
    (ValueError, "lam", lambda rng: rng.poisson(1e306)),
    (ValueError, "n must", lambda rng: rng.binomial(-1, 0.5)),
    (ValueError, "n at index 1", lambda rng: rng.binomial([1, -1], 0.5)),
    (ValueError, "n at index 0", lambda rng: rng.binomial([1.5], 0.5)),
    (TypeError, "n must", lambda rng: rng.binomial(1.5, 0.5)),
    (ValueError, "p must", lambda rng: rng.binomial(5, 2)),
    (ValueError, "high", lambda rng: rng.integers(5, 5)),
    (ValueError, "high", lambda rng: rng.integers(0, 257, dtype=np.uint8)),
    (ValueError, "size", lambda rng: rng.random(-1)),
    (TypeError, "size", lambda rng: rng.random(1.5)),
    (MemoryError, "", lambda rng: rng.random(2**55)),
    (MemoryError, "size", lambda rng: rng.random((2**40, 2**40))),
    (MemoryError, "size", lambda rng: rng.choice(2**62, 2**55, replace=False)),
    (MemoryError, "size", lambda rng: rng.permutation(2**62)),
    (TypeError, "dtype", lambda rng: rng.random(3, int)),
    (TypeError, "dtype", lambda rng: rng.random(3, "nonsense")),
    (TypeError, "out", lambda rng: rng.random(out=[0.0])),
    (TypeError, "out", lambda rng: rng.random(out=np.zeros(3, int))),
    (TypeError, "out", lambda rng: rng.random(out=np.zeros(3, ">f8"))),
    (TypeError, "out", lambda rng: rng.random(dtype=np.float32, out=np.zeros(3))),
    (ValueError, "out", lambda rng: rng.random(out=read_only())),
    (ValueError, "out", lambda rng: rng.random(4, out=np.zeros(3))),
    (ValueError, "x", lambda rng: rng.shuffle(read_only())),
    (TypeError, "x", lambda rng: rng.shuffle((1, 2))),
    (ValueError, "axis", lambda rng: rng.permutation([1, 2], axis=1)),
    (ValueError, "a must", lambda rng: rng.pareto(0)),
    (ValueError, "mode", lambda rng: rng.triangular(0, 2, 1)),
    (ValueError, "scale", lambda rng: rng.wald(1, -1)),
    (ValueError, "nbad", lambda rng: rng.hypergeometric(5, -1, 2)),
    (ValueError, "nsample at index 1", lambda rng: rng.hypergeometric(5, 5, [2, 11])),
    (ValueError, "ngood \\+ nbad", lambda rng: rng.hypergeometric(2**31, 2**31, 1, dtype="u4")),
    (ValueError, "alpha", lambda rng: rng.dirichlet([1, -1])),
    (ValueError, "alpha", lambda rng: rng.dirichlet([[1, 1]])),
    (ValueError, "alpha", lambda rng: rng.dirichlet([])),
    (ValueError, "out", lambda rng: rng.dirichlet([1, 1], out=np.zeros((2, 3)))),
    (ValueError, "pvals", lambda rng: rng.multinomial(5, [0.7, 0.7, 0])),
    (ValueError, "pvals", lambda rng: rng.multinomial(5, [[0.5, 0.5], [np.nan, 0]])),
    (ValueError, "n at index 1", lambda rng: rng.multinomial([5, -1], [0.5, 0.5])),
    (ValueError, "cov", lambda rng: rng.multivariate_normal([0, 0], [[1, 2], [2, 1]])),
    (ValueError, "cov", lambda rng: rng.multivariate_normal([0, 0], [[1, 0, 0, 1]])),
    (ValueError, "cov", lambda rng: rng.multivariate_normal([0, 0], np.eye(3))),
    (ValueError, "dimensions", lambda rng: rng.unit_sphere(0)),
    (TypeError, "row_length", lambda rng: rng.skip(1, "dirichlet")),
    (ValueError, "size", lambda rng: rng.choice(3, 2, replace=False, p=[1, 0, 0])),
    (ValueError, "size", lambda rng: rng.choice(10**5, 2, False, np.eye(1, 10**5)[0])),
    (ValueError, "p at index 0", lambda rng: rng.choice(2, 1, replace=False, p=[-1, 2])),
    (ValueError, "a must", lambda rng: rng.choice([])),
    (ValueError, "p must sum", lambda rng: rng.choice(2, p=[1, 1])),
    (ValueError, "p at index 0", lambda rng: rng.choice(2, p=[-1, 2])),
    (ValueError, "p at index 1", lambda rng: rng.choice(2, p=[1, np.nan])),
    (ValueError, "size", lambda rng: rng.choice(2, 3, replace=False)),
    (ValueError, "2\\^70 words", lambda rng: rng.skip(2**69)),
    (ValueError, "method", lambda rng: rng.skip(1, "multivariate_hypergeometric")),
    (ValueError, "id", lambda rng: rng.stream(-1)),
    (ValueError, "seed", lambda rng: Engine(-1)),
    (TypeError, "seed", lambda rng: Engine(0.5)),
    (ValueError, "generator", lambda rng: Engine(1, "pcg")),
    (ValueError, "truncated", lambda rng: Engine.from_checkpoint(rng.checkpoint()[:-1])),
]


@pytest.mark.parametrize(("error", "named", "call"), BAD_CALLS)
def test_a_bad_call_names_its_argument_and_leaves_the_engine(error, named, call):
    rng = Engine(1)
    rng.normal()
    before = rng.checkpoint()
    with pytest.raises(error, match=named or None):
        call(rng)
    assert rng.checkpoint() == before


def test_a_bad_last_parameter_leaves_out_as_it_was():
    scale, out = np.append(np.ones(500_000), -1), np.zeros(500_001)
    with pytest.raises(ValueError, match="scale at index 500000"):
        Engine(1).normal(0, scale, out=out)
    assert not out.any()


def test_the_end_of_the_stream_is_an_error():
    rng = Engine(1)
    rng.skip(2**69)
    for call in (rng.random, lambda: rng.random(10**6), lambda: rng.permutation(3)):
        with pytest.raises(ValueError, match="end of the stream"):
            call()
