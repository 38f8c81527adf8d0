"""Rewrite the manual's generated tables from the declarations that the program reads: `make docs`."""

import re
from pathlib import Path

from factorum_cli import reference
from factorum_core.common.declare import declaration_fields
from factorum_core.engine.rulebook import full_rulebook
from factorum_tui.gm import bindings
from factorum_tui.gm.panes import Clocks, Pane
from tests.stories import budgets as common_budgets
from tests.stories import dynasty_budgets
from tests.stories.typist import counted

BOOK = full_rulebook()
FOLDER = Path(__file__).parent
GENERATED = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "".join(f"| {' | '.join(str(cell).replace('|', '&#124;') for cell in line)} |\n" for line in lines)


def key_tables():
    def does(binding):
        if binding.pane is Pane:
            return binding.help
        return f"{BOOK.clocks.title if binding.pane is Clocks else binding.pane.title}: {binding.help}"

    def rows(group):
        return [(f"`{each.label}`", does(each)) for each in group]

    groups = {title: rows(group) for title, group in bindings.groups(BOOK).items()}
    groups["In a prompt"] = [(f"`{key}`", does) for key, does in bindings.IN_A_PROMPT]
    return "\n".join(f"## {title}\n\n{table(['Key', 'Does'], listed)}" for title, listed in groups.items())


def budgets():
    listed = (common_budgets.BUDGETS | dynasty_budgets.BUDGETS).values()
    rows = [(each.job, f"`{each.keys}`", counted(each.keys), each.most) for each in listed]
    return table(["Job", "Keys", "Count", "Budget"], rows)


def _fields(fields):
    return "<br>".join(f"`{field.key}` {reference.describe(BOOK, field)}" for field in fields)


def verbs():
    def rows(group):
        for verb in group:
            words = " ".join(reference.usage(BOOK, verb).split()[: 1 + len(verb.words)])
            yield f"`{words}`", f"{BOOK.summary(verb)}.<br>`{BOOK.example(verb)}`", _fields(BOOK.keys(verb))

    return "\n".join(
        f"### {title}\n\n{table(['Verb', 'Does', 'Keys'], rows(group))}" for title, group in BOOK.verb_groups.items()
    )


def endeavours():
    def rows():
        for kind in BOOK.kinds.values():
            yield (
                f"`{kind.key}`",
                kind.title,
                _fields(kind.fields),
                ", ".join(f"`{each.key}`" for each in kind.resolve_fields),
            )

    shared = (
        field.key for kind in BOOK.kinds.values() for field in declaration_fields(kind) if field not in kind.fields
    )
    common = ", ".join(f"`{key}`" for key in dict.fromkeys(shared))
    return f"Beside {common}:\n\n" + table(["Kind", "Endeavour", "Keys of `declare`", "Of `resolve`"], rows())


PARTS = {part.__name__: part for part in (key_tables, budgets, verbs, endeavours)}


def regenerated(text):
    return GENERATED.sub(lambda match: f"{match[1]}\n{PARTS[match[2]]()}\n{match[3]}", text)


if __name__ == "__main__":
    for page in FOLDER.glob("*.md"):
        page.write_text(regenerated(page.read_text(encoding="utf-8")), encoding="utf-8")
