"""A run's raw figures, their file, and where they leave lanerand."""

import json
import re
from dataclasses import asdict, dataclass
from pathlib import Path

from jobs import GROUPS

RESULTS = Path(__file__).resolve().parent / "results"
# Values a second, by job and then by entrant, which is a server's name and perhaps a method's.
Rates = dict[str, dict[str, float]]
# Entrants that are timed for reference, and are no rivals.
REFERENCES = ("lanerand", "portable", "memset")
# MKL's one method that exactness.py finds to miss its law.
APPROXIMATE = "POISNORM"


@dataclass(frozen=True)
class Standing:
    """Our rate on one job, and the rivals' rates."""

    ours: float
    rivals: dict[str, float]

    def fastest(self) -> str:
        """The name of the fastest rival."""
        return max(self.rivals, key=self.rivals.__getitem__)

    def ratio(self, prefix: str = "") -> float | None:
        """How many times as fast we are as the fastest rival whose name begins so."""
        rates = [rate for name, rate in self.rivals.items() if name.startswith(prefix)]
        return self.ours / max(rates) if rates else None


def standings(group: str, rates: Rates) -> dict[str, Standing]:
    """A row for each job that we and a rival have, and another for approximate rivals."""
    rows, us = {}, GROUPS[group].servers[0]
    for job, entrants in rates.items():
        for title, approximate in ((job, False), (f"{job}, MKL approximate", True)):
            rivals = {
                name: rate
                for name, rate in entrants.items()
                if name not in (us, *REFERENCES) and name.endswith(APPROXIMATE) == approximate
            }
            if us in entrants and rivals:
                rows[title] = Standing(entrants[us], rivals)
    return rows


@dataclass(frozen=True)
class Run:
    """The figures of one CPU and backend."""

    cpu: str
    backend: str
    commit: str
    method: str
    groups: dict[str, Rates]

    @staticmethod
    def saved() -> list["Run"]:
        """Every run in results/, with the newest CPU of a family and its widest backend first."""
        paths = sorted(RESULTS.glob("*.json"), reverse=True)
        return [Run(**json.loads(path.read_text())) for path in paths]

    @property
    def title(self) -> str:
        """The CPU and the backend."""
        return f"{self.cpu}, {self.backend.upper().replace('X5', 'X-5')}"

    def rows(self, *groups: str) -> dict[str, Standing]:
        """The standings in these groups."""
        each = (standings(group, self.groups.get(group, {})) for group in groups)
        return {title: row for rows in each for title, row in rows.items()}

    def save(self) -> Path:
        """Write the run's file, with a line for each job and four digits for each figure."""
        name = re.sub(r"\W+", "-", f"{self.cpu} {self.backend}".lower())
        text = json.dumps(asdict(self), indent=1)
        text = re.sub(r"\n {4}|\n {3}(?=})", " ", text)
        text = re.sub(r"(?<=: )\d{5,}\.\d+", lambda rate: f"{float(rate[0]):.3e}", text)
        path = RESULTS / f"{name}.json"
        path.write_text(text.replace("e+0", "e") + "\n")
        return path
