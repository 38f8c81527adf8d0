"""What needs the GM, most pressing first."""

from enum import Enum, auto
from typing import NamedTuple

from factorum_core import misfortunes, sheets
from factorum_core.endeavours import kind_of
from factorum_core.endeavours.bank import Bank
from factorum_core.engine import phases
from factorum_core.model import dates
from factorum_core.model.state import Phase, Stage, State
from factorum_core.model.text import count, listing


class Job(Enum):
    """In the order in which they are offered."""

    ROLL = auto()
    TIME = auto()
    REWARDS = auto()
    REPORT = auto()
    PROPOSAL = auto()
    MORE_TIME = auto()
    DECLARE = auto()
    WAIT = auto()
    MISSION = auto()


class Task(NamedTuple):
    job: Job
    text: str
    endeavour: int = 0
    who: str = ""


class Owed(NamedTuple):
    text: str
    pressing: bool = True


def tasks(state: State, proposals: int = 0) -> list[Task]:
    """Never empty: when nothing else waits, there is the mission to start or end."""
    found = [Task(Job.ROLL, f"roll {kind_of(e).label(e)}", e.id) for e in phases.waiting_rolls(state)]
    if phases.short(state, Stage.UNDERWAY):
        found.append(Task(Job.TIME, "pass time"))
    if phases.short(state, Stage.DUE):
        found.append(Task(Job.REWARDS, "hand out rewards"))
    for e in state.endeavours:
        if e.long and e.stage is Stage.DUE and not (e.order and e.order.held):
            found.append(Task(Job.REPORT, f"{'report on' if e.order else 'settle'} {kind_of(e).label(e)}", e.id))
    if proposals:
        found.append(Task(Job.PROPOSAL, "hear a proposal"))
    if state.days_left:
        found.append(Task(Job.MORE_TIME, f"pass the other {dates.span(state.days_left)}"))
    if state.phase is Phase.MISSION:
        return [*found, Task(Job.MISSION, "end the mission")]
    if state.uses_slots or state.next_id == 1:  # else this table has only ever given orders
        free = (who for who in sheets.party(state) if sheets.slots_left(state, who))
        found += [Task(Job.DECLARE, f"declare for {who.name}", who=who.name) for who in free]
    elif any(e.stage is Stage.UNDERWAY for e in state.endeavours) or misfortunes.rescuable(state):
        found.append(Task(Job.WAIT, "pass time"))
    return [*found, Task(Job.MISSION, "start the mission")]


def owed(state: State, proposals: int = 0) -> list[Owed]:
    """The same in a few words each, with any misfortune that is one step from permanent."""
    due = [e for e in state.endeavours if e.stage is Stage.DUE]
    slots = sum(sheets.slots_left(state, sheets.character(state, task.who)) for task in tasks(state) if task.who)
    waiting = {
        "roll": len(phases.waiting_rolls(state)),
        "reward": sum(not e.order and e.kind != Bank.key for e in due),
        "investment": sum(e.kind == Bank.key for e in due),
        "report": sum(bool(e.order) for e in due),
        "proposal": proposals,
    }
    told = [count(number, noun) for noun, number in waiting.items() if number]
    brink = [each.name for each in state.misfortunes if misfortunes.on_the_brink(each) and not each.hidden]
    verb = "waits" if sum(waiting.values()) == 1 else "wait"
    return [
        *([Owed(f"{listing(told)} {verb}")] if told else []),
        *([Owed(f"{listing(brink)} one step from permanent")] if brink else []),
        *([Owed(f"{count(slots, 'slot')} unspent", pressing=False)] if slots else []),
    ]
