"""What a character has to spend, as their own seat shows it."""

from collections.abc import Callable

from msgspec import Struct

from factorum_core.engine.rulebook import rulebook
from factorum_core.engine.sheets import character_by_id
from factorum_core.model.records import Id
from factorum_core.model.state import Character, State
from factorum_core.model.text import listing


class Means(Struct, frozen=True):
    """So much of one thing that can be spent."""

    value: int
    unit: str
    unit_of_one: str = ""  # if it differs

    def unit_for(self, value: int) -> str:
        return self.unit_of_one if value == 1 and self.unit_of_one else self.unit


class Purse(Struct, frozen=True):
    """The part with which a game lists a character's means, always the same ones in the same order."""

    means: Callable[[State, Character], list[Means]]


def means(state: State, who: Character) -> list[Means]:
    return [found for purse in rulebook(state).lead.parts(Purse, "views") for found in purse.means(state, who)]


def cost(before: State, after: State, character: Id) -> str:
    """What a character has spent in between, as `1 slot and 50 solars`. Empty if that is nothing."""
    pairs = zip(*(means(state, character_by_id(state, character)) for state in (before, after)), strict=True)
    spent = ((had, had.value - left.value) for had, left in pairs)
    return listing(f"{amount:,} {had.unit_for(amount)}" for had, amount in spent if amount > 0)
