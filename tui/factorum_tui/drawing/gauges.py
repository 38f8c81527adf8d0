"""Clocks, bars and plots. Each reads by its shape, with no help from colour."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from factorum_core.model.text import figure
from factorum_core.views.types import Progress
from factorum_tui.drawing.spans import Line, Role, fit, styled

EIGHTHS = " ▁▂▃▄▅▆▇█"
BRAILLE_BITS = ((1, 8), (2, 16), (4, 32), (64, 128))
LEAST_COLUMN = 4  # eighths of a line, so that the lowest value of a skyline can be seen
DIAL_ROWS = 3
DIAL_WIDTH = DIAL_ROWS * 2


def pips(full: int, whole: int | None, role: Role, most: int = 8) -> Line:
    """A clock as a dot for each point. A clock of unknown size shows only its filled points."""
    if whole is None:
        return styled("●" * min(full, most - 1), role) + styled("…", "dim")
    if whole > most:
        return styled(f"{'○◔◑◕●'[4 if full >= whole else min(-(-full * 3 // whole), 3)]} {full}/{whole}", role)
    return styled("●" * full, role) + styled("○" * (whole - full), "frame")


@cache
def dial(full: int, whole: int) -> tuple[str, ...]:
    """A round clock face in Braille dots, filled clockwise from twelve."""
    radius = DIAL_WIDTH

    def inked(x: int, y: int) -> bool:
        east, north = x + 0.5 - radius, radius - y - 0.5
        reach, turn = math.hypot(east, north), math.atan2(east, north) / math.tau % 1
        return reach <= radius and (reach > radius - 1.05 or turn * whole < full)

    def cell(row: int, column: int) -> str:
        dots = (
            bit
            for y, bits in enumerate(BRAILLE_BITS)
            for x, bit in enumerate(bits)
            if inked(column * 2 + x, row * 4 + y)
        )
        return chr(0x2800 + sum(dots))

    return tuple("".join(cell(row, column) for column in range(DIAL_WIDTH)) for row in range(DIAL_ROWS))


def bar(progress: Progress, width: int) -> Line:
    def cells(amount: int) -> int:
        return width if amount >= progress.whole else min(max(amount * width // progress.whole, amount > 0), width - 1)

    done, coming = cells(progress.done), cells(progress.done + progress.coming)
    return styled("■" * done, "brass") + styled("□" * (coming - done), "good") + styled("·" * (width - coming), "frame")


def _levels(values: Sequence[int], steps: int) -> list[int]:
    low, high = min(values), max(values)
    if high == low:
        return [(steps + 1) // 2] * len(values)
    return [1 + round((value - low) * (steps - 1) / (high - low)) for value in values]


def sparkline(values: Sequence[int], width: int) -> Line:
    return styled("".join(EIGHTHS[level] for level in _levels(values[-width:], 8)), "brass") if len(values) > 1 else []


def skyline(values: Sequence[int], width: int, height: int) -> list[Line]:
    """The latest values as solid columns, which read from further off than a line does."""
    margin = max(len(figure(value)) for value in values) + 1
    values = values[-(width - margin) :]
    stride = (width - margin) // len(values)
    levels = [LEAST_COLUMN - 1 + level for level in _levels(values, height * 8 - LEAST_COLUMN + 1)]
    marks = {0: figure(min(values)), height - 1: figure(max(values))}
    return [
        fit(styled(f"{marks.get(row, '')} ", "dim"), margin, "right")
        + styled("".join(EIGHTHS[min(max(level - row * 8, 0), 8)] * stride for level in levels), "brass")
        for row in reversed(range(height))
    ]


def plot(values: Sequence[int], width: int, height: int) -> list[Line]:
    """The latest values as a stepped line, with the highest and lowest marked."""
    margin = max(len(figure(value)) for value in values) + 1
    values = values[-(width - margin - 1) :]
    stride = min((width - margin - 1) // len(values), 8)
    rows = [height - level for level in _levels(values, height)]

    def step(row: int, before: int, now: int) -> str:
        if row == now:
            return ("─" if before == now else "╰" if before < now else "╭") + "─" * (stride - 1)
        if row == before:
            return ("╮" if before < now else "╯").ljust(stride)
        return ("│" if min(before, now) < row < max(before, now) else "").ljust(stride)

    marks = {max(rows): figure(min(values)), min(rows): figure(max(values))}
    return [
        fit(styled(marks.get(row, ""), "dim"), margin, "right")
        + styled("┤" if row in marks else "│", "frame")
        + styled("".join(step(row, before, now) for before, now in pairwise([rows[0], *rows])), "brass")
        for row in range(height)
    ]
