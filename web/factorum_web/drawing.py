"""Where the marks of a dial and of a plot fall, in the units of their SVGs."""

import math
from typing import NamedTuple

from factorum_core.views.types import Gauge

RADIUS = 42
MOST_SEGMENTS = 16  # a dial with more is one unbroken ring
UNKNOWN_SEGMENTS = 8  # the least room on a dial whose size is not known
GAP = 0.018  # of a turn, between segments
WIDTH, HEIGHT = 400, 100


class Arc(NamedTuple):
    path: str
    style: str  # full, empty or unknown


class Plot(NamedTuple):
    path: str  # a staircase, for a figure holds until it next changes
    end: float  # the height of its last step
    low: int
    high: int


def _point(turn: float) -> str:
    return f"{RADIUS * math.sin(turn * math.tau):.1f} {-RADIUS * math.cos(turn * math.tau):.1f}"


def _arc(start: float, end: float, style: str) -> Arc:
    """An arc drawn in two halves, since one SVG arc cannot make a whole circle."""
    bend = f"A{RADIUS} {RADIUS} 0 0 1 "
    return Arc(f"M{_point(start)}{bend}{_point((start + end) / 2)}{bend}{_point(end)}", style)


def dial(gauge: Gauge | None) -> list[Arc]:
    """The arcs of a dial. One whose size is not known is never drawn full, and its remainder is dotted."""
    if gauge is None or gauge.whole == 0:
        return [_arc(0, 1, "empty")]
    whole = gauge.whole or max(gauge.full * 2, UNKNOWN_SEGMENTS)
    full = min(max(gauge.full, 0), whole)
    rest = "unknown" if gauge.whole is None else "empty"
    if whole > MOST_SEGMENTS:
        spans = ((0, full, "full"), (full, whole, rest))
        return [_arc(start / whole, end / whole, style) for start, end, style in spans if start < end]
    segments = range(full if gauge.whole is None else whole)
    arcs = [_arc(at / whole + GAP / 2, (at + 1) / whole - GAP / 2, "full" if at < full else rest) for at in segments]
    return [*arcs, _arc(full / whole + GAP, 1 - GAP, rest)] if gauge.whole is None else arcs


def plot(trail: tuple[int, ...]) -> Plot:
    low, high = min(trail), max(trail)
    heights = [round(HEIGHT * (high + 0.5 - value) / (high - low + 2), 1) for value in trail]
    steps = "".join(f"V{y}H{WIDTH * at / len(trail):.1f}" for at, y in enumerate(heights, 1))
    return Plot(f"M0 {heights[0]}{steps}", heights[-1], low, high)
