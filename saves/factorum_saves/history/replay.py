"""Running steps again after a correction, so that each command keeps to the things that it named.

Each command is first run as it was, on the campaign as it was, which shows what its names stood for. It is then run
on the corrected campaign with those things under their present names, and whatever it made gets the same id again.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from factorum_core.common.characters import ANOTHER, NTH
from factorum_core.common.declare import ID
from factorum_core.common.rename import naming_fields
from factorum_core.engine import sheets
from factorum_core.engine.apply import apply, highest_face
from factorum_core.engine.commands import Command
from factorum_core.engine.rulebook import fields_of, rulebook
from factorum_core.engine.turn import ReservedIds, Roller
from factorum_core.language.parsing import parse
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import AnyField, Name, Names, Text
from factorum_core.model.log import Entry
from factorum_core.model.records import Id
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import Character, State
from factorum_core.model.text import fold, quoted
from factorum_saves.history import reimporting
from factorum_saves.history.playing import Recording
from factorum_saves.history.steps import History, Step


class Mention(NamedTuple):
    """One name in a command, and what it stood for when the command was first run."""

    key: str  # of its field
    place: int  # among the field's names
    thing: Id = ""  # empty if it stood for nothing, as the name of a faction not yet met does
    name: str = ""  # that the thing had
    made: bool = False  # the command created the thing


def _things(state: State) -> Iterator[tuple[str, Any]]:
    return (
        (key, thing) for key, category in rulebook(state).categories.items() for thing in category.everywhere(state)
    )


def _owner(state: State, command: Command) -> Character | None:
    """The character on whose sheet a command's names are looked up."""
    named = (e for e in state.endeavours if e.number == command.get(ID))
    return sheets.owner(state, command) or next((sheets.actor(state, e) for e in named), None)


def _name_fields(state: State, command: Command) -> dict[str, AnyField]:
    """The fields that hold names, each with the category of what it names if there is one."""
    fields = {field.key: field for field in (*fields_of(state, command), *naming_fields(state, command))}
    return {key: field for key, field in fields.items() if field in command and isinstance(field, Name | Names)}


def _names(command: Command, field: AnyField) -> list[str]:
    return list(command[field]) if isinstance(field, Names) else [command[field]]


def _is_subject(command: Command, field: AnyField) -> bool:
    """Whether the command creates the thing in this field if it is not there, and edits it if it is."""
    return field.category is not None and field.category.key == command.verb.name


def _takes_nth(state: State, command: Command, field: AnyField) -> bool:
    return bool(field.category and field.category.may_repeat) and NTH in fields_of(state, command)


def _scope(command: Command, field: AnyField) -> str | None:
    """Within what a name that has no id means one thing: a faction not yet met, say, or the Patron."""
    if field.category:
        return None if field.category.owned else field.category.key
    is_subject = command.verb.words[:1] == (field,) and not (isinstance(field, Text) or field.closed)
    return command.verb.name if is_subject else None


def _candidates(state: State, command: Command, field: AnyField) -> dict[Id, str]:
    """The names of all the things that a field of this command could name, by id."""
    category = field.category
    if category is None:
        return {}
    return {thing.id: category.name_of(state, thing) for thing in category.held(state, _owner(state, command))}


def _namesakes(candidates: dict[Id, str], name: str) -> list[Id]:
    wanted = fold(name)
    return [thing for thing, its_name in candidates.items() if fold(its_name) == wanted]


def _run_as_it_was(then: State, line: str, ids: ReservedIds) -> tuple[list[Mention], list[Entry]]:
    command = parse(then, line)
    fields = _name_fields(then, command).values()
    found = [(field, _candidates(then, command, field), _takes_nth(then, command, field)) for field in fields]
    entries, mentions = apply(then, command, highest_face, ids).entries, []
    for field, before, takes_nth in found:
        names, after = _names(command, field), _candidates(then, command, field)
        for place, name in enumerate(names):
            there = _namesakes(before, name)
            made = [thing for thing in _namesakes(after, name) if thing not in there]
            if made and (_is_subject(command, field) or not there):
                mentions.append(Mention(field.key, place, made[0], name, made=True))
            elif there:
                nth = command[NTH] if takes_nth else names[: place + 1].count(name)
                thing = there[min(nth, len(there)) - 1]
                mentions.append(Mention(field.key, place, thing, before[thing]))
            else:
                mentions.append(Mention(field.key, place))
    return mentions, entries


