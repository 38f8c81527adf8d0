"""Replaying an import as the changes that it made, where a correction has moved the figures that it found.

An import's commands hold totals, so each is given the total that the same change now comes to.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import structs

from factorum_core.common.characters import NTH
from factorum_core.common.merging import changes, parts, three_way
from factorum_core.common.merging.rows import Row, line_up
from factorum_core.common.thing_tables import tables
from factorum_core.engine.commands import Command
from factorum_core.engine.rulebook import rulebook
from factorum_core.engine.sheet_parts import Part
from factorum_core.engine.thing_tables import ThingTable
from factorum_core.language.parsing import parse
from factorum_core.model.errors import Refusal
from factorum_core.model.records import Id, Value
from factorum_core.model.state import Character, State
from factorum_core.model.text import capital, same
from factorum_saves.history.steps import Step


def _sheets(state: State) -> dict[Id, tuple[Character, Sequence[Part]]]:
    of_a_character = parts.of_a_character(state)
    roles = (role for game in rulebook(state).games for role in game.roster.roles.items())
    sheets: dict[Id, tuple[Character, Sequence[Part]]] = {word: (Character(word, word), own) for word, own in roles}
    return sheets | {who.id: (who, of_a_character) for who in state.characters}


class Retotal:
    """A figure that an import found otherwise than it now stands, and the total that the same change comes to."""

    def __init__(self, who: Character, row: Row, state: State) -> None:
        """The row holds the figure as the import found it, as it is now, and as the import left it."""
        self.who, self.row, part = who, row, row.part
        found, now, left = row.value(row.base), row.value(row.campaign), row.value(row.file)
        subject = ", ".join(filter(None, (capital(who.name), capital(part.heading(state)), row.name)))
        was, became, current = (changes.shown(part, value) for value in (found, left, now))
        change = "a secret figure" if part.secret else f"{subject} from {was} to {became}, and that is now {current}"
        self.refusal = Refusal(f"an import changed {change}, so the same change cannot be made")
        unmoved = left == found or (left == now and not part.number)
        self.total = now if unmoved else three_way.added(part, found, now, left)
        if self.total is None and not unmoved:
            raise self.refusal

    def values_for(self, command: Command, after: State, who_after: Character) -> dict[str, Value]:
        """The values to put in a command of the import, if it is one that entered this figure."""
        enter, figure = self.row.part.enter, self.row.file
        if not (enter and figure and self.total is not None):
            return {}
        then, now = (enter(after, who_after, it) for it in (figure, structs.replace(figure, value=self.total)))
        values = {key: value for key, value in now.values.items() if value != then.values.get(key)}
        naming = (field.key for field in (*then.verb.words, NTH) if field.key not in values)
        is_it = command.verb is then.verb and all(command.values.get(key) == then.values.get(key) for key in naming)
        return values if is_it and values.keys() <= command.values.keys() else {}

    def check(self, state: State) -> None:
        row = line_up(state, self.who, self.row.part, filter(None, [self.row.file]))[0]
        if row.value(row.campaign) != self.total:
            raise self.refusal


def _retotals(before: State, after: State, state: State) -> Iterator[tuple[Retotal, Character]]:
    """Each comes with its owner as the import left them. What the import removed or added as a new thing needs none."""
    found, left = _sheets(before), _sheets(after)
    for owner, (who, sheet_parts) in _sheets(state).items():
        if owner in found and owner in left:
            (who_before, parts_before), (who_after, _) = found[owner], left[owner]
            for part in (part for part in sheet_parts if part.enter and part in parts_before):
                for row in line_up(state, who, part, part.read(before, who_before), part.read(after, who_after)):
                    if row.file and row.value(row.base) != row.value(row.campaign) and (row.base or not part.counted):
                        yield Retotal(who, row, state), who_after


def _edited(table: ThingTable, command: Command, then: State, state: State) -> tuple[Any, Any] | None:
    """The thing that a table's command edits, as the import found it and as it is now. None for a new one."""
    found, present = list(table.things(then)), list(table.things(state))
    if not table.verb.words:
        return found[0], present[0]
    namesakes = [thing for thing in found if same(thing.name, command[table.verb.words[0]])]
    if len(namesakes) < command[NTH]:
        return None
    edited = namesakes[command[NTH] - 1]
    return next(((edited, thing) for thing in present if thing.id == edited.id), None)


def _table_values(table: ThingTable, command: Command, then: State, state: State) -> Iterator[tuple[str, Value]]:
    """The figures to put in a table's command: earned ones move by as much as they did, and kept ones stay."""
    fields = [field for field in (*table.earned, *table.kept) if field in command]
    if not (fields and (edited := _edited(table, command, then, state))):
        return
    for field in fields:
        found, now = table.read(then, edited[0], field.key), table.read(state, edited[1], field.key)
        if found != now and None not in (found, now) and (field in table.earned or command[field] == found):
            try:
                yield field.key, field.parse(str(now + command[field] - found))
            except Refusal:
                raise Refusal(f"an import changed the {table.title}, and the same change cannot be made") from None


def commands(step: Step, then: State, after: State, state: State) -> Iterator[Command]:
    """The commands of a step that first led from `then` to `after`, for the caller to run one by one.

    The caller runs each on `state`, and its original on `then`. Once they have run, the step's records of sheets go in
    as they were: no correction changes what a sheet said.
    """
    is_import = step.summary and step.lines
    retotals = list(_retotals(then, after, state)) if is_import else []
    thing_tables = tables(rulebook(state)) if is_import else []
    for line in step.lines:
        command = parse(state, line)
        for retotal, who_after in retotals:
            command.values |= retotal.values_for(command, after, who_after)
        for table in thing_tables:
            if command.verb in (table.verb, *table.other_verbs):
                command.values |= dict(_table_values(table, command, then, state))
        yield command
    for retotal, _ in retotals:
        retotal.check(state)
    state.imported |= {owner: bases for owner, bases in after.imported.items() if bases != then.imported.get(owner)}
