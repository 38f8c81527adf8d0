"""The one widget: it draws the lines that it is given, and repaints only those that changed."""

from collections.abc import Callable
from itertools import zip_longest

from rich.segment import Segment
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from factorum_core.model.text import printable
from factorum_tui.drawing.palette import Palette
from factorum_tui.drawing.spans import Line, Span, fit, width_of

Painter = Callable[[int, int], list[Line]]
"""Draws at a width and height."""


def _shared(old: Line, new: Line) -> int:
    """How many spans two lines start with in common."""
    return next((at for at, (one, other) in enumerate(zip_longest(old, new)) if one != other), len(new))


def _runs(line: Line) -> Line:
    """Spans joined wherever one style serves both, as it does for spaces. Each costs some 40 bytes to send."""
    runs: Line = []
    for span in line:
        last = runs[-1] if runs else None
        if last and last.lit == span.lit and (last.role == span.role or (_blank(span) and last.role != "inverse")):
            runs[-1] = Span(last.text + span.text, last.role, last.lit)
        else:
            runs.append(span)
    return runs


def _blank(span: Span) -> bool:
    return span.role != "inverse" and not span.text.strip(" ")


class Panel(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self._palette: Palette = {}
        self._lines: list[Line] = []
        self._drawn_at = Size(0, 0)

    def show(self, lines: list[Line], size: Size, palette: Palette) -> None:
        old, (width, height) = self._lines, size
        self._lines = [fit(line, width) for line in (lines + [[]] * height)[:height]]
        if palette is not self._palette or size != self._drawn_at:
            self._palette, self._drawn_at = palette, size
            self.refresh()
            return
        for y, (before, after) in enumerate(zip(old, self._lines, strict=True)):
            if before != after:
                tail = width_of(after[::-1][: _shared(before[::-1], after[::-1])])
                self.refresh(Region(0, y, max(width - tail, 1), 1))  # Textual always sends a line from its start

    def render_line(self, y: int) -> Strip:
        if y >= len(self._lines):  # between a resize and its redraw; under NO_COLOR, Textual fails without a style
            return Strip.blank(self.size.width, self.rich_style)
        return Strip([Segment(printable(run.text), self._palette[run.role, run.lit]) for run in _runs(self._lines[y])])
