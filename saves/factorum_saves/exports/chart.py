"""Where the line and labels of a chronicle's chart fall, in the units of its SVG."""

from itertools import count
from typing import NamedTuple

from factorum_core.model.text import figure
from factorum_core.views.chronicle import Reading

LEFT, RIGHT, TOP, BOTTOM = 44, 676, 14, 164
MOST_RULES = 5
LABEL_WIDTH = 110


class Tick(NamedTuple):
    at: float
    label: str


class Chart(NamedTuple):
    path: str  # a staircase, for the figure holds until it next changes
    rules: list[Tick]  # down the side
    dates: list[Tick]  # along the foot
    end: Tick
    summary: str
    left: int = LEFT
    right: int = RIGHT
    bottom: int = BOTTOM


def _scale(low: int, high: int) -> range:
    """A few round figures that enclose the readings, with room below so that the line never lies on the foot."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    scales = (range((low - 1) // step * step, high + step, step) for step in steps)
    return next(scale for scale in scales if len(scale) <= MOST_RULES)


def draw(readings: list[Reading]) -> Chart:
    first, last = readings[0], readings[-1]
    low, high = min(reading.value for reading in readings), max(reading.value for reading in readings)
    scale = _scale(low, high)

    def y(value: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - scale[0]) / (scale[-1] - scale[0]), 1)

    # While no time has passed, the changes are spread out in their order.
    shares = [
        (reading.day - first.day) / (last.day - first.day) if last.day > first.day else at / len(readings)
        for at, reading in enumerate(readings)
    ]
    across = [round(LEFT + (RIGHT - LEFT) * share, 1) for share in shares]
    stairs = "".join(f"H{x}V{y(reading.value)}" for x, reading in zip(across, readings, strict=True))
    dates = [Tick(LEFT, first.date)]
    if last.date != first.date:
        for x, reading in zip(across, readings, strict=True):
            if dates[-1].at + LABEL_WIDTH <= x <= RIGHT - LABEL_WIDTH:
                dates.append(Tick(x, reading.date))
        dates.append(Tick(RIGHT, last.date))
    return Chart(
        path=f"M{LEFT} {y(first.value)}{stairs}H{RIGHT}",
        rules=[Tick(y(value), figure(value)) for value in scale],
        dates=dates,
        end=Tick(y(last.value), figure(last.value)),
        summary=f"Steady at {figure(low)}."
        if low == high
        else f"From {figure(first.value)} to {figure(last.value)}; "
        f"at its lowest {figure(low)}, at its highest {figure(high)}.",
    )
