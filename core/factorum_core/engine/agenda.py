"""What needs the GM, most pressing first."""

from collections import Counter
from collections.abc import Collection, Iterator

from msgspec import Struct

from factorum_core.engine import misfortunes, phases, sheets
from factorum_core.engine.hooks import Hooks, Job, Task
from factorum_core.engine.rulebook import kind_of, label, rulebook, worded
from factorum_core.model import dates
from factorum_core.model.state import Endeavour, Phase, Stage, State
from factorum_core.model.text import count, listing


class Owed(Struct, frozen=True):
    text: str
    pressing: bool = True


def _due(state: State) -> list[Endeavour]:
    return [e for e in state.endeavours if e.stage is Stage.DUE and not phases.waits_for_arrival(state, e)]


def to_settle(state: State) -> list[Endeavour]:
    """The long endeavours that are due and that the GM has not held back, earliest first."""
    due = [e for e in _due(state) if e.long and not kind_of(e).is_held(e)]
    return sorted(due, key=lambda e: kind_of(e).due_day(e) or 0)


def _tasks(state: State, proposals: int, handed: Collection[int]) -> Iterator[Task]:
    hearing = [Task(Job.PROPOSAL, "hear a proposal" if proposals == 1 else "hear the proposals")] if proposals else []
    if state.week.is_open:
        hearing = [Task(Job.PROPOSAL, "see the week")]
    for e in phases.waiting_rolls(state):
        if e.number not in handed:
            yield Task(Job.ROLL, f"roll {label(state, e)}", e.number)
    for e in phases.waiting_rolls(state):
        if e.number in handed:  # time cannot pass until it is rolled, but proposals can be heard
            yield from hearing
            yield Task(Job.ROLL, f"take back {label(state, e)}", e.number)
    if phases.short(state, Stage.UNDERWAY):
        if not phases.short(state, Stage.DUE):  # nothing can be declared while a reward waits
            yield from hearing
        yield Task(Job.TIME, "pass time")
    if phases.short(state, Stage.DUE):
        yield Task(Job.REWARDS, "hand out rewards")
    for e in to_settle(state):
        yield Task(Job.SETTLE, f"{kind_of(e).settling} {label(state, e)}", e.number)
    yield from hearing
    if phases.journey(state):
        yield Task(Job.TIME, "pass time until arrival")
    if state.days_left:
        yield Task(Job.TIME, f"pass the other {dates.span(state.days_left)}")
    if state.phase is not Phase.MISSION:
        for hooks in rulebook(state).parts(Hooks):
            yield from hooks.tasks(state)


def mission_task(state: State) -> Task:
    return Task(Job.MISSION, worded(state, f"{'end' if state.phase is Phase.MISSION else 'start'} the {{mission}}"))


def next_task(state: State, proposals: int = 0, handed: Collection[int] = ()) -> Task:
    """The GM's next task. It takes the whole state, to know which report is first, but its words hold no secret.

    `handed` holds the numbers of the endeavours whose rolls are with the players.
    """
    return next(_tasks(state, proposals, handed), None) or mission_task(state)


def owed(state: State, proposals: int = 0, handed: Collection[int] = ()) -> list[Owed]:
    """What waits for the GM, in a few words each, with any shown misfortune that is one step from its limit."""
    waiting = Counter(roll=len(phases.waiting_rolls(state)) - (len(handed) if state.week.is_open else 0))
    waiting.update(kind_of(e).awaits for e in _due(state))
    waiting["proposal"] = proposals
    items = []
    if waiting.total():
        things = listing(count(number, noun) for noun, number in waiting.items() if number)
        items.append(Owed(f"{things} {'waits' if waiting.total() == 1 else 'wait'}"))
    if state.week.is_open:
        party = [who.id in state.week.done for who in sheets.party(state)]
        items.append(Owed(f"{sum(party)} of {len(party)} done", pressing=all(party)))
    if brink := [
        misfortune.name
        for misfortune in state.misfortunes
        if misfortunes.on_the_brink(misfortune) and not misfortune.hidden
    ]:
        items.append(Owed(f"{listing(brink)} one step from {worded(state, '{full}')}"))
    if due := sum(debt.day is not None and debt.day <= state.day for debt in state.debts):
        items.append(Owed(f"{count(due, 'debt')} due", pressing=False))
    reminders = (text for hooks in rulebook(state).parts(Hooks) for text in hooks.reminders(state))
    return items + [Owed(text, pressing=False) for text in reminders]


def has_no_party(state: State, task: Task) -> bool:
    return not state.characters and task.job in (Job.DECLARE, Job.MISSION)


def task_label(state: State, task: Task) -> str:
    return "enter the party" if has_no_party(state, task) else task.text
