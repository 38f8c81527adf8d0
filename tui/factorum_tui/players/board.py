"""The player display, as lines. It is drawn from the players' view alone, which is why `p` can preview it exactly."""

from collections.abc import Sequence

from factorum_core.views.types import Board, Checklist
from factorum_tui.drawing import ribbon, rows, table
from factorum_tui.drawing.spans import Line, beside, box, fit, styled, width_of, wrap
from factorum_tui.drawing.table import Row
from factorum_tui.players import headline

FULL_HEIGHT = 24  # a small seat leaves the board less, and then its headline has only words
LEAST_BOX = 3


def _listed(title: str, listed: Sequence[Row], width: int, height: int, turn: int, empty: str) -> list[Line]:
    """A list that does not fit shows another page of itself at each turn."""
    room = height - 2
    pages = -(-len(listed) // room) or 1
    page = turn % pages
    blocks = table.lay_out(listed[page * room : (page + 1) * room], width - 2, table.depth_for(listed, room))
    airy = (
        pages == 1 and any(len(block) > 1 for block in blocks) and sum(len(block) + 1 for block in blocks) <= room + 1
    )
    lines = [line for block in blocks for line in ([*block, []] if airy else block)] or [styled(f" {empty}", "dim")]
    return box(lines, width, height, title, note=f"{page + 1}/{pages}" if pages > 1 else "", margin=0)


def _checklist(checklist: Checklist, width: int) -> list[Row]:
    """A row for each line, so that a long one is wrapped and paged rather than cut short."""
    column = min(max((width_of(styled(card.title)) for card in checklist.cards), default=0), width * 2 // 5)
    listed = []
    for card in checklist.cards:
        wrapped = (wrap(tick.text, width - column - 3) for tick in card.ticks)
        texts = [("  " if at else "✦ ") + line for lines in wrapped for at, line in enumerate(lines)]
        for at, text in enumerate(texts):
            name = fit(styled("" if at else card.title, "strong"), column)
            listed.append(Row(card.title, name + styled(f" {text}", "good")))
    return listed


def _log(view: Board, width: int, height: int) -> list[Line]:
    """The latest entries. Of one that does not fit, its start says more than its end."""
    margin, lines, room = len(view.log[-1].short_date) if view.log else 0, list[Line](), height - 2
    for entry in reversed(view.log):
        told = rows.entry(entry, width - 4, margin)
        if len(told) > (left := room - len(lines)):
            lines = [*told[: left - 1], told[left - 1] + styled("…", "dim"), *lines] if left else lines
            break
        lines = told + lines
    return box(lines, width, height, "Log")


def _upper(room: int, upper: Sequence[Row], lower: Sequence[Row] | None) -> int:
    """The height of the upper of two boxes. Where `lower` is None, it is the log, which takes whatever is left."""
    for depth in (4, 3, 2, 1):
        below = room * 2 // 5 if lower is None else table.boxed_height(lower, depth)
        if (spare := room - table.boxed_height(upper, depth) - below) >= 0:
            return table.boxed_height(upper, depth) + (0 if lower is None else spare - spare // 3)
    return max(min(table.boxed_height(upper, 1), room - min(below, room * 2 // 5), room - LEAST_BOX), LEAST_BOX)


def draw(view: Board, width: int, height: int, turn: int = 0) -> list[Line]:
    usual, most = (height // 3 - 3, height * 2 // 5 - 1) if height >= FULL_HEIGHT else (2, 3)
    large, entry = headline.draw(view, width - 4, usual, most), headline.latest(view)
    latest = box(large, width, len(large) + 2, "Latest", note=entry.date if entry else "")
    room, left = height - ribbon.HEIGHT - len(latest), width // 2

    if view.checklist:
        title, people, empty = view.checklist.title, _checklist(view.checklist, left - 4), view.checklist.when_empty
    else:
        title, people, empty = view.roster_title, rows.characters(view.characters), "Nobody yet."
    clocks = [rows.clock(each) for each in view.clocks]
    top = _upper(room, people, clocks) if clocks else room
    first = _listed(title, people, left, top, turn, empty)
    first += _listed(view.clocks_title, clocks, left, room - top, turn, "") if clocks else []

    underway = rows.endeavours(view.endeavours)
    top = _upper(room, underway, None)
    second = _listed("Endeavours", underway, width - left, top, turn, "None underway.")
    second += _log(view, width - left, room - top)
    return [*ribbon.ribbon(view.header, width, []), *latest, *beside(first, second)]
