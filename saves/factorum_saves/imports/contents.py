"""What one file says, whatever its format. Whatever it does not speak of is absent."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from factorum_core.common.merging import parts
from factorum_core.common.merging.merge import NO_TRAITS_GIVEN, Incoming
from factorum_core.engine.commands import Command
from factorum_core.engine.roster_format import Belongings, Detail, Standing
from factorum_core.engine.sheet_parts import Figure, Part
from factorum_core.model.definitions import Definition
from factorum_core.model.errors import Refusal
from factorum_core.model.records import Value


class Rating(NamedTuple):
    total: int | None = None
    advances: int | None = None


class Role(NamedTuple):
    """Someone who is not a character, and of whom a campaign has only one."""

    title: str
    word: str  # that stands for them in a command
    parts: tuple[Part, ...]
    incoming: Incoming


class Replacement(NamedTuple):
    """Something of which a campaign has one, and which a file replaces whole."""

    title: str
    name: str
    was: str | None
    command: Command


@dataclass
class Sheet:
    """One character, as a spreadsheet has them."""

    name: str
    place: str = ""
    details: dict[Detail, Value] = field(default_factory=dict)
    skills: dict[str, Rating] = field(default_factory=dict)
    standings: dict[Standing, dict[str, int]] = field(default_factory=dict)  # each by faction
    belongings: dict[Belongings, list[str]] = field(default_factory=dict)

    def incoming(self) -> Incoming:
        figures = [Figure(column.part.key, "", value) for column, value in self.details.items()]
        for name, rating in self.skills.items():
            given = zip((parts.TOTALS, parts.ADVANCES), rating, strict=True)
            figures += [Figure(part.key, name, value) for part, value in given if value is not None]
        for standing, values in self.standings.items():
            figures += [Figure(standing.part.key, faction, value) for faction, value in values.items()]
        for column, names in self.belongings.items():
            figures += [Figure(column.part.key, name, NO_TRAITS_GIVEN) for name in names]
        return Incoming(self.name, figures=figures, whole={column.part.key for column in self.belongings})


@dataclass
class Contents:
    kind: str  # how the file was understood, for the preview
    sheets: list[tuple[str, Incoming]] = field(default_factory=list)  # each with its place in the file
    role: Role | None = None
    replacement: Replacement | None = None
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
