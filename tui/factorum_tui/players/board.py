"""The player display, as lines. It is drawn from the players' view alone, which is why `p` can preview it exactly."""

from collections.abc import Sequence

from factorum_core import boons, misfortunes, sheets
from factorum_core.model import dates
from factorum_core.model.state import Phase, Spiral, State
from factorum_core.views.briefing import briefing
from factorum_core.views.players import PlayersView
from factorum_tui.drawing import ribbon, rows
from factorum_tui.drawing.rows import Row
from factorum_tui.drawing.spans import Line, beside, box, fit, styled, width_of, wrap
from factorum_tui.players import headline

FULL_HEIGHT = 24  # a small seat leaves the board less, and then its stage has only words
LEAST_BOX = 3
LATEST_FINISHED = 3


def _listed(title: str, listed: Sequence[Row], width: int, height: int, turn: int, empty: str) -> list[Line]:
    """A list that does not fit shows another page of itself at each turn."""
    room = height - 2
    pages = -(-len(listed) // room) or 1
    page = turn % pages
    blocks = rows.lay_out(listed[page * room : (page + 1) * room], width - 2, rows.depth_for(listed, room))
    airy = pages == 1 and any(block[1:] for block in blocks) and sum(len(block) + 1 for block in blocks) <= room + 1
    lines = [line for block in blocks for line in (*block, *[[]] * airy)] or [styled(f" {empty}", "dim")]
    return box(lines, width, height, title, note=f"{page + 1}/{pages}" if pages > 1 else "", margin=0)


def _boons(state: State, width: int) -> list[Row]:
    """A row for each line, so that a long boon is wrapped and paged rather than cut short."""
    holders = [(page.title, held) for page in briefing(state) if (held := boons.words(sheets.unspent(page.boons)))]
    column = min(max((width_of(styled(name)) for name, _ in holders), default=0), width * 2 // 5)
    listed = []
    for name, held in holders:
        texts = [
            ("  " if at else "✦ ") + line for text in held for at, line in enumerate(wrap(text, width - column - 3))
        ]
        for at, text in enumerate(texts):
            listed.append(Row(name, fit(styled("" if at else name, "strong"), column) + styled(f" {text}", "good")))
    return listed


def _misfortunes(state: State) -> list[Row]:
    live = [each for each in state.misfortunes if not misfortunes.finished(each)]
    scars = [each for each in state.misfortunes if each.state is Spiral.PERMANENT][-LATEST_FINISHED:]
    return [rows.misfortune(state, each) for each in live + scars]


def _log(view: PlayersView, width: int, height: int) -> list[Line]:
    """The latest entries. Of one that does not fit, its start says more than its end."""
    margin, lines, room = len(dates.date(view.state, short=True)), list[Line](), height - 2
    for entry in reversed(view.log):
        told = rows.entry(view.state, entry, width - 4, margin)
        if len(told) > (left := room - len(lines)):
            lines = [*told[: left - 1], told[left - 1] + styled("…", "dim"), *lines] if left else lines
            break
        lines = told + lines
    return box(lines, width, height, "Log")


def _upper(room: int, upper: Sequence[Row], lower: Sequence[Row] | None) -> int:
    """The height of the upper of two boxes. Where `lower` is None, it is the log, which takes whatever is left."""
    for depth in (4, 3, 2, 1):
        below = room * 2 // 5 if lower is None else rows.boxed_height(lower, depth)
        if (spare := room - rows.boxed_height(upper, depth) - below) >= 0:
            return rows.boxed_height(upper, depth) + (0 if lower is None else spare - spare // 3)
    return max(min(rows.boxed_height(upper, 1), room - min(below, room * 2 // 5), room - LEAST_BOX), LEAST_BOX)


def draw(view: PlayersView, width: int, height: int, turn: int = 0) -> list[Line]:
    state = view.state
    usual, most = (height // 3 - 3, height * 2 // 5 - 1) if height >= FULL_HEIGHT else (2, 3)
    staged = headline.draw(view, width - 4, usual, most)
    when = dates.date(state, entry.day) if (entry := headline.latest(view)) else ""
    latest = box(staged, width, len(staged) + 2, "Latest", note=when)
    room, left = height - ribbon.HEIGHT - len(latest), width // 2
    party = [rows.character(state, who) for who in state.characters if who.status != "dead"]
    first = (
        ("Boons unspent", _boons(state, left - 4), "None are left.")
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
    return [*ribbon.ribbon(state, width, []), *latest, *beside(column, other)]
