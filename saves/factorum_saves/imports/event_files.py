"""A table of downtime events for Imperium Maledictum, from TOML, a spreadsheet or Foundry VTT."""

import re
import textwrap
from collections.abc import Sequence
from typing import Any

import msgspec

from factorum_core.engine.rulebook import not_played, rulebook
from factorum_core.games.maledictum.data import Party
from factorum_core.games.maledictum.events import bending as events
from factorum_core.games.maledictum.events import rules as happenings
from factorum_core.games.maledictum.events.table import MOST_FACES, EventTable, TableEvent
from factorum_core.games.maledictum.game import GAME
from factorum_core.model.definitions import Effect
from factorum_core.model.errors import Refusal
from factorum_core.model.state import State
from factorum_core.model.text import count, quoted, unknown
from factorum_saves.contents import Contents, Replacement, at
from factorum_saves.foundry import roll_tables
from factorum_saves.foundry.nodes import Node
from factorum_saves.imports import cells, toml_errors
from factorum_saves.imports.grids import Grid, letters
from factorum_saves.imports.headings import simplify, words
from factorum_saves.imports.tables import FileTable
from factorum_saves.names import clean

HEADING = "events"  # of each event in TOML, as [[events]]
UNTITLED = "The GM's own events"
MAX_EVENTS = 100
LONGEST_NAME, LONGEST_WORDS = 60, 600  # a longer result is a description, and is cut to fit
USUAL_DICE = (2, 3, 4, 5, 6, 8, 10, 12, 20)  # beside the d100
RESULT = "result"  # a heading over rolls, names or words: whichever the table has no other column for
KEYS = ("roll", "name", "words", "sl", "income", "slots", "party", "effects")
EVENT_HEADINGS = words("event, event name")
COLUMNS = {
    "roll": words("roll, rolls, die, dice, range"),
    "low": words("from, low, min"),
    "high": words("to, high, max"),
    "name": EVENT_HEADINGS | words("name"),
    "words": words("words, description, text"),
    "sl": words("SL, bonus SL"),
    "income": words("income, income percent"),
    "slots": words("slots, slot"),
    "party": words("party, whole party"),
    RESULT: words("result, results"),
}
RANGE = re.compile(r"([0-9]{1,4})(?:\s*(?:[-‐‑–—−]|to|\.\.)\s*([0-9]{1,4})|\s*(\+|or more|or higher))?", re.IGNORECASE)
DIE = re.compile(r"(?:roll|result)?([0-9]{0,2})d([0-9]{1,4})(?:roll|result)?")  # as a simplified heading
FIRST_SENTENCE = re.compile(r"(.{1,60}?)(?:[.:!]| [–—-]) (.+)")
WITH_AMOUNT = re.compile(r"(.+?)[ :]+([-+−]?[0-9]+)")

Row = dict[str, Any]


def _faces(roll: str) -> Row:
    match = RANGE.fullmatch(roll.strip())
    if match is None:
        raise Refusal(
            f"{quoted(roll)} is not a roll such as 7 or 01-10; if a spreadsheet made it a date, write 1 to 10"
        )
    low, high = (100 if face == "00" else int(face) for face in (match[1], match[2] or match[1]))
    if not 1 <= low <= high <= MOST_FACES:
        raise Refusal(f"{quoted(roll)} must run upwards, within 1 to {MOST_FACES:,}")
    return {"low": low, "high": MOST_FACES if match[3] else high}


def _die_named(text: str) -> int | None:
    """The faces of the die that a heading or a formula names, if it names one."""
    match = DIE.fullmatch(simplify(text))
    if match and (match[1] not in ("", "1") or not 1 <= int(match[2]) <= MOST_FACES):
        raise Refusal(f"{quoted(text)} is not one die; a table of events is rolled with one, such as a d20 or a d100")
    return int(match[2]) if match else None


def _die_implied(last: TableEvent) -> int:
    """The die of a table that names none, going by its last range."""
    if last.high == MOST_FACES and last.low <= USUAL_DICE[-1]:
        raise Refusal(f"{last.low}+ does not show which die is rolled; name it, as in d20, or end the range")
    return last.high if last.high in USUAL_DICE else 100


def _titled(row: Row) -> Row:
    """A result whose text may be too long, with its opening as its name."""
    name, words = str(row.get("name", "")), str(row.get("words", ""))
    if len(name) > LONGEST_NAME and not words:
        match = FIRST_SENTENCE.fullmatch(name)
        name, words = match.groups() if match else (textwrap.shorten(name, LONGEST_NAME, placeholder="…"), name)
    return row | {"name": name, "words": textwrap.shorten(words, LONGEST_WORDS, placeholder="…")}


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


