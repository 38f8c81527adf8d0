"""Bolster Defences."""

from collections.abc import Iterable

from factorum_core.engine.turn import Turn
from factorum_core.games.maledictum.base import MAX_DEFENCES, move_defences
from factorum_core.games.maledictum.data import Party
from factorum_core.games.maledictum.endeavours.slot_kind import SlotKind
from factorum_core.model.records import Filled
from factorum_core.model.state import Endeavour, State
from factorum_core.model.wording import Wording

FORTIFIES = Wording("fortifies", "bars the doors and sights the guns: {defences}")


class Bolster(SlotKind):
    key = "bolster"
    title = "Bolster Defences"
    rule = (
        f"The party fortifies its base. No roll: defences rise by 1, to at most {MAX_DEFENCES}, "
        "and count as Superiority when the base is raided."
    )
    scope = "group"

    def needs(self, state: State, e: Endeavour) -> Iterable[str]:
        base = Party.of(state).base
        if base is None:
            yield "a base"
        elif base.believed + sum(other.kind == self.key for other in state.endeavours) >= MAX_DEFENCES:
            yield f"defences below {MAX_DEFENCES}, counting work in hand"

    def doing(self, state: State, e: Endeavour) -> str:
        base = Party.of(state).base
        return f"fortify {base.name if base else 'a new base'}"

    def resolve(self, turn: Turn, e: Endeavour, command: Filled) -> None:
        self.tell(turn, e, FORTIFIES(defences=move_defences(turn.state, 1)))
