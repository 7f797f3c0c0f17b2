"""Prints tests/data/mt19937.jsonl from libstdc++, Boost, CPython and NumPy.

It needs g++, Boost's headers and NumPy, and takes about a minute.
"""

import json
import platform
import random
import subprocess
import tempfile
from collections.abc import Callable, Sequence

import numpy as np

RUN = 4
# Runs of values start at these indices, two of which cross the end of a block.
NEAR = [0, 310, 622, 9999]
LISTS = [[1], [0x123, 0x234, 0x345, 0x456], [2**32 - 1, 0], list(range(700))]

PROGRAM = """
#include <boost/random/mersenne_twister.hpp>
#include <iostream>
#include <random>
int main() {
    %s;
    unsigned long long at = 0;
    for (unsigned long long start : {%s}) {
        rng.discard(start - at);
        for (at = start; at < start + %d; at++) std::cout << rng() << ' ';
    }
}
"""


def emit(origin: str, kind: str, seeding: str, seed: object, runs: dict[int, list[int]]) -> None:
    entry = {"origin": origin, "kind": kind, "seeding": seeding, "seed": seed, "runs": runs}
    print(json.dumps(entry, separators=(",", ":")))


def cpp(declaration: str, starts: Sequence[int]) -> dict[int, list[int]]:
    source = PROGRAM % (declaration, ", ".join(f"{start}ull" for start in starts), RUN)
    with tempfile.TemporaryDirectory() as folder:
        command = ["g++", "-O3", "-march=native", "-x", "c++", "-", "-o", f"{folder}/run"]
        subprocess.run(command, input=source, text=True, check=True)
        values = [int(word) for word in subprocess.check_output(f"{folder}/run").split()]
    return {start: values[i * RUN : (i + 1) * RUN] for i, start in enumerate(starts)}


def floats(
    draw: Callable[[], float], discard: Callable[[int], object], starts: Sequence[int]
) -> dict[int, list[int]]:
    """Runs of floats, times 2^53. `discard` drops some, each of which is two outputs."""
    runs, at = {}, 0
    for start in starts:
        for first in range(at, start, 10**6):
            discard(min(10**6, start - first))
        runs[start], at = [int(draw() * 2**53) for _ in range(RUN)], start + RUN
    return runs


def from_cpp() -> None:
    version = subprocess.check_output(["g++", "-dumpfullversion"], text=True).strip()
    for kind, engine, top in [("u32", "mt19937", 2**32 - 1), ("u64", "mt19937_64", 2**64 - 1)]:
        origin = f"libstdc++ (g++ {version}) std::{engine}"
        for seed, far in [(5489, [10**7, 5 * 10**9]), (0, []), (top, [])]:
            emit(origin, kind, "seed", seed, cpp(f"std::{engine} rng({seed}u)", NEAR + far))
        for seeds in [[], *LISTS[1:]]:
            listed = ", ".join(f"{seed}u" for seed in seeds)
            declaration = f"std::seed_seq seeds{{{listed}}}; std::{engine} rng(seeds)"
            emit(origin, kind, "seed_seq", seeds, cpp(declaration, NEAR))
        runs = cpp(f"boost::random::{engine} rng(1)", [10**12, 10**19])
        emit(f"Boost's {engine}, whose discard jumps", kind, "seed", 1, runs)


def from_cpython() -> None:
    def answer(seed: int | str, starts: Sequence[int]) -> None:
        rng = random.Random(seed)
        runs = floats(rng.random, lambda count: rng.getrandbits(64 * count), starts)
        seeding = "python_text" if isinstance(seed, str) else "python_seed"
        emit(f"CPython {platform.python_version()} random", "f64", seeding, str(seed), runs)

    answer(42, [*NEAR, 3 * 10**8])
    for number in [0, 2**32 - 1, 2**32, 2**96, 2**128 - 1]:
        answer(number, NEAR)
    for text in ["", "apples", "\0\0\0\0\0é"]:
        answer(text, NEAR)


def from_numpy() -> None:
    origin = f"NumPy {np.__version__} RandomState"
    seeds: list[int | list[int]] = [42, *LISTS]
    for seed in seeds:
        far = [10**9] if seed == 42 else []
        rng = np.random.RandomState(seed)
        runs = floats(rng.random_sample, rng.random_sample, NEAR + far)
        emit(origin, "f64", "seed" if isinstance(seed, int) else "key", seed, runs)


if __name__ == "__main__":
    from_cpp()
    from_cpython()
    from_numpy()
