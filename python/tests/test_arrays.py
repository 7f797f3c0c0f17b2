"""NumPy's conventions: shapes, layouts, broadcasting, and errors."""

import tracemalloc

import numpy as np
import pytest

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
            assert np.shape(ours) == np.shape(expected)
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


def test_shuffles_agree_for_every_container():
    order = Engine(1).permutation(50)
    assert sorted(order) == list(range(50)) != list(order)
    containers = [np.arange(50).astype(t) for t in ("u1", "f2", "f4", "c16", object)]
    for x in (*containers, list(range(50)), np.arange(50).repeat(2)[::2]):
        Engine(1).shuffle(x)
        assert list(x) == list(order)
    table = np.arange(150).reshape(3, 50)
    assert np.array_equal(Engine(1).permutation(table, axis=1), table[:, order])


def test_choice_takes_items_along_an_axis():
    table, indices = np.arange(30).reshape(2, 5, 3), Engine(1).choice(5, (4, 6))
    assert np.array_equal(Engine(1).choice(table, (4, 6), axis=1), table[:, indices])
    out = np.empty((2, 4, 6, 3), int)
    assert np.array_equal(Engine(1).choice(table, axis=-2, out=out), table[:, indices])
    assert Engine(1).choice(["a", "b"], p=[0, 1]) == "b"
    assert len(set(Engine(1).choice(2**62, 1000, replace=False))) == 1000
    assert Engine(1).choice([], 0).shape == (0,)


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
    (TypeError, "loc", lambda rng: rng.normal(10**400)),
    (TypeError, "scale", lambda rng: rng.normal(0, None)),
    (TypeError, "scale", lambda rng: rng.normal(0, 1j)),
    (ValueError, "scale at index 500000", lambda rng: rng.normal(0, [1] * 500_000 + [-1])),
    (ValueError, "loc and scale", lambda rng: rng.normal([1, 2], [1, 2, 3])),
    (ValueError, "size", lambda rng: rng.normal([1, 2], size=3)),
    (ValueError, "mean", lambda rng: rng.lognormal(np.inf)),
    (ValueError, "high", lambda rng: rng.uniform(2, 1)),
    (TypeError, "low", lambda rng: rng.uniform([0, 1], 2)),
    (ValueError, "b must", lambda rng: rng.beta(1, 0)),
    (ValueError, "a must", lambda rng: rng.weibull(-1)),
    (ValueError, "lam", lambda rng: rng.poisson(1e306)),
    (ValueError, "n must", lambda rng: rng.binomial(-1, 0.5)),
    (ValueError, "n must", lambda rng: rng.binomial([1, -1], 0.5)),
    (ValueError, "n must", lambda rng: rng.binomial([1.5], 0.5)),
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
    (ValueError, "a must", lambda rng: rng.choice([])),
    (ValueError, "p must sum", lambda rng: rng.choice(2, p=[1, 1])),
    (ValueError, "p at index 0", lambda rng: rng.choice(2, p=[-1, 2])),
    (ValueError, "p at index 1", lambda rng: rng.choice(2, p=[1, np.nan])),
    (ValueError, "size", lambda rng: rng.choice(2, 3, replace=False)),
    (ValueError, "2\\^70 words", lambda rng: rng.skip(2**69)),
    (ValueError, "method", lambda rng: rng.skip(1, "zipf")),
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


def test_the_end_of_the_stream_is_an_error():
    rng = Engine(1)
    rng.skip(2**69)
    for call in (rng.random, lambda: rng.random(10**6), lambda: rng.permutation(3)):
        with pytest.raises(ValueError, match="end of the stream"):
            call()
