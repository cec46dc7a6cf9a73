"""The geometry of charts. Widths are in percent, so text keeps its size on any screen."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, log10

TOP, PLOT_HEIGHT = 8, 150
BAR_SHARE = 0.68
MAX_LABELS = 4


@dataclass(frozen=True)
class Piece:
    value: int
    tone: str
    title: str
    url: str


def stacked_columns(columns: Sequence[tuple[str, Sequence[Piece]]]) -> dict[str, object]:
    """What charts/columns.html draws. A column is its label and its pieces, lowest first."""
    tallest = max(sum(piece.value for piece in pieces) for _, pieces in columns)
    tick = _round_step(tallest / 4)
    ticks = max(1, ceil(tallest / tick))
    scale, slot = PLOT_HEIGHT / (ticks * tick), 100 / len(columns)
    every = ceil(len(columns) / MAX_LABELS)
    bars, labels = [], []
    for place, (label, pieces) in enumerate(columns):
        middle, y = slot * (place + 0.5), float(TOP + PLOT_HEIGHT)
        for piece in (one for one in pieces if one.value):
            y -= piece.value * scale
            x, height = middle - slot * BAR_SHARE / 2, max(1, piece.value * scale - 1)
            bars.append(
                {"piece": piece, "x": f"{x:.2f}%", "y": f"{y:.1f}", "height": f"{height:.1f}"}
            )
        if place % every == every // 2:
            labels.append({"x": f"{middle:.2f}%", "text": label})
    lines = [
        {"y": f"{TOP + PLOT_HEIGHT - step * tick * scale:.1f}", "text": f"{step * tick:,}"}
        for step in range(ticks + 1)
    ]
    return {"bars": bars, "labels": labels, "lines": lines, "width": f"{slot * BAR_SHARE:.2f}%"}


def stacked_bar(parts: Sequence[tuple[int, str]], whole: int) -> list[dict[str, str]]:
    """What charts/bar.html draws. A part is its value and its tone."""
    drawn, x = [], 0.0
    for value, tone in parts:
        if value:
            width = 100 * value / whole
            drawn.append({"x": f"{x:.2f}%", "width": f"{width:.2f}%", "tone": tone})
            x += width
    return drawn


def _round_step(least: float) -> int:
    size: int = 10 ** floor(log10(max(1, least)))
    return next(size * factor for factor in (1, 2, 5, 10) if size * factor >= least)
