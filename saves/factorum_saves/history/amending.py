"""Correcting an earlier command, and running the later ones again.

Each later command is read beside the campaign as it first found it. So it keeps to the things that it named, whatever
they are now called, and whatever it made gets the same id again.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from factorum_core.common import clocks
from factorum_core.common.declare import ID
from factorum_core.common.rename import naming_fields
from factorum_core.engine import sheets
from factorum_core.engine.apply import suppose
from factorum_core.engine.commands import Command
from factorum_core.engine.filing import with_filed
from factorum_core.engine.rulebook import fields_of, rulebook
from factorum_core.engine.turn import ReservedIds, Roller
from factorum_core.language.parsing import parse
from factorum_core.language.spelling import amended
from factorum_core.model.categories import CHARACTERS, MISFORTUNES, AnyCategory
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import AnyField, Name, Names, Text
from factorum_core.model.log import Entry, Topic
from factorum_core.model.records import Id
from factorum_core.model.state import Character, State
from factorum_core.model.text import count, fold, quoted, same
from factorum_core.views.document import document
from factorum_saves.history import reimporting
from factorum_saves.history.playing import Recording
from factorum_saves.history.steps import UNDO_DEPTH, History, Result, Step, travel
from factorum_saves.migrations.format_1.outcomes import recorded


class OutcomeDiffers(Refusal):
    """Today's rules would replay a command of an earlier release to another outcome."""

    def __init__(self, number: int, now: str) -> None:
        self.warning = f"command {number} was played under an earlier release's rules, and would now give: {now}"
        super().__init__(f"{self.warning} Add confirm=yes to accept that")


def _things(state: State) -> Iterator[tuple[AnyCategory, Any]]:
    return (
        (category, thing) for category in rulebook(state).categories.values() for thing in category.everywhere(state)
    )


def _owner(state: State, command: Command) -> Character | None:
    """Whose sheet its names are looked up on."""
    named = (e for e in state.endeavours if e.number == command.get(ID))
    return sheets.owner(state, command) or next((sheets.actor(state, e) for e in named), None)


def _is_subject(command: Command, field: AnyField) -> bool:
    """Whether the command creates this thing if it is not there, and edits it if it is."""
    return field.category is not None and field.category.key == command.verb.name


def _check_same_outcome(step: Step, before: State, after: State) -> None:
    state, entries = before, []
    for line in step.lines:
        state, written, _ = suppose(state, parse(state, line))
        entries += written
    replayed = with_filed(state, entries)
    if recorded(document(replayed, (), secrets=True)) != recorded(document(after, (), secrets=True)):
        then = [entry.text for entry in step.entries]
        now = (entry.text for entry in entries if not entry.secret and entry.text not in then)
        raise OutcomeDiffers(step.number, next(now, "another result."))


def _names(command: Command, field: AnyField) -> list[str]:
    return list(command[field]) if isinstance(field, Names) else [command[field]]


def _name_fields(state: State, command: Command) -> list[AnyField]:
    """Those that hold names, each with the category of what it names if there is one."""
    fields = {field.key: field for field in (*fields_of(state, command), *naming_fields(state, command))}
    return [field for field in fields.values() if field in command and isinstance(field, Name | Names)]


def _scope(command: Command, field: AnyField) -> str | None:
    """Within which a name that has no id means one thing: a faction not yet met, say, or the Patron."""
    if field.category:
        return None if field.category.owned else field.category.key
    is_subject = command.verb.words[:1] == (field,) and not (isinstance(field, Text) or field.closed)
    return command.verb.name if is_subject else None


