"""Lazy arrays equal the one-machine ones."""

import os
import pickle
import runpy
import signal
from pathlib import Path

import dask
import dask.array as da
import numpy as np
import pytest
from distributed import Client, LocalCluster

from lanerand import Engine
from lanerand.dask import Lazy

CHUNKINGS = [
    ((1001,), 97),
    ((), ()),
    ((0, 4), 2),
    ((13, 7, 5), (4, 3, 2)),
    ((13, 7), ((1, 12), (7,))),
    ((3, 2, 5001), (2, 1, 1667)),
    ((20_001, 3), (20_001, 2)),
    ((41, 1003), (30, 501)),
    # These are made in groups.
    ((6, 300), (4, (7,) * 42 + (0, 6))),
    ((3, 40, 9), (3, 5, 1)),
]


def check(call, chunks):
    lazy, eager = Engine(3), Engine(3)
    for rng in (lazy, eager):
        rng.normal()
    array, expected = call(Lazy(lazy, chunks)), call(eager)
    assert lazy.checkpoint() == eager.checkpoint()
    assert array.dtype == expected.dtype
    assert np.array_equal(array.compute(scheduler="sync"), expected)


@pytest.mark.parametrize(("shape", "chunks"), CHUNKINGS)
def test_any_chunking_gives_the_same_array(law, shape, chunks):
    method, arguments, *_ = law
    check(lambda rng: getattr(rng, method)(*arguments, size=shape), chunks)


@pytest.mark.parametrize(("shape", "chunks"), CHUNKINGS[3:])
def test_arrays_of_parameters_and_choice(shape, chunks):
    last = np.arange(shape[-1])
    whole = Engine(1).random(shape)
    check(lambda rng: rng.gamma(whole * 3, last, dtype=np.float32), chunks)
    check(lambda rng: rng.binomial(last * 50, 0.4, shape), chunks)
    check(lambda rng: rng.poisson(whole[..., :1] * 90, shape), chunks)
    check(lambda rng: rng.choice(["a", "bc"], shape, p=[0.3, 0.7]), chunks)
    check(lambda rng: rng.choice(10, shape, dtype=np.uint32), chunks)
    check(lambda rng: rng.integers(last, [2**64], shape, np.uint64), chunks)
    check(lambda rng: rng.uniform(last, last[-1], shape), chunks)


