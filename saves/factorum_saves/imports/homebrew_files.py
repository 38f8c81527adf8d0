"""Homebrew endeavours in TOML: each table is one endeavour, and its name is the word that declares it."""

import re
import tomllib
from typing import Any, get_args

import msgspec

from factorum_core.common.homebrew.validate import check_key, check_playable, keys_offered, validate
from factorum_core.model.definitions import Definition, Effect, FieldType, Takers, Trial
from factorum_core.model.errors import Refusal
from factorum_core.model.shared_fields import SKILL
from factorum_core.model.state import State
from factorum_core.model.text import quoted, unknown
from factorum_saves.contents import Contents, at
from factorum_saves.imports import event_files, toml_errors

MAX_LENGTH = 200_000
MAX_DOTS = 100  # in a line; the parser takes time by the square of a dotted key's depth
MAX_ENDEAVOURS = 200
CHOICES = {
    "scope": get_args(Takers),
    "fields": get_args(FieldType),
}


def read(text: str, state: State) -> Contents:
    tables = _parse(text)
    if event_files.is_toml_table(tables):
        return event_files.from_toml(tables, state)
    if not 0 < len(tables) <= MAX_ENDEAVOURS:
        raise Refusal(f"it must define from 1 to {MAX_ENDEAVOURS} endeavours, each under a heading such as [carouse]")
    definitions = [_definition(state, key, table) for key, table in tables.items()]
    for definition in definitions:
        _check_games(state, definition)
    return Contents("homebrew", definitions=definitions)


def _check_games(state: State, whole: Definition) -> None:
    """Try each part alone, so that one from a game that is not played is refused with its place."""
    key, bare = whole.key, Definition(whole.key, whole.title)
    with at(f"{key}.cost"):
        check_playable(state, msgspec.structs.replace(bare, cost=whole.cost))
    for outcome, effects in whole.outcomes.items():
        for index, effect in enumerate(effects):
            with at(f"{key}.{outcome}[{index}]"):
                check_playable(state, msgspec.structs.replace(bare, **{outcome: [effect]}))


def _parse(text: str) -> dict[str, Any]:
    if len(text) > MAX_LENGTH:
        raise Refusal(f"a homebrew file can be at most {MAX_LENGTH:,} characters long")
    lines = re.split(r"\r\n?|\n", text.replace("\xa0", " "))  # text copied from a web page has no-break spaces
    try:
        if all(line.count(".") <= MAX_DOTS for line in lines):
            return tomllib.loads("\n".join(lines))
    except ValueError as error:
        raise Refusal(f"this is not valid TOML: {error}") from None
    except RecursionError:
        pass
    raise Refusal("it is nested too deeply to be a homebrew file")


def _definition(state: State, key: str, table: object) -> Definition:
    if not isinstance(table, dict):
        raise Refusal(f"{quoted(key)} is not an endeavour; put each endeavour's keys under a heading such as [carouse]")
    if "key" in table:
        raise Refusal(f"{key}.key: leave this out, since the heading is the endeavour's key")
    for prose in ("title", "rule"):
        if isinstance(text := table.get(prose), str):
            table[prose] = " ".join(text.split())
    try:
        definition = msgspec.convert({"key": key.casefold(), **table}, Definition)
    except msgspec.ValidationError as error:
        raise Refusal(_explained(state, key, str(error))) from None
    if definition.test:
        with at(f"{key}.test.skill"):
            definition.test.skill = SKILL.parse(definition.test.skill)
        definition.test.difficulty = re.sub(r"[ _]", "-", definition.test.difficulty.strip().casefold())
    check_key(definition, key)
    try:
        validate(definition, state)
    except Refusal as refusal:
        raise Refusal(f"{key}.{refusal}") from None
    return definition


def _explained(state: State, key: str, error: str) -> str:
    """msgspec's complaint about an endeavour, with its place."""
    problem, _, path = error.partition(" - at `$")
    path = path.removesuffix("`").replace("[...]", "")
    if path == ".key":
        return f"{quoted(key)}: a heading is up to 30 letters, digits, - and _, starting with a letter"
    if match := re.fullmatch(r"Object missing required field `(.*)`", problem):
        path, problem = f"{path}.{match[1]}", "this key is missing"
    elif match := re.fullmatch(r"Invalid enum value ['\"](.*)['\"]", problem, re.DOTALL):
        name = path.rpartition(".")[2]
        problem = unknown("type of field" if name == "fields" else name, match[1], CHOICES[name])
    else:
        shape = Trial if path == ".test" else Effect
        problem = toml_errors.reworded(problem, shape.__struct_fields__ if path else keys_offered(state))
    return f"{key}{path}: {problem}"
