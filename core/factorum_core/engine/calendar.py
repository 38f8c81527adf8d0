"""The passing of days, and the moments in them that call for the GM."""

from typing import NamedTuple

from factorum_core import house, misfortunes
from factorum_core.engine.turn import Turn
from factorum_core.model.state import Phase, Stage, State


class Moment(NamedTuple):
    wait: int  # days from today
    text: str
    stops: bool = True


def usual_days(state: State) -> int:
    """What is left of this downtime's usual length."""
    return max(state.house[house.DOWNTIME_DAYS] - state.days_spent, 0)


def ahead(state: State, days: int) -> list[Moment]:
    """What the coming days hold, as far as this view of the state knows."""
    moments = [
        Moment(e.order.sealed.due_day - state.day, f"the report on {e.values['name']} falls due")
        for e in state.endeavours
        if e.order and e.order.sealed and e.stage is Stage.UNDERWAY
    ]
    for misfortune in state.misfortunes:
        steps = misfortunes.steps(misfortune)
        if len(steps) > 1:  # a pause for a hidden one would tell the table that it exists
            moments.append(Moment(steps[-2], f"{misfortune.name} comes one step from permanent", not misfortune.hidden))
        if steps:
            moments.append(Moment(steps[-1], f"{misfortune.name} turns permanent", stops=False))
    return sorted(moment for moment in moments if moment.wait <= days)


def until_a_decision(state: State, days: int) -> int:
    return next((moment.wait for moment in ahead(state, days) if moment.stops), days)


def mark_time(state: State) -> None:
    """Time has passed, in the sense that ends refunds and corrections."""
    for e in state.endeavours:
        e.aged = True
        e.roll_aged = e.stage is not Stage.DECLARED


def pass_days(turn: Turn, days: int) -> None:
    state = turn.state
    misfortunes.spiral(turn, days)
    state.day += days
    if state.phase is not Phase.MISSION:
        state.days_spent += days
    mark_time(state)
    for e in state.endeavours:
        if not e.long or (e.order and e.order.sealed and e.order.sealed.due_day <= state.day):
            e.stage = Stage.DUE
