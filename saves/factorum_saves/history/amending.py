"""Correcting an earlier command, and running the later ones again."""

from collections.abc import Sequence

from factorum_core.engine.filing import with_filed
from factorum_core.engine.turn import Roller
from factorum_core.language.spelling import amended
from factorum_core.model.errors import Refusal
from factorum_core.model.log import Entry, Topic
from factorum_core.model.state import State
from factorum_core.model.text import count
from factorum_core.views.document import document
from factorum_saves.history.replay import Replay
from factorum_saves.history.steps import UNDO_DEPTH, History, Result, Step, travel
from factorum_saves.migrations.format_1.outcomes import recorded


class OutcomeDiffers(Refusal):
    """Today's rules would replay some commands of an earlier release to other outcomes."""

    def __init__(self, differences: list[str]) -> None:
        self.warning = " ".join(["an earlier release's rules gave other outcomes.", *differences])
        super().__init__(f"{self.warning} Add confirm=yes to accept that")


def _difference(step: Step, after: State, replayed: State, entries: list[Entry]) -> str:
    """All that today's rules make differently of a step, in words that players may see. Empty if the outcome holds."""
    if replayed == after:
        return ""
    outcomes = (
        document(state, (), secrets=True) for state in (with_filed(replayed, entries), with_filed(after, step.entries))
    )
    if recorded(next(outcomes)) == recorded(next(outcomes)):
        return ""
    as_before = {entry.text for entry in step.entries}
    changed = ("a secret result." if entry.secret else entry.text for entry in entries if entry.text not in as_before)
    return f"Command {step.number} would now give: {' '.join(changed) or 'another result.'}"


def amend(history: History, number: int, changes: Sequence[str], roller: Roller, by: str, *, confirmed: bool) -> Result:
    index = history.step_of(number)
    if index is None:
        raise Refusal(
            f"there is no command {number} among the last {UNDO_DEPTH} steps, which is as far as amend reaches"
        )
    old = history.done[index:]
    was = old[0].lines[number - old[0].number]
    now = amended(history.state_before(number), was, changes)
    made, after = history.state.made, travel(history.state, back=old)
    history.state = after.copy()
    del history.done[index:]

    replay, differences = Replay(history, roller, number, now, made), []
    for step in old:
        if not (step.lines or step.summary):  # an earlier amendment: only its entry carries over
            history.done.append(Step(step.number, [], step.entries, step.by))
            continue
        before, after = after, travel(after, forth=[step])
        try:
            uncorrected = replay.play(step, before, after)
        except Refusal as refusal:
            if step is old[0]:
                raise
            at = max(replay.reached, step.number)
            verb = step.lines[at - step.number].partition(" ")[0]
            raise Refusal(f"command {at} ({verb}) would no longer fit: {refusal}") from None
        if step.old_rules and not confirmed and (difference := _difference(step, after, *uncorrected)):
            differences.append(difference)
    if differences:
        raise OutcomeDiffers(differences)

    state = history.state
    note = Entry(state.day, state.downtime, Topic.NOTE, f"Command {number} is corrected from `{was}` to `{now}`.")
    note.secret, note.era = True, state.era
    as_before = {(entry.number, entry.text) for step in old for entry in step.entries}
    rewritten = (entry for step in history.done[index:] for entry in step.entries)
    changed = [entry for entry in rewritten if (entry.number, entry.text) not in as_before]
    history.done.append(Step(history.next_number, [], [note], by, replaced=old))
    return Result("amend", changed, f"Corrected it, and ran {count(len(old) - 1, 'later step')} again.")
