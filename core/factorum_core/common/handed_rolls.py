"""An endeavour's roll that the GM has handed to its players. It is kept outside undo, so each has one go."""

from collections.abc import Iterable
from itertools import chain, repeat

from msgspec import json

from factorum_core.common.declare import ID
from factorum_core.common.roll import roll
from factorum_core.engine import phases
from factorum_core.engine.commands import Command
from factorum_core.model.fields import UNROLLED
from factorum_core.model.records import Id, Record
from factorum_core.model.shared_fields import DICE
from factorum_core.model.state import Endeavour, State


class HandedRoll(Record):
    serial: int  # differs each time that a roll is handed over
    fingerprint: str  # of its endeavour
    dice: dict[Id, list[int]] = {}  # of each member who has rolled


def fingerprint(e: Endeavour) -> str:
    """After an undo, a number alone could stand for another endeavour."""
    return json.encode([e.number, e.kind, e.members, e.values], order="sorted").decode()


def still_waiting(state: State, handed: Iterable[HandedRoll]) -> list[tuple[HandedRoll, Endeavour]]:
    """Those whose endeavours are not rolled, each with its own."""
    waiting = {fingerprint(e): e for e in phases.waiting_rolls(state)}
    return [(each, waiting[each.fingerprint]) for each in handed if each.fingerprint in waiting]


def yet_to_roll(handed: HandedRoll, e: Endeavour) -> list[Id]:
    return [member for member in e.members if member not in handed.dice]


def with_players(state: State, handed: Iterable[HandedRoll]) -> list[int]:
    """The numbers of the endeavours that wait for a player's die."""
    return [e.number for each, e in still_waiting(state, handed) if yet_to_roll(each, e)]


def thrown(state: State, handed: Iterable[HandedRoll], number: int) -> list[int]:
    """The dice that players have thrown for that endeavour, with `UNROLLED` for each member who has not. Or none."""
    for each, e in still_waiting(state, handed):
        if e.number == number and each.dice:
            return [die for member in e.members for die in each.dice.get(member, [UNROLLED])]
    return []


def with_thrown(state: State, handed: Iterable[HandedRoll], typed: Command) -> Command:
    """A typed `roll`, with the players' dice wherever it would leave one to the program."""
    theirs = thrown(state, handed, typed[ID])
    if not theirs:
        return typed
    given = typed.get(DICE) or theirs
    return typed.but(DICE([die or their for die, their in zip(given, chain(theirs, repeat(UNROLLED)), strict=False)]))


def command(handed: HandedRoll, e: Endeavour) -> Command:
    """Once every member has rolled."""
    return roll(ID(e.number), DICE([die for member in e.members for die in handed.dice[member]] or None))
