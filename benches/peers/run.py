"""Install the peers, time them beside lanerand, and rewrite the docs' tables and chart.

Usage: python benches/peers/run.py [avx2]   (x86-64 Linux, with cargo, cc and c++; keep it idle)

With `avx2`, both lanerand and MKL are held to AVX2 on a CPU that has AVX-512.

Every contestant is a server: it reads lines `JOB COUNT`, repeats that job with COUNT values a call
for 20 ms, and answers with values a second, or `-` if it has no such job. They are asked in turn,
round after round, so that a drift in the machine's speed touches all alike.
"""

import os
import re
import subprocess
import sys
import venv
from collections.abc import Iterable
from pathlib import Path

import report

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
BUILD = HERE / "target"
PREFIX = BUILD / "venv"
# Later releases of MKL refuse their fast kernels to AMD processors, whatever mkl.c says.
PACKAGES = ["mkl==2024.2.2", "mkl-include==2024.2.2", "numpy", "randompack"]
CLASSIC = (
    "xoshiro128ss sfc32 jsf32 xor128 mulberry32 minstd mcg741103597 msvc ranlux24-base"
    " lfg_7_10 lfg_24_55 lfg_273_607"
)


def run(*command: object, **environment: str) -> None:
    """Run a build step."""
    subprocess.run(list(map(str, command)), cwd=HERE, env=os.environ | environment, check=True)


def build() -> None:
    """Peers get their best settings, and lanerand a plain release build."""
    if not PREFIX.exists():
        venv.create(PREFIX, with_pip=True)
    run(PREFIX / "bin/pip", "install", "--quiet", *PACKAGES, ROOT / "python", RUSTFLAGS="")
    for name, flags in (("ours", ""), ("rivals", "-C target-cpu=native")):
        choice = [f"--bin={name}", f"--features={name}", f"--target-dir={BUILD / name}"]
        lto = "false" if name == "ours" else "fat"
        run("cargo", "build", "--release", *choice, RUSTFLAGS=flags, CARGO_PROFILE_RELEASE_LTO=lto)
    libraries = [f"-l:libmkl_{name}.so.2" for name in ("intel_lp64", "sequential", "core")]
    paths = [f"-I{PREFIX}/include", f"-L{PREFIX}/lib", f"-Wl,-rpath,{PREFIX}/lib,--no-as-needed"]
    run("cc", "-O2", "-rdynamic", "mkl.c", "-o", BUILD / "mkl", *paths, *libraries, "-lm")
    run("c++", "-std=c++17", "-O3", "-march=native", "mt19937.cpp", "-o", BUILD / "mt19937")
    run("cc", "-O2", "classic.c", "-o", BUILD / "classic")


class Server:
    """One contestant."""

    def __init__(self, *command: object) -> None:
        words, pipe = list(map(str, command)), subprocess.PIPE
        self._process = subprocess.Popen(words, stdin=pipe, stdout=pipe, text=True)

    def ask(self, request: str) -> str:
        """The answer to one line."""
        assert self._process.stdin and self._process.stdout
        print(request, file=self._process.stdin, flush=True)
        return str(self._process.stdout.readline().strip())


def race(servers: dict[str, Server], jobs: Iterable[str], count: int, rounds: int) -> report.Rates:
    """The best rate of each server that has each job."""
    rates: report.Rates = {job: {} for job in jobs}
    for _ in range(rounds):
        for job, best in rates.items():
            for name, server in servers.items():
                if (answer := server.ask(f"{job} {count}")) != "-":
                    best[name] = max(best.get(name, 0), float(answer))
    return rates


def main(held_to_avx2: bool) -> None:
    """Build, time and write."""
    build()
    cpu = Path("/proc/cpuinfo").read_text()
    backend = "avx512" if "avx512dq" in cpu and not held_to_avx2 else "avx2"
    os.environ["MKL_ENABLE_INSTRUCTIONS"] = backend.upper()
    python = [PREFIX / "bin/python", HERE / "python_peers.py"]
    ours, rivals = BUILD / "ours/release/ours", BUILD / "rivals/release/rivals"
    servers = {
        "lanerand": Server(ours, backend),
        **{f"MKL {e}": Server(BUILD / "mkl", e.lower()) for e in ("MT19937", "SFMT19937", "ARS5")},
        **{name: Server(rivals, name) for name in ("simd_rand", "rand", "rand_mt")},
        "C++": Server(BUILD / "mt19937"),
        "NumPy": Server(*python, "numpy"),
        "randompack": Server(*python, "randompack"),
    }
    servers[report.MKL].ask("normal_f64 4096")
    kernels = servers[report.MKL].ask("kernels")
    if backend not in kernels:
        sys.exit(f"MKL loaded {kernels}, and not its {backend} kernels")

    cached = race(servers | {"lanerand, portable": Server(ours, "portable")}, report.JOBS, 4096, 9)
    large = race(servers, ["memset", "bits_u32", "uniform_f32", "normal_f32"], 2**28, 3)
    trio = {
        "Rust": servers["lanerand"],
        "Python": Server(*python, "lanerand"),
        "NumPy": servers["NumPy"],
    }
    bound = race(trio, ["uniform_f64", "normal_f64", "gamma_f64", "poisson_4"], 2**16, 9)
    bound |= race(trio, ["fresh_uniform"], 2**27, 5)
    bound |= race(
        trio, ["one_uniform", "one_normal", "one_int", "one_poisson", "one_binomial"], 1000, 9
    )
    pair = {"lanerand": servers["lanerand"], "C at -O2": Server(BUILD / "classic")}
    classic = race(pair, CLASSIC.split(), 4096, 9)

    name, family = (re.findall(rf"{key}\s*: (.*)", cpu)[0] for key in ("model name", "cpu family"))
    machine = f"{name} (family {family}), {backend.upper().replace('X5', 'X-5')}, one core"
    sections = {
        "machine": f"{machine}. MKL loaded `{kernels}`.",
        "ratios": report.ratios(cached),
        "cached": report.plain(cached, 1e9),
        "large": report.plain(large, 0.25e9),
        "python": report.plain(bound, 1e6).replace("e+03", "e3"),
        "classic": report.plain(classic, 1e9),
    }
    report.replace_sections(ROOT / "docs/performance.md", sections)
    (ROOT / "docs/speed.svg").write_text(report.chart(cached, machine))
    print(*sections.values(), sep="\n\n")


if __name__ == "__main__":
    main(sys.argv[1:] == ["avx2"])
