"""Bolster Defences."""

from collections.abc import Iterable

from factorum_core import effects
from factorum_core.endeavours.kind import Kind, tell
from factorum_core.engine.turn import Turn
from factorum_core.model.state import Endeavour, Filled, State
from factorum_core.sheets import MAX_DEFENCES


class Bolster(Kind):
    key = "bolster"
    title = "Bolster Defences"
    rule = (
        f"The party fortifies its base. No roll: defences rise by 1, to at most {MAX_DEFENCES}, "
        "and count as Superiority when the base is raided."
    )
    scope = "group"

    def needs(self, state: State, e: Endeavour) -> Iterable[str]:
        if state.base is None:
            yield "a base"
        elif state.base.believed + sum(each.kind == self.key for each in state.endeavours) >= MAX_DEFENCES:
            yield f"defences below {MAX_DEFENCES}, counting work in hand"

    def doing(self, state: State, e: Endeavour) -> str:
        return f"fortify {state.base.name if state.base else 'a new base'}"

    def resolve(self, turn: Turn, e: Endeavour, command: Filled) -> None:
        tell(turn, e, f"The party bars the doors and sights the guns: {effects.defences(turn.state, 1)}")
