"""What one file says, whatever its format. Whatever it does not speak of is absent."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from factorum_core.engine.commands import Command
from factorum_core.engine.roster_format import Belongings, Detail, Standing
from factorum_core.model.definitions import Definition
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Number
from factorum_core.model.records import Value


class Rating(NamedTuple):
    total: int | None = None
    advances: int | None = None


class Contact(NamedTuple):
    name: str
    faction: str
    regard: int
    field: Number  # the game's key for the regard, on the `contact` verb


class Role(NamedTuple):
    """Someone who is not a character, and of whom a campaign has only one."""

    title: str
    name: str
    was: str | None  # who it is before the import
    commands: list[Command]


@dataclass
class Sheet:
    name: str
    place: str = ""
    details: dict[Detail, Value] = field(default_factory=dict)
    skills: dict[str, Rating] = field(default_factory=dict)
    standings: dict[Standing, dict[str, int]] = field(default_factory=dict)  # each by faction
    contacts: list[Contact] = field(default_factory=list)
    belongings: dict[Belongings, list[str]] = field(default_factory=dict)

    @property
    def size(self) -> int:
        parts = (self.skills, self.contacts, *self.standings.values(), *self.belongings.values())
        return 1 + sum(map(len, parts))


@dataclass
class Contents:
    kind: str  # how the file was understood, for the preview
    sheets: list[Sheet] = field(default_factory=list)
    role: Role | None = None
    definitions: list[Definition] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    secret: list[str] = field(default_factory=list)
    secret_title: str = ""  # what those lines are about


def rounded_down(who: str, money: Decimal | float, notes: list[str]) -> int:
    """Money is kept in whole coins."""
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
