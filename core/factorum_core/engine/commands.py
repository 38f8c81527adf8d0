"""A command, and the declaration of a verb."""

from collections.abc import Callable
from dataclasses import dataclass

from factorum_core.engine.turn import Turn
from factorum_core.model.fields import AnyField
from factorum_core.model.state import Filled, State, Value


class Command(Filled):
    verb: str


def command(verb: str, **values: Value | None) -> Command:
    """A value of None is left out."""
    return Command(verb, values={key: value for key, value in values.items() if value is not None})


@dataclass(frozen=True)
class Verb:
    name: str
    summary: str
    run: Callable[[Turn, Command], None] | None  # None for those that work on a campaign's history, not its state
    example: str
    words: tuple[AnyField, ...] = ()  # given in order, without their key
    keys: tuple[AnyField, ...] = ()
    keys_for: Callable[[State, Command], tuple[AnyField, ...]] | None = None  # where the words decide the keys

    def fields(self, state: State, command: Command) -> tuple[AnyField, ...]:
        decided = all(word in command for word in self.words if word.required)
        return self.words + (self.keys_for(state, command) if self.keys_for and decided else self.keys)


def assign(target: object, command: Filled, *fields: AnyField) -> bool:
    """Copy each field that was given to the attribute of the same name. Returns whether any was."""
    given = [field for field in fields if field in command]
    for field in given:
        setattr(target, field.key, command[field])
    return bool(given)


def with_details(text: str, details: list[str]) -> str:
    return f"{text} ({', '.join(details)})" if details else text
