"""The heights that depend on what there is to show. The stylesheet lays out all the rest.

A pane with little in it gives its room to its neighbour.
"""

from factorum_tui.drawing import ribbon
from factorum_tui.drawing.gauges import DIAL_ROWS
from factorum_tui.gm.state import DashboardState

FOOTER = 1
LEAST_PANE = 3


def bar_height(height: int) -> int:
    return min(max(height // 4, 6), 11)


def panes_height(height: int) -> int:
    return height - ribbon.HEIGHT - FOOTER - bar_height(height)


def tallest_bar(height: int) -> int:
    """How far the detail bar may grow over the panes."""
    return max(height * 2 // 3, 17)


def _share(room: int, upper: int, lower: int) -> int:
    """The upper pane's height, when the two may not both get what they want."""
    return upper if upper + lower <= room else max(min(upper, max(room - lower, room * 3 // 5)), LEAST_PANE)


def upper_heights(dash: DashboardState, room: int) -> tuple[int, int]:
    """The heights of the roster and endeavours panes. The clocks and the log take what is left beneath them."""
    visible = dash.visible
    full, names = dash.roster.wants(visible, 2), dash.roster.wants(visible, 1)
    people = dash.roster.wants_for_people(visible)
    preferred = ((full, DIAL_ROWS), (people, DIAL_ROWS), (full, 2), (names, DIAL_ROWS), (names, 2))
    wants = [(roster, dash.misfortunes.wants(visible, depth)) for roster, depth in preferred]
    fitting = next((lower for upper, lower in wants if upper + lower <= room), None)
    plain = names, dash.misfortunes.wants(visible, 1)
    roster = room - fitting if fitting else max(_share(room, *plain), room - plain[1])
    roomy = dash.endeavours.wants(visible, 2)
    return roster, roomy if roomy <= room * 3 // 5 else min(dash.endeavours.wants(visible, 1), room * 3 // 5)
