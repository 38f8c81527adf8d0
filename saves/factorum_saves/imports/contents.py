"""What one file says, whatever its format. Whatever it does not speak of is absent."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from factorum_core.model.definitions import Recipe
from factorum_core.model.errors import Refusal
from factorum_core.model.state import Contact, Value


class Rating(NamedTuple):
    total: int | None = None
    advances: int | None = None


@dataclass
class Sheet:
    name: str
    place: str = ""
    details: dict[str, Value] = field(default_factory=dict)  # by the keys of the `character` verb
    skills: dict[str, Rating] = field(default_factory=dict)
    influence: dict[str, int] = field(default_factory=dict)
    contacts: list[Contact] = field(default_factory=list)
    belongings: dict[str, list[str]] = field(default_factory=dict)  # by verb: item, injury or augmetic

    @property
    def size(self) -> int:
        return 1 + len(self.skills) + len(self.influence) + len(self.contacts) + sum(map(len, self.belongings.values()))


@dataclass
class Contents:
    kind: str  # how the file was understood, for the preview
    sheets: list[Sheet] = field(default_factory=list)
    patron: Sheet | None = None
    recipes: list[Recipe] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    secret: list[str] = field(default_factory=list)


def rounded_down(who: str, money: Decimal | float, notes: list[str]) -> int:
    """A purse holds whole coins."""
    whole = math.floor(money)
    if whole != money:
        notes.append(f"Rounded {who}'s money down from {money:,} to {whole:,}")
    return whole


@contextmanager
def at(place: str) -> Iterator[None]:
    """Put a place in front of any refusal."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}" if place else str(refusal)) from None
