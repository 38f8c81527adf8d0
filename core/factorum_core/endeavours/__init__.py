"""Every kind of endeavour. A new built-in one is a file beside this one and a line in `BUILT_IN`."""

from factorum_core.endeavours import preparations
from factorum_core.endeavours.background import BACKGROUND
from factorum_core.endeavours.bank import Bank, Withdraw
from factorum_core.endeavours.bolster import Bolster
from factorum_core.endeavours.commission import Commission
from factorum_core.endeavours.consolidate import Consolidate
from factorum_core.endeavours.craft import Craft
from factorum_core.endeavours.expert import SeekExpert
from factorum_core.endeavours.freeform import Freeform
from factorum_core.endeavours.garner import Garner
from factorum_core.endeavours.homebrew import Homebrew
from factorum_core.endeavours.income import Income
from factorum_core.endeavours.kind import Kind
from factorum_core.endeavours.medicae import Medicae
from factorum_core.endeavours.whispers import Whispers
from factorum_core.model.errors import Refusal
from factorum_core.model.state import Endeavour, State
from factorum_core.model.text import find, unknown

BUILT_IN: dict[str, Kind] = {
    kind.key: kind
    for kind in (
        Income(),
        preparations.TRAINING,
        preparations.SCOUT,
        preparations.WORSHIP,
        preparations.DRILL,
        Garner(),
        SeekExpert(),
        Consolidate(),
        Craft(),
        Commission(),
        Medicae(),
        Bank(),
        Withdraw(),
        Whispers(),
        preparations.COMBAT,
        Bolster(),
        Freeform(),
        BACKGROUND,
    )
}


def kinds(state: State) -> list[Kind]:
    """What can be declared in this campaign."""
    return [*BUILT_IN.values(), *map(Homebrew, state.recipes)]


def kind_named(state: State, key: str) -> Kind:
    if recipe := find(state.recipes, key):
        return Homebrew(recipe)
    if key.casefold() not in BUILT_IN:
        raise Refusal(unknown("endeavour", key, (kind.key for kind in kinds(state))))
    return BUILT_IN[key.casefold()]


def kind_of(e: Endeavour) -> Kind:
    return Homebrew(e.recipe) if e.recipe else BUILT_IN[e.kind]
