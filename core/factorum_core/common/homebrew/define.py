"""Storing a homebrew endeavour in the campaign."""

import msgspec

from factorum_core.common.homebrew.validate import check_playable, validate
from factorum_core.engine.commands import Command, verb
from factorum_core.engine.hooks import Hooks
from factorum_core.engine.rulebook import kept_parts
from factorum_core.engine.turn import Turn
from factorum_core.model.definitions import Definition
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Text
from factorum_core.model.log import Topic
from factorum_core.model.state import State
from factorum_core.model.text import find

DEFINITION = Text(
    "recipe", "the definition as JSON; `factorum import` builds this from a TOML file", required=True, longest=50_000
)


def forget(state: State, definition: Definition) -> None:
    """Drop the templates and habits that were filled in for a definition's fields."""
    state.templates = [template for template in state.templates if template.kind != definition.key]
    for hooks in kept_parts(state, Hooks):
        hooks.removing(state, definition)


@verb("Define an endeavour of your own", """homebrew '{"key": "rest", "title": "Rest"}'""", words=(DEFINITION,))
def homebrew(turn: Turn, command: Command) -> None:
    state = turn.state
    try:
        new = msgspec.json.decode(command[DEFINITION], type=Definition)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise Refusal(f"that is not a homebrew definition: {error}") from None
    validate(new, state)
    check_playable(state, new)
    old = find(state.definitions, new.key)
    if old is None:
        state.definitions.append(new)
    else:
        state.definitions[state.definitions.index(old)] = new
    if old is None or (old.fields, old.scope) != (new.fields, new.scope):
        forget(state, new)
    turn.say(Topic.SHEET, f"The table's own endeavour {new.title} is {'revised' if old else 'open to all'}")
