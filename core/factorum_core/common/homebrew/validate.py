"""Refusing a homebrew definition that could not be played, naming the key at fault."""

import re
from collections.abc import Iterable, Iterator

from factorum_core.common.declare import COMMON, KIND
from factorum_core.engine.game import Game, HomebrewEffect
from factorum_core.engine.rulebook import full_rulebook, not_played, other_games, rulebook
from factorum_core.model.checks import DIFFICULTY
from factorum_core.model.definitions import PLACEHOLDER, Definition, Effect
from factorum_core.model.errors import Refusal
from factorum_core.model.state import State
from factorum_core.model.text import UNSAFE, listing, quoted, unknown


def _demand(holds: object, key: str, problem: str) -> None:
    if not holds:
        raise Refusal(f"{key}: {problem}")


def _check_words(definition: Definition, key: str, text: str) -> None:
    _demand(not UNSAFE.search(text), key, "it holds a line break or another control character")
    for name in PLACEHOLDER.findall(text):
        if name not in definition.fields:
            raise Refusal(f"{key}: {unknown('field', name, definition.fields)}")


def _check_number(definition: Definition, key: str, amount: int | str, pattern: str) -> None:
    if isinstance(amount, str):
        match = re.fullmatch(pattern, amount)
        is_field = match and definition.fields.get(match[1]) == "number"
        _demand(is_field, key, "write a number, or a number field as {field}")


def _check_effect(definition: Definition, key: str, effect: Effect, offered: Iterable[str]) -> None:
    effects = full_rulebook().effects
    if effect.effect not in effects:
        raise Refusal(f"{key}.effect: {unknown('effect', effect.effect, offered)}")
    sort = effects[effect.effect]
    _check_words(definition, f"{key}.name", effect.name)
    _check_number(definition, f"{key}.amount", effect.amount, f"-?{PLACEHOLDER.pattern}")
    _demand(definition.test or not effect.per_sl, f"{key}.per_sl", "there is nothing to count without a test")
    if sort.variants:
        _demand(effect.boon in sort.variants, f"{key}.boon", f"choose {listing(sort.variants, 'or')}")
    else:
        _demand(not effect.boon, f"{key}.boon", "only the boon effect takes this")
    named = sort.named(effect)
    _demand(bool(effect.name.strip()) == named, f"{key}.name", f"this effect takes {'a' if named else 'no'} name")
    _demand(sort.counted or (effect.amount == 1 and not effect.per_sl), f"{key}.amount", "this effect takes no amount")


def check_effects(definition: Definition, key: str, effects: list[Effect], state: State | None = None) -> None:
    """Refuse any of a definition's effects that could not be played. `key` is where its file lists them."""
    for index, effect in enumerate(effects):
        _check_effect(definition, f"{key}[{index}]", effect, (rulebook(state) if state else full_rulebook()).effects)


def check_key(definition: Definition, place: str) -> None:
    book = full_rulebook()
    kind = book.kinds.get(definition.key)
    taken = (kind and not kind.yields_its_key) or definition.key in book.project_kinds
    _demand(not taken, place, f"{quoted(definition.key)} is taken by a built-in endeavour or project")


def validate(definition: Definition, state: State | None = None) -> None:
    """Refuse a definition that no game could play. A hint keeps to the games of `state`."""
    check_key(definition, "key")
    for name in definition.fields:
        _demand(re.fullmatch(r"[a-z][a-z0-9_]{0,29}", name), f"fields.{name}", "use small letters, digits and _")
        free = all(field.key != name for field in (KIND, *COMMON))
        _demand(free, f"fields.{name}", "every endeavour already has this key")
    for key, text in {"title": definition.title, "rule": definition.rule}.items():
        _check_words(definition, key, text)
        _demand(not PLACEHOLDER.search(text), key, "it is shown before any field is filled in, so it cannot use one")
    _demand(definition.title.strip(), "title", "it is blank")
    _check_number(definition, "cost", definition.cost, PLACEHOLDER.pattern)
    if test := definition.test:
        _check_words(definition, "test.skill", test.skill)
        _demand(test.skill.strip(), "test.skill", "it is blank")
        if test.difficulty not in DIFFICULTY:
            raise Refusal(f"test.difficulty: {unknown('difficulty', test.difficulty, DIFFICULTY)}")
    for outcome, effects in definition.outcomes.items():
        _demand(definition.test or outcome == "success" or not effects, outcome, "it can never happen without a test")
        check_effects(definition, outcome, effects, state)


def keys_offered(state: State) -> list[str]:
    """The keys of a definition's file that this campaign's games can use."""
    rules = [game.rules for game in rulebook(state).games]
    unused = ["key"]
    if not any(rule_set.cost_field for rule_set in rules):
        unused.append("cost")
    if not any(rule_set.has_doubles for rule_set in rules):
        unused += ["critical", "fumble"]
    return [name for name in Definition.__struct_fields__ if name not in unused]


def borrowed_from(game: Game, definition: Definition) -> Iterator[str]:
    """Each key and effect of the definition that this game has."""
    if definition.cost and game.rules.cost_field:
        yield "the key 'cost'"
    for outcome, effects in definition.outcomes.items():
        if effects and outcome in ("critical", "fumble") and game.rules.has_doubles:
            yield f"the key '{outcome}'"
        for effect in effects:
            if any(offered.key == effect.effect for offered in game.parts(HomebrewEffect)):
                yield f"the effect '{effect.effect}'"


def check_playable(state: State, definition: Definition) -> None:
    """Refuse a definition that uses something of a game that the campaign does not play."""
    at_hand = {part for game in rulebook(state).games for part in borrowed_from(game, definition)}
    for other in other_games(state):
        for borrowed in borrowed_from(other, definition):
            if borrowed not in at_hand:
                raise not_played(state, borrowed, other)
