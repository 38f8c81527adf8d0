"""The date and the figures that the whole table watches, in large type, for a display with room to spare."""

from factorum_core.model.text import figure
from factorum_core.views.types import Figure, Header
from factorum_tui.drawing import big_font, gauges
from factorum_tui.drawing.spans import MARGINS, Line, beside, box, fit, styled, width_of

LEAST_HEIGHTS = {2: 48, 1: 32}  # of the display, for each scale of letter
LEAST_PLOT = 16


def _figure(shown: Figure, width: int, scale: int) -> list[Line]:
    """A figure's value, and beside it a plot where there is room."""
    lines = big_font.banner([(figure(shown.value), "title")], scale)
    room = width - MARGINS - width_of(lines[0]) - 1
    if room >= LEAST_PLOT and len(set(shown.trail)) > 1:
        lines = beside([line + styled(" ") for line in lines], gauges.skyline(shown.trail, room, len(lines)))
    else:
        lines = [fit(line, width - MARGINS, "centre") for line in lines]
    return box(lines, width, len(lines) + 2, shown.label)


def _band(header: Header, width: int, scale: int) -> list[Line]:
    date = big_font.banner([(header.date.upper(), "text")], scale)
    share = min(width - width_of(date[0]) - MARGINS, width // 2) // max(len(header.figures), 1)
    values = (big_font.banner([(figure(reading.value), "title")], scale) for reading in header.figures)
    if share < 0 or any(width_of(value[0]) + MARGINS > share for value in values):
        return []
    left = width - share * len(header.figures)
    lines = box([fit(line, left - MARGINS, "centre") for line in date], left, len(date) + 2, "Date")
    for reading in header.figures:
        lines = beside(lines, _figure(reading, share, scale))
    return lines


def draw(header: Header, width: int, height: int) -> list[Line]:
    """The band of large figures, or no lines on a display that is too small for it."""
    if not big_font.can_draw(header.date.upper()):
        return []
    bands = (_band(header, width, scale) for scale, least in LEAST_HEIGHTS.items() if height >= least)
    return next(filter(None, bands), [])
