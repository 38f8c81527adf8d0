"""What one imported file says, whatever its format."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from factorum_core.common.merging.merge import Incoming
from factorum_core.engine.commands import Command
from factorum_core.engine.sheet_parts import Part
from factorum_core.engine.thing_tables import ThingTable
from factorum_core.model.definitions import Definition
from factorum_core.model.errors import Refusal
from factorum_core.model.records import Value


class Role(NamedTuple):
    """Someone who is not a character and of whom a campaign has only one, such as the Patron."""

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


class ThingRow(NamedTuple):
    """What a file says of one thing."""

    name: str
    values: dict[str, Value]  # by key
    place: str = ""


class Things(NamedTuple):
    """The rows of one table of things."""

    table: ThingTable
    rows: list[ThingRow]
    columns: Mapping[str, str] = {}  # the place of each key's column
    only_adds: bool = False  # they come with something else, such as a character, and change nothing that is there


@dataclass
class Contents:
    kind: str  # how the file was understood, for the preview
    sheets: list[tuple[str, Incoming]] = field(default_factory=list)  # each with its place in the file
    things: list[Things] = field(default_factory=list)
    role: Role | None = None
    replacement: Replacement | None = None
    definitions: list[Definition] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    secret: list[str] = field(default_factory=list)
    secret_title: str = ""  # what those lines are about

    @property
    def is_of_things(self) -> bool:
        return any(not things.only_adds for things in self.things)


def rounded_down(who: str, money: Decimal | float, notes: list[str]) -> int:
    """A sum in whole coins, with a note if that changes it."""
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
