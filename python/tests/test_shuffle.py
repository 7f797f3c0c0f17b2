"""Shuffles: one order for every container, in place, and with nothing lost."""

import array
import collections
import ctypes
import tracemalloc

import numpy as np
import pandas as pd
import pytest

from lanerand import Engine

ORDER = Engine(1).permutation(50)


def shuffled(x, **keywords):
    Engine(1).shuffle(x, **keywords)
    return x


def test_every_container_gets_one_order():
    assert sorted(ORDER) == list(range(50)) != list(ORDER)
    numbers = np.arange(50)
    for x in (
        *(numbers.astype(code) for code in ("u1", "f2", "f4", ">i8", "c16", "U3", object)),
        numbers.repeat(2)[::2],
        numbers[::-1].copy()[::-1],
        list(range(50)),
        collections.deque(range(50)),
        dict(enumerate(range(50))),
        bytearray(range(50)),
        array.array("d", range(50)),
        (ctypes.c_int * 50)(*range(50)),
        pd.Series(numbers),
    ):
        expected = [x[place] for place in ORDER]
        shuffled(x)
        assert [x[place] for place in range(50)] == expected


def test_long_shuffles_agree_and_leave_the_engine_in_one_place():
    count, rngs = 1_200_001, [Engine(1) for _ in range(4)]
    order = rngs[0].choice(count, count, replace=False)
    assert np.array_equal(rngs[1].permutation(count), order)
    for rng, x in zip(rngs[2:], (list(range(count)), np.arange(count, dtype=object)), strict=True):
        rng.shuffle(x)
        assert np.array_equal(x, order)
    assert len({rng.checkpoint() for rng in rngs}) == 1


@pytest.mark.parametrize("axis", [0, 1, -1])
@pytest.mark.parametrize("order", "CF")
def test_a_view_is_shuffled_and_nothing_around_it(axis, order):
    whole = np.arange(52 * 100 * 53, dtype="i4").reshape(52, 100, 53).copy(order)
    expected, view = whole.copy(), np.s_[1:51, ::-2, 3:]
    expected[view] = whole[view].take(ORDER, axis)
    shuffled(whole[view], axis=axis)
    assert np.array_equal(whole, expected)


def test_a_view_of_some_fields_leaves_the_others():
    records = np.zeros(50, [("x", "i2"), ("y", "f8"), ("z", "i4", 2), ("w", object)])
    for name in "xyw":
        records[name] = np.arange(50)
    records["z"] = np.arange(50)[:, None]
    shuffled(records[["x", "z", "w"]])
    assert list(records["x"]) == list(records["z"][:, 1]) == list(records["w"]) == list(ORDER)
    assert list(records["y"]) == list(range(50))


@pytest.mark.parametrize("dtype", [float, [("a", int), ("b", float)]])
@pytest.mark.parametrize("hard", [False, True])
def test_a_mask_moves_with_its_items(dtype, hard):
    data = np.arange(50).astype(dtype)
    x = np.ma.array(data.copy(), mask=np.arange(50) % 3 == 0, hard_mask=hard)
    mask = x.mask.copy()
    shuffled(x)
    assert np.array_equal(x.data, data[ORDER]) and np.array_equal(x.mask, mask[ORDER])


class Rows:
    """Its items are views."""

    def __init__(self, table):
        self.table = table

    def __len__(self):
        return len(self.table)

    def __getitem__(self, place):
        return self.table[place]

    def __setitem__(self, place, row):
        self.table[place] = row


class Guarded(np.ndarray):
    def __setitem__(self, place, value):
        super().__setitem__(place, value)


@pytest.mark.parametrize("wrap", [Rows, lambda table: table.view(Guarded)])
def test_items_that_are_views_are_not_lost(wrap):
    table = np.arange(150).reshape(50, 3)
    expected = table[ORDER]
    shuffled(wrap(table))
    assert np.array_equal(table, expected)


@pytest.mark.parametrize("x", [pd.Series([1, 2], index=[0, 5]), memoryview(b"ab"), "ab"])
def test_what_cannot_be_shuffled_is_refused_first(x):
    rng, before = Engine(1), list(x)
    with pytest.raises((KeyError, TypeError, ValueError)):
        rng.shuffle(x)
    assert list(x) == before and rng.checkpoint() == Engine(1).checkpoint()


def test_a_memory_map_is_not_copied(tmp_path):
    x = np.memmap(tmp_path / "rows", float, "w+", shape=(50, 20_000))
    x[:] = np.arange(50)[:, None]
    tracemalloc.start()
    shuffled(x)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10_000 and (x == ORDER[:, None]).all()


def test_permuted_shuffles_each_lane_in_turn():
    table, rng = np.arange(150).reshape(3, 50), Engine(1)
    expected = np.array([rng.permutation(row) for row in table])
    assert np.array_equal(Engine(1).permuted(table, axis=1), expected)
    assert np.array_equal(Engine(1).permuted(table.T, axis=0), expected.T)
    whole, out = Engine(1).permutation(150).reshape(3, 50), np.empty((50, 3)).T
    assert Engine(1).permuted(table, out=out) is out and np.array_equal(out, whole)
    assert Engine(1).permuted(table, out=table) is table and np.array_equal(table, whole)


@pytest.mark.parametrize("length", [1, 2, 5])
def test_many_short_lanes(length):
    table, rng = np.arange(3 * 7000 * length).reshape(3, 7000, length)[:, 1:], Engine(1)
    expected = [[rng.permutation(lane) for lane in rows] for rows in table]
    assert np.array_equal(Engine(1).permuted(table, axis=2, out=table), expected)


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("shape", [(2, 50, 3), (30, 50, 3), (300, 4, 3)])
def test_a_permutation_along_any_axis(shape, order):
    table = np.arange(np.prod(shape)).reshape(shape).copy(order)
    expected = table[:, Engine(1).permutation(shape[1])]
    assert np.array_equal(Engine(1).permutation(table, -2), expected)
