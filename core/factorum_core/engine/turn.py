"""The working surface of one command: the state being changed, the dice, and the log entries written so far."""

import hashlib
from collections.abc import Callable, Iterable

from factorum_core.model.checks import Test
from factorum_core.model.fields import Die
from factorum_core.model.log import Entry, Topic
from factorum_core.model.state import Endeavour, Filled, State
from factorum_core.model.text import sentence

Roller = Callable[[int], int]
"""Rolls one die of so many sides."""


class Turn:
    def __init__(self, state: State, roller: Roller) -> None:
        self.state = state
        self.roller = roller
        self.entries: list[Entry] = []
        self.rolled = Filled()  # the open dice that were used, so that the command can be run again exactly
        self.endeavour = 0  # the one that is being dealt with
        self.profit_moved = False
        self.purses: dict[str, int] = {}

    def die(self, field: Die, command: Filled) -> int:
        self.rolled[field] = command.get(field) or self.roller(field.high)
        return self.rolled[field]

    def say(
        self,
        topic: Topic,
        text: str,
        *,
        who: Iterable[str] = (),
        tests: Iterable[Test] = (),
        secret: bool = False,
        day: int | None = None,
    ) -> None:
        """Write an entry, which takes with it the money and Profit Factor moved since the last."""
        state = self.state
        entry = Entry(state.day if day is None else day, state.downtime, topic, sentence(text), list(who), list(tests))
        entry.secret, entry.endeavour = secret, self.endeavour
        entry.profit = state.profit if self.profit_moved else None
        entry.purses = self.purses
        self.profit_moved, self.purses = False, {}
        self.entries.append(entry)


def sealed_die(state: State, endeavour: Endeavour, die: Die) -> int:
    """The GM's own die if one was typed; else one fixed by the seed, which no undo or correction can reroll."""
    digest = hashlib.sha256(f"{state.seed}/{endeavour.id}/{die.key}".encode()).digest()
    return endeavour.typed_dice.get(die.key) or int.from_bytes(digest) % die.high + 1
