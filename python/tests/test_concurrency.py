"""Threads, forks, signals and the floating-point mode."""

import contextlib
import ctypes
import multiprocessing
import signal
import subprocess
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
    expected = total(1)
    assert holds_in_a_child(lambda: total(1) == expected)


def holds_in_a_child(check):
    context = multiprocessing.get_context("fork")
    child = context.Process(target=lambda: sys.exit(int(not check())), daemon=True)
    child.start()
    child.join(60)
    return child.exitcode == 0


@contextlib.contextmanager
def meanwhile(step):
    """Another thread repeats `step`."""
    done = threading.Event()

    def repeat():
        while not done.is_set():
            step()

    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(repeat)
        try:
            yield
        finally:
            done.set()
        running.result()


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_child_forked_during_a_call_can_use_its_array_and_engine():
    rng, out = Engine(1), np.empty(500_000)
    theirs = np.random.Generator(rng.bit_generator)
    with meanwhile(lambda: rng.normal(out=out)), meanwhile(lambda: theirs.random(500_000)):
        for _ in range(10):
            assert holds_in_a_child(lambda: (rng.random(out=out) >= 0).all())


def test_numpys_code_and_ours_divide_the_stream_between_threads():
    rng, parts = Engine(1), []
    with meanwhile(
        lambda: parts.append(np.random.BitGenerator.random_raw(rng.bit_generator, 5000))
    ):
        for size in [1, 300, 20_000] * 30:
            parts.append(rng.bits(size, np.uint64))
    values = np.concatenate(parts)
    assert np.array_equal(np.sort(values), np.sort(Engine(1).bits(len(values), np.uint64)))


@pytest.mark.parametrize("victim", ["lam", "out"])
def test_an_array_that_another_thread_spoils_gives_an_error_or_values(victim):
    lam, out = np.full(300_000, 50.0), np.zeros(300_000, np.int64)

    def spoil():
        for value in (np.nan, 50.0):
            (lam if victim == "lam" else out.view(float))[::7] = value

    with meanwhile(spoil):
        for _ in range(30):
            try:
                Engine(1).poisson(lam, out=out)
            except ValueError as error:
                assert victim == "lam" and "lam at index" in str(error)
            else:
                assert victim == "out" or 0 <= out.min() <= out.max() < 200


@pytest.mark.parametrize(
    "call",
    [
        lambda rng, x: rng.beta(0.5, 0.5, out=x),
        lambda rng, x: rng.beta(0.5, 0.5, out=x[::-1]),
        lambda rng, x: rng.gamma(np.broadcast_to([0.5, 2], (len(x) // 2, 2)), out=x.reshape(-1, 2)),
        lambda rng, x: rng.shuffle(x),
    ],
)
def test_a_signal_stops_a_call_partway(call):
    rng, x = Engine(1), np.arange(20_000_000.0) + 100
    handler = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            # Within the first slab of work. A timer of CPU time would wait for the kernel's tick.
            signal.setitimer(signal.ITIMER_REAL, 0.0005)
            call(rng, x)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)
    assert (x == np.arange(len(x)) + 100).mean() > 0.1


FLUSH_TO_ZERO = """
#if defined(__x86_64__)
unsigned long get(void) { return __builtin_ia32_stmxcsr() & ~63u; }
void set(unsigned long mode) { __builtin_ia32_ldmxcsr(mode); }
unsigned long foreign(void) { return 0xFFC0; }
#else
unsigned long get(void) { long m; __asm__ volatile("mrs %0, fpcr" : "=r"(m)); return m; }
void set(unsigned long mode) { __asm__ volatile("msr fpcr, %0" : : "r"(mode)); }
unsigned long foreign(void) { return 0x1C00000; }
#endif
"""


def test_the_hosts_floating_point_mode_changes_nothing(tmp_path):
    library = tmp_path / "mode.so"
    compiler = ["cc", "-Wall", "-Werror", "-shared", "-fPIC", "-xc", "-", "-o", library]
    subprocess.run(compiler, input=FLUSH_TO_ZERO, text=True, check=True)
    mode, tiny = ctypes.CDLL(str(library)), np.full(9, 1e-40, np.float32)

    def values():
        # The pool's threads start afresh, in this thread's mode.
        lanerand.set_num_threads(2)
        rng = Engine(1)
        arrays = [rng.gamma(0.01, size=size, dtype=np.float32) for size in (999, 1_000_000)]
        return [array.tobytes() for array in (*arrays, rng.exponential(tiny))]

    expected, default = values(), mode.get()
    mode.set(mode.foreign())
    try:
        flushed, seen, after = tiny * 2, values(), mode.get()
    finally:
        mode.set(default)
    assert not flushed.any() and after == mode.foreign()
    assert seen == expected
