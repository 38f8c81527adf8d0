"""A table of downtime events for Imperium Maledictum, from TOML or a spreadsheet."""

import re
from collections.abc import Sequence
from typing import Any

import msgspec

from factorum_core.engine.rulebook import not_played, rulebook
from factorum_core.games.maledictum.data import Party
from factorum_core.games.maledictum.events import bending as events
from factorum_core.games.maledictum.events import rules as happenings
from factorum_core.games.maledictum.events.table import EventTable, TableEvent
from factorum_core.games.maledictum.game import GAME
from factorum_core.model.definitions import Effect
from factorum_core.model.errors import Refusal
from factorum_core.model.state import State
from factorum_core.model.text import count, quoted, unknown
from factorum_saves.contents import Contents, Replacement, at
from factorum_saves.imports import cells, toml_errors
from factorum_saves.imports.grids import Grid, letters
from factorum_saves.imports.headings import simplify, words
from factorum_saves.imports.tables import FileTable
from factorum_saves.names import clean

HEADING = "events"  # of each event in TOML, as [[events]]
UNTITLED = "The GM's own events"
MAX_EVENTS = 100  # one for each face of the die
KEYS = ("roll", "name", "words", "sl", "income", "slots", "party", "effects")
EVENT_HEADINGS = words("event, event name")
COLUMNS = {
    "roll": words("roll, d100, 1d100, d100 roll, die, dice"),
    "low": words("from, low, min"),
    "high": words("to, high, max"),
    "name": EVENT_HEADINGS | words("name"),
    "words": words("words, description, text"),
    "sl": words("SL, bonus SL"),
    "income": words("income, income percent"),
    "slots": words("slots, slot"),
    "party": words("party, whole party"),
}
RANGE = re.compile(r"([0-9]{1,3})(?:\s*(?:[-‐‑–—−]|to|\.\.)\s*([0-9]{1,3}))?", re.IGNORECASE)
WITH_AMOUNT = re.compile(r"(.+?)[ :]+([-+−]?[0-9]+)")

Row = dict[str, Any]


def _faces(roll: str) -> Row:
    match = RANGE.fullmatch(roll.strip())
    if match is None:
        raise Refusal(
            f"{quoted(roll)} is not a roll such as 7 or 01-10; if a spreadsheet made it a date, write 1 to 10"
        )
    low, high = (100 if face == "00" else int(face) for face in (match[1], match[2] or match[1]))
    if not 1 <= low <= high <= 100:
        raise Refusal(f"{quoted(roll)} must run upwards, within 1 to 100")
    return {"low": low, "high": high}


def _event(row: Row) -> TableEvent:
    if not str(row.get("name", "")).strip():
        raise Refusal("the event has no name")
    try:
        event = msgspec.convert(row, TableEvent)
    except msgspec.ValidationError as error:
        problem, _, path = str(error).partition(" - at `$.")
        with at(path.removesuffix("`")):
            raise Refusal(toml_errors.reworded(problem, Effect.__struct_fields__)) from None
    event.name, event.words = " ".join(event.name.split()), " ".join(event.words.split())
    return event


def _contents(title: str, found: list[TableEvent], state: State, left_out: Sequence[str] = ()) -> Contents:
    if not found:
        raise Refusal("it lists no events")
    table, own = EventTable(title, sorted(found, key=lambda event: event.low)), Party.of(state).event_table
    happenings.check_table(state, table)
    command = happenings.events(happenings.TABLE(msgspec.json.encode(table).decode()))
    return Contents(
        f"a table of {count(len(found), 'event')}",
        replacement=Replacement("table of events", f"“{title}”", f"“{own.title}”" if own else None, command),
        remarks=[f"{event.low:02}–{event.high:02} {events.summary(state, event)}" for event in table.events],
        left_out=list(left_out),
    )


def _check_importable(state: State, rows: int) -> None:
    if GAME.key not in state.games:
        raise not_played(state, "a table of events", GAME)
    if rows > MAX_EVENTS:
        raise Refusal(f"a d100 table can hold at most {MAX_EVENTS} events")


def is_toml_table(document: Row) -> bool:
    return isinstance(document.get(HEADING), list)


