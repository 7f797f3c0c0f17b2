"""Race lanerand against its peers. It needs x86-64 Linux, with cargo, cc and c++.

The steps are `build`, which installs and compiles; `time`, which wants an idle machine; and
`report`, which makes the tables of docs/performance.md and the chart from the files in results/.
A timing of all jobs and peers replaces the file there for this CPU and backend.

Every contestant is a server. For each line `COUNT SECONDS LAW TYPE PARAMETERS...` it repeats that
job for SECONDS, at COUNT values a call, and answers with a line: values a second, or `METHOD=RATE`
for each of its methods, or nothing if it lacks the job. Servers are asked in turn, round after
round, so that a drift in the machine's speed touches all alike.
"""

import argparse
import functools
import os
import re
import subprocess
import sys
from pathlib import Path

import report
from build import BUILD, HERE, PYTHON, build
from jobs import GROUPS, MKL, Group
from results import Rates, Run


class Server:
    """One contestant."""

    def __init__(self, name: str, *command: object) -> None:
        words, pipe = list(map(str, command)), subprocess.PIPE
        self.name, self.process = name, subprocess.Popen(words, stdin=pipe, stdout=pipe, text=True)

    def time(self, request: str) -> dict[str, float]:
        """Values a second, by the server's name and its method's."""
        assert self.process.stdin and self.process.stdout
        print(request, file=self.process.stdin, flush=True)
        if not (answer := self.process.stdout.readline()):
            sys.exit(f"{self.name} failed at `{request}`")
        figures = (word.rpartition("=") for word in answer.split())
        return {f"{self.name} {method}".strip(): float(rate) for method, _, rate in figures}


@functools.cache
def start(name: str, backend: str) -> Server:
    """The server of that name."""
    ours, rivals = BUILD / "ours/release/ours", BUILD / "rivals/release/rivals"
    python = [PYTHON, HERE / "python_peers.py"]
    commands: dict[str, list[object]] = {
        "lanerand": [ours, backend],
        "portable": [ours, "portable"],
        **{mkl: [BUILD / "mkl", mkl.split()[1]] for mkl in (*MKL, "MKL SOBOL", "MKL VML")},
        **{crate: [rivals, crate] for crate in ("simd_rand", "rand", "rand_mt")},
        "C++": [BUILD / "standard"],
        "memset": [BUILD / "standard", "memset"],
        "C at -O2": [BUILD / "classic"],
        "lanerand in Python": [*python, "lanerand"],
        "NumPy": [*python, "numpy"],
        "randompack": [*python, "randompack"],
    }
    return Server(name, *commands[name])


def hold_mkl_to(backend: str) -> None:
    """Choose MKL's kernels, and see that it loads them."""
    os.environ["MKL_ENABLE_INSTRUCTIONS"] = backend.upper()
    server = start(MKL[0], backend)
    server.time("4096 0 normal f64 0 1")
    if f"libmkl_vml_{backend}." not in Path(f"/proc/{server.process.pid}/maps").read_text():
        sys.exit(f"MKL did not load its {backend} kernels")


def race(name: str, group: Group, options: argparse.Namespace) -> Rates:
    """The best rate of each chosen server on each chosen job."""
    rates: Rates = {job: {} for job in group.jobs if options.jobs.search(f"{name}: {job}")}
    # Of the peers, only MKL can be held to a backend that is not the CPU's best.
    peers = (peer for peer in group.servers[1:] if options.on_best or peer.startswith("MKL"))
    servers = [group.servers[0], *filter(options.peers.search, peers)]
    for _ in range(min(group.rounds, options.rounds)):
        for job, best in rates.items():
            request = f"{group.values_a_call} {options.seconds} {group.jobs[job]}"
            for server in servers:
                for entrant, rate in start(server, options.backend).time(request).items():
                    best[entrant] = max(best.get(entrant, 0), rate)
    return rates


def time(options: argparse.Namespace) -> None:
    """Time, print, and save a whole run."""
    hold_mkl_to(options.backend)
    groups = {}
    for name, group in GROUPS.items():
        if (options.on_best or name == report.IN_MKL) and (rates := race(name, group, options)):
            groups[name] = rates
            print(report.listing(name, rates), flush=True)
    if not groups:
        sys.exit(f"no job matches {options.jobs.pattern}")
    if not options.jobs.pattern and not options.peers.pattern:
        method = f"The best of up to {options.rounds} rounds of {options.seconds * 1000:g} ms."
        commit = (BUILD / "commit").read_text().strip()
        print("Saved", Run(options.cpu, options.backend, commit, method, groups).save())


def main() -> None:
    """Run the steps that the command line names."""
    cpuinfo = Path("/proc/cpuinfo").read_text()
    cpu = dict(re.findall(r"^(.*?)\s*: (.*)", cpuinfo, re.MULTILINE))
    name = f"{cpu['model name']}, family {cpu['cpu family']}, model {cpu['model']}"
    backends = ["avx2", "avx512"] if "avx512dq" in cpu["flags"] else ["avx2"]
    pattern = functools.partial(re.compile, flags=re.IGNORECASE)

    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("step", nargs="?", choices=["build", "time", "report"], help="default: all three")
    add("--jobs", type=pattern, default="", help="only those whose `group: title` matches")
    add("--peers", type=pattern, default="", help="only those whose name matches")
    add("--seconds", type=float, default=0.015, help="for each job, server and round")
    add("--rounds", type=int, default=9, help="at most")
    add("--backend", choices=backends, default=backends[-1], help="for lanerand and MKL")
    add("--cpu", default=name, help="its name in the results (default: %(default)s)")
    options = parser.parse_args()
    options.on_best = options.backend == backends[-1]

    if options.step in (None, "build"):
        build()
    if options.step in (None, "time"):
        time(options)
    if options.step in (None, "report"):
        report.publish(Run.saved(), HERE.parents[1] / "docs")


if __name__ == "__main__":
    main()
