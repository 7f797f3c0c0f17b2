"""The values: the command's, Rust's, and right by SciPy."""

import doctest
import hashlib
import json
import pickle
import re
import subprocess
from importlib import metadata
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

import lanerand
import lanerand.dask
from lanerand import Engine, _distributions, _population
from lanerand._native import Law

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def command(tmp_path_factory):
    build = ["cargo", "build", "--release", "--package=lanerand-cli", "--message-format=json"]
    messages = map(json.loads, subprocess.check_output(build, cwd=ROOT).splitlines())
    [program] = [message["executable"] for message in messages if message.get("executable")]
    path = tmp_path_factory.mktemp("command") / "values.npy"

    def run(words):
        subprocess.run([program, "gen", *words.split(), "-o", path], check=True)
        return np.load(path)

    return run


def dtypes(method, arguments):
    default = getattr(Engine(0), method)(*arguments, size=1).dtype
    return [(None, ""), (np.float32, "--type f32")] if default == np.float64 else [(None, "")]


def test_values_equal_the_commands(law, command):
    method, arguments, words, _ = law
    for dtype, flag in dtypes(method, arguments):
        rng = Engine(7, "xoshiro128ss").stream(3)
        rng.skip(10**12 + 1, method, dtype)
        flags = f"{flag} --seed 7 --generator xoshiro128ss --stream 3 --skip 1000000000001 -n 3e5"
        expected = command(f"{words} {flags}")
        first = [getattr(rng, method)(*arguments, dtype=dtype) for _ in range(3)]
        rest = getattr(rng, method)(*arguments, size=299_997, dtype=dtype)
        assert first == list(expected[:3])
        assert np.array_equal(rest, expected[3:])


def test_text_seeds_and_choice_equal_the_commands(command):
    expected = command("choice --weights 0.25,0,0.75 --seed-text héllo -n 1000")
    assert np.array_equal(Engine("héllo").choice(3, 1000, p=[0.25, 0, 0.75]), expected)
    assert Engine("héllo").checkpoint() == Engine("héllo".encode()).checkpoint()
    assert Engine(2**64).checkpoint() == Engine(bytes(8) + b"\1").checkpoint()


@pytest.mark.parametrize(
    ("method", "arguments", "words"),
    [
        ("dirichlet", ([0.5, 2, 3],), "dirichlet --alpha 0.5,2,3"),
        ("multinomial", (50, [0.25, 0.75]), "multinomial --trials 50 --weights 0.25,0.75"),
        ("unit_sphere", (3,), "unit-sphere --dimensions 3"),
        (
            "multivariate_normal",
            ([1, 2], [[2, 1], [1, 3]]),
            "multivariate-normal --mean 1,2 --covariance 2,1;1,3",
        ),
    ],
)
def test_rows_equal_the_commands(command, method, arguments, words):
    expected = command(f"{words} --seed 7 -n 1000")
    assert np.array_equal(getattr(Engine(7), method)(*arguments, 1000), expected)


def test_every_entry_of_the_catalogue_has_a_method():
    with pytest.raises(ValueError) as listing:
        Law("?")
    entries = re.search("one of (.*), but", str(listing.value))[1].split(", ")
    names = (vars(_distributions) | vars(_population)).values()
    assert {law.__getnewargs__()[0] for law in names if isinstance(law, Law)} == set(entries)


def test_the_version_is_the_workspaces():
    [version] = re.findall('^version = "(.*)"', (ROOT / "Cargo.toml").read_text(), re.MULTILINE)
    assert lanerand.__version__ == metadata.version("lanerand") == version


def golden(name):
    """Rust's hash for sfc32 and seed 2027."""
    lines = (ROOT / "tests/data/golden.txt").read_text().splitlines()
    return next(int(line[:16], 16) for line in lines if line.endswith(name))


def hashed(values):
    state = 0xCBF29CE484222325
    for byte in b"".join(bytes(value.data).ljust(16, b"\0") for value in values):
        state = (state ^ byte) * 0x100000001B3 % 2**64
    return state


def test_values_equal_rusts():
    assert hashed(Engine(2027).gamma(1.5, 3, 2500)) == golden("8, family: Gamma, a: 1.5, b: 3.0 }")
    assert hashed(Engine(2027).permutation(1000)) == golden("shuffle")
    assert hashed(Engine(2027).choice(1000, 1000, replace=False)) == golden("shuffle")

    rng = Engine(2027, "xoshiro128ss").stream(3)
    rng.skip(10**12 + 1, "normal", np.float32)
    assert rng.checkpoint() == (ROOT / "tests/data/format-1.checkpoint").read_bytes()


def test_the_programs_of_release_0_1_give_what_they_gave():
    rng = Engine(42)
    arrays = {
        "748ded78fe54fb5c052b9cf8e344abf7": Engine(42).normal(0.0, 1.0, size=1_000_000),
        "7e736fcbb9aaa2dd7b7fd34c7d9b485b": rng.normal(0.0, 2.0, size=(1000, 1000)),
        "0b2156d7fbe655300fbddac813956a9f": rng.stream(1).poisson([0.1, 2.5, 900.0], size=(5, 3)),
        "b5022855cdff011ff8a957462b6dc1a2": Engine(7).gamma(2.5, size=(1000, 1000)),
    }
    assert [hashlib.md5(array).hexdigest() for array in arrays.values()] == list(arrays)


def p_value(values, exact):
    if values.dtype.kind == "f":
        return stats.kstest(values.astype(float), exact.cdf).pvalue
    edges = np.unique(exact.ppf(np.linspace(0.001, 0.999, 60)))
    edges = edges[exact.cdf(edges) < 1]
    seen = np.bincount(np.searchsorted(edges, values), minlength=len(edges) + 1)
    return stats.chisquare(seen, np.diff([0, *exact.cdf(edges), 1]) * len(values)).pvalue


def test_values_fit_scipys_laws(law):
    method, arguments, _, (name, parameters) = law
    for dtype, _ in dtypes(method, arguments):
        values = getattr(Engine(1), method)(*arguments, size=300_000, dtype=dtype)
        assert p_value(values, getattr(stats, name)(*parameters)) > 1e-4


def test_wrong_values_do_not_fit():
    assert p_value(Engine(1).normal(0, 1.03, 300_000), stats.norm()) < 1e-9
    assert p_value(Engine(1).poisson(4.05, 300_000), stats.poisson(4)) < 1e-9


def test_a_pickle_resumes_mid_pair():
    rng = Engine(1, "LFG")
    rng.normal(size=3, dtype=np.float32)
    copy = pickle.loads(pickle.dumps(rng))
    assert copy.generator == "lfg"
    assert np.array_equal(*(each.normal(size=5, dtype=np.float32) for each in (copy, rng)))
    assert Engine().random() != Engine().random()


def test_the_examples_in_the_docs_run():
    for module in (lanerand, lanerand.dask, lanerand.math):
        result = doctest.testmod(module)
        assert result.attempted > 0 and result.failed == 0
    for page in ("README.md", "docs/python.md"):
        examples = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
        assert examples
        exec("\n".join(examples), {})
