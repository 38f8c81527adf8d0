"""A misfortune in words."""

from factorum_core import house, misfortunes
from factorum_core.endeavours import background, kind_of
from factorum_core.model import dates
from factorum_core.model.state import Misfortune, Spiral, State
from factorum_core.model.text import count, signed
from factorum_core.views.facts.endeavours import status
from factorum_core.views.facts.headed import Facts, listed


def pace(state: State, misfortune: Misfortune, *, short: bool = False) -> str:
    """What a misfortune is doing, in a few words."""
    steps, order = misfortunes.steps(misfortune), background.rescuer(state, misfortune)
    if misfortune.state is Spiral.LOCKED:
        return "locked" if short or not order else f"being dealt with: {kind_of(order).label(order)}"
    if misfortune.state is not Spiral.SPIRALLING:
        return misfortune.state.value
    if not steps:
        return "worsening" if misfortune.limit is None else "by hand" if short else "worsens when the GM says"
    if short:
        return f"{'last ' * (len(steps) == 1)}{steps[0]} d"
    return f"{'turns permanent' if len(steps) == 1 else 'worsens'} in {count(steps[0], 'day')}"


def prospect(state: State, misfortune: Misfortune) -> str:
    """Where a misfortune is heading, for those who know its clock."""
    if misfortune.limit is None:
        return ""
    steps = misfortunes.steps(misfortune)
    when = f", on {dates.date(state, state.day + steps[-1], short=True)}" if steps else ""
    return f"limit {signed(-misfortune.limit)}{when}"


def misfortune(state: State, shown: Misfortune) -> Facts:
    steps, order = misfortunes.steps(shown), background.rescuer(state, shown)
    usual = shown.every == state.house[house.MISFORTUNE_EVERY]
    sight = (
        "hidden from players, and costing nothing yet"
        if shown.hidden
        else "players see the whole clock"
        if shown.open
        else "players see only its loss"
    )
    return listed(
        Loss=[
            misfortunes.toll(shown) + (f" of at most −{shown.limit}" if shown.limit is not None else ""),
            shown.state.value,
            sight,
        ],
        Pace=[
            f"1 every {count(shown.every, 'day')}"
            + (f" ({house.source(state, house.MISFORTUNE_EVERY)})" if usual else ""),
            f"next on {dates.date(state, state.day + steps[0], short=True)}",
            f"permanent on {dates.date(state, state.day + steps[-1], short=True)}",
        ]
        if steps
        else [],
        Rescue=[f"{order.id} {kind_of(order).label(order)}", status(state, order)] if order else [],
    )
