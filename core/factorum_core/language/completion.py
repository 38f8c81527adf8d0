"""Completing a half-typed command: its verb, its keys and the names in the campaign."""

import re
from collections.abc import Iterator
from contextlib import suppress

from msgspec import Struct

from factorum_core.engine import offers
from factorum_core.engine.commands import Command, Verb
from factorum_core.engine.rulebook import fields_of, rulebook
from factorum_core.language import parsing, tokens
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import LIST_COMMA, AnyField, Fields, Names, Offer
from factorum_core.model.state import State
from factorum_core.model.text import fold

LONGEST = 2_000


class Completion(Struct, frozen=True):
    word: str
    note: str
    line: str  # the whole line, completed


def example(state: State, line: str) -> str:
    book = rulebook(state)
    try:
        return book.example(book.verb(line.strip().partition(" ")[0]))
    except Refusal:
        return ""


def _so_far(state: State, verb: Verb, texts: dict[str, str]) -> tuple[Command, Fields]:
    """The command as far as it can be read, and the fields that it takes."""
    command, fields = Command(verb), verb.words + rulebook(state).keys(verb)
    for _ in range(2):  # the words first, for they decide the keys
        for field in fields:
            with suppress(Refusal, KeyError):
                command[field] = field.parse(texts[field.key])
        with suppress(Refusal):
            fields = fields_of(state, command)
    return command, fields


def _starting(offered: list[Offer], typed: str) -> list[Offer]:
    wanted = fold(typed.strip("\"'"))
    found = [offer for offer in offered if re.search(rf"(?<!\w){re.escape(wanted)}", fold(offer.value))]
    return sorted(found, key=lambda offer: not fold(offer.value).startswith(wanted))


def _values(state: State, field: AnyField, command: Command, before: str, typed: str) -> Iterator[Completion]:
    *earlier, last = LIST_COMMA.split(typed.strip("\"'")) if isinstance(field, Names) else [typed]
    found = field.search(state, last.strip("\"'")) if field.search else []
    for offer in _starting([*offers.for_field(state, field, command), *found], last):
        value = ",".join([*earlier, field.show([offer.value])]) if isinstance(field, Names) else offer.value
        yield Completion(offer.value, offer.note, f"{before}{tokens.quote(value)} ")


def complete(state: State, line: str) -> list[Completion]:
    if len(line) > LONGEST:
        return []
    book, start = rulebook(state), tokens.last_word_start(line)
    before, typed = line[:start], line[start:]
    if not before.strip():
        named = ((book.name_of(verb), verb) for verb in book.verbs.values())
        return [
            Completion(name, book.summary(verb), f"{name} ")
            for name, verb in named
            if name.startswith(typed.casefold())
        ]
    try:
        verb, texts = parsing.texts(state, before)
    except Refusal:
        return []
    command, fields = _so_far(state, verb, texts)
    key, equals, value = typed.partition("=")
    if equals:
        field = next((other for other in fields if other.key == key.casefold()), None)
        return list(_values(state, field, command, f"{before}{key}=", value)) if field else []
    word = next((other for other in verb.words if other.key not in texts), None)
    found = list(_values(state, word, command, before, typed)) if word else []
    for other in () if word and word.required else fields[len(verb.words) :]:
        if other.key not in texts and other.key.startswith(typed.casefold()):
            found.append(Completion(f"{other.key}=", book.worded(other.full_help), f"{before}{other.key}="))
    return found
