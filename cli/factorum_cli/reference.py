"""Help on verbs and endeavours as plain text, written from the declarations that the parser reads."""

import textwrap
from collections.abc import Iterable

from factorum_core.endeavours import BUILT_IN
from factorum_core.endeavours.kind import Kind
from factorum_core.engine.commands import Verb
from factorum_core.model.fields import AnyField
from factorum_core.verbs import GROUPS
from factorum_core.verbs.declaring import declaration_fields

WIDTH = 78


def usage(verb: Verb) -> str:
    words = (word.key.upper() if word.required else f"[{word.key.upper()}]" for word in verb.words)
    keys = (f"{key.key}=" if key.required and not verb.keys_for else f"[{key.key}=]" for key in verb.keys)
    return " ".join([verb.name, *words, *keys])


def describe(field: AnyField) -> str:
    default = f"; default {field.show(field.default)}" if field.default not in (None, []) else ""
    return f"{field.help} ({field.shape}{'; required' if field.required else default})"


def _table(rows: Iterable[tuple[str, str]]) -> list[str]:
    return [
        line
        for term, text in rows
        for line in textwrap.wrap(f"{term:<15} {text}", WIDTH, initial_indent="  ", subsequent_indent=" " * 18)
    ]


def _fields(heading: str, fields: Iterable[AnyField]) -> list[str]:
    rows = _table((field.key, describe(field)) for field in fields)
    return ["", heading, *rows] if rows else []


def overview() -> str:
    lines = [
        line
        for title, verbs in GROUPS.items()
        for line in ("", f"{title}:", *_table((v.name, v.summary) for v in verbs))
    ]
    return "\n".join(
        [*lines, "", "Endeavours, for declare:", *_table((kind.key, kind.title) for kind in BUILT_IN.values())]
    )


def on_verb(verb: Verb) -> str:
    lines = [*textwrap.wrap(usage(verb), WIDTH, subsequent_indent="    "), "", f"{verb.summary}."]
    return "\n".join([*lines, *_fields("Fields:", verb.words + verb.keys), "", f"Example: {verb.example}"])


def on_kind(kind: Kind) -> str:
    return "\n".join(
        [
            f"{kind.title} ({kind.scope})",
            "",
            *textwrap.wrap(kind.rule, WIDTH),
            *_fields(f"declare {kind.key}:", declaration_fields(kind)),
            *_fields("roll ID:", kind.roll_fields),
            *_fields("resolve ID:", kind.resolve_fields),
        ]
    )
