"""Rows in straight columns, with as many lines beneath each as there is room for."""

from collections.abc import Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from factorum_tui.drawing import gauges
from factorum_tui.drawing.spans import BORDERS, Line, Role, fit, joined, lit, plain, spread, styled, width_of, wrap

DOT = styled(" · ", "frame")
LEAST_NAME = 10
INDENT = 4  # the cells that a line beneath a row cannot use


class PaneRow(Struct):
    id: str
    name: Line
    columns: list[Line] = field(default_factory=list)
    more: list[Line] = field(default_factory=list)  # shown beneath it where there is room
    dial: tuple[int, int, Role] | None = None
    brief: Line | None = None  # stands in for its columns, flush right, where they would cut names short
    wraps: bool = False  # the lines beneath it are long lists, which run on into any room to spare
    sheds: bool = False  # the lines beneath it are figures, each of which is shown whole or left out


def _height(rows: Sequence[PaneRow], depth: int) -> int:
    return sum(min(1 + len(row.more), depth) for row in rows)


def boxed_height(rows: Sequence[PaneRow], depth: int) -> int:
    """The height, frame included, that would show every row at this depth."""
    return BORDERS + max(_height(rows, depth), 1)


def depth_for(rows: Sequence[PaneRow], height: int) -> int:
    """The most lines per row at which all the rows fit."""
    return next((depth for depth in (4, 3, 2) if _height(rows, depth) <= height), 1)


def without_wrapping(rows: Sequence[PaneRow]) -> list[PaneRow]:
    return [replace(row, more=[]) if row.wraps else row for row in rows]


def _wrapped(notes: Sequence[Line], width: int, room: int) -> list[Line]:
    """Wrap notes into `room` lines. Each gets one before any gets two, and what is left over is cut when drawn."""
    lines, spare = list[Line](), max(room - len(notes), 0)
    for note in notes[:room]:
        texts = wrap(plain(note), width)
        extra = min(len(texts) - 1, spare)
        spare -= extra
        lines += [styled(text, note[0].role) for text in (*texts[:extra], " ".join(texts[extra:]))]
    return lines


def filled(rows: Sequence[PaneRow], width: int, height: int) -> list[PaneRow]:
    """The rows with just the lines that fit. Those that wrap are the first to lose theirs, and take what is left."""
    depth, kept = depth_for(rows, height), list(rows)
    if depth == 1:
        kept = without_wrapping(rows)
        depth = min(depth_for(kept, height), 2)
    spare, shown = height - _height(kept, depth), []
    for row, short in zip(rows, kept, strict=True):
        more = short.more[: depth - 1]
        if row.wraps:
            room = len(more) + spare
            more = _wrapped(row.more, width - INDENT, room)
            spare = room - len(more)
        shown.append(replace(row, more=more))
    return shown


def lay_out(
    rows: Sequence[PaneRow], width: int, depth: int, cursor: str | None = None, focused: bool = False
) -> list[list[Line]]:
    """Each row's lines, in straight columns. The last columns are dropped before names get too short to read."""
    dials = depth >= gauges.DIAL_ROWS and any(row.dial for row in rows)
    inner = width - 2 - (gauges.DIAL_WIDTH + 1 if dials else 0)
    count = max((len(row.columns) for row in rows), default=0)
    widths = [max(width_of(row.columns[at]) for row in rows if row.columns) for at in range(count)]
    longest = max((width_of(row.name) for row in rows if row.columns), default=0)
    cramped = inner - sum(size + 1 for size in widths if size) < longest
    while widths and inner - sum(size + 1 for size in widths if size) < min(LEAST_NAME, longest):
        widths.pop()
    name_width = min(inner - sum(size + 1 for size in widths if size), longest + 3)
    blocks = []
    for row in rows:
        if cramped and row.brief:
            lines = [spread(whole_words(row.name, inner - width_of(row.brief) - 1), row.brief, inner)]
        else:
            cells = (fit(cell, size) for cell, size in zip(row.columns, widths, strict=False))
            lines = [joined([fit(row.name, name_width), *cells], styled(" ")) if row.columns else row.name]
        beneath = [_whole_items(line, width - INDENT) if row.sheds else line for line in row.more[: depth - 1]]
        lines += [line if dials else styled("  ") + line for line in beneath]
        if dials and row.dial:
            face = gauges.dial(*row.dial[:2])
            lines = [
                styled(f"{face[at]} ", row.dial[2]) + line for at, line in enumerate([*lines, [], []][: len(face)])
            ]
        elif dials:
            lines = [styled(" " * (gauges.DIAL_WIDTH + 1)) + line for line in lines]
        here = row.id == cursor
        lines = [
            styled("▸" if here and not at else " ", "title" if focused else "frame")
            + fit(line, width - 2)
            + styled(" ")
            for at, line in enumerate(lines)
        ]
        blocks.append([lit(lines[0]), *lines[1:]] if here and focused else lines)
    return blocks


def _whole_items(line: Line, width: int) -> Line:
    """Drop items from the end of a dotted list until it fits, or only the first is left."""
    while width_of(line) > width and DOT[0] in line:
        line = line[: max(at for at, span in enumerate(line) if span == DOT[0])]
    return line


def whole_words(name: Line, width: int) -> Line:
    """Drop what follows the dot if too little of it would show to be read."""
    cut = name.index(DOT[0]) if DOT[0] in name else len(name)
    return name if width_of(name) <= width or width_of(name[:cut]) + 7 <= width else name[:cut]
