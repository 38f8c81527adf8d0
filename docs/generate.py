"""Rewrite the manual's generated tables from the declarations that the program reads: `make docs`."""

import re
from pathlib import Path

from factorum_cli import reference
from factorum_core.endeavours import BUILT_IN
from factorum_core.verbs import GROUPS as VERB_GROUPS
from factorum_core.verbs.declaring import COMMON
from factorum_tui.gm import bindings
from tests.stories.budgets import BUDGETS
from tests.stories.driver import counted

FOLDER = Path(__file__).parent
GENERATED = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "".join(f"| {' | '.join(str(cell).replace('|', '&#124;') for cell in line)} |\n" for line in lines)


def key_tables():
    def rows(group):
        return [(f"`{each.label}`", f"{each.pane}: {each.help}" if each.pane else each.help) for each in group]

    groups = {title: rows(group) for title, group in bindings.GROUPS.items()}
    groups["In a prompt"] = [(f"`{key}`", does) for key, does in bindings.IN_A_PROMPT]
    return "\n".join(f"## {title}\n\n{table(['Key', 'Does'], listed)}" for title, listed in groups.items())


def budgets():
    rows = [(each.job, f"`{each.keys}`", counted(each.keys), each.most) for each in BUDGETS.values()]
    return table(["Job", "Keys", "Count", "Budget"], rows)


def _fields(fields):
    return "<br>".join(f"`{field.key}` {reference.describe(field)}" for field in fields)


def verbs():
    def rows(group):
        for verb in group:
            words = " ".join(reference.usage(verb).split()[: 1 + len(verb.words)])
            yield f"`{words}`", f"{verb.summary}.<br>`{verb.example}`", _fields(verb.keys)

    return "\n".join(
        f"### {title}\n\n{table(['Verb', 'Does', 'Keys'], rows(group))}" for title, group in VERB_GROUPS.items()
    )


def endeavours():
    def rows():
        for kind in BUILT_IN.values():
            yield (
                f"`{kind.key}`",
                kind.title,
                _fields(kind.fields),
                ", ".join(f"`{each.key}`" for each in kind.resolve_fields),
            )

    common = ", ".join(f"`{field.key}`" for field in COMMON)
    return f"Beside {common}:\n\n" + table(["Kind", "Endeavour", "Keys of `declare`", "Of `resolve`"], rows())


PARTS = {part.__name__: part for part in (key_tables, budgets, verbs, endeavours)}


def regenerated(text):
    return GENERATED.sub(lambda match: f"{match[1]}\n{PARTS[match[2]]()}\n{match[3]}", text)


if __name__ == "__main__":
    for page in FOLDER.glob("*.md"):
        page.write_text(regenerated(page.read_text(encoding="utf-8")), encoding="utf-8")
