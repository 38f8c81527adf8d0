"""Storing a homebrew endeavour in the campaign."""

import msgspec

from factorum_core.endeavours import BUILT_IN, whispers
from factorum_core.engine.commands import Command, Verb
from factorum_core.engine.turn import Turn
from factorum_core.model.definitions import Recipe
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Text
from factorum_core.model.log import Topic
from factorum_core.model.state import State
from factorum_core.model.text import find
from factorum_core.recipe_checks import validate
from factorum_core.verbs.declaring import COMMON, KIND

RECIPE = Text(
    "recipe", "the definition as JSON; `factorum import` builds this from a TOML file", required=True, longest=50_000
)


def check(recipe: Recipe) -> None:
    """Refuse a recipe that could not be played, naming the key at fault."""
    validate(recipe, [*BUILT_IN, *whispers.AIM.among], [field.key for field in (KIND, *COMMON)])


def forget(state: State, key: str) -> None:
    """Drop the habits and templates that were filled in for a recipe's fields."""
    state.templates = [plan for plan in state.templates if plan.kind != key]
    for who in state.characters:
        who.plans = [plan for plan in who.plans if plan.kind != key]
        who.last_plans = [plan for plan in who.last_plans if plan.kind != key]


def define(turn: Turn, command: Command) -> None:
    try:
        recipe = msgspec.json.decode(command[RECIPE], type=Recipe)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise Refusal(f"that is not a homebrew definition: {error}") from None
    check(recipe)
    state, old = turn.state, find(turn.state.recipes, recipe.key)
    if old is None:
        state.recipes.append(recipe)
    else:
        state.recipes[state.recipes.index(old)] = recipe
        if (old.fields, old.scope) != (recipe.fields, recipe.scope):
            forget(state, recipe.key)
    turn.say(Topic.SHEET, f"The table's own endeavour {recipe.title} is {'revised' if old else 'open to all'}")


VERBS = (
    Verb(
        "homebrew",
        "Define an endeavour of your own",
        define,
        """homebrew '{"key": "rest", "title": "Rest"}'""",
        (RECIPE,),
    ),
)
