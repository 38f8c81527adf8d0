"""A command, and the declaration of a verb.

A command is built by calling its verb with its fields, as `skill(WHO("Vex"), SKILL("Command"), TOTAL(40))`, so that
mypy catches a misspelt name or a value of the wrong type.
"""

from __future__ import annotations

from collections.abc import Callable

from msgspec import Struct

from factorum_core.engine.turn import Turn
from factorum_core.model.fields import AnyField, Argument, Die, Fields
from factorum_core.model.records import Filled
from factorum_core.model.state import State


class Command(Filled):
    verb: Verb

    def but(self, *arguments: Argument) -> Command:
        """A copy with these values, and without those that are None."""
        values = dict(self.values)
        for key, value in arguments:
            values.pop(key, None)
            if value is not None:
                values[key] = value
        return Command(self.verb, values=values)

    def plus(self, given: Filled) -> Command:
        return Command(self.verb, values=self.values | given.values)


Run = Callable[[Turn, Command], None]


class Verb(Struct, frozen=True, eq=False):
    name: str
    summary: str
    example: str
    words: Fields = ()  # given in order, without their key
    keys: Fields | Callable[[State], Fields] = ()  # all that it can take in a campaign of those games
    keys_for: Callable[[State, Command], Fields] | None = None  # where its words decide which of them apply
    run: Run | None = None  # None for those that work on a campaign's history, not its state
    reveals: bool = False  # what it writes depends on a secret, so it cannot be previewed under the veil
    players: Fields | None = None  # the fields that a player may set, beside `who`; None if they cannot propose it
    die: Die | None = None  # the open die that it may roll, which the GM can hand to the player who proposed it
    routine: Fields | None = None  # those that a player may give and be accepted without the GM; None if it waits

    def __call__(self, *arguments: Argument) -> Command:
        return Command(self).but(*arguments)


def verb(
    summary: str,
    example: str,
    *,
    words: Fields = (),
    keys: Fields | Callable[[State], Fields] = (),
    keys_for: Callable[[State, Command], Fields] | None = None,
    reveals: bool = False,
    players: Fields | None = None,
    die: Die | None = None,
    routine: Fields | None = None,
) -> Callable[[Run], Verb]:
    """Declare a function as the verb that its example starts with."""
    name = example.split()[0]
    return lambda run: Verb(name, summary, example, words, keys, keys_for, run, reveals, players, die, routine)


class Extension(Struct, frozen=True):
    """What a game adds to a verb that all games share."""

    verb: Verb
    keys: Fields = ()
    run: Callable[[Turn, Command], list[str]] = lambda turn, command: []  # returns words for the verb's log entry
    applies: Callable[[State, Command], bool] = lambda state, command: True
    example: str = ""
    subject: str = ""  # words to end the verb's summary with
    last: bool = False  # its keys are asked for after the verb's own


def assign(target: object, command: Filled, *fields: AnyField) -> bool:
    """Copy each field that was given to the attribute of the same name. Returns whether any was."""
    given = [field for field in fields if field in command]
    for field in given:
        setattr(target, field.key, command[field])
    return bool(given)


def with_details(text: str, details: list[str]) -> str:
    return f"{text} ({', '.join(details)})" if details else text
