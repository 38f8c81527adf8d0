"""The command language, `VERB [WORD…] [key=value…]`, read and written."""

import re
import shlex
from collections.abc import Sequence
from typing import Any, cast

from factorum_core.engine import commands
from factorum_core.engine.commands import Command, Verb
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import AnyField, Dice, Flag, Names, Text
from factorum_core.model.state import State, Value
from factorum_core.model.text import quoted, unknown
from factorum_core.verbs import AMEND, CHANGES, NUMBER, VERBS

MAX_LINE = 60_000
KEYED = re.compile(r"([A-Za-z][\w-]*)=(.*)", re.DOTALL)


def is_blank(line: str) -> bool:
    return line.lstrip()[:1] in ("", "#")


def split(line: str) -> list[str]:
    if len(line) > MAX_LINE:
        raise Refusal(f"a command can be at most {MAX_LINE:,} characters long")
    try:
        return shlex.split(line)
    except ValueError:
        raise Refusal(
            "a quotation mark is not closed, or a backslash ends the line; put a name like O'Neil in double quotes"
        ) from None


def verb_named(name: str) -> Verb:
    if name.casefold() not in VERBS:
        raise Refusal(unknown("verb", name, VERBS))
    return VERBS[name.casefold()]


def _sort(verb: Verb, tokens: Sequence[str]) -> dict[str, str]:
    """Each token's text under its key, whether it was typed with one or stood in a word's place."""
    keyed: dict[str, str] = {}
    bare = []
    own_keys = [field.key for field in verb.words + verb.keys]
    for position, token in enumerate(tokens):
        match = KEYED.fullmatch(token)
        key = match[1].casefold().replace("-", "_") if match else ""
        free_text = position < len(verb.words) and isinstance(verb.words[position], Text) and key not in own_keys
        if match is None or (free_text and " " in token):
            bare.append(token)
        elif key in keyed:
            raise Refusal(f"{key} is given twice")
        else:
            keyed[key] = match[2]
    places = [word.key for word in verb.words if word.key not in keyed]
    if len(bare) > len(places):
        raise Refusal(
            f"{verb.name} does not expect {quoted(bare[len(places)])}; quote a name with spaces, as in: {verb.example}"
        )
    return dict(zip(places, bare, strict=False)) | keyed


def parse(state: State, line: str) -> Command:
    name, *tokens = split(line) or [""]
    verb = verb_named(name)
    command = Command(verb.name)
    if verb is AMEND and tokens[1:]:
        command[CHANGES], tokens = tokens[1:], tokens[:1]
    texts = _sort(verb, tokens)
    for word in verb.words:
        if word.key in texts:
            command[word] = word.parse(texts.pop(word.key))
        elif word.required:
            raise Refusal(f"{word.missing()}, as in: {verb.example}")
    fields = {field.key: field for field in verb.fields(state, command)[len(verb.words) :]}
    for key, text in texts.items():
        if key not in fields:
            elsewhere = any(field.key == key for field in verb.keys)
            takes = f"it takes {', '.join(fields)}" if fields else "it takes no keys"
            raise Refusal(
                f"this {verb.name} has no use for {key}; {takes}"
                if elsewhere or not fields
                else unknown("key", key, fields)
            )
        command[fields[key]] = fields[key].parse(text)
    return command


def _text(value: Value) -> str:
    if isinstance(value, list):
        field: AnyField = Dice("", "") if value and isinstance(value[0], int) else Names("", "")
        return field.show(cast("Any", value))
    return Flag("", "").show(value) if isinstance(value, bool) else str(value)


def quote(text: str) -> str:
    """Text as one token, in the quotation marks that a person would choose."""
    if re.fullmatch(r"[^\s\"'\\#]+", text):
        return text
    return shlex.quote(text) if re.search(r'["\\]', text) else f'"{text}"'


def _join(verb: Verb, texts: dict[str, str]) -> str:
    tokens, texts = [verb.name], dict(texts)
    for word in verb.words:
        if word.key not in texts or KEYED.fullmatch(texts[word.key]):
            break
        tokens.append(quote(texts.pop(word.key)))
    return " ".join([*tokens, *(f"{key}={quote(text)}" for key, text in texts.items())])


def spell(command: Command) -> str:
    """The line that `parse` reads back as this command."""
    if command.verb == AMEND.name:
        return " ".join([AMEND.name, str(command[NUMBER]), *map(quote, command.get(CHANGES, []))])
    return _join(VERBS[command.verb], {key: _text(value) for key, value in command.values.items()})


def line(verb: str, **values: Value | None) -> str:
    """A command line from values, safely quoted. A value of None is left out."""
    return spell(commands.command(verb, **values))


def texts(line: str) -> tuple[Verb, dict[str, str]]:
    """A line's verb, and what was typed for each key."""
    name, *tokens = split(line)
    verb = verb_named(name)
    return verb, _sort(verb, tokens)


def amended(line: str, changes: Sequence[str]) -> str:
    """The line with some of its values replaced, or dropped where the new value is empty."""
    verb, old = texts(line)
    for change in changes:
        if not KEYED.fullmatch(change):
            raise Refusal(f"write each change as key=value, not {quoted(change)}")
    new = _sort(Verb(verb.name, "", None, verb.example), changes)
    return _join(verb, {key: text for key, text in (old | new).items() if key not in new or text})