def from_toml(document: Row, state: State) -> Contents:
    _check_importable(state, len(document[HEADING]))
    for key in document:
        if key not in ("title", HEADING):
            raise Refusal(f"{quoted(key)}: a file of events holds only a title and [[{HEADING}]]")
    title, found = document.get("title", UNTITLED), []
    if not isinstance(title, str) or not title.strip():
        raise Refusal("title: expected text")
    for number, row in enumerate(document[HEADING], 1):
        with at(f"event {number}"):
            if not isinstance(row, dict) or "roll" not in row:
                raise Refusal('it needs a roll, such as roll = "01-10"')
            for key in row:
                if key not in KEYS:
                    raise Refusal(unknown("key", key, KEYS))
            rest = {key: value for key, value in row.items() if key != "roll"}
            found.append(_event(_faces(str(row["roll"])) | rest))
    return _contents(happenings.TITLE.parse(title), found, state)


def meaning(heading: str) -> str | None:
    simple = simplify(heading)
    return next((key for key, among in COLUMNS.items() if simple in among), None)


def is_sheet_table(grids: list[Grid]) -> bool:
    """Whether the first sheet is a table of events. A roster may have such a table on a later one."""
    meanings = set(map(meaning, FileTable(grids[0], meaning).header))
    return "name" in meanings and ("roll" in meanings or meanings >= {"low", "high"})


def lacks_rolls(grids: list[Grid]) -> bool:
    """Whether a file that is no table of events has headings that only one would have."""
    for row in grids[0].rows:
        headings = {simplify(cell) for cell in set(row)}
        if headings & EVENT_HEADINGS or (headings & COLUMNS["name"] and headings & COLUMNS["sl"]):
            return True
    return False


def _whole_number(text: str) -> int:
    return cells.whole(cells.number(text, lambda _: False, points_group=False))


def _effect(state: State, key: str, text: str) -> Row:
    """The effect in a cell under its name, which gives its amount, its name, both, or a boon's kind and subject."""
    sort = rulebook(state).effects[key]
    if sort.variants:
        kind, _, name = text.partition(" ")
        return {"effect": key, "boon": kind.casefold(), "name": name.strip()}
    if not sort.named(Effect(key)):
        return {"effect": key, "amount": _whole_number(text)}
    if sort.counted and (match := WITH_AMOUNT.fullmatch(text)):
        return {"effect": key, "name": match[1], "amount": _whole_number(match[2])}
    return {"effect": key, "name": text}


def _read_cell(state: State, row: Row, key: str, text: str) -> None:
    cells.check(text)
    if key in ("roll", "low", "high"):
        row |= {end: face for end, face in _faces(text).items() if key in ("roll", end)}
    elif key in ("name", "words"):
        row[key] = text
    elif key == "party":
        row[key] = cells.flag(text)
    elif key in COLUMNS:
        row[key] = _whole_number(text)
    elif (effect := _effect(state, key, " ".join(text.split()))).get("amount") != 0:
        row["effects"].append(effect)


def _columns(state: State, headings: list[str]) -> dict[int, str]:
    """What each column holds: a key of an event, or an effect."""
    found: dict[int, str] = {}
    for position, heading in enumerate(headings):
        key = meaning(heading) or simplify(heading)
        if key in COLUMNS and key in found.values():
            raise Refusal(f"column {letters(position)} repeats an earlier heading; rename or remove one of the two")
        if key in COLUMNS or key in rulebook(state).effects:
            found[position] = key
    return found


def from_sheet(grids: list[Grid], state: State) -> Contents:
    table = FileTable(grids[0], meaning)
    _check_importable(state, len(table.body))
    table.check_lengths()
    columns, found = _columns(state, table.header), []
    for index, row in table.body.items():
        event: Row = {"effects": []}
        for column, key in columns.items():
            if key == "name" or not cells.is_empty(row[column]):
                with at(table.cell_place(index, column)):
                    _read_cell(state, event, key, clean(row[column]))
        with at(table.row_place(index)):
            if "low" not in event:
                raise Refusal("it has no roll")
            found.append(_event({"high": event["low"]} | event))
    unread = [
        f"the column {quoted(text)}" for column, text in enumerate(table.header) if text and column not in columns
    ]
    return _contents(UNTITLED, found, state, [*unread, *table.grid.hidden, *(grid.place for grid in grids[1:])])
