"""Refusing a homebrew recipe that could not be played."""

import re
from collections.abc import Callable

from factorum_core import boons
from factorum_core.model.checks import DIFFICULTY
from factorum_core.model.definitions import PLACEHOLDER, Recipe
from factorum_core.model.errors import Refusal
from factorum_core.model.text import UNSAFE, listing, quoted, unknown

NAMED_EFFECTS = ("influence", "contact", "item", "injury", "debt", "note")


def validate(recipe: Recipe, taken_keys: list[str], taken_fields: list[str]) -> None:
    """Refuse a recipe that could not be played, naming the key at fault."""

    def demand(holds: object, key: str, problem: str | Callable[[], str]) -> None:
        if not holds:
            raise Refusal(f"{key}: {problem if isinstance(problem, str) else problem()}")

    def words(key: str, text: str) -> None:
        demand(not UNSAFE.search(text), key, "it holds a line break or another control character")
        for name in PLACEHOLDER.findall(text):
            if name not in recipe.fields:
                raise Refusal(f"{key}: {unknown('field', name, recipe.fields)}")

    def number(key: str, amount: int | str, pattern: str) -> None:
        if isinstance(amount, str):
            match = re.fullmatch(pattern, amount)
            demand(
                match and recipe.fields.get(match[1]) == "number", key, "write a number, or a number field as {field}"
            )

    demand(recipe.key not in taken_keys, "key", f"{quoted(recipe.key)} is taken by a built-in endeavour or project")
    for name in recipe.fields:
        demand(re.fullmatch(r"[a-z][a-z0-9_]{0,29}", name), f"fields.{name}", "use small letters, digits and _")
        demand(name not in taken_fields, f"fields.{name}", "every endeavour already has this key")
    for key, text in {"title": recipe.title, "rule": recipe.rule}.items():
        words(key, text)
        demand(not PLACEHOLDER.search(text), key, "it is shown before any field is filled in, so it cannot use one")
    demand(recipe.title.strip(), "title", "it is blank")
    number("cost", recipe.cost, PLACEHOLDER.pattern)
    if test := recipe.test:
        words("test.skill", test.skill)
        demand(test.skill.strip(), "test.skill", "it is blank")
        demand(
            test.difficulty in DIFFICULTY, "test.difficulty", lambda: unknown("difficulty", test.difficulty, DIFFICULTY)
        )
    outcomes = {
        "success": recipe.success,
        "failure": recipe.failure,
        "critical": recipe.critical,
        "fumble": recipe.fumble,
    }
    for outcome, listed in outcomes.items():
        demand(recipe.test or outcome == "success" or not listed, outcome, "it can never happen without a test")
        for index, effect in enumerate(listed):
            key = f"{outcome}[{index}]"
            words(f"{key}.name", effect.name)
            number(f"{key}.amount", effect.amount, f"-?{PLACEHOLDER.pattern}")
            demand(recipe.test or not effect.per_sl, f"{key}.per_sl", "there are no SL without a test")
            is_boon = effect.effect == "boon"
            demand(is_boon or not effect.boon, f"{key}.boon", "only the boon effect takes this")
            demand(not is_boon or effect.boon in boons.BOONS, f"{key}.boon", f"choose {listing(boons.BOONS, 'or')}")
            named = boons.takes_subject(effect.boon) if is_boon else effect.effect in NAMED_EFFECTS
            demand(
                bool(effect.name.strip()) == named, f"{key}.name", f"this effect takes {'a' if named else 'no'} name"
            )
            counted = effect.effect not in ("boon", "item", "injury", "debt", "note")
            demand(
                counted or (effect.amount == 1 and not effect.per_sl), f"{key}.amount", "this effect takes no amount"
            )
