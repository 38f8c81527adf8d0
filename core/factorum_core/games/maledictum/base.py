"""The party's base, whose defences can fall without their knowing."""

from factorum_core.games.maledictum.data import Base, Party
from factorum_core.model.state import State
from factorum_core.model.wording import Clause, Wording

MAX_DEFENCES = 3

DEFENCES = Wording("defences", "the defences of {base}{fallen} stand at {defences:signed}")
HAD_FALLEN = Wording("had-fallen", " had fallen to {defences:signed}, and now")


def is_degraded(state: State) -> bool:
    base = Party.of(state).base
    return base is not None and base.defences != base.believed


def move_defences(state: State, amount: int) -> Clause:
    """Change the base's defences. The work brings the party to it, so they learn its true state."""
    party = Party.of(state)
    base = party.base = party.base or Base("Base")
    fallen = HAD_FALLEN(defences=base.defences) if amount and is_degraded(state) else None
    base.believed = base.defences = max(0, min(MAX_DEFENCES, base.defences + amount))
    return DEFENCES(base=base.name, fallen=fallen, defences=base.defences)
