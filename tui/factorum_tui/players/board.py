"""The player display, as lines. It is drawn from the players' view alone, which is why `p` can preview it exactly."""

from collections.abc import Sequence

from factorum_core import boons, dates, misfortunes, sheets
from factorum_core.state import Phase, Spiral, State
from factorum_core.views.briefing import briefing
from factorum_core.views.players import PlayersView
from factorum_tui.drawing import ribbon, rows
from factorum_tui.drawing.ink import Line, beside, box, ink
from factorum_tui.drawing.rows import Row
from factorum_tui.players import stage

LEAST_BOX = 3
LATEST_FINISHED = 3


def _listed(title: str, listed: Sequence[Row], width: int, height: int, turn: int, empty: str) -> list[Line]:
    """A list that does not fit shows another page of itself at each turn."""
    room = height - 2
    pages = -(-len(listed) // room) or 1
    page = turn % pages
    blocks = rows.lay_out(listed[page * room : (page + 1) * room], width - 2, rows.depth_for(listed, room))
    lines = [line for block in blocks for line in block] or [ink(f" {empty}", "dim")]
    return box(lines, width, height, title, note=f"{page + 1}/{pages}" if pages > 1 else "", margin=0)


def _boons(state: State) -> list[Row]:
    held = [(page.title, text) for page in briefing(state) for text in boons.words(sheets.unspent(page.boons))]
    return [Row(f"{name}:{text}", ink(f"{name}  ", "strong") + ink(text, "good")) for name, text in held]


def _misfortunes(state: State) -> list[Row]:
    live = [each for each in state.misfortunes if not misfortunes.finished(each)]
    scars = [each for each in state.misfortunes if each.state is Spiral.PERMANENT][-LATEST_FINISHED:]
    return [rows.misfortune(state, each) for each in live + scars]


def _log(view: PlayersView, width: int, height: int) -> list[Line]:
    margin, lines = len(dates.date(view.state, short=True)), list[Line]()
    for entry in reversed(view.log):
        lines = rows.entry(view.state, entry, width - 4, margin) + lines
        if len(lines) >= height - 2:
            break
    return box(lines[2 - height :], width, height, "Log")


def _wants(listed: Sequence[Row], depth: int) -> int:
    return 2 + max(sum(min(1 + len(row.more), depth) for row in listed), 1)


def _upper(room: int, upper: Sequence[Row], lower: Sequence[Row] | None) -> int:
    """The height of the upper of two boxes. Where `lower` is None, it is the log, which takes whatever is left."""
    for depth in (3, 2, 1):
        below = room * 2 // 5 if lower is None else _wants(lower, depth)
        if _wants(upper, depth) + below <= room:
            return _wants(upper, depth) if lower is None else room - below
    return max(min(_wants(upper, 1), room - min(below, room * 2 // 5), room - LEAST_BOX), LEAST_BOX)


def draw(view: PlayersView, width: int, height: int, turn: int = 0) -> list[Line]:
    state = view.state
    staged = 7 if height >= 24 and height < 32 else max(height * 3 // 10, 4)
    room, left = height - ribbon.HEIGHT - staged, width // 2
    party = [rows.character(state, who) for who in state.characters if who.status != "dead"]
    first = (
        ("Boons unspent", _boons(state), "None are left.")
        if state.phase is Phase.MISSION
        else ("Roster", party, "Nobody yet.")
    )
    troubles, underway = _misfortunes(state), [rows.endeavour(state, e) for e in state.endeavours]
    top = _upper(room, first[1], troubles) if troubles else room
    column = _listed(first[0], first[1], left, top, turn, first[2])
    column += _listed("Misfortunes", troubles, left, room - top, turn, "") if troubles else []
    top = _upper(room, underway, None)
    other = _listed("Endeavours", underway, width - left, top, turn, "None underway.") + _log(
        view, width - left, room - top
    )
    latest = box(stage.draw(view, width - 4, staged - 2), width, staged, "Latest")
    return [*ribbon.ribbon(state, width, []), *latest, *beside(column, other)]
