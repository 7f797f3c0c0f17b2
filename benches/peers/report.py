"""Turns the timings into the tables of docs/performance.md and the chart docs/speed.svg."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

# Values a second, by job and then by contestant.
Rates = dict[str, dict[str, float]]

MKL = "MKL MT19937"
# Each job's title, and the least ratio to MKL's MT19937 engine that the project accepts.
JOBS = {
    "bits_u32": ("u32 bits", 2.0),
    "uniform_f32": ("uniform f32", 1.5),
    "uniform_f64": ("uniform f64", 1.1),
    "int_10000": ("integer below 10,000", 3.0),
    "normal_f32": ("normal f32", 1.8),
    "normal_f64": ("normal f64", 1.5),
    "exponential_f32": ("exponential f32", 1.3),
    "exponential_f64": ("exponential f64", 1.0),
    "lognormal_f64": ("lognormal f64", 1.3),
    "gamma_f64": ("gamma(2.5) f64", 3.0),
    "beta_f64": ("beta(2, 5) f64", 1.1),
    "poisson_4": ("Poisson(4)", 1.0),
    "poisson_1000": ("Poisson(1000)", 5.0),
    "binomial": ("binomial(100, 0.3)", 15.0),
    "bernoulli": ("Bernoulli(0.3)", 2.0),
}


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A Markdown table."""
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


def plain(rates: Rates, unit: float) -> str:
    """A row for each job and a column for each contestant."""
    names = list(dict.fromkeys(name for row in rates.values() for name in row))
    rows = (
        [JOBS.get(job, [job])[0], *(f"{row[n] / unit:.3g}" if n in row else "" for n in names)]
        for job, row in rates.items()
    )
    return table(["job", *names], rows)


def ratios(rates: Rates) -> str:
    """How we stand against MKL's floor, and against whoever is fastest."""
    rows = []
    for job, (title, floor) in JOBS.items():
        peers = {name: rate for name, rate in rates[job].items() if "lanerand" not in name}
        ours, best = rates[job]["lanerand"], max(peers, key=peers.__getitem__)
        ratio = ours / peers[MKL]
        verdict = f"{floor:g}" if ratio >= floor else f"**{floor:g}, missed**"
        rows.append([title, f"{ratio:.2f}", verdict, best, f"{ours / peers[best]:.2f}"])
    return table(["job", f"times {MKL}", "floor", "fastest peer", "times that"], rows)


def chart(rates: Rates, machine: str) -> str:
    """Bars for lanerand, MKL and rand on each job, as multiples of MKL."""
    bars = {"lanerand": "#1a7f6b", MKL: "#5b7fb5", "rand": "#b0b0b0"}
    left, scale, most, height = 150, 130, 4, 80 + 40 * len(JOBS)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 790 {height}" width="790"'
        ' font-family="sans-serif" font-size="12">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="10" y="20" font-size="14">Speed relative to Intel MKL. {machine}</text>',
    ]
    for i, (name, colour) in enumerate(bars.items()):
        x = left + 150 * i
        parts.append(f'<rect x="{x}" y="36" width="12" height="12" fill="{colour}"/>')
        parts.append(f'<text x="{x + 18}" y="46">{name}</text>')
    for row, (job, (title, _)) in enumerate(JOBS.items()):
        top = 66 + 40 * row
        parts.append(f'<text x="{left - 8}" y="{top + 20}" text-anchor="end">{title}</text>')
        for i, (name, colour) in enumerate(bars.items()):
            ratio, y = rates[job][name] / rates[job][MKL], top + 11 * i
            width = scale * min(ratio, most)
            parts.append(
                f'<rect x="{left}" y="{y}" width="{width:.0f}" height="10" fill="{colour}"/>'
            )
            if name == "lanerand":
                label = f"{ratio:.1f}×{' (cut off)' if ratio > most else ''}"
                parts.append(f'<text x="{left + width + 5:.0f}" y="{y + 9}">{label}</text>')
    return "\n".join([*parts, "</svg>\n"])


def replace_sections(page: Path, sections: dict[str, str]) -> None:
    """Put each text between the page's `<!-- name -->` and the next `<!-- end -->`."""
    text = page.read_text()
    for name, section in sections.items():
        pattern = rf"(?<=<!-- {name} -->\n).*?(?=<!-- end -->)"
        text, found = re.subn(pattern, f"\n{section}\n\n", text, count=1, flags=re.DOTALL)
        if not found:
            raise ValueError(f"{page} has no section named {name}")
    page.write_text(text)