class Replay:
    def __init__(self, history: History, roller: Roller) -> None:
        self.history, self.roller = history, roller
        self.made = dict(history.state.made)  # new ids are counted on from here, clear of the reserved ones
        self.respelt: dict[str, str] = {}  # each name that the amendment changed, folded, and what it became
        self.without_id: dict[tuple[str | None, str], str] = {}  # those that stood for no thing, under their scope
        self.merged: dict[Id, Id] = {}  # a thing that a slip had made, and the one that was meant

    def note_changes(self, was: Command, now: Command, before: State, after: State) -> None:
        state = self.history.state
        for field in (each for each in _name_fields(state, now) if each in was):
            olds, news = _names(was, field), _names(now, field)
            dropped, added = [name for name in olds if name not in news], [name for name in news if name not in olds]
            for old, new in zip(dropped, added, strict=False):
                self.respelt[fold(old)] = new
                category = field.category
                if category and category.find(before, old, _owner(before, was)):
                    continue  # another thing was meant, and later commands still mean this one
                if category and (slip := category.find(after, old, _owner(after, was))):
                    if meant := category.find(state, new, _owner(state, now)):
                        self.merged[slip.id] = meant.id
                elif scope := _scope(now, field):
                    self.without_id[scope, fold(old)] = new

    def reserved(self, before: State, after: State) -> ReservedIds:
        """The ids that a step gave out. A respelt name may be part of another, as a template's is."""
        known, reserved = {thing.id for _, thing in _things(before)}, ReservedIds()
        for category, thing in _things(after):
            if thing.id not in known:
                reserved.setdefault((category.key, fold(thing.name)), []).append(thing.id)
        for (key, name), ids in list(reserved.items()):
            for old, new in self.respelt.items():
                reserved.setdefault((key, name.replace(old, fold(new))), ids)
        return reserved

    def _present_name(self, category: AnyCategory, name: str, command: Command, *thens: State) -> str | None:
        """None if the thing is not there, or not yet."""
        state = self.history.state
        for then in thens:
            owner = _owner(then, command)
            if thing := category.find(then, name, owner):
                sheet = CHARACTERS.by_id(state, self.merged.get(owner.id, owner.id)) if owner else None
                wanted = self.merged.get(thing.id, thing.id)
                now = next((each for each in category.held(state, sheet) if each.id == wanted), None)
                if now is None:
                    return None
                renamed = category.name_of(state, now) != category.name_of(then, thing)
                return category.name_of(state, now) if renamed else name
        return None

    def carried_through(self, command: Command, before: State, after: State) -> Command:
        """The command, with each thing that it named under the name that it has now."""
        carried = command.but()
        for field in _name_fields(self.history.state, command):
            names = []
            for name in _names(command, field):
                present = self._present_name(field.category, name, command, before, after) if field.category else None
                names.append(present or self.without_id.get((_scope(command, field), fold(name)), name))
            carried[field] = names if isinstance(field, Names) else names[0]
        return carried

    def check_still_an_edit(self, was: Command, now: Command, before: State, after: State) -> None:
        state = self.history.state
        for field in now.verb.words:
            if not (field.category and _is_subject(now, field) and field in was and field in now):
                continue
            counts = [
                sum(same(each.name, was[field]) for each in field.category.held(then, _owner(then, was)))
                for then in (before, after)
            ]
            edited = 0 < counts[0] >= counts[1]
            if edited and not field.category.find(state, now[field], _owner(state, now)):
                raise Refusal(f"it was an edit, and would now create the {field.category.key} {quoted(now[field])}")

    def check_nothing_shown(self, was: Command, now: Command, before: State) -> None:
        """A command that started one misfortune must not show another that has come to share its name."""
        if now.verb is not clocks.misfortune or now.get(clocks.HIDDEN) is not False:
            return
        found = MISFORTUNES.find(self.history.state, now[clocks.NAME])
        if found and found.hidden and not MISFORTUNES.find(before, was[clocks.NAME]):
            raise Refusal("it started a misfortune, and would now show a hidden one of that name")

    def play(self, step: Step, before: State, after: State, corrected: tuple[int, str] | None = None) -> None:
        """`corrected` is the place of the line that is being amended, and that line."""
        state = self.history.state
        reserved = self.reserved(before, after)
        recording = Recording(self.history, step, self.roller, reserved)
        state.made = {key: max(state.made.get(key, 0), self.made.get(key, 0)) for key in state.made | self.made}
        for place, was in enumerate(reimporting.commands(step, before, after, state)):
            if corrected and place == corrected[0]:
                now = parse(state, corrected[1])
                self.note_changes(was, now, before, after)
                reserved |= {key: ids for key, ids in self.reserved(before, after).items() if key not in reserved}
            else:
                now = self.carried_through(was, before, after)
            self.check_still_an_edit(was, now, before, after)
            self.check_nothing_shown(was, now, before)
            recording.run(now)
        recording.finish()


def amend(history: History, number: int, changes: Sequence[str], roller: Roller, by: str, *, confirmed: bool) -> Result:
    index = history.step_of(number)
    if index is None:
        raise Refusal(
            f"there is no command {number} among the last {UNDO_DEPTH} steps, which is as far as amend reaches"
        )
    old, place = history.done[index:], number - history.done[index].number
    states = [history.state]
    for step in reversed(old):
        states.insert(0, travel(states[0], back=[step]))
    was = old[0].lines[place]
    now = amended(history.state_before(number), was, changes)
    replay = Replay(history, roller)
    history.state = states[0].copy()
    del history.done[index:]

    for step, before, after in zip(old, states, states[1:], strict=False):
        if not (step.lines or step.summary):  # an earlier amendment: only its entry carries over
            history.done.append(Step(step.number, [], step.entries, step.by))
            continue
        try:
            if step.old_rules and not confirmed:
                _check_same_outcome(step, before, after)
            replay.play(step, before, after, (place, now) if step is old[0] else None)
        except Refusal as refusal:
            if step is old[0] or isinstance(refusal, OutcomeDiffers):
                raise
            verb = step.lines[0].partition(" ")[0]
            raise Refusal(f"command {step.number} ({verb}) would no longer fit: {refusal}") from None

    state = history.state
    note = Entry(state.day, state.downtime, Topic.NOTE, f"Command {number} is corrected from `{was}` to `{now}`.")
    note.secret, note.era = True, state.era
    as_before = {(entry.number, entry.text) for step in old for entry in step.entries}
    rewritten = (entry for step in history.done[index:] for entry in step.entries)
    changed = [entry for entry in rewritten if (entry.number, entry.text) not in as_before]
    history.done.append(Step(history.next_number, [], [note], by, replaced=old))
    return Result("amend", changed, f"Corrected command {number}, and ran {count(len(old) - 1, 'later step')} again.")
