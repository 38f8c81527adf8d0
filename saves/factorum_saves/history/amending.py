"""Correcting an earlier command, and running the later ones again.

Each later command is read beside the campaign as it first found it. So it keeps to the things that it named, whatever
they are now called, and whatever it made gets the same id again.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from factorum_core.common.declare import ID
from factorum_core.common.rename import naming_fields
from factorum_core.engine import sheets
from factorum_core.engine.apply import suppose
from factorum_core.engine.commands import Command
from factorum_core.engine.rulebook import fields_of, rulebook
from factorum_core.engine.turn import ReservedIds, Roller
from factorum_core.language.parsing import parse
from factorum_core.language.spelling import amended
from factorum_core.model.categories import CHARACTERS, AnyCategory
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import AnyField, Name, Names, Text
from factorum_core.model.log import Entry, Topic
from factorum_core.model.records import Id
from factorum_core.model.state import Character, State
from factorum_core.model.text import count, fold, quoted, same
from factorum_core.views.document import document
from factorum_saves.history.playing import Recording
from factorum_saves.history.steps import UNDO_DEPTH, History, Result, Step, travel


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
    if document(state, (), secrets=True) != document(after, (), secrets=True):
        then = [entry.text for entry in step.entries]
        now = (entry.text for entry in entries if not entry.secret and entry.text not in then)
        raise OutcomeDiffers(step.number, next(now, "another result."))


class Replay:
    def __init__(self, history: History, roller: Roller) -> None:
        self.history, self.roller = history, roller
        self.respelt: dict[str, str] = {}  # each name that the amendment changed, folded, and what it became
        self.words: dict[str, str] = {}  # those of them that were a command's subject
        self.merged: dict[Id, Id] = {}  # a thing that a slip had made, and the one that was meant

    def note_changes(self, was: Command, now: Command, before: State, after: State) -> None:
        state = self.history.state
        for field in fields_of(state, now):
            if isinstance(field, Name) and field in was and field in now and was[field] != now[field]:
                self.respelt[fold(was[field])] = now[field]
                if field in now.verb.words and not field.closed:
                    self.words[fold(was[field])] = now[field]
                if (category := field.category) and not category.find(before, was[field], _owner(before, was)):
                    slip = category.find(after, was[field], _owner(after, was))
                    meant = category.find(state, now[field], _owner(state, now))
                    if slip and meant:
                        self.merged[slip.id] = meant.id

    def reserved(self, before: State, after: State) -> ReservedIds:
        """The ids that a step gave out."""
        known, reserved = {thing.id for _, thing in _things(before)}, ReservedIds()
        for category, thing in _things(after):
            if thing.id not in known:
                reserved.setdefault((category.key, fold(thing.name)), []).append(thing.id)
        for (key, name), ids in list(reserved.items()):
            if name in self.respelt:
                reserved.setdefault((key, fold(self.respelt[name])), ids)
        return reserved

    def _present_name(self, category: AnyCategory, name: str, command: Command, *thens: State) -> str:
        state = self.history.state
        for then in thens:
            owner = _owner(then, command)
            if thing := category.find(then, name, owner):
                sheet = CHARACTERS.by_id(state, self.merged.get(owner.id, owner.id)) if owner else None
                wanted = self.merged.get(thing.id, thing.id)
                now = next((each for each in category.held(state, sheet) if each.id == wanted), None)
                renamed = now and category.name_of(state, now) != category.name_of(then, thing)
                return category.name_of(state, now) if renamed else name
        return name

    def carried_through(self, command: Command, before: State, after: State) -> Command:
        """The command, with each thing that it named under the name that it has now."""
        carried = command.but()
        for field in naming_fields(self.history.state, command):
            assert field.category
            names = command[field] if isinstance(field, Names) else [command[field]]
            names = [self._present_name(field.category, name, command, before, after) for name in names]
            carried[field] = names if isinstance(field, Names) else names[0]
        for word in command.verb.words:  # such as a Patron's name, which has no id
            if (
                isinstance(word, Name)
                and not (isinstance(word, Text) or word.category or word.closed)
                and word in command
            ):
                carried[word] = self.words.get(fold(command[word]), command[word])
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
                raise Refusal(f"it changed a {field.category.key}, and would now create {quoted(now[field])}")

    def play(self, step: Step, before: State, after: State, corrected: tuple[int, str] | None = None) -> None:
        """`corrected` is the place of the line that is being amended, and that line."""
        state = self.history.state
        reserved = self.reserved(before, after)
        recording = Recording(self.history, step, self.roller, reserved)
        for place, line in enumerate(step.lines):
            was = parse(state, line)
            if corrected and place == corrected[0]:
                now = parse(state, corrected[1])
                self.note_changes(was, now, before, after)
                reserved |= {key: ids for key, ids in self.reserved(before, after).items() if key not in reserved}
            else:
                now = self.carried_through(was, before, after)
            self.check_still_an_edit(was, now, before, after)
            recording.run(now)
        for category, made in after.made.items():  # or an id that was given again could be given a third time
            state.made[category] = max(state.made.get(category, 0), made)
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
    history.state = states[0].copy()
    del history.done[index:]

    replay = Replay(history, roller)
    for step, before, after in zip(old, states, states[1:], strict=False):
        if not step.lines:  # an earlier amendment: only its entry carries over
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
