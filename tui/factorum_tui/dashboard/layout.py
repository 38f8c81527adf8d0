"""How the screen is shared out. A pane with little in it gives its room to its neighbour."""

from factorum_tui.dashboard.desk import Desk
from factorum_tui.drawing import ribbon

FOOTER = 1
LEAST_PANE = 3


def dock_height(height: int) -> int:
    return min(max(height // 4, 6), 11)


def panes_height(height: int) -> int:
    return height - ribbon.HEIGHT - FOOTER - dock_height(height)


def left_width(width: int) -> int:
    return width * 46 // 100


def _share(room: int, upper: int, lower: int) -> int:
    """The upper pane's height, when the two may not both get what they want."""
    return upper if upper + lower <= room else max(min(upper, max(room - lower, room * 3 // 5)), LEAST_PANE)


def upper_heights(desk: Desk, room: int) -> tuple[int, int]:
    """Of the roster and of the endeavours. The misfortunes and the log take what is left beneath them."""
    sight = desk.sight
    depths = ((2, 3), (2, 2), (1, 3), (1, 2))
    wants = [(desk.roster.wants(sight, roster), desk.misfortunes.wants(sight, below)) for roster, below in depths]
    fitting = next((lower for upper, lower in wants if upper + lower <= room), None)
    plain = desk.roster.wants(sight, 1), desk.misfortunes.wants(sight, 1)
    roster = room - fitting if fitting else max(_share(room, *plain), room - plain[1])
    roomy = desk.endeavours.wants(sight, 2)
    return roster, roomy if roomy <= room * 3 // 5 else min(desk.endeavours.wants(sight, 1), room * 3 // 5)
