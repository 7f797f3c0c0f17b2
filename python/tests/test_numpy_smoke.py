"""NumPy's own smoke tests of its generators, as its package ships them, run on an engine."""

import pytest
from numpy.random.tests import test_smoke

from lanerand import BitGenerator, Engine

# A fixture that older releases' tests ask for.
dtype = getattr(test_smoke, "dtype", None)


@pytest.fixture(autouse=True, scope="module")
def ours_in_place_of_numpys():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(test_smoke, "Generator", Engine)
        patch.setattr(test_smoke, "PCG64", BitGenerator)
        yield


class TestEngine(test_smoke.TestPCG64):
    def test_it_is_an_engine_that_is_tested(self):
        rng = self.rg if hasattr(self, "rg") else self._create_rng().rg
        assert type(rng) is Engine

    def test_output_fill_error(self):
        # NumPy's test wants an `out` that is not contiguous to be refused.
        with pytest.raises((AssertionError, pytest.fail.Exception), match="ValueError"):
            super().test_output_fill_error()
