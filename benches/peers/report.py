"""Turns runs into text: the race's own output, and the tables of docs/performance.md."""

import re
import statistics
from collections.abc import Iterable, Sequence
from pathlib import Path

from chart import chart
from jobs import GROUPS, MKL
from results import REFERENCES, Rates, Run, Standing, standings

# The group that the page shows row by row. The chart shows the functions too.
IN_MKL = "distributions in MKL"
CHARTED = (IN_MKL, "functions")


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


def titles(runs: Sequence[Run], *groups: str) -> list[str]:
    """The rows of these groups that any run has, in the order of the list of jobs."""
    jobs = [job for group in groups for job in GROUPS[group].jobs]
    found = {title for run in runs for title in run.rows(*groups)}
    return [title for job in jobs for title in sorted(found) if title.split(", MKL")[0] == job]


def cell(row: Standing | None) -> str:
    """What the table shows of one run on one job."""
    if not row:
        return ""
    ratios = filter(None, (row.ratio(MKL[0]), row.ratio("MKL")))
    shown = (f"**{times(ratio)}**" if ratio < 1 else times(ratio) for ratio in ratios)
    return f"{' / '.join(shown)} ({row.ours / 1e9:.3g})"


def against_mkl(runs: Sequence[Run]) -> str:
    """A row for each distribution that MKL has, and a column for each run."""
    rows = ([t, *(cell(run.rows(IN_MKL).get(t)) for run in runs)] for t in titles(runs, IN_MKL))
    return table(["job", *(run.title for run in runs)], rows)


def against_all(runs: Sequence[Run]) -> str:
    """Each group's median in each run, and then the lost jobs that the first table hides."""

    def median(run: Run, group: str) -> str:
        rows = run.rows(group).items()
        ratios = [row.ratio() or 0 for title, row in rows if title in run.groups[group]]
        return f"{times(statistics.median(ratios))} ({len(ratios)})" if ratios else ""

    def lost(run: Run) -> str:
        return "; ".join(
            f"{title}{' for a GiB' * (group == 'a GiB')}, {times(row.ratio())} of {row.fastest()}"
            for group in run.groups
            for title, row in run.rows(group).items()
            if (row.ratio() or 0) < 1 and not (group == IN_MKL and row.fastest().startswith("MKL"))
        )

    medians = ([group, *(median(run, group) for run in runs)] for group in GROUPS)
    losses = (f"- Lost on {run.title}: {lost(run)}." for run in runs if lost(run))
    return "\n".join([table(["group", *(run.title for run in runs)], medians), "", *losses])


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
    (docs / "speed.svg").write_text(chart(runs, CHARTED, titles(runs, *CHARTED)))
