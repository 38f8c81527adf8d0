"""The passing of days, and the moments in them that call for the GM."""

from msgspec import Struct

from factorum_core.engine import filing, house, misfortunes
from factorum_core.engine.rulebook import kind_of, label, worded
from factorum_core.engine.turn import Turn
from factorum_core.model.log import Topic
from factorum_core.model.state import Endeavour, Misfortune, Phase, Reminder, Stage, State


class Moment(Struct, frozen=True):
    wait: int  # days from today
    text: str
    subject: Endeavour | Misfortune | Reminder
    decision: bool = True  # whether the GM may want to act on that day


def usual_days(state: State) -> int:
    """What is left of this downtime's usual length."""
    return max(state.house[house.DOWNTIME_DAYS] - state.days_spent, 0)


def ahead(state: State, days: int) -> list[Moment]:
    """What the coming days hold, soonest first, as far as this copy of the state knows."""
    moments = [
        Moment(due - state.day, f"the {kind_of(e).awaits} on {label(state, e)} falls due", e, not kind_of(e).is_held(e))
        for e in state.endeavours
        if e.stage is Stage.UNDERWAY and (due := kind_of(e).due_day(e)) is not None
    ]
    for reminder in state.reminders:
        moments.append(Moment(max(reminder.day - state.day, 0), f"a reminder: {reminder.name}", reminder))
    full = worded(state, "{full}")
    for misfortune in state.misfortunes:
        steps = misfortunes.steps(misfortune)
        if len(steps) > 1:
            moments.append(Moment(steps[-2], f"{misfortune.name} comes one step from {full}", misfortune))
        if steps:
            moments.append(Moment(steps[-1], f"{misfortune.name} turns {full}", misfortune, decision=False))
    return sorted((moment for moment in moments if moment.wait <= days), key=lambda moment: moment.wait)


def until_a_stop(state: State, days: int) -> int:
    """The days that `advance stop=yes` passes. It never stops for anything hidden, which would give that away."""
    for moment in ahead(state, days):
        if isinstance(moment.subject, Endeavour) or (moment.decision and not moment.subject.hidden):
            return moment.wait
    return days


def mark_time(state: State) -> None:
    """Note that time has passed, which ends refunds and corrections."""
    for e in state.endeavours:
        e.aged = True
        e.roll_aged = e.stage is not Stage.DECLARED


def _go_to(turn: Turn, day: int) -> None:
    misfortunes.grow(turn, turn.state.misfortunes, day - turn.state.day)
    turn.state.day = day


def pass_days(turn: Turn, days: int) -> None:
    """Move the calendar on. The caller then writes the entry that tells of the days."""
    state = turn.state
    last = state.day + days
    falling_due = (reminder for reminder in state.reminders if reminder.day <= last)
    for reminder in sorted(falling_due, key=lambda reminder: reminder.day):
        _go_to(turn, reminder.day)
        state.reminders.remove(reminder)
        turn.say(Topic.NOTE, f"Reminder: {reminder.name}", secret=True)
    _go_to(turn, last)
    if state.phase is not Phase.MISSION:
        state.days_spent += days
    mark_time(state)
    for e in state.endeavours:
        due = kind_of(e).due_day(e)
        if (not e.long and e.stage is not Stage.DECLARED) or (due is not None and due <= state.day):
            e.stage = Stage.DUE
    filing.file_finished(turn)