def _contents(
    title: str, found: list[TableEvent], die: int | None, state: State, left_out: Sequence[str] = ()
) -> Contents:
    if not found:
        raise Refusal("it lists no events")
    found.sort(key=lambda event: event.low)
    die = die or _die_implied(found[-1])
    found[-1].high = min(found[-1].high, max(die, found[-1].low))
    table, own = EventTable(title, found, die), Party.of(state).event_table
    happenings.check_table(state, table)
    command = happenings.events(happenings.TABLE(msgspec.json.encode(table).decode()))
    return Contents(
        f"a table of {count(len(found), 'event')}, rolled with a d{die}",
        replacement=Replacement("table of events", f"“{title}”", f"“{own.title}”" if own else None, command),
        remarks=[f"{event.low:02}–{event.high:02} {events.summary(state, event)}" for event in table.events],
        left_out=list(left_out),
    )


def _check_importable(state: State, rows: int) -> None:
    if GAME.key not in state.games:
        raise not_played(state, "a table of events", GAME)
    if rows > MAX_EVENTS:
        raise Refusal(f"a table can hold at most {MAX_EVENTS} events")


def is_toml_table(document: Row) -> bool:
    return isinstance(document.get(HEADING), list)


def from_toml(document: Row, state: State) -> Contents:
    _check_importable(state, len(document[HEADING]))
    for key in document:
        if key not in ("title", "die", HEADING):
            raise Refusal(f"{quoted(key)}: a file of events holds only a title, a die and [[{HEADING}]]")
    title, found = document.get("title", UNTITLED), []
    if not isinstance(title, str) or not title.strip():
        raise Refusal("title: expected text")
    if (die := _die_named(str(document.get("die", "")))) is None and "die" in document:
        raise Refusal('die: expected one such as "d20"')
    for number, row in enumerate(document[HEADING], 1):
        with at(f"event {number}"):
            if not isinstance(row, dict) or "roll" not in row:
                raise Refusal('it needs a roll, such as roll = "01-10"')
            for key in row:
                if key not in KEYS:
                    raise Refusal(unknown("key", key, KEYS))
            rest = {key: value for key, value in row.items() if key != "roll"}
            found.append(_event(_faces(str(row["roll"])) | rest))
    return _contents(happenings.TITLE.parse(title), found, die, state)


def from_foundry(document: Node, state: State) -> Contents:
    rows, formula, found = list(roll_tables.results(document)), document["formula"].text().replace("%", "100"), []
    _check_importable(state, len(rows))
    if formula and not re.fullmatch(r"[0-9]{0,2}[dD][0-9]{1,4}", formula):
        raise Refusal(f"its formula, {quoted(formula)}, is not one die, such as 1d20 or 1d100")
    for number, row in enumerate(rows, 1):
        with at(f"result {number}"):
            found.append(_event(_titled(row | {"high": min(int(row["high"]), MOST_FACES)})))
    die = _die_named(formula) or max((event.high for event in found), default=None)
    return _contents(happenings.TITLE.parse(clean(document["name"].text()) or UNTITLED), found, die, state)


def meaning(heading: str) -> str | None:
    simple = simplify(heading)
    return next((key for key, among in COLUMNS.items() if simple in among), "roll" if DIE.fullmatch(simple) else None)


def _meanings(header: list[str]) -> list[str | None]:
    meanings = list(map(meaning, header))
    result = "name" if "name" not in meanings else "words" if {"roll", "low"} & set(meanings) else "roll"
    if result == "roll" and not EVENT_HEADINGS & set(map(simplify, header)):
        result = "words"  # a name and a result could be a table of anything
    return [result if key == RESULT else key for key in meanings]


def is_sheet_table(grids: list[Grid]) -> bool:
    """Whether the first sheet is a table of events. A roster may have such a table on a later one."""
    meanings = set(_meanings(FileTable(grids[0], meaning).header))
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
    for position, (heading, known) in enumerate(zip(headings, _meanings(headings), strict=True)):
        key = known or simplify(heading)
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
    die = next(filter(None, map(_die_named, table.header)), None)
    are_results = any(key == "name" and meaning(table.header[column]) == RESULT for column, key in columns.items())
    for index, row in table.body.items():
        event: Row = {"effects": []}
        for column, key in columns.items():
            if key == "name" or not cells.is_empty(row[column]):
                with at(table.cell_place(index, column)):
                    _read_cell(state, event, key, clean(row[column]))
        with at(table.row_place(index)):
            if "low" not in event:
                raise Refusal("it has no roll")
            found.append(_event({"high": event["low"]} | (_titled(event) if are_results else event)))
    unread = [
        f"the column {quoted(text)}" for column, text in enumerate(table.header) if text and column not in columns
    ]
    return _contents(UNTITLED, found, die, state, [*unread, *table.grid.hidden, *(grid.place for grid in grids[1:])])
