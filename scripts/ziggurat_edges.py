"""Write the edges of the ziggurats in src/variates.

Usage: python scripts/ziggurat_edges.py

Layer i of a density f is the box of width x[i] between the heights f(x[i]) and f(x[i + 1]). All
have one area. The lowest starts at height 0, and its part beyond x[1] has the area of the tail's
hat. The edges are found to 40 digits, and then rounded.
"""

from collections.abc import Callable
from decimal import Decimal, getcontext
from pathlib import Path

Function = Callable[[Decimal], Decimal]
LAYERS = 1024
FOLDER = Path(__file__).parent.parent / "src/variates"


def edges(density: Function, inverse: Function, tail_width: Function) -> list[float]:
    """Bisect for the x[1] at which the last layer ends at the density's peak, which is 1."""
    low, high = Decimal(1), Decimal(20)
    for _ in range(140):
        tail = (low + high) / 2
        found, height = [tail + tail_width(tail), tail], density(tail)
        area = found[0] * height
        while (height := height + area / found[-1]) < 1 and len(found) <= LAYERS:
            found.append(inverse(height))
        if len(found) <= LAYERS:
            low, best = tail, found
        else:
            high = tail
    return [*map(float, best), 0.0]


def write(name: str, values: list[float]) -> None:
    """Save the values as a Rust array."""
    rows = (" ".join(f"{x!r}," for x in values[at : at + 5]) for at in range(0, len(values), 5))
    header = "// Made by scripts/ziggurat_edges.py."
    (FOLDER / f"{name}_edges.in").write_text("\n".join([header, "[", *rows, "]\n"]))


if __name__ == "__main__":
    getcontext().prec = 50
    write(
        "normal",
        edges(lambda x: (-x * x / 2).exp(), lambda y: (-2 * y.ln()).sqrt(), lambda x: 1 / x),
    )
    write("exponential", edges(lambda x: (-x).exp(), lambda y: -y.ln(), lambda _: Decimal(1)))
