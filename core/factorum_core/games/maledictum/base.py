"""The party's base, whose defences can fall without their knowing."""

from factorum_core.games.maledictum.data import Base, Party
from factorum_core.model.state import State
from factorum_core.model.text import signed

MAX_DEFENCES = 3


def is_degraded(state: State) -> bool:
    base = Party.of(state).base
    return base is not None and base.defences != base.believed


def move_defences(state: State, amount: int) -> str:
    """Work on the base brings the party to it, so they learn its true state."""
    party = Party.of(state)
    base = party.base = party.base or Base("Base")
    fallen = f"had fallen to {signed(base.defences)}, and now " if amount and is_degraded(state) else ""
    base.believed = base.defences = max(0, min(MAX_DEFENCES, base.defences + amount))
    return f"the defences of {base.name} {fallen}stand at {signed(base.defences)}"
