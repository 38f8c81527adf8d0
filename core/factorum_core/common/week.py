"""The week between two evenings: opening it, a player being done with it, and closing it."""

from msgspec.structs import replace

from factorum_core.engine import phases, sheets
from factorum_core.engine.commands import Command, verb
from factorum_core.engine.turn import Turn
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Choice, Name
from factorum_core.model.log import Topic
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import Character, State, Week
from factorum_core.model.text import sentence

OPEN, DONE, CLOSE = "open", "done", "close"
STEP = Choice("step", "open, done for one character, or close", among=(OPEN, DONE, CLOSE), required=True)
DEADLINE = Name("deadline", "when players should be done, in your own words")
NOT_OPEN = "no week is open"


def opening_obstacle(state: State) -> str | None:
    return "the week is already open" if state.week.is_open else phases.in_a_mission(state, None)


def still_to_answer(state: State) -> list[Character]:
    return [who for who in sheets.party(state) if who.id not in state.week.done]


@verb(
    "Open the week, in which players act without you; or close it",
    'week open deadline="Sunday night"',
    words=(STEP,),
    keys=(DEADLINE, WHO),
    keys_for=lambda _, command: {OPEN: (DEADLINE,), DONE: (WHO,), CLOSE: ()}[command[STEP]],
)
def week(turn: Turn, command: Command) -> None:
    state = turn.state
    if command[STEP] == OPEN:
        if reason := opening_obstacle(state):
            raise Refusal(reason)
        state.week = Week(state.week.number + 1, is_open=True, deadline=command.get(DEADLINE, ""))
        turn.say(Topic.SHEET, f"The week is open. {deadline(state)}".rstrip())
    elif not state.week.is_open:
        raise Refusal(NOT_OPEN)
    elif command[STEP] == CLOSE:
        close(state)
        turn.say(Topic.SHEET, "The week is closed")
    else:
        who = sheets.present(state, command[WHO])
        if who.id in state.week.done:
            raise Refusal(f"{who.name} is already done")
        state.week = replace(state.week, done=[*state.week.done, who.id])
        turn.say(Topic.SHEET, "is done for the week", who)


def close(state: State) -> None:
    if state.week.is_open:
        state.week = Week(state.week.number)


def deadline(state: State) -> str:
    """The open week's deadline as a sentence, if it has one."""
    return state.week.deadline and sentence(f"Deadline: {state.week.deadline}")
