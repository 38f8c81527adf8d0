"""The base of every widget: it draws at the size that the stylesheet gives it, and repaints only lines that changed."""

from collections.abc import Callable
from itertools import zip_longest

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from factorum_core.model.text import printable
from factorum_tui.drawing.palette import palette
from factorum_tui.drawing.spans import Line, fit, width_of
from factorum_tui.terminal import internals

Painter = Callable[[int, int], list[Line]]
"""A function that draws lines for a width and a height."""


def _shared(old: Line, new: Line) -> int:
    """How many spans two lines start with in common."""
    return next((at for at, (one, other) in enumerate(zip_longest(old, new)) if one != other), len(new))


def _looks_blank(segment: Segment, style: Style) -> bool:
    """Whether a segment is only spaces, which would look the same in that style."""
    if segment.text.strip(" "):
        return False
    own = segment.style or Style.null()
    return own.bgcolor == style.bgcolor and not (own.reverse or style.reverse)


def _joined(strip: Strip) -> Strip:
    """Segments joined wherever one style serves both, as it does for spaces. Each costs some 40 bytes to send."""
    runs: list[Segment] = []
    for segment in strip:
        style = runs[-1].style if runs else None
        if style is not None and (segment.style == style or _looks_blank(segment, style)):
            runs[-1] = Segment(runs[-1].text + segment.text, style)
        else:
            runs.append(segment)
    return Strip(runs, strip.cell_length)


class Panel(Widget, inherit_css=False):
    """A widget that takes no focus and no keys. Its text is never read as markup."""

    ALLOW_SELECT = False

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.painter: Painter = lambda width, height: []
        self._lines: list[Line] = []
        self._drawn_for: tuple[Size, str] | None = None  # a size and a theme

    def show(self, painter: Painter) -> None:
        self.painter = painter
        if self._drawn_for != (self.size, self.app.theme):
            self._drawn_for = None  # it is new, or was hidden: it draws once it has been laid out
            self.refresh()
            return
        old = self._lines
        self._draw()
        for y, (before, after) in enumerate(zip(old, self._lines, strict=True)):
            if before != after:
                tail = width_of(after[::-1][: _shared(before[::-1], after[::-1])])
                self.refresh(Region(0, y, max(self.size.width - tail, 1), 1))  # Textual sends a line from its start

    def show_lines(self, lines: list[Line]) -> None:
        """Show these lines at their own height, or hide the panel if there are none."""
        self.display = bool(lines)
        if lines:
            self.styles.height = len(lines)
            self.show(lambda width, height: lines)

    def _draw(self) -> None:
        width, height = self.size
        lines = self.painter(width, height)[:height] if self.size else []
        self._lines = [fit(line, width) for line in lines] + [fit([], width)] * (height - len(lines))
        self._drawn_for = self.size, self.app.theme

    def _prepare(self) -> None:
        """Draw the lines again if the size or theme has changed, just before Textual paints."""
        if self._drawn_for != (self.size, self.app.theme):
            self._draw()
            internals.mark_painted(self)

    def render_lines(self, crop: Region) -> list[Strip]:
        self._prepare()
        return [_joined(strip) for strip in super().render_lines(crop)]

    def render_line(self, y: int) -> Strip:
        styles = palette(self.app.theme)
        return Strip([Segment(printable(span.text), styles[span.role, span.lit]) for span in self._lines[y]])
