"""Running commands on a history: undo, redo and late corrections too. No disk is touched here."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from factorum_core.engine.apply import apply
from factorum_core.engine.commands import Command
from factorum_core.engine.turn import Roller
from factorum_core.language.history_verbs import CHANGES, CONFIRM, NUMBER, amend, redo, undo
from factorum_core.language.parsing import parse
from factorum_core.language.tokens import is_blank
from factorum_core.model.errors import Refusal
from factorum_core.model.records import Id
from factorum_core.model.sheet_records import Bases
from factorum_core.model.state import State
from factorum_core.model.text import printable
from factorum_saves.history import serials
from factorum_saves.history.playing import Recording, numbered
from factorum_saves.history.steps import UNDO_DEPTH, History, Result, Step, travel

UNQUOTED = str.maketrans("", "", "\"'\\")


@dataclass
class Editor:
    """Changes a `History` in place. After a refusal that history is spoilt, and the caller throws it away."""

    history: History
    roller: Roller
    by: str = ""
    # Adds to a typed command whatever is kept for it outside the history.
    complete: Callable[[State, Command], Command] = lambda _, command: command

    def run(self, line: str) -> Result:
        """Run one line as one undo step."""
        history = self.history
        command = parse(history.state, line)
        if command.verb is undo:
            if history.last_step is None:
                raise Refusal("there is nothing to undo")
            return Result(undo.name, [], self._cross(history.done, history.undone, "Undid"))
        if command.verb is redo:
            if not history.undone:
                raise Refusal("there is nothing to redo")
            return Result(redo.name, [], self._cross(history.undone, history.done, "Redid"))
        if command.verb is amend:
            from factorum_saves.history import amending  # 20 ms, which no other command needs

            number, changes = command[NUMBER], command[CHANGES]
            result = amending.amend(history, number, changes, self.roller, self.by, confirmed=command[CONFIRM])
            serials.republish(history, number)
            self._close_step()
            return result
        return self._record([self.complete(history.state, command)])

    def script(self, lines: Sequence[str]) -> Iterator[Result]:
        """Run each line as its own step. Those that nothing will ever undo or amend are spared their patches."""
        commands = [(number, line) for number, line in enumerate(lines, 1) if not is_blank(line)]
        spared = _spared([line for _, line in commands])
        for at, (number, line) in enumerate(commands):
            try:
                yield self._settle(line) if at in spared else self.run(line)
            except Refusal as refusal:
                raise Refusal(f"line {number}: {refusal}") from None

    def batch(self, lines: Iterable[str], summary: str = "", imported: dict[Id, Bases] | None = None) -> Result:
        """Run commands as one undo step. Each is read against the state that the one before it leaves."""
        return self._record((parse(self.history.state, line) for line in lines), summary, imported)

    def _record(
        self, commands: Iterable[Command], summary: str = "", imported: dict[Id, Bases] | None = None
    ) -> Result:
        history = self.history
        plan = Step(history.next_number, [], [], self.by, summary=printable(summary))
        recording, verb = Recording(history, plan, self.roller), ""
        for command in commands:
            recording.run(command)
            verb = command.verb.name
        history.state.imported |= imported or {}
        step = recording.finish()
        history.next_number += len(step.lines)
        serials.publish(history, step.entries)
        self._close_step()
        return Result(verb, step.entries)

    def _settle(self, line: str) -> Result:
        history = self.history
        command = self.complete(history.state, parse(history.state, line))
        outcome = numbered(apply(history.state, command, self.roller), history.next_number)
        history.settle(len(history.done))
        serials.publish(history, outcome.entries)
        history.settled += outcome.entries
        history.undone, history.fixed = [], 0
        history.next_number += 1
        return Result(outcome.command.verb.name, outcome.entries)

    def _cross(self, source: list[Step], target: list[Step], did: str) -> str:
        """Move the last step from the done to the undone, or back."""
        history = self.history
        step = source.pop()
        if step.replaced:  # swap the two versions of the stretch that the amendment rewrote
            span = len(step.replaced)
            current = history.done[-span:]
            history.state = travel(history.state, back=current, forth=step.replaced)
            history.done[-span:], step.replaced = step.replaced, current
        elif source is history.done:
            history.state = travel(history.state, back=[step])
        else:
            history.state = travel(history.state, forth=[step])
        target.append(step)
        mark = (history.state.week.number, step.player)
        if step.player and source is history.done:
            history.undone_for = [*(other for other in history.undone_for if other[0] >= mark[0]), mark]
        elif mark in history.undone_for:
            history.undone_for.remove(mark)
        whose = f" {step.by or 'the host'}'s step" if step.by or self.by else ""
        return f"{did}{whose}: {step.description()}"

    def _close_step(self) -> None:
        """Drop the redo pile, and let go of the steps that no undo within reach could need."""
        history = self.history
        history.undone.clear()
        fixed = max(len(history.done) - UNDO_DEPTH, history.fixed)
        keep = _prune(history.done, 0, fixed)
        history.settle(keep)
        history.fixed = fixed - keep


def _prune(steps: list[Step], start: int, fixed: int) -> int:
    """Drop what the amendments before place `fixed` replaced. Gives the oldest place that undoing the rest touches.

    `steps` stand from place `start`. Undoing an amendment can bring back an earlier one, which reaches further still.
    """
    oldest = fixed
    for place, step in enumerate(steps, start):
        if step.replaced and place < fixed:
            step.replaced = []
        elif step.replaced:
            first = place - len(step.replaced)
            oldest = min(oldest, first, _prune(step.replaced, first, fixed))
    return oldest


def _spared(lines: Sequence[str]) -> set[int]:
    """The lines whose steps will lie under `UNDO_DEPTH` others before an undo or an amendment comes to them."""
    verbs = [line.split(maxsplit=1)[0].translate(UNQUOTED).casefold() for line in lines]
    heights = list(accumulate(-1 if verb == undo.name else 1 for verb in verbs))  # of the pile of done steps
    spared, never = set(), len(lines)
    next_at: dict[int, int] = {}  # the next line to leave the pile at each height, short of the next amendment
    for at in reversed(range(len(lines))):
        if verbs[at] == amend.name:
            next_at.clear()
            continue
        buried, undone = (next_at.get(heights[at] + rise, never) for rise in (UNDO_DEPTH, -1))
        if buried < undone and verbs[at] not in (undo.name, redo.name):
            spared.add(at)
        next_at[heights[at]] = at
    return spared
