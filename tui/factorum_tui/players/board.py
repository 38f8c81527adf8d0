"""The player display, as lines. It is drawn from the players' view alone, which is why `p` can preview it exactly."""

from collections.abc import Sequence
from functools import reduce
from itertools import groupby
from typing import NamedTuple

from msgspec import structs

from factorum_core.views.types import Board, Fact
from factorum_tui.drawing import gauges, ribbon, rows, table
from factorum_tui.drawing.spans import MARGINS, TONES, Line, Role, beside, box, fit, spread, styled, width_of, wrap
from factorum_tui.drawing.table import PaneRow
from factorum_tui.players import figures, headline

FULL_HEIGHT = 24  # a small seat leaves the board less, and then its headline has only words
THREE_COLUMNS = 160  # the least width for them
LEAST_BOX = 3
LEAST_LOG = 4
DEPTHS = (4, 3, 2, 1)


class TitledRows(NamedTuple):
    title: str
    rows: Sequence[PaneRow]
    when_empty: str = ""


def _pages(listed: Sequence[PaneRow], room: int) -> list[list[PaneRow]]:
    """Cut rows into pages. The lines of a wrapped item share an id, and stay on one page if they can."""
    pages: list[list[PaneRow]] = [[]]
    for _, lines in groupby(listed, key=lambda row: row.id):
        item = list(lines)
        for start in range(0, len(item), room):
            part = item[start : start + room]
            if len(pages[-1]) + len(part) > room:
                pages.append([])
            pages[-1] += part
    return pages


def _listed(listings: Sequence[TitledRows], width: int, height: int, turn: int) -> list[Line]:
    """One box, which shows another page at each turn if it has several lists, or one that does not fit."""
    room = height - 2
    pages = [(listing, page) for listing in listings for page in _pages(listing.rows, room)]
    page = turn % len(pages)
    shown, on_page = pages[page]
    blocks = table.lay_out(on_page, width - 2, table.depth_for(shown.rows, room))
    airy = any(len(block) > 1 for block in blocks) and sum(len(block) + 1 for block in blocks) <= room + 1
    lines = [line for block in blocks for line in ([*block, []] if airy else block)]
    note = f"{page + 1}/{len(pages)}" if len(pages) > 1 else ""
    return box(lines or [styled(f" {shown.when_empty}", "dim")], width, height, shown.title, note=note, margin=0)


