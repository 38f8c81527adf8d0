"""Rolls that the GM has handed to players. They are kept outside undo, so that each player has one go."""

from collections.abc import Iterable, Sequence
from itertools import chain, repeat

from factorum_core.common.declare import ID
from factorum_core.common.proposals import Proposed
from factorum_core.engine import phases, sheets
from factorum_core.engine.commands import Command
from factorum_core.model.fields import UNROLLED
from factorum_core.model.records import Id, Record
from factorum_core.model.shared_fields import DICE
from factorum_core.model.state import Endeavour, Stage, State


class HandedRoll(Record):
    """One character's go at the open dice of an endeavour, or of a proposal."""

    serial: int  # differs each time that a roll is handed over
    character: Id
    endeavour: int = 0
    kind: str = ""  # of that endeavour: after an undo, its number alone could stand for another
    proposal: str = ""  # the key of a proposal that the GM has accepted but for its die
    ruled: Proposed | None = None  # that proposal's command, as the GM settled it
    changed: bool = False  # whether the GM changed its terms
    dice: list[int] | None = None  # None until they are thrown

    def is_for(self, e: Endeavour) -> bool:
        return (self.endeavour, self.kind) == (e.number, e.kind) and self.character in e.members


def for_proposal(handed: Iterable[HandedRoll], key: str) -> HandedRoll | None:
    return next((go for go in handed if go.ruled and go.proposal == key), None)


def yet_to_roll(handed: Iterable[HandedRoll], e: Endeavour) -> list[Id]:
    """The members who have been handed an endeavour's roll, and have not thrown."""
    return [go.character for go in handed if go.is_for(e) and go.dice is None]


def with_players(state: State, handed: Sequence[HandedRoll]) -> list[int]:
    """The numbers of the endeavours that wait for a player's die."""
    return [e.number for e in phases.waiting_rolls(state) if yet_to_roll(handed, e)]


def thrown(handed: Iterable[HandedRoll], e: Endeavour) -> list[int]:
    """The dice that players have thrown for a waiting endeavour, with `UNROLLED` for each who has not; or none."""
    own = {go.character: go.dice for go in handed if go.is_for(e) and go.dice is not None}
    if not own or e.stage is not Stage.DECLARED:
        return []
    return [die for member in e.members for die in own.get(member, [UNROLLED])]


def with_thrown(state: State, handed: Iterable[HandedRoll], typed: Command) -> Command:
    """A `roll`, with the players' dice wherever it would leave one to the program."""
    theirs = thrown(handed, sheets.endeavour(state, typed[ID]))
    if not theirs:
        return typed
    given = typed.get(DICE) or theirs
    return typed.but(DICE([die or their for die, their in zip(given, chain(theirs, repeat(UNROLLED)), strict=False)]))
