"""The state machine: declare → roll → time → resolve, for as many rounds as the table likes, then the mission.

Beneath the phase, each endeavour has a stage of its own:

    DECLARED ──roll──▶ UNDERWAY ──time──▶ DUE ──resolve──▶ gone

One that takes no roll starts UNDERWAY. Any `advance` makes a short one DUE; a long one waits for its day or its
missions. `cancel` ends one from any stage.
"""

from collections.abc import Callable
from typing import NamedTuple

from factorum_core.model.errors import Refusal
from factorum_core.model.state import Endeavour, Order, Phase, Stage, State
from factorum_core.model.text import listing

Guard = Callable[[State, Endeavour | None], str | None]
"""Gives the reason why a move is refused, if it is. The endeavour is the one that the move names."""


def waiting_rolls(state: State) -> list[Endeavour]:
    return [each for each in state.endeavours if each.stage is Stage.DECLARED]


def short(state: State, *stages: Stage) -> list[Endeavour]:
    return [each for each in state.endeavours if not each.long and each.stage in stages]


def _any_of(endeavours: list[Endeavour], one: str, several: str) -> str | None:
    numbers = listing(str(each.id) for each in endeavours)
    return (
        None
        if not endeavours
        else f"endeavour {numbers} {one}"
        if len(endeavours) == 1
        else f"endeavours {numbers} {several}"
    )


def a_roll_waits(state: State, _: Endeavour | None) -> str | None:
    return _any_of(
        waiting_rolls(state), "waits for its roll; roll or cancel it", "wait for their rolls; roll or cancel them"
    )


def a_short_one_is_due(state: State, _: Endeavour | None) -> str | None:
    return _any_of(short(state, Stage.DUE), "is due; resolve it first", "are due; resolve them first")


def a_short_one_is_underway(state: State, _: Endeavour | None) -> str | None:
    return _any_of(
        short(state, Stage.UNDERWAY),
        "is underway; pass time and resolve it",
        "are underway; pass time and resolve them",
    )


def in_a_mission(state: State, _: Endeavour | None) -> str | None:
    return "the party is on a mission; end it first" if state.phase is Phase.MISSION else None


def in_a_mission_unless_background(state: State, named: Endeavour | None) -> str | None:
    return None if named and named.order else in_a_mission(state, named)


def not_in_a_mission(state: State, _: Endeavour | None) -> str | None:
    return None if state.phase is Phase.MISSION else "no mission is underway"


def not_an_unrolled_background(_: State, named: Endeavour | None) -> str | None:
    if named is None or named.order is None:
        return "only a background endeavour takes assists"
    return None if named.stage is Stage.DECLARED else f"endeavour {named.id} is already rolled; use late-assist"


def takes_no_roll(_: State, named: Endeavour | None) -> str | None:
    return f"endeavour {named.id} takes no roll" if named and not named.rolls else None


def background_has_left(_: State, named: Endeavour | None) -> str | None:
    late = named and named.order and named.roll_aged
    return "time has passed since this order was rolled; use adjust, late-assist or amend" if late else None


def nothing_named_is_due(state: State, named: Endeavour | None) -> str | None:
    if named:
        return None if named.stage is Stage.DUE else f"endeavour {named.id} is not due yet"
    return None if short(state, Stage.DUE) else "no short endeavour is due; a long one is resolved by its number"


def short_and_begun(_: State, named: Endeavour | None) -> str | None:
    begun = named and not named.long and named.aged
    return "time has passed since it was declared; resolve it, or undo" if begun else None


class Move(NamedTuple):
    refused_when: tuple[Guard, ...]
    then: Phase | None = None
    only_if: Callable[[State, Endeavour | None], bool] = lambda state, named: True


# fmt: off
MOVES = {
    "declare":       Move((in_a_mission_unless_background, a_short_one_is_due), Phase.DECLARE),
    "assist":        Move((not_an_unrolled_background,), Phase.ROLL),
    "roll":          Move((takes_no_roll, background_has_left), Phase.ROLL,
                          only_if=lambda _, named: named is None or named.long or named.stage is not Stage.DUE),
    "advance":       Move((a_roll_waits,), Phase.TIME),
    "resolve":       Move((nothing_named_is_due,), Phase.RESOLVE, only_if=lambda state, _: state.phase is Phase.TIME),
    "cancel":        Move((short_and_begun,)),
    "mission start": Move((in_a_mission, a_roll_waits, a_short_one_is_due, a_short_one_is_underway), Phase.MISSION),
    "mission end":   Move((not_in_a_mission,), Phase.DECLARE),
    "spend":         Move((not_in_a_mission,)),
}
# fmt: on


def obstacle(state: State, move: str, named: Endeavour | None = None) -> str | None:
    """Why the move cannot be made now, if it cannot."""
    return next(filter(None, (guard(state, named) for guard in MOVES[move].refused_when)), None)


def order_obstacle(state: State) -> str | None:
    """Why no background order can be given now, if none can."""
    return obstacle(state, "declare", Endeavour(0, "", [], order=Order()))


def make(state: State, move: str, named: Endeavour | None = None) -> None:
    """Refuse the move, or enter the phase that follows it. Only its end takes the campaign out of a mission."""
    if reason := obstacle(state, move, named):
        raise Refusal(reason)
    _, then, only_if = MOVES[move]
    if then and only_if(state, named) and (state.phase is not Phase.MISSION or move == "mission end"):
        state.phase = then
