"""Installs and compiles the servers. Peers get their best settings, and lanerand a plain build."""

import os
import subprocess
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = HERE / "target"
PREFIX = BUILD / "venv"
PYTHON = PREFIX / "bin/python"
# Later releases of MKL refuse their fast kernels to AMD processors, whatever mkl.c says.
PACKAGES = ["mkl==2024.2.2", "mkl-include==2024.2.2", "numpy", "randompack", "scipy"]
WARNINGS = ["-Wall", "-Wextra", "-Werror"]


def run(*command: object, **environment: str) -> None:
    """Run one step."""
    subprocess.run(list(map(str, command)), cwd=HERE, env=os.environ | environment, check=True)


def cargo(server: str, flags: str, lto: str) -> None:
    """Build a Rust server in a directory of its own."""
    choice = [f"--bin={server}", f"--features={server}", f"--target-dir={BUILD / server}"]
    run("cargo", "build", "--release", *choice, RUSTFLAGS=flags, CARGO_PROFILE_RELEASE_LTO=lto)


def build_peers() -> None:
    """All but lanerand."""
    if not PREFIX.exists():
        venv.create(PREFIX, with_pip=True)
    run(PYTHON, "-m", "pip", "install", "--quiet", *PACKAGES)
    # With so many callers in one program, rand_distr would be inlined less than in a user's.
    cargo("rivals", "-C target-cpu=native -C llvm-args=-inline-threshold=2000", lto="fat")
    mkl = [f"-I{PREFIX}/include", f"-L{PREFIX}/lib", f"-Wl,-rpath,{PREFIX}/lib,--no-as-needed"]
    mkl += [f"-l:libmkl_{name}.so.2" for name in ("intel_lp64", "sequential", "core")]
    run("cc", *WARNINGS, "-O2", "-rdynamic", "mkl.c", "-o", BUILD / "mkl", *mkl, "-lm")
    run("cc", *WARNINGS, "-O2", "classic.c", "-o", BUILD / "classic")
    native = ["-std=c++17", "-O3", "-march=native"]
    run("c++", *WARNINGS, *native, "standard.cpp", "-o", BUILD / "standard")


def build() -> None:
    """Everything, with a note of the commit that was built."""
    build_peers()
    describe = ["git", "describe", "--always", "--dirty", "--exclude=*"]
    commit = subprocess.check_output(describe, cwd=HERE)
    cargo("ours", "", lto="false")
    run(PYTHON, "-m", "pip", "install", "--quiet", HERE.parents[1] / "python", RUSTFLAGS="")
    (BUILD / "commit").write_bytes(commit)
