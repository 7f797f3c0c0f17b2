"""Threads and forks."""

import multiprocessing
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import lanerand
from lanerand import Engine


@pytest.fixture(autouse=True)
def default_threads():
    yield
    lanerand.set_num_threads(None)


def test_the_number_of_threads_changes_nothing():
    results = []
    for threads in (1, 2, 7):
        lanerand.set_num_threads(threads)
        assert lanerand.get_num_threads() == threads
        results.append(Engine(1).gamma(2.5, size=1_000_001))
    assert all(np.array_equal(result, results[0]) for result in results)
    with pytest.raises(ValueError, match="threads"):
        lanerand.set_num_threads(0)


def test_threads_that_share_an_engine_divide_its_stream():
    rng, sizes = Engine(1), [1, 7, 20_001, 300_001] * 20

    def sample(size):
        return rng.normal(out=np.empty(2 * size)[::2]) if size == 7 else rng.normal(size=size)

    with ThreadPoolExecutor(8) as pool:
        parts = list(pool.map(sample, sizes))
    alone = Engine(1)
    assert np.array_equal(np.sort(np.concatenate(parts)), np.sort(alone.normal(size=sum(sizes))))
    assert rng.checkpoint() == alone.checkpoint()


def test_a_large_fill_lets_other_threads_run():
    lanerand.set_num_threads(1)
    out, interval = np.full(30_000_000, -1.0), sys.getswitchinterval()
    filler = threading.Thread(target=Engine(1).gamma, args=(0.3,), kwargs={"out": out})
    # With no forced switches, this thread runs again only when the other lets go.
    sys.setswitchinterval(100)
    try:
        filler.start()
        unfinished = out[-1] == -1
    finally:
        sys.setswitchinterval(interval)
    filler.join()
    assert unfinished and out[-1] >= 0


def total(seed):
    return Engine(seed).normal(size=1_000_000).sum()


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_child_forked_after_a_fill_can_fill():
    lanerand.set_num_threads(2)
    expected, context = total(1), multiprocessing.get_context("fork")
    child = context.Process(target=lambda: sys.exit(int(total(1) != expected)), daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0