class Replay:
    """Plays steps onto a history that has been wound back, with the command of this `number` changed to `line`."""

    def __init__(self, history: History, roller: Roller, number: int, line: str, made: dict[str, int]) -> None:
        self.history, self.roller, self.number, self.line = history, roller, number, line
        self.made = made  # new ids are counted on from here, clear of the reserved ones
        self.reached = 0  # the number of the latest command that has begun to run
        self.known = {thing.id for _, thing in _things(history.state)}  # every thing of the play as it was, so far
        self.respelt: dict[str, str] = {}  # each name that the correction changed, and what it became, both folded
        self.without_id: dict[tuple[str | None, str], str] = {}  # those that stood for no thing, under their scope

    def play(self, step: Step, before: State, after: State) -> tuple[State, list[Entry]]:
        """Run a step that led from `before` to `after`. Gives what today's rules make of it without the correction."""
        state, then, entries = self.history.state, before.copy(), []
        first_ids = self._ids_given(after)
        ids = {key: given.copy() for key, given in first_ids.items()}
        self._reserve_respelt(ids)
        recording = Recording(self.history, step, self.roller, ids)
        state.made = {key: max(state.made.get(key, 0), self.made.get(key, 0)) for key in state.made | self.made}
        commands = zip(step.lines, reimporting.commands(step, then, after, state), strict=True)
        for number, (line, was) in enumerate(commands, step.number):
            self.reached = number
            mentions, written = _run_as_it_was(then, line, first_ids)
            entries += written
            if number == self.number:
                now = parse(state, self.line)
                self._note_respellings(was, now, mentions)
                self._reserve_respelt(ids)
            else:
                now = self._with_present_names(was, mentions)
            self._run(recording, was, now, mentions, corrected=number == self.number)
        recording.finish()
        return then, entries

    def _ids_given(self, after: State) -> ReservedIds:
        given = ReservedIds()
        for key, thing in _things(after):
            if thing.id not in self.known:
                self.known.add(thing.id)
                given.setdefault((key, fold(thing.name)), []).append(thing.id)
        return given

    def _reserve_respelt(self, ids: ReservedIds) -> None:
        """Keep each id for its thing's corrected name too, which may be only part of the name, as a template's is."""
        for (key, name), given in list(ids.items()):
            for old, new in self.respelt.items():
                ids.setdefault((key, name.replace(old, new)), given)

    def _note_respellings(self, was: Command, now: Command, mentions: list[Mention]) -> None:
        nothings = {(mention.key, mention.place) for mention in mentions if not mention.thing}
        for field in (field for field in _name_fields(self.history.state, now).values() if field in was):
            olds, news = _names(was, field), _names(now, field)
            dropped, added = [name for name in olds if name not in news], [name for name in news if name not in olds]
            for old, new in zip(dropped, added, strict=False):
                self.respelt[fold(old)] = fold(new)
                if (field.key, olds.index(old)) in nothings and (scope := _scope(now, field)):
                    self.without_id[scope, fold(old)] = new

    def _with_present_names(self, was: Command, mentions: list[Mention]) -> Command:
        state, now = self.history.state, was.but()
        for mention in sorted(mentions, key=lambda mention: mention.key != WHO.key):  # the sheet, then what is on it
            if (field := _name_fields(state, now).get(mention.key)) is None:
                continue
            names, candidates = _names(now, field), _candidates(state, now, field)
            if (name := candidates.get(mention.thing)) is None:
                name = self.without_id.get((_scope(now, field), fold(names[mention.place])))
            elif _takes_nth(state, now, field):
                nth = _namesakes(candidates, name).index(mention.thing) + 1
                now = now if nth == now[NTH] else now.but(NTH(nth))
            if name and name != mention.name:
                names[mention.place] = name
                now[field] = names if isinstance(field, Names) else name
        return now

    def _run(
        self, recording: Recording, was: Command, now: Command, mentions: list[Mention], *, corrected: bool
    ) -> None:
        """Refuse a command that edited a thing and would now make one, or that made one and would now edit another.

        The corrected command alone may turn a passing mention, such as a contact's faction, to a thing that is there.
        """
        state, fields, clashes = self.history.state, _name_fields(self.history.state, now), []
        for mention in mentions:
            if not (mention.thing and (field := fields.get(mention.key)) and (category := field.category)):
                continue
            is_subject = _is_subject(now, field)
            if not is_subject and (corrected or category.may_repeat):
                continue
            name = _names(now, field)[mention.place]
            found = category.find(state, name, _owner(state, now))
            if is_subject and not (mention.made or found):
                raise Refusal(f"it was an edit, and would now create the {category.key} {quoted(name)}")
            if mention.made and found and (found.id in self.known or category.is_hidden(state, found)):
                clashes.append((category, mention.thing, name))
        if clashes and ANOTHER in fields_of(state, now):  # two of these may share a name
            recording.run(now if was[ANOTHER] else now.but(ANOTHER(True)))
            return
        recording.run(now)
        for category, thing, name in clashes:
            if not any(its.id == thing for key, its in _things(state) if key == category.key):
                raise Refusal(f"another {category.key} is already called {quoted(name)}, and the two would become one")
