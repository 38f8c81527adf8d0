"""Rolls that are handed to players. They are kept outside undo, so that each player has one go."""

from collections.abc import Iterable, Sequence
from itertools import chain, repeat

from factorum_core.common.declare import ID
from factorum_core.common.proposals import Proposed
from factorum_core.common.roll import roll as roll_verb
from factorum_core.engine import phases, sheets
from factorum_core.engine.commands import Command
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import UNROLLED
from factorum_core.model.records import Id, Record
from factorum_core.model.shared_fields import D100, DICE
from factorum_core.model.state import Endeavour, Stage, State


class HandedRoll(Record):
    """One character's go at the open dice of an endeavour, or of a proposal."""

    serial: int  # differs each time that a roll is handed over
    character: Id
    endeavour: int = 0
    kind: str = ""  # of that endeavour: after an undo, its number alone could stand for another
    proposal: str = ""  # the key of the proposal that declared the endeavour, or that is accepted but for its die
    ruled: Proposed | None = None  # in the second case, its command as it was accepted
    changed: bool = False  # whether the GM changed its terms
    dice: list[int] | None = None  # None until they are thrown
    final: bool = False  # it is for the endeavour's final test

    def is_for(self, e: Endeavour, *, final: bool = False) -> bool:
        return (self.endeavour, self.kind, self.final) == (e.number, e.kind, final) and self.character in e.members


def for_proposal(handed: Iterable[HandedRoll], key: str) -> HandedRoll | None:
    return next((roll for roll in handed if roll.ruled and roll.proposal == key), None)


def thrown_for(handed: Iterable[HandedRoll], key: str) -> list[int]:
    """Every die that has been thrown for a proposal, or for the endeavour that it declared."""
    return [die for roll in handed if key and roll.proposal == key for die in roll.dice or ()]


def final_die(handed: Iterable[HandedRoll], e: Endeavour) -> int:
    """The die that was thrown for an endeavour's final test, if an undo has left it unplayed; or `UNROLLED`."""
    return next((roll.dice[0] for roll in handed if roll.dice and roll.is_for(e, final=True) and not e.final), UNROLLED)


def yet_to_roll(handed: Iterable[HandedRoll], e: Endeavour) -> list[Id]:
    """The members who have been handed an endeavour's roll, and have not thrown."""
    return [roll.character for roll in handed if roll.is_for(e) and roll.dice is None]


def with_players(state: State, handed: Sequence[HandedRoll]) -> list[int]:
    """The numbers of the endeavours that wait for a player's die."""
    return [e.number for e in phases.waiting_rolls(state) if yet_to_roll(handed, e)]


def thrown(handed: Iterable[HandedRoll], e: Endeavour) -> list[int]:
    """The dice that players have thrown for a waiting endeavour, with `UNROLLED` for each who has not; or none."""
    own = {roll.character: roll.dice for roll in handed if roll.is_for(e) and roll.dice is not None}
    if not own or e.stage is not Stage.DECLARED:
        return []
    return [die for member in e.members for die in own.get(member, [UNROLLED])]


def with_thrown(state: State, handed: Sequence[HandedRoll], typed: Command) -> Command:
    """A `roll`, `final` or `resolve`, with the players' dice wherever it would leave one to the program."""
    if ID not in typed:
        for e in phases.short(state, Stage.DUE):
            if final_die(handed, e):
                raise Refusal(f"a player has thrown the final die of endeavour {e.number}; resolve it by its number")
        return typed
    if typed.verb is not roll_verb:
        return typed.but(D100(typed.get(D100) or final_die(handed, sheets.endeavour(state, typed[ID])) or None))
    theirs = thrown(handed, sheets.endeavour(state, typed[ID]))
    if not theirs:
        return typed
    given = typed.get(DICE) or theirs
    return typed.but(DICE([die or their for die, their in zip(given, chain(theirs, repeat(UNROLLED)), strict=False)]))
