"""Turns runs into text: the race's own output, and the tables of docs/performance.md."""

import re
import statistics
from collections.abc import Iterable, Sequence
from pathlib import Path

from chart import chart
from jobs import GROUPS, MKL
from results import REFERENCES, Rates, Run, Standing, standings

# The groups that the page and the chart show row by row.
AGAINST_MKL = ("distributions in MKL", "functions")


def times(ratio: float | None) -> str:
    """A ratio, to about three digits."""
    return "" if ratio is None else f"{ratio:.{2 if ratio < 10 else 1}f}"


def listing(group: str, rates: Rates) -> str:
    """One group's figures, for a terminal."""
    layout = "{:<36}{:>11}{:>11}{:>11}  {:<27}{}".format
    lines = ["", layout(group, "millions/s", "x MT19937", "x fastest", "fastest peer", "")]
    rows, references = standings(group, rates), set(REFERENCES) & set(GROUPS[group].servers[1:])
    for title, row in rows.items():
        others = rates.get(title, {}).items()
        asides = ", ".join(f"{times(row.ours / r)} x {n}" for n, r in others if n in references)
        ratios = times(row.ratio(MKL[0])), times(row.ratio())
        lines.append(layout(title, f"{row.ours / 1e6:.5g}", *ratios, row.fastest(), asides))
    for job, entrants in rates.items():
        if job not in rows and entrants:
            rate, name = max((rate, name) for name, rate in entrants.items())
            lines.append(layout(job, f"{rate / 1e6:.5g}", "", "no race:", name, ""))
    return "\n".join(map(str.rstrip, lines))


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A Markdown table."""
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


def titles(runs: Sequence[Run]) -> list[str]:
    """The rows against MKL that any run has, in the order of the list of jobs."""
    jobs = [job for group in AGAINST_MKL for job in GROUPS[group].jobs]
    found = {title for run in runs for title in run.rows(*AGAINST_MKL)}
    return [title for job in jobs for title in sorted(found) if title.split(", MKL")[0] == job]


def cells(run: Run, row: Standing | None) -> list[str]:
    """What the table shows of one run on one job."""

    def ratio(prefix: str) -> str:
        value = row.ratio(prefix) if row else None
        return f"**{times(value)}**" if value and value < 1 else times(value)

    if run.ratios_only:
        return [ratio(MKL[0])]
    return [f"{row.ours / 1e9:.3g}" if row else "", ratio("MKL"), ratio(MKL[0])]


def against_mkl(runs: Sequence[Run]) -> str:
    """A row for each job that MKL has, and columns for each run."""
    head = ["job"]
    for run in runs:
        names = [] if run.ratios_only else ["billions a second", "× MKL's best"]
        first, *rest = *names, "× MKL MT19937"
        head += [f"{run.title}: {first}", *rest]
    rows = (
        [title, *(c for run in runs for c in cells(run, run.rows(*AGAINST_MKL).get(title)))]
        for title in titles(runs)
    )
    return table(head, rows)


def against_all(runs: Sequence[Run]) -> str:
    """A row for each run and group, with the jobs that are lost."""
    lines = []
    for run in runs:
        for i, group in enumerate(group for group in run.groups if run.rows(group)):
            rows = run.rows(group)
            ratios = {title: row.ours / row.rivals[row.fastest()] for title, row in rows.items()}
            exact = [ratio for title, ratio in ratios.items() if title in run.groups[group]]
            lost = [
                f"{title}: {times(ratio)}"
                + ("" if run.ratios_only else f" of {rows[title].fastest()}")
                for title, ratio in ratios.items()
                if ratio < 1
            ]
            figures = str(len(exact)), times(statistics.median(exact)), "; ".join(lost) or "none"
            lines.append(["" if i else run.title, group, *figures])
    return table(["CPU", "group", "jobs", "median, × the fastest peer", "lost"], lines)


def publish(runs: Sequence[Run], docs: Path) -> None:
    """Rewrite the chart, and the page between each `<!-- name -->` and the next `<!-- end -->`."""
    sections = {
        "runs": "\n".join(
            f"- **{run.title}**, at commit {run.commit}. {run.method}" for run in runs
        ),
        "against MKL": against_mkl(runs),
        "against all": against_all(runs),
    }
    page = docs / "performance.md"
    text = page.read_text()
    for name, section in sections.items():
        pattern = rf"(?<=<!-- {name} -->\n).*?(?=<!-- end -->)"
        text, found = re.subn(pattern, f"{section}\n\n", text, count=1, flags=re.DOTALL)
        if not found:
            raise ValueError(f"{page} has no section named {name}")
    page.write_text(text)
    (docs / "speed.svg").write_text(chart(runs, AGAINST_MKL, titles(runs)))
