"""Merging a table of things by name. What changed in a file since its last import applies, and nothing is removed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import msgspec

from factorum_core.common.merging import three_way
from factorum_core.common.merging.rows import Row
from factorum_core.common.merging.three_way import Conflict, Outcomes, Sides, Take
from factorum_core.engine.sheet_parts import Part
from factorum_core.engine.thing_tables import UNREAD
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Number
from factorum_core.model.records import Value
from factorum_core.model.sheet_records import TABLE, Base, Bases, Figure
from factorum_core.model.state import State
from factorum_core.model.text import fold, same
from factorum_saves.contents import ThingRow, Things, at
from factorum_saves.imports.thing_headings import ThingHeadings

LEARNT = "learnt"  # the source of rows that only add
REMOVED = Sides(None, "removed", "changed", has_base=False)


class Remembered(msgspec.Struct, array_like=True, omit_defaults=True):
    """One row as it was last imported."""

    thing: str = ""  # its identity in the campaign, if it was ever entered
    cells: dict[str, Value] = {}
    became: dict[str, Value | None] = {}  # where the campaign then said otherwise: a default, or a date for a wait


@dataclass
class Change:
    """What one row is to do."""

    file: str
    things: Things
    row: ThingRow
    thing: Any  # None for a new one
    values: dict[str, Value]


def _name(thing: Any) -> str:
    return fold(getattr(thing, "name", ""))


def _identity(thing: Any) -> str:
    return getattr(thing, "id", "") or _name(thing) or TABLE


def alike(one: Any, other: Any) -> bool:
    return same(one, other) if isinstance(one, str) and isinstance(other, str) else bool(one == other)


class ThingMerge:
    """One import's rows for one table: `add` each file's, run the `changes`, and then take the new `record`."""

    def __init__(self, state: State, headings: ThingHeadings, settle: Callable[[str, Conflict], Take]) -> None:
        """`settle` is also given the name of the file."""
        self.state, self.headings, self.table, self.settle = state, headings, headings.table, settle
        self.owner = f"table of {self.table.key}"
        bases = state.imported.get(self.owner, {})
        self.rows, self.learnt = (
            msgspec.json.decode(bases[source].rows if source in bases else "{}", type=dict[str, Remembered])
            for source in (TABLE, LEARNT)
        )
        self.changes: dict[str, Change] = {}  # this and the rest are by folded name
        self.listed: dict[str, tuple[str, ThingRow]] = {}  # with the file's name
        self._first_seen: set[str] = set()
        self._names_in_files = {record.thing: name for name, record in self.rows.items()}
        self._index()

    def _index(self) -> None:
        self._by_identity = {_identity(thing): thing for thing in self.table.things(self.state)}
        self._by_name = {_name(thing): thing for thing in self._by_identity.values()}

    def read(self, thing: Any, key: str) -> Any:
        return self.table.read(self.state, thing, key)

    def add(self, file: str, things: Things) -> None:
        names = {fold(row.name) for row in things.rows}
        for row in things.rows:
            name = fold(row.name)
            if not things.only_adds:
                with at(file), at(row.place):
                    self._merge(file, things, row, *self._match(name, names))
            elif not any(name in known for known in (self._by_name, self.rows, self.learnt)):
                self.changes[name], self.learnt[name] = Change(file, things, row, None, row.values), Remembered()

    def _match(self, name: str, names: set[str]) -> tuple[Remembered | None, Any]:
        """A row's record and its thing. A thing keeps its record when the campaign, or both sides, rename it."""
        if name in self.listed:
            raise Refusal(f"{self.listed[name][0]} lists the same, in {self.listed[name][1].place}; keep one")
        record, thing = self.rows.get(name), self._by_name.get(name)
        if record and record.thing in self._by_identity:
            return record, self._by_identity[record.thing]
        if thing and (former := self._names_in_files.get(_identity(thing))):
            if former in names or former in self.listed:
                raise Refusal("another row lists the same thing by its former name; remove one")
            return self.rows.pop(former), thing
        was_hidden = record and self.table.hidden and record.cells.get(self.table.hidden.key)
        return None if thing and not was_hidden else record, thing  # being shown can give a thing a new id

    def _merge(self, file: str, things: Things, row: ThingRow, record: Remembered | None, thing: Any) -> None:
        name, was = fold(row.name), record or Remembered()
        changed = {key: cell for key, cell in row.values.items() if not alike(was.cells.get(key), cell)}
        if thing:
            merged = {key: self._merged(file, row, key, record, self.read(thing, key)) for key in changed}
            if values := {key: value for key, value in merged.items() if value is not None}:
                self.changes[name] = Change(file, things, row, thing, values)
        elif not record or (changed and (not record.thing or self._comes_back(file, row))):
            self.changes[name], record = Change(file, things, row, None, row.values), None
        became = {key: value for key, value in was.became.items() if key not in changed}
        self.rows[name] = Remembered(_identity(thing) if thing else was.thing, was.cells | row.values, became)
        self.listed[name] = file, row
        self._first_seen |= set() if record else {name}

    def _comes_back(self, file: str, row: ThingRow) -> bool:
        """Whether a row that has changed brings back a thing that was removed here."""
        return self._ask(file, row, "", REMOVED, three_way.either(REMOVED)) == REMOVED.file

    def _merged(self, file: str, row: ThingRow, key: str, record: Remembered | None, here: Any) -> Value | None:
        """What to enter for a cell that has changed, if anything. A total is always entered: other rows may move it."""
        cell, base = row.values[key], record.cells.get(key) if record else None
        if here is UNREAD:
            return None
        if alike(here, record.became.get(key, base)) if record else here is None or self.table.is_reference:
            value: Value | None = cell
        else:
            sides = Sides(base, cell if alike(here, cell) else here, cell, has_base=base is not None)
            adds = sides.has_base and any(key == field.key for field in self.table.earned)
            outcomes = three_way.outcomes(self.part(key), sides) if adds else three_way.either(sides)
            outcomes.pop(Take.COPIED, None)  # nothing is handed over to a table
            value = self._ask(file, row, key, sides, outcomes)
        return None if alike(value, here) and not self.table.total else value

    def part(self, key: str) -> Part:
        field = self.headings.fields.get(key)
        title, number = self.headings.title(key), field if isinstance(field, Number) else None
        secret = bool(self.table.hidden)
        return Part(key=key, title=title, read=lambda _, __: (), number=number, signed=False, secret=secret)

    def _ask(self, file: str, row: ThingRow, key: str, sides: Sides, outcomes: Outcomes) -> Value | None:
        if len(outcomes) == 1:
            return next(iter(outcomes.values()))
        conflict = Conflict(Row(self.part(key), file=Figure(key, row.name, sides.file)), sides, outcomes)
        return outcomes[self.settle(file, conflict)]

    def unlisted(self) -> list[str]:
        """The names of the things that an earlier import listed and this one does not."""
        things = (self._by_identity.get(record.thing) for name, record in self.rows.items() if name not in self.listed)
        return [thing.name for thing in things if thing and self.headings.word and not self.table.is_reference]

    def record(self) -> Bases:
        self._index()
        for name, (_, row) in self.listed.items():
            record, change = self.rows[name], self.changes.get(name)
            if change and not change.thing and name in self._by_name:
                record.thing = _identity(self._by_name[name])
            keys = [key for key, value in change.values.items() if value == row.values[key]] if change else []
            keys += [key for key in self.headings.fields if key not in record.cells and name in self._first_seen]
            if thing := self._by_identity.get(record.thing):
                now = {key: self.read(thing, key) for key in keys}
                record.became |= {key: it for key, it in now.items() if it not in (UNREAD, record.cells.get(key))}
        sources = {TABLE: self.rows, LEARNT: self.learnt}
        return {source: Base("", rows=msgspec.json.encode(rows).decode()) for source, rows in sources.items() if rows}
