"""The state machine: declare → roll → time → resolve, for as many rounds as the table likes, then the mission.

Beneath the phase, each endeavour has a stage of its own:

    DECLARED ──roll──▶ UNDERWAY ──time──▶ DUE ──resolve──▶ gone

One that takes no roll starts UNDERWAY. Any `advance` makes a short one DUE; a long one waits for its day or its
missions. `cancel` ends one from any stage.
"""

from collections.abc import Callable

from msgspec import Struct

from factorum_core.engine.rulebook import kind_of, label, worded
from factorum_core.model.errors import Refusal
from factorum_core.model.state import Endeavour, Phase, Stage, State
from factorum_core.model.text import listing

Guard = Callable[[State, Endeavour | None], str | None]
"""Gives the reason why a move is refused, if it is. The endeavour is the one that the move names."""


class Move(Struct, frozen=True):
    refused_when: tuple[Guard, ...]
    then: Phase | None = None
    only_if: Callable[[State, Endeavour | None], bool] = lambda state, named: True

    def obstacle(self, state: State, named: Endeavour | None = None) -> str | None:
        """Why the move cannot be made now, if it cannot."""
        return next(filter(None, (guard(state, named) for guard in self.refused_when)), None)

    def check(self, state: State, named: Endeavour | None = None) -> None:
        if reason := self.obstacle(state, named):
            raise Refusal(reason)

    def make(self, state: State, named: Endeavour | None = None) -> None:
        """Refuse the move, or enter the phase that follows it. Only its end takes the campaign out of a mission."""
        self.check(state, named)
        if self.then and self.only_if(state, named) and (state.phase is not Phase.MISSION or self is END_MISSION):
            state.phase = self.then


def waiting_rolls(state: State) -> list[Endeavour]:
    return [e for e in state.endeavours if e.stage is Stage.DECLARED]


def short(state: State, *stages: Stage) -> list[Endeavour]:
    return [e for e in state.endeavours if not e.long and e.stage in stages]


def journey(state: State) -> Endeavour | None:
    """The endeavour on which the characters have left, if they are away."""
    return next((e for e in state.endeavours if kind_of(e).is_journey and e.stage is not Stage.DECLARED), None)


def waits_for_arrival(state: State, e: Endeavour) -> bool:
    """Whether an endeavour is a journey, or a long one of its game whose news cannot reach those who are away."""
    away = journey(state)
    return away is not None and e.long and e.game == away.game


def _any_of(state: State, endeavours: list[Endeavour], one: str, several: str) -> str | None:
    if not endeavours:
        return None
    if len(endeavours) == 1:
        return f"“{label(state, endeavours[0])}” (number {endeavours[0].number}) {one}"
    return f"endeavours {listing(str(e.number) for e in endeavours)} {several}"


def a_roll_waits(state: State, _: Endeavour | None) -> str | None:
    return _any_of(
        state,
        waiting_rolls(state),
        "waits for its roll; roll or cancel it",
        "wait for their rolls; roll or cancel them",
    )


def a_short_one_is_due(state: State, _: Endeavour | None) -> str | None:
    return _any_of(state, short(state, Stage.DUE), "is due; resolve it first", "are due; resolve them first")


def a_short_one_is_underway(state: State, _: Endeavour | None) -> str | None:
    return _any_of(
        state,
        short(state, Stage.UNDERWAY),
        "is underway; pass time and resolve it",
        "are underway; pass time and resolve them",
    )


def in_a_mission(state: State, _: Endeavour | None) -> str | None:
    return worded(state, "the party is on {a mission}; end it first") if state.phase is Phase.MISSION else None


def in_a_mission_unless_allowed(state: State, named: Endeavour | None) -> str | None:
    return None if named and (named.late or kind_of(named).in_missions) else in_a_mission(state, named)


def not_in_a_mission(state: State, _: Endeavour | None) -> str | None:
    return None if state.phase is Phase.MISSION else worded(state, "no {mission} is underway")


def a_late_one_is_unsettled(state: State, _: Endeavour | None) -> str | None:
    late = [e for e in state.endeavours if e.late]
    return _any_of(
        state, late, "was declared late; resolve or cancel it first", "were declared late; resolve or cancel them"
    )


def cannot_be_rolled(_: State, named: Endeavour | None) -> str | None:
    return kind_of(named).roll_obstacle(named) if named else None


def nothing_named_is_due(state: State, named: Endeavour | None) -> str | None:
    if named:
        return None if named.stage is Stage.DUE else f"endeavour {named.number} is not due yet"
    return None if short(state, Stage.DUE) else "no short endeavour is due; a long one is resolved by its number"


def short_and_begun(_: State, named: Endeavour | None) -> str | None:
    begun = named and not named.long and named.aged
    return "time has passed since it was declared; resolve it, or undo" if begun else None


# fmt: off
DECLARE       = Move((in_a_mission_unless_allowed, a_short_one_is_due), Phase.DECLARE)
ROLL          = Move((cannot_be_rolled,), Phase.ROLL,
                     only_if=lambda _, named: named is None or named.long or named.stage is not Stage.DUE)
ADVANCE       = Move((a_roll_waits,), Phase.TIME)
RESOLVE       = Move((nothing_named_is_due,), Phase.RESOLVE, only_if=lambda state, _: state.phase is Phase.TIME)
CANCEL        = Move((short_and_begun,))
START_MISSION = Move((in_a_mission, a_roll_waits, a_short_one_is_due, a_short_one_is_underway), Phase.MISSION)
END_MISSION   = Move((not_in_a_mission, a_late_one_is_unsettled), Phase.DECLARE)
# fmt: on
