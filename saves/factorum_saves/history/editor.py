"""Running commands on a history: undo, redo and late corrections too. No disk is touched here."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

import msgspec

from factorum_core.engine import apply as engine
from factorum_core.engine.turn import Roller
from factorum_core.language import syntax as language
from factorum_core.model.errors import Refusal
from factorum_core.model.log import Entry, Topic
from factorum_core.model.text import count, printable
from factorum_core.verbs import AMEND, CHANGES, NUMBER, REDO, UNDO
from factorum_saves.history.steps import UNDO_DEPTH, History, Result, Step, parts, patch_between, travel

UNQUOTED = str.maketrans("", "", "\"'\\")


class Editor:
    """Changes a `History` in place. After a refusal that history is spoilt, and the caller throws it away."""

    def __init__(self, history: History, roller: Roller, by: str = "") -> None:
        self.history = history
        self.roller = roller
        self.by = by

    def run(self, line: str) -> Result:
        """One line as one undo step."""
        history = self.history
        command = language.parse(history.state, line)
        if command.verb == UNDO.name:
            if len(history.done) == history.fixed:
                raise Refusal("there is nothing to undo")
            return Result(command.verb, [], self._cross(history.done, history.undone, "Undid"))
        if command.verb == REDO.name:
            if not history.undone:
                raise Refusal("there is nothing to redo")
            return Result(command.verb, [], self._cross(history.undone, history.done, "Redid"))
        if command.verb == AMEND.name:
            return self._amend(command[NUMBER], command[CHANGES])
        return self.batch([line])

    def script(self, lines: Sequence[str]) -> Iterator[Result]:
        """Each line as its own step. Those that nothing will ever undo or amend are spared their patches."""
        numbered = [(number, line) for number, line in enumerate(lines, 1) if not language.is_blank(line)]
        spared = _spared([line for _, line in numbered])
        for at, (number, line) in enumerate(numbered):
            try:
                yield self._settle(line) if at in spared else self.run(line)
            except Refusal as refusal:
                raise Refusal(f"line {number}: {refusal}") from None

    def batch(self, lines: Sequence[str], summary: str = "") -> Result:
        """Several commands as one undo step."""
        history = self.history
        step = self._play(Step(history.next_number, list(lines), [], self.by, summary=printable(summary)))
        history.next_number += len(lines)
        history.undone.clear()
        self._trim()
        return Result(step.lines[-1].partition(" ")[0] if lines else "", step.entries)

    def _apply(self, line: str, number: int) -> engine.Outcome:
        state = self.history.state
        outcome = engine.apply(state, language.parse(state, line), self.roller)
        for entry in outcome.entries:
            entry.number = number
        return outcome

    def _settle(self, line: str) -> Result:
        history = self.history
        outcome = self._apply(line, history.next_number)
        history.settled += [*(entry for step in history.done for entry in step.entries), *outcome.entries]
        history.done, history.undone, history.fixed = [], [], 0
        history.next_number += 1
        return Result(outcome.line.partition(" ")[0], outcome.entries)

    def _play(self, plan: Step) -> Step:
        """Run a step's lines, and record it as done."""
        history, before = self.history, parts(self.history.state)
        outcomes = [self._apply(line, number) for number, line in enumerate(plan.lines, plan.number)]
        entries = [entry for outcome in outcomes for entry in outcome.entries]
        if plan.summary:
            secret = all(entry.secret for entry in entries)
            whole = Entry(history.state.day, history.state.downtime, Topic.SHEET, plan.summary, secret=secret)
            whole.purses = {name: purse for entry in entries for name, purse in entry.purses.items()}
            whole.profit = history.state.profit if any(entry.profit is not None for entry in entries) else None
            entries = [whole]
        patch = patch_between(before, parts(history.state))
        step = Step(plan.number, [outcome.line for outcome in outcomes], entries, plan.by, patch, plan.summary)
        history.done.append(step)
        return step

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
        whose = f" {step.by or 'the host'}'s step" if step.by or self.by else ""
        return f"{did}{whose}: {step.told()}"

    def _amend(self, number: int, changes: list[str]) -> Result:
        history = self.history
        index = history.step_of(number)
        if index is None:
            raise Refusal(
                f"there is no command {number} among the last {UNDO_DEPTH} steps, which is as far as amend reaches"
            )
        old = history.done[index:]
        lines = list(old[0].lines)
        place = number - old[0].number
        was, lines[place] = lines[place], language.amended(lines[place], changes)
        history.state = travel(history.state, back=old)
        del history.done[index:]
        for step in [msgspec.structs.replace(old[0], lines=lines), *old[1:]]:
            try:
                if step.replaced or not step.lines:  # an earlier amendment: only its entry carries over
                    history.done.append(Step(step.number, [], step.entries, step.by))
                else:
                    self._play(step)
            except Refusal as refusal:
                if step.number == old[0].number:
                    raise
                raise Refusal(
                    f"command {step.number} ({step.lines[0].partition(' ')[0]}) would no longer fit: {refusal}"
                ) from None
        state = history.state
        note = Entry(
            state.day,
            state.downtime,
            Topic.NOTE,
            f"Command {number} is corrected from `{was}` to `{lines[place]}`.",
            secret=True,
        )
        history.done.append(Step(history.next_number, [], [note], self.by, replaced=old))
        history.undone.clear()
        as_before = {(entry.number, entry.text) for step in old for entry in step.entries}
        rewritten = (entry for step in history.done[index:-1] for entry in step.entries)
        corrected = [entry for entry in rewritten if (entry.number, entry.text) not in as_before]
        later = count(len(old) - 1, "later step")
        self._trim()
        return Result(AMEND.name, corrected, f"Corrected command {number}, and ran {later} again.")

    def _trim(self) -> None:
        """Let go of the steps that no undo within reach could need."""
        history = self.history
        fixed = max(len(history.done) - UNDO_DEPTH, history.fixed)
        keep = _prune(history.done, 0, fixed)
        history.settled += [entry for step in history.done[:keep] for entry in step.entries]
        del history.done[:keep]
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
    heights = list(accumulate(-1 if verb == UNDO.name else 1 for verb in verbs))  # of the pile of done steps
    spared, never = set(), len(lines)
    next_at: dict[int, int] = {}  # the next line to leave the pile at each height, short of the next amendment
    for at in reversed(range(len(lines))):
        if verbs[at] == AMEND.name:
            next_at.clear()
            continue
        buried, undone = (next_at.get(heights[at] + rise, never) for rise in (UNDO_DEPTH, -1))
        if buried < undone and verbs[at] not in (UNDO.name, REDO.name):
            spared.add(at)
        next_at[heights[at]] = at
    return spared
