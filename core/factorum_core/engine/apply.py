"""The one way in which a campaign changes: a command is applied to a state."""

from typing import NamedTuple

from factorum_core.engine.commands import Command
from factorum_core.engine.turn import Roller, Turn
from factorum_core.language import syntax as language
from factorum_core.model.errors import Refusal
from factorum_core.model.log import Entry
from factorum_core.model.state import State
from factorum_core.verbs import VERBS
from factorum_core.verbs.declaring import TEMPLATE


class Outcome(NamedTuple):
    state: State
    entries: list[Entry]
    line: str  # the command with every open die filled in, so that running it again does the same


def apply(draft: State, command: Command, roller: Roller) -> Outcome:
    """Change `draft` in place. After a refusal it is half changed and must be thrown away."""
    verb = VERBS[command.verb]
    if verb.run is None:
        raise Refusal(f"{verb.name} cannot be part of another step")
    for field in verb.fields(draft, command):
        if field.required and field not in command and TEMPLATE not in command:
            raise field.missing()
    turn = Turn(draft, roller)
    verb.run(turn, command)
    return Outcome(
        draft, turn.entries, language.spell(Command(command.verb, values=command.values | turn.rolled.values))
    )


def step(state: State, command: Command, roller: Roller) -> Outcome:
    """The campaign after a command. `state` itself is never touched."""
    return apply(state.copy(), command, roller)


def suppose(state: State, command: Command) -> Outcome:
    """What a command would do, for a preview; any die left open shows its highest face."""
    return step(state, command, lambda sides: sides)