def test_narrow_chunks_share_tasks_within_the_limit_of_memory():
    shape, chunks = (3000, 800), (3000, 10)
    whole = Engine(1).random(shape)

    def most_chunks_of_a_task():
        array = Lazy(Engine(1), chunks).random(shape)
        assert array.chunksize == chunks
        blocks = dask.get(dict(array.dask), array.__dask_keys__()[0])
        return max((block if block.base is None else block.base).size // 30_000 for block in blocks)

    assert most_chunks_of_a_task() >= 8
    with dask.config.set({"array.chunk-size": 2 * 30_000 * 8}):
        assert most_chunks_of_a_task() == 2
    with dask.config.set({"array.chunk-size": "1 KiB"}):
        assert most_chunks_of_a_task() == 1
    for wrap in (np.asarray, da.from_array):
        lazy = Lazy(Engine(1), chunks).normal(wrap(whole), wrap(whole[0]))
        assert np.array_equal(lazy.compute(), Engine(1).normal(whole, whole[0]))
    n, pvals = np.arange(200), Engine(1).dirichlet([1, 1, 1], (5, 1))
    check(lambda rng: rng.multinomial(n, pvals), (5, 2, 3))


def test_empty_and_single_results():
    check(lambda rng: rng.integers(0, size=0), 2)
    check(lambda rng: rng.choice([], (0, 2)), 2)
    check(lambda rng: rng.choice([1.5, 2], ()), ())


@pytest.mark.parametrize("chunks", ["auto", (4, 2)])
def test_dask_arrays_as_parameters_stay_lazy(chunks):
    computed = []

    def lazy(values):
        array = da.from_array(np.asarray(values), chunks=3)
        return array.map_blocks(lambda block: computed.append(1) or block, meta=array._meta)

    for call in (
        lambda rng, wrap: rng.normal(wrap(np.arange(35).reshape(7, 5)), wrap([0, 1, 2, 3, 4])),
        lambda rng, wrap: rng.binomial(wrap(9), [0.1, 0.2, 0.3, 0.4, 0.5], (7, 5)),
        lambda rng, wrap: rng.choice(wrap([2, 3, 5, 7]), (7, 5), p=wrap([0.1, 0.2, 0.3, 0.4])),
    ):
        computed.clear()
        rng, eager = Engine(1), Engine(1)
        array = call(Lazy(rng, chunks), lazy)
        assert not computed
        assert np.array_equal(array.compute(scheduler="sync"), call(eager, np.asarray))
        assert computed and rng.checkpoint() == eager.checkpoint()
    with pytest.raises(ValueError, match="scale"):
        Lazy(Engine(1)).normal(0, lazy([1, -1])).compute()


def test_later_changes_to_the_inputs_are_not_followed():
    a, p, loc, scale = np.arange(1.0, 5), np.full(4, 0.25), [1, 2, 3, 4], np.array(2.0)

    def both(rng):
        return rng.choice(a, 4, p=p) + rng.normal(loc, scale) + rng.normal(a)

    lazy, expected = both(Lazy(Engine(1), 2)), both(Engine(1))
    a[:], p[:], loc[:], scale[()] = 0, [1, 0, 0, 0], [0] * 4, 0
    assert np.array_equal(lazy.compute(), expected)


def test_a_population_is_in_the_graph_once():
    a, p = np.arange(100_000.0), np.full(100_000, 1e-5)
    graph = dict(Lazy(Engine(1), 10).choice(a, 200, p=p).__dask_graph__())
    assert sum(len(pickle.dumps(task)) for task in graph.values()) < 1.2 * (a.nbytes + p.nbytes)


def test_different_calls_are_different_arrays():
    lazy = Lazy(Engine(1), 10)
    assert (lazy.random(50) != lazy.random(50)).all().compute()
    near, far = (Lazy(Engine(1), 10).normal(loc, size=50) for loc in (0, 5))
    assert np.allclose((far - near).compute(), 5)


def test_bad_arguments_fail_at_once_and_leave_the_engine():
    rng = Engine(1)
    with pytest.raises(ValueError, match="scale"):
        Lazy(rng).normal(0, [1, -1])
    with pytest.raises(ValueError, match="[Cc]hunks"):
        Lazy(rng, (1, 2, 3)).normal(size=(4, 4))
    assert rng.checkpoint() == Engine(1).checkpoint()


def test_a_worker_killed_midway_changes_nothing(tmp_path):
    marker = tmp_path / "killed"

    def die_once(block, block_id=None):
        if block_id == (3, 1) and not marker.exists():
            marker.write_text(str(os.getpid()))
            os.kill(os.getpid(), signal.SIGKILL)
        return block

    shape = (1001, 5003)
    lazy = Lazy(Engine(9), (150, 1777)).gamma(2.5, size=shape)
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(host="127.0.0.1", **options) as cluster, Client(cluster) as client:
        workers = set(client.run(os.getpid).values())
        result = lazy.map_blocks(die_once, dtype=float).compute()
    assert len(workers - {os.getpid()}) == 2 and int(marker.read_text()) in workers
    assert np.array_equal(result, Engine(9).gamma(2.5, size=shape))


def test_the_example_reduces_its_array(capsys):
    example = runpy.run_path(Path(__file__).parents[1] / "examples/larger_than_memory.py")
    example["main"](0.125)
    values = Engine(42).standard_normal(2**24)
    assert f"mean {values.mean():.6f}, deviation {values.std():.6f}" in capsys.readouterr().out
