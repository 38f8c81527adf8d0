"""Completing a half-typed command: its verb, its keys and the names in the campaign."""

import re
from contextlib import suppress
from typing import NamedTuple

from factorum_core.engine import offers
from factorum_core.engine.commands import Command, Verb
from factorum_core.language import syntax as language
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import AnyField, Names, Offer
from factorum_core.model.state import State
from factorum_core.verbs import VERBS

LONGEST = 2_000
TOKEN = re.compile(r"""(?:"[^"]*(?:"|$)|'[^']*(?:'|$)|[^\s"'])+""")


class Completion(NamedTuple):
    word: str
    note: str
    line: str  # the whole line, completed


def example(line: str) -> str:
    verb = VERBS.get(line.strip().partition(" ")[0].casefold())
    return verb.example if verb else ""


def _so_far(state: State, verb: Verb, texts: dict[str, str]) -> tuple[Command, tuple[AnyField, ...]]:
    """The command as far as it can be read, and the fields that it takes."""
    command, fields = Command(verb.name), verb.words + verb.keys
    for _ in range(2):  # the words first, for they decide the keys
        for field in fields:
            with suppress(Refusal, KeyError):
                command[field] = field.parse(texts[field.key])
        with suppress(Refusal):
            fields = verb.fields(state, command)
    return command, fields


def _starting(offered: list[Offer], typed: str) -> list[Offer]:
    wanted = typed.strip("\"'").casefold()
    found = [each for each in offered if re.search(rf"(?<!\w){re.escape(wanted)}", each.value.casefold())]
    return sorted(found, key=lambda each: not each.value.casefold().startswith(wanted))


def complete(state: State, line: str) -> list[Completion]:
    last = [*TOKEN.finditer(line[:LONGEST])][-1:]
    start = last[0].start() if last and last[0].end() == len(line) else len(line)
    before, typed = line[:start], line[start:]
    if not before.strip():
        return [
            Completion(name, verb.summary, f"{name} ")
            for name, verb in VERBS.items()
            if name.startswith(typed.casefold())
        ]
    try:
        verb, texts = language.texts(before[:LONGEST])
    except Refusal:
        return []
    command, fields = _so_far(state, verb, texts)
    key, equals, value = typed.partition("=")
    field = (
        next((each for each in fields if each.key == key.casefold()), None)
        if equals
        else next((each for each in verb.words if each.key not in texts), None)
    )
    found = []
    if field:
        listed, comma, value = (
            value.strip("\"'").rpartition(",") if isinstance(field, Names) else ("", "", value if equals else typed)
        )
        for offer in _starting(offers.for_field(state, field, command), value):
            found.append(
                Completion(
                    offer.value,
                    offer.note,
                    f"{before}{key + '=' if equals else ''}{language.quote(listed + comma + offer.value)} ",
                )
            )
    if not equals and not (field and field.required):
        unused = (
            each
            for each in fields
            if each not in verb.words and each.key not in texts and each.key.startswith(typed.casefold())
        )
        found += [Completion(f"{each.key}=", each.help, f"{before}{each.key}=") for each in unused]
    return found
