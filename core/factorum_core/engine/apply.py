"""The one way in which a campaign changes: a command is applied to a state."""

from collections.abc import Iterable
from typing import NamedTuple

from factorum_core.engine.commands import Command
from factorum_core.engine.rulebook import fields_of
from factorum_core.engine.turn import ReservedIds, Roller, Turn
from factorum_core.model.errors import Refusal
from factorum_core.model.log import Entry
from factorum_core.model.state import State


class Outcome(NamedTuple):
    state: State
    entries: list[Entry]
    command: Command  # with every open die filled in, so that running it again does the same


def apply(draft: State, command: Command, roller: Roller, reserved: ReservedIds | None = None) -> Outcome:
    """Change `draft` in place. After a refusal it is half changed and must be thrown away."""
    run = command.verb.run
    if run is None:
        raise Refusal(f"{command.verb.name} cannot be part of another step")
    for field in fields_of(draft, command):
        if field.required and field not in command:
            raise field.missing()
    turn = Turn(draft, roller, reserved)
    run(turn, command)
    return Outcome(draft, turn.entries, command.plus(turn.rolled))


def step(state: State, command: Command, roller: Roller) -> Outcome:
    """The campaign after a command. `state` itself is never touched."""
    return apply(state.copy(), command, roller)


def highest_face(sides: int) -> int:
    return sides


def suppose(state: State, command: Command) -> Outcome:
    """What a command would do, for a preview; any die left open shows its highest face."""
    return step(state, command, highest_face)


def open_texts(entries: Iterable[Entry]) -> list[str]:
    return [entry.text for entry in entries if not entry.secret]
