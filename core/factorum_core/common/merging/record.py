"""Finding what a campaign remembers of a sheet."""

from factorum_core.model.records import Id
from factorum_core.model.sheet_records import TABLE, Base, Bases
from factorum_core.model.state import State


def load(state: State, owner: Id) -> Bases:
    return state.imported.get(owner, {})


def main_base(bases: Bases) -> Base | None:
    """The record that changes are listed against. A file of the game's own is a fuller sheet than a spreadsheet."""
    return next((base for source, base in bases.items() if source != TABLE), bases.get(TABLE))
