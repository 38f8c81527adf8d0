"""A command, and the declaration of a verb."""

from collections.abc import Callable
from dataclasses import dataclass

from factorum_core.fields import AnyField, Flag, Name, Names
from factorum_core.state import Filled, State
from factorum_core.text import figure, listing, signed
from factorum_core.turn import Turn


class Command(Filled):
    verb: str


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


def assign(target: object, command: Filled, *fields: AnyField) -> list[str]:
    """Copy each field that was given to the attribute of the same name. Returns the wording of each."""
    told = []
    for field in fields:
        if field in command:
            setattr(target, field.key, value := command[field])
            if isinstance(field, Names):
                value = listing(value) or "none"
            elif isinstance(field, Flag):
                value = field.show(value)
            elif not isinstance(field, Name) and isinstance(value, int):
                value = signed(value) if getattr(field, "low", 0) < 0 else figure(value)
            told.append(f"{field.key.replace('_', ' ')} {value}")
    return told


def with_details(text: str, details: list[str]) -> str:
    return f"{text} ({', '.join(details)})" if details else text
