"""Draws docs/speed.svg: a panel for each run, with a bar for each job on a logarithmic scale."""

import math
from collections.abc import Iterator, Sequence
from html import escape

from results import Run

LABELS, PANEL, TOP, ROW = 210, 225, 92, 15
# Pixels for each doubling, and the ratios at which bars are cut off.
OCTAVE, LEAST, MOST = 24, 0.25, 64
WON, LOST, GREY = "#1a7f6b", "#c8452d", "#666"


def text(x: float, y: float, words: str, style: str = "") -> str:
    """One line of text."""
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(words)}</text>'


def panel(run: Run, left: int, ratios: Sequence[float | None]) -> Iterator[str]:
    """One run's heading, grid and bars."""

    def x(ratio: float) -> int:
        return round(left + OCTAVE * math.log2(min(max(ratio, LEAST), MOST) / LEAST))

    yield text(left, 48, run.title, 'font-weight="bold"')
    yield text(left, 63, f"against MKL's best, at {run.commit}", f'fill="{GREY}" font-size="10"')
    for tick in (0.5, 1, 2, 4, 8, 16, 32):
        colour = GREY if tick == 1 else "#ddd"
        yield f'<path d="M{x(tick)} {TOP - 4}v{ROW * len(ratios) + 4}" stroke="{colour}"/>'
        yield text(x(tick), TOP - 9, f"{tick:g}", f'text-anchor="middle" fill="{GREY}"')
    for i, ratio in enumerate(ratios):
        if ratio is not None:
            y, colour = TOP + ROW * i, WON if ratio >= 1 else LOST
            yield f'<path d="M{x(1)} {y + 7}H{x(ratio)}" stroke="{colour}" stroke-width="10"/>'
            label = f"{ratio:.{2 if ratio < 1 else 1}f}"
            yield text(x(max(ratio, 1)) + 4, y + 11, label, f'fill="{colour}"')


def chart(runs: Sequence[Run], groups: Sequence[str], titles: Sequence[str]) -> str:
    """The picture of these rows of these groups."""
    width, height = LABELS + PANEL * len(runs), TOP + ROW * len(titles) + 10
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}"'
        ' font-family="sans-serif" font-size="11">',
        '<rect width="100%" height="100%" fill="white"/>',
        text(10, 22, "lanerand's speed on one core, in times Intel MKL's", 'font-size="15"'),
    ]
    for i, title in enumerate(titles):
        if i % 2 == 0:
            parts.append(f'<rect y="{TOP + ROW * i}" width="100%" height="{ROW}" fill="#f5f5f5"/>')
        parts.append(text(LABELS - 8, TOP + ROW * i + 11, title, 'text-anchor="end"'))
    for i, run in enumerate(runs):
        rows = run.rows(*groups)
        ratios = [rows[title].ratio("MKL") if title in rows else None for title in titles]
        parts.extend(panel(run, LABELS + PANEL * i, ratios))
    return "\n".join([*parts, "</svg>\n"])
