"""Help on verbs and endeavours as plain text, written from the declarations that the parser reads."""

import textwrap
from collections.abc import Iterable

from factorum_core.common.declare import declaration_fields
from factorum_core.engine.commands import Verb
from factorum_core.engine.kinds import Kind
from factorum_core.engine.rulebook import Rulebook
from factorum_core.model.fields import AnyField

WIDTH = 78


def _always_needed(book: Rulebook, verb: Verb, key: AnyField) -> bool:
    """Whether a key is required whatever the verb names, and not only for some things."""
    return key.required and not verb.keys_for and all(key not in extension.keys for extension in book.extensions(verb))


def usage(book: Rulebook, verb: Verb) -> str:
    words = (word.key.upper() if word.required else f"[{word.key.upper()}]" for word in verb.words)
    keys = (f"{key.key}=" if _always_needed(book, verb, key) else f"[{key.key}=]" for key in book.keys(verb))
    return " ".join([book.name_of(verb), *words, *keys])


def describe(book: Rulebook, field: AnyField) -> str:
    default = f"; default {field.show(field.default)}" if field.default not in (None, []) else ""
    return f"{book.worded(field.full_help)} ({field.shape}{'; required' if field.required else default})"


def _table(rows: Iterable[tuple[str, str]]) -> list[str]:
    return [
        line
        for term, text in rows
        for line in textwrap.wrap(f"{term:<15} {text}", WIDTH, initial_indent="  ", subsequent_indent=" " * 18)
    ]


def _fields(book: Rulebook, heading: str, fields: Iterable[AnyField]) -> list[str]:
    rows = _table((field.key, describe(book, field)) for field in fields)
    return ["", heading, *rows] if rows else []


def overview(book: Rulebook) -> str:
    lines = []
    for title, verbs in book.verb_groups.items():
        lines += ["", f"{title}:", *_table((book.name_of(verb), book.summary(verb)) for verb in verbs)]
    lines += ["", "Endeavours, for declare:", *_table((kind.key, kind.title) for kind in book.kinds.values())]
    return "\n".join(lines)


def on_verb(book: Rulebook, verb: Verb) -> str:
    lines = [*textwrap.wrap(usage(book, verb), WIDTH, subsequent_indent="    "), "", f"{book.summary(verb)}."]
    fields = _fields(book, "Fields:", verb.words + book.keys(verb))
    return "\n".join([*lines, *fields, "", f"Example: {book.example(verb)}"])


def on_kind(book: Rulebook, kind: Kind) -> str:
    return "\n".join(
        [
            f"{kind.title} ({kind.scope})",
            "",
            *textwrap.wrap(kind.rule, WIDTH),
            *_fields(book, f"declare {kind.key}:", declaration_fields(kind)),
            *_fields(book, "roll ID:", kind.roll_fields),
            *_fields(book, "resolve ID:", kind.resolve_fields),
        ]
    )
