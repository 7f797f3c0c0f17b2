"""An engine in place of NumPy's generator: seeds, state, pickles, and other libraries."""

import copy
import inspect
import json
import pickle
from pathlib import Path

import joblib
import numba
import numpy as np
import pandas as pd
import pytest
from numpy.random import SeedSequence
from scipy import stats

from lanerand import BitGenerator, Engine, default_rng

METHODS = [name for name in dir(np.random.Generator) if name[0] != "_" and name != "bit_generator"]


@pytest.mark.parametrize("name", METHODS)
def test_a_method_starts_with_numpys_arguments(name):
    try:
        theirs = list(inspect.signature(getattr(np.random.Generator, name)).parameters)
    except ValueError:
        pytest.skip("this NumPy does not publish its signatures")
    assert list(inspect.signature(getattr(Engine, name)).parameters)[: len(theirs)] == theirs


def test_default_rng_takes_what_numpys_does():
    rng, theirs = default_rng(5), np.random.default_rng(5)
    assert type(rng) is Engine and rng.checkpoint() == Engine(5).checkpoint()
    assert default_rng(rng) is rng is np.random.default_rng(rng) and default_rng(theirs) is theirs
    assert default_rng(rng.bit_generator).bit_generator is rng.bit_generator
    assert default_rng(np.random.PCG64(5)).random() == theirs.random()


def test_seeds():
    def states(*seeds):
        return {Engine(seed).checkpoint() for seed in seeds}

    assert len(states(5, 5.0, np.uint8(5), [5], np.array([5]), SeedSequence(5))) == 1
    assert len(states([1, 2], (1, 2), np.array([1, 2]), SeedSequence([1, 2]))) == 1
    assert len(states(1, [1, 2], [2, 1], SeedSequence(1, spawn_key=[0]), None, None)) == 6
    fresh = Engine()
    assert states(fresh.bit_generator.seed_seq.entropy) == {fresh.checkpoint()}


@pytest.mark.parametrize("make", [lambda: Engine(1, "lfg"), lambda: Engine("a").stream(2)])
def test_spawning_repeats_but_never_gives_a_child_twice(make):
    rng, again = make(), make()
    rng.random()
    children = rng.spawn(2) + pickle.loads(pickle.dumps(rng)).spawn(1)
    assert [c.checkpoint() for c in children] == [c.checkpoint() for c in again.spawn(3)]
    family = [make(), *children, *children[0].spawn(2), *rng.stream(0).spawn(1)]
    assert len({member.random() for member in family}) == 7
    assert all(type(child) is Engine and child.generator == rng.generator for child in children)


through_c = np.random.BitGenerator.random_raw


def test_the_bit_generator_shares_the_stream():
    rng, alone = Engine(1), Engine(1)
    theirs, raw = np.random.Generator(rng.bit_generator), rng.bit_generator.ctypes
    seen = [rng.random(), theirs.random(), rng.random(), raw.next_double(raw.state)]
    assert seen == list(alone.random(4))
    assert raw.next_uint32(raw.state) == alone.bits()
    assert np.array_equal(rng.bit_generator.random_raw(5), alone.bits(5, np.uint64))
    assert np.array_equal(through_c(rng.bit_generator, 5), alone.bits(5, np.uint64))
    assert rng.bit_generator.random_raw((2, 3), output=False) is None
    assert type(raw := rng.bit_generator.advance(7).random_raw()) is int
    assert raw == alone.bits(14, np.uint64)[-1]
    alone.skip(2 * 2**48)
    assert rng.bit_generator.jumped(2).state == alone.bit_generator.state != rng.bit_generator.state
    assert (rng.multivariate_hypergeometric([5, 9, 2], 6, 9).sum(axis=1) == 6).all()


def test_the_c_interface_outlasts_the_stream():
    rng = Engine(1)
    rng.skip(2**69)
    assert through_c(rng.bit_generator) == Engine(1).stream(2**64 - 1).bits(dtype=np.uint64)


def test_state_restores_mid_pair():
    rng, other = Engine(1, "lfg"), Engine(2)
    rng.normal(size=3, dtype=np.float32)
    other.bit_generator.state = json.loads(json.dumps(rng.bit_generator.state))
    assert other.normal(dtype=np.float32) == rng.normal(dtype=np.float32)
    with pytest.raises(ValueError, match="state"):
        other.bit_generator.state = np.random.PCG64(1).state
    assert other.checkpoint() == rng.checkpoint()


class Named(Engine):
    def __init__(self, name):
        super().__init__(name)
        self.name = name


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_copy_keeps_its_class_and_goes_its_own_way(clone):
    rng = Named("a")
    other, bits = clone(rng), clone(rng.bit_generator)
    assert type(other) is Named and other.name == "a" and type(bits) is BitGenerator
    assert other.random() == rng.random() == clone(np.random.Generator(bits)).random()


def test_a_pickle_of_release_0_1_loads():
    rng = pickle.loads((Path(__file__).parent / "engine-0.1.0.pickle").read_bytes())
    expected = Engine(1, "lfg").normal(size=4, dtype=np.float32)[3]
    assert type(rng) is Engine and rng.normal(dtype=np.float32) == expected


def test_scipy_calls_our_methods():
    values = stats.gamma(2.5, scale=2).rvs(100, random_state=Engine(1))
    assert np.array_equal(values, Engine(1).standard_gamma(2.5, 100) * 2)
    low, high = stats.bootstrap((values,), np.mean, random_state=Engine(2)).confidence_interval
    assert low < values.mean() < high
    points = [stats.qmc.Sobol(2, seed=Engine(seed)).random(8) for seed in (1, 1, 2)]
    assert np.array_equal(points[0], points[1]) and not np.array_equal(points[0], points[2])


def test_pandas_calls_our_methods():
    sample = pd.Series(range(100)).sample(5, random_state=Engine(1))
    assert list(sample) == list(Engine(1).choice(100, 5, replace=False))


def test_numba_draws_from_the_stream():
    rng, alone = Engine(1), Engine(1)
    assert np.array_equal(numba.njit(lambda rng: rng.random(5))(rng), alone.random(5))
    assert rng.checkpoint() == alone.checkpoint()


def test_joblib_sends_engines_to_other_processes():
    tasks = (joblib.delayed(Engine.normal)(child) for child in Engine(1).spawn(3))
    assert joblib.Parallel(2)(tasks) == [child.normal() for child in Engine(1).spawn(3)]
