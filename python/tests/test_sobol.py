"""Sobol points and the Brownian bridge."""

import pickle

import numpy as np
import pytest
from scipy.stats import qmc

from lanerand import BrownianBridge, Engine, Sobol, math
from lanerand.dask import LazySobol


@pytest.mark.parametrize(("d", "n"), [(1, 8), (7, 2**18), (21_201, 16)])
def test_plain_points_are_scipys(d, n):
    assert np.array_equal(
        Sobol(d, scramble=False).random(n), qmc.Sobol(d, scramble=False).random(n)
    )


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_any_cut_into_calls_gives_the_same_points(dtype):
    whole, sobol = Sobol(5, rng=1).random(2**18, dtype), Sobol(5, rng=Engine(1))
    assert whole.min() > 0 and whole.max() < 1
    assert (np.sort(np.floor(whole * 2**18), axis=0) == np.arange(2**18)[:, None]).all()
    assert np.array_equal(sobol.random(dtype=dtype), whole[:1])
    assert np.array_equal(sobol.random(out=np.empty((5, 50_000), dtype).T), whole[1:50_001])
    resumed = pickle.loads(pickle.dumps(sobol.fast_forward(9)))
    assert resumed.num_generated == 50_010
    assert np.array_equal(resumed.normal(3, dtype), math.normal_quantile(whole[50_010:50_013]))
    assert np.array_equal(sobol.reset().random(4, dtype), whole[:4])


@pytest.mark.parametrize("rng", [Engine(1), np.random.default_rng(1), None])
def test_replicates_differ(rng):
    assert (Sobol(3, rng=rng).random_base2(2) != Sobol(3, rng=rng).random_base2(2)).all()


def test_a_bridge_gives_brownian_covariances():
    times = np.array([0.1, 0.5, 0.6, 2, 3.5])
    factor = BrownianBridge(times).transform(np.eye(5, dtype=int))
    np.testing.assert_allclose(factor.T @ factor, np.minimum.outer(times, times))
    normals = Sobol(5, rng=1).normal(50_000, np.float32)
    expected = normals @ factor
    assert BrownianBridge(times).transform(normals, out=normals) is normals
    np.testing.assert_allclose(normals, expected, atol=1e-5)


@pytest.mark.parametrize("chunks", ["auto", 300, (64, 2)])
def test_lazy_points_and_paths_are_the_same(chunks):
    ours, eager, bridge = Sobol(3, rng=1), Sobol(3, rng=1), BrownianBridge([1, 2, 3])
    points, normals = LazySobol(ours, chunks).random(99, "f4"), LazySobol(ours, chunks).normal(925)
    assert np.array_equal(points.compute(), eager.random(99, "f4"))
    assert np.array_equal(bridge.transform(normals).compute(), bridge.transform(eager.normal(925)))
    assert ours.num_generated == 1024


@pytest.mark.parametrize(
    ("error", "named", "call"),
    [
        (ValueError, "d must", lambda sobol: Sobol(0)),
        (ValueError, "d must", lambda sobol: Sobol(21_202)),
        (ValueError, "n must", lambda sobol: sobol.random(-1)),
        (ValueError, "left", lambda sobol: sobol.random(6)),
        (ValueError, "left", lambda sobol: sobol.random(10**5)),
        (ValueError, "left", lambda sobol: sobol.fast_forward(6)),
        (ValueError, "out", lambda sobol: sobol.random(out=np.zeros((1, 3)))),
        (TypeError, "dtype", lambda sobol: sobol.normal(1, int)),
        (ValueError, "times at index 1", lambda sobol: BrownianBridge([1, 1])),
        (ValueError, "times", lambda sobol: BrownianBridge([])),
        (ValueError, "normals", lambda sobol: BrownianBridge([1, 2]).transform([1, 2, 3])),
    ],
)
def test_a_bad_call_names_its_cause_and_leaves_the_position(error, named, call):
    sobol = Sobol(2, rng=1).fast_forward(2**52 - 5)
    with pytest.raises(error, match=named):
        call(sobol)
    assert sobol.num_generated == 2**52 - 5