def _bulleted(facts: Sequence[Fact], width: int, bullet: str, role: Role) -> list[PaneRow]:
    """A row for each line, so that a long item is wrapped and paged rather than cut short."""
    column = min(max((width_of(styled(fact.heading)) for fact in facts), default=0), width * 2 // 5)
    listed = []
    for fact in facts:
        for number, item in enumerate(fact.items):
            for at, text in enumerate(wrap(item, width - column - 3)):
                name = fit(styled("" if number or at else fact.heading, "strong"), column)
                line = name + styled(f" {' ' if at else bullet} {text}", role)
                listed.append(PaneRow(f"{fact.heading} {number}", line))
    return listed


def _people(view: Board, width: int) -> list[TitledRows]:
    """The characters, or their checklist in a mission, and then what they hold together."""
    if checklist := view.checklist:
        ticks = [Fact(card.title, tuple(tick.text for tick in card.ticks)) for card in checklist.cards]
        first = TitledRows(checklist.title, _bulleted(ticks, width - MARGINS, "✦", "good"), checklist.when_empty)
    else:
        first = TitledRows(view.roster_title, rows.characters(view.characters), "Nobody yet.")
    holdings = ((holding.title, _bulleted(holding.facts, width - MARGINS, "·", "text")) for holding in view.holdings)
    return [first, *(TitledRows(title, listed) for title, listed in holdings)]


def _endeavours(view: Board, width: int) -> TitledRows:
    """The list of endeavours. A game's own undertakings have a long bar, which reads from further off."""
    listed = rows.endeavours(view.endeavours, numbered=False)
    for row, shown in zip(listed, view.endeavours, strict=True):
        if shown.progress and not shown.number:
            status = styled(f" {shown.status.text:>9}", TONES[shown.status.tone])
            bar = gauges.bar(shown.progress, max((width - 20) // 3, rows.BAR))
            name = table.whole_words(row.name, width - MARGINS - width_of(bar + status) - 1)
            row.name, row.columns, row.brief = spread(name, bar + status, width - MARGINS), [], None
        row.id = f"{shown.number} {shown.label}"
    return TitledRows("Endeavours", listed, "None underway.")


def _log(view: Board, width: int, height: int) -> list[Line]:
    """The latest entries. Of one that does not fit, its start says more than its end."""
    margin, lines, room = len(view.log[-1].short_date) if view.log else 0, list[Line](), height - 2
    for entry in reversed(view.log):
        entry_lines = rows.entry(entry, width - MARGINS, margin)
        if len(entry_lines) > (left := room - len(lines)):
            lines = [*entry_lines[: left - 1], entry_lines[left - 1] + styled("…", "dim"), *lines] if left else lines
            break
        lines = entry_lines + lines
    return box(lines, width, height, "Log")


def _stacked(listings: Sequence[TitledRows], width: int, height: int, turn: int) -> list[Line]:
    """A box for each list where all fit. Where they do not, the last has a box and the others take turns in one."""
    for depth in DEPTHS:
        heights = [table.boxed_height(listing.rows, depth) for listing in listings]
        if (spare := height - sum(heights)) >= 0:
            heights = [least + spare // len(heights) for least in heights]
            heights[-1] += spare % len(heights)
            boxes = (_listed([listing], width, tall, turn) for listing, tall in zip(listings, heights, strict=True))
            return [line for lines in boxes for line in lines]
    *upper, last = listings
    if not upper:
        return _listed(listings, width, height, turn)
    below = min(table.boxed_height(last.rows, 1), height * 2 // 5)
    top = min(max(table.boxed_height(listing.rows, 1) for listing in upper), height - max(below, LEAST_BOX))
    return _listed(upper, width, top, turn) + _listed([last], width, height - top, turn)


def _above_log(view: Board, listing: TitledRows, width: int, height: int, turn: int) -> list[Line]:
    """A list, with the log in whatever room it leaves."""
    heights = (table.boxed_height(listing.rows, depth) for depth in DEPTHS)
    crowded = min(table.boxed_height(listing.rows, 1), height - LEAST_LOG)
    top = max(next((tall for tall in heights if tall <= height * 2 // 3), crowded), LEAST_BOX)
    return _listed([listing], width, top, turn) + _log(view, width, height - top)


def _columns(view: Board, width: int, height: int, turn: int) -> list[Line]:
    clocks = TitledRows(view.clocks_title, [rows.clock(clock, clock.name) for clock in view.clocks])
    if width >= THREE_COLUMNS:
        side = width * 5 // 16
        middle = width - 2 * side
        columns = [
            _stacked(_people(view, side), side, height, turn),
            _listed([_endeavours(view, middle)], middle, height, turn),
            _above_log(view, clocks, side, height, turn) if clocks.rows else _log(view, side, height),
        ]
    else:
        left, right = width // 2, width - width // 2
        columns = [
            _stacked([*_people(view, left), *([clocks] if clocks.rows else [])], left, height, turn),
            _above_log(view, _endeavours(view, right), right, height, turn),
        ]
    return reduce(beside, columns)


def draw(view: Board, width: int, height: int, turn: int = 0) -> list[Line]:
    band = figures.draw(view.header, width, height)
    header = structs.replace(view.header, date="", figures=()) if band else view.header
    top = ribbon.ribbon(header, width, [styled(header.mission, "title")] if header.mission else [])
    usual, most = (height // 3 - 3, height * 2 // 5 - 1) if height >= FULL_HEIGHT else (2, 3)
    large = headline.draw(view, width - MARGINS, usual, most)
    latest = box(large, width, len(large) + 2, "Latest", note=view.headline.lead.date if view.headline else "")
    upper = [*top, *band, *latest]
    return upper + _columns(view, width, height - len(upper), turn)
