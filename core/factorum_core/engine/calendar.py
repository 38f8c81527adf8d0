"""The passing of days, and the moments in them that call for the GM."""

from collections.abc import Iterable

from msgspec import Struct

from factorum_core.engine import filing, house, misfortunes, phases
from factorum_core.engine.rulebook import kind_of, label, rulebook
from factorum_core.engine.turn import Turn
from factorum_core.model.log import Topic
from factorum_core.model.records import Thing
from factorum_core.model.state import Debt, Endeavour, Misfortune, Phase, Reminder, Stage, State
from factorum_core.model.text import count
from factorum_core.model.wording import Wording

REMINDED = Wording("reminded", "Reminder: {reminder}")
REMINDED_OFTEN = Wording("reminded-often", "Reminder: {reminder} ({times:time})")
FALLS_DUE = Wording("debt-due", "The debt “{debt}” falls due", recap="")


class Moment(Struct, frozen=True):
    wait: int  # days from today
    text: str
    subject: Endeavour | Thing
    decision: bool = True  # whether the GM may want to act on that day

    @property
    def hidden(self) -> bool:
        return isinstance(self.subject, Misfortune | Reminder) and self.subject.hidden


class CalendarHooks:
    """What the passing of days does to a feature's own things."""

    def moments(self, state: State) -> Iterable[Moment]:
        return ()

    def days_passed(self, turn: Turn, days: int) -> None: ...


def usual_days(state: State) -> int:
    """What is left of this downtime's usual length."""
    return max(state.house[house.DOWNTIME_DAYS] - state.days_spent, 0)


def ahead(state: State, days: int) -> list[Moment]:
    """What the coming days hold, soonest first, as far as this copy of the state knows."""
    moments = [
        Moment(due - state.day, f"the {kind_of(e).awaits} on {label(state, e)} falls due", e, not kind_of(e).is_held(e))
        for e in state.endeavours
        if e.stage is Stage.UNDERWAY and (due := kind_of(e).due_day(e)) is not None
        if kind_of(e).is_journey or not phases.waits_for_arrival(state, e)
    ]
    moments += (moment for hooks in rulebook(state).parts(CalendarHooks) for moment in hooks.moments(state))
    for reminder in state.reminders:
        text = f"a reminder: {reminder.name}" + (f" (every {count(reminder.every, 'day')})" if reminder.every else "")
        moments.append(Moment(max(reminder.day - state.day, 0), text, reminder))
    for debt in state.debts:
        if debt.day is not None and debt.day > state.day:
            moments.append(Moment(debt.day - state.day, f"the debt “{debt.name}” falls due", debt))
    for misfortune in state.misfortunes:
        steps, full = misfortunes.steps(misfortune), misfortunes.rules(state, misfortune).full
        name = f"the plan “{misfortune.name}”" if misfortune.rival else misfortune.name
        if len(steps) > 1:
            moments.append(Moment(steps[-2], f"{name} comes one step from {full}", misfortune))
        if steps:
            moments.append(Moment(steps[-1], f"{name} is {full}", misfortune, decision=False))
    return sorted((moment for moment in moments if moment.wait <= days), key=lambda moment: moment.wait)


def until_a_stop(state: State, days: int) -> int:
    """The days that `advance stop=yes` passes. It never stops for anything hidden, which would give that away."""
    for moment in ahead(state, days):
        if isinstance(moment.subject, Endeavour) or (moment.decision and not moment.hidden):
            return moment.wait
    return days


def mark_time(state: State) -> None:
    """Note that time has passed, which ends refunds and corrections."""
    for e in state.endeavours:
        e.aged = True
        e.roll_aged = e.stage is not Stage.DECLARED


def _go_to(turn: Turn, day: int) -> None:
    """Move to a day, by way of each on which a feature has something to tell."""
    state, features = turn.state, rulebook(turn.state).parts(CalendarHooks)
    stops = (state.day + moment.wait for hooks in features for moment in hooks.moments(state))
    for stop in sorted({day, *(stop for stop in stops if stop < day)}):
        days = stop - state.day
        misfortunes.grow(turn, state.misfortunes, days)
        state.day = stop
        for hooks in features:
            hooks.days_passed(turn, days)


def _raise(turn: Turn, due: Reminder | Debt, last: int) -> None:
    """Log what falls due today. A repeating reminder moves to its first day after `last`."""
    if isinstance(due, Debt):
        turn.say(Topic.MONEY, FALLS_DUE(debt=due), about=due)
        return
    times = (last - due.day) // due.every + 1 if due.every else 1
    what = REMINDED_OFTEN(reminder=due.name, times=times) if times > 1 else REMINDED(reminder=due.name)
    turn.say(Topic.NOTE, what, secret=True)
    if due.every:
        due.day += due.every * times
    else:
        turn.state.reminders.remove(due)


def pass_days(turn: Turn, days: int) -> None:
    """Move the calendar on. The caller then writes the entry that tells of the days."""
    state = turn.state
    last = state.day + days
    dated: list[tuple[int, Reminder | Debt]] = [(reminder.day, reminder) for reminder in state.reminders]
    dated += [(debt.day, debt) for debt in state.debts if debt.day is not None and debt.day > state.day]
    for day, subject in sorted(dated, key=lambda pair: pair[0]):
        if day <= last:
            _go_to(turn, day)
            _raise(turn, subject, last)
    _go_to(turn, last)
    if state.phase is not Phase.MISSION:
        state.days_spent += days
    mark_time(state)
    for e in state.endeavours:
        due = kind_of(e).due_day(e)
        if (not e.long and e.stage is not Stage.DECLARED) or (due is not None and due <= state.day):
            e.stage = Stage.DUE
    filing.file_finished(turn)
