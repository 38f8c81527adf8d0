"""What each character carries into a mission."""

from typing import NamedTuple

from factorum_core import sheets
from factorum_core.model.state import Boon, Character, State


class Page(NamedTuple):
    title: str
    who: Character | None  # None for the party as a whole
    boons: list[Boon]


def briefing(state: State, *, everyone: bool = False) -> list[Page]:
    people = state.characters if everyone else sheets.party(state)
    return [*(Page(who.name, who, who.boons) for who in people), Page("The party", None, state.boons)]
