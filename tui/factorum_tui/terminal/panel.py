"""The one widget: it draws the lines that it is given, and repaints only the cells that changed."""

from collections.abc import Callable
from itertools import groupby, zip_longest

from rich.segment import Segment
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from factorum_core.text import printable
from factorum_tui.drawing.ink import Line, fit, width_of
from factorum_tui.drawing.palette import Palette

Painter = Callable[[int, int], list[Line]]
"""Draws at a width and height."""


def _shared(old: Line, new: Line) -> int:
    """How many spans two lines start with in common."""
    return next((at for at, (one, other) in enumerate(zip_longest(old, new)) if one != other), len(new))


class Panel(Widget):
    ALLOW_SELECT = False

    def __init__(self, id: str) -> None:
        super().__init__(id=id)
        self._painter: Painter = lambda width, height: []
        self._palette: Palette = {}
        self._lines: list[Line] = []
        self._drawn_at: Size | None = None

    def show(self, painter: Painter, palette: Palette) -> None:
        self._painter = painter
        if palette is not self._palette or self._drawn_at != self.size:
            self._palette, self._drawn_at = palette, None
            self.refresh()
            return
        old, width = self._lines, self.size.width
        self._draw()
        for y, (before, after) in enumerate(zip(old, self._lines, strict=True)):
            if before != after:
                left = width_of(after[: _shared(before, after)])
                right = width_of(after[::-1][: _shared(before[::-1], after[::-1])])
                self.refresh(Region(left, y, max(width - left - right, 1), 1))

    def _draw(self) -> None:
        width, height = self._drawn_at = self.size
        lines = self._painter(width, height)[:height]
        self._lines = [fit(line, width) for line in lines + [[]] * (height - len(lines))]

    def render_line(self, y: int) -> Strip:
        if self._drawn_at != self.size:
            self._draw()
        if not self._palette or y >= len(self._lines):
            return Strip.blank(self.size.width)
        runs = groupby(self._lines[y], key=lambda span: (span.role, span.lit))
        return Strip(
            [Segment(printable("".join(span.text for span in run)), self._palette[look]) for look, run in runs]
        )
