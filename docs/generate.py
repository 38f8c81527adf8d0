"""Rewrite the manual's generated tables from the declarations that the program reads: `make docs`."""

import re
from pathlib import Path

from factorum_core.engine.rulebook import full_rulebook
from factorum_tui.gm import bindings
from factorum_tui.gm.panes import Clocks, Pane

BOOK = full_rulebook()
FOLDER = Path(__file__).parent
GENERATED = re.compile(r"(<!-- generated: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def table(headings, rows):
    first, *rest = (
        f"| {' | '.join(str(cell).replace('|', '&#124;') for cell in row)} |\n" for row in [headings, *rows]
    )
    return "".join([first, "|---" * len(headings) + "|\n", *rest])


def key_tables():
    def does(binding):
        if binding.pane is Pane:
            return binding.help
        return f"{BOOK.clocks.title if binding.pane is Clocks else binding.pane.title}: {binding.help}"

    def rows(group):
        return [(f"`{binding.label}`", does(binding)) for binding in group]

    groups = {title: rows(group) for title, group in bindings.groups(BOOK).items()}
    groups["In a prompt"] = [(f"`{key}`", does) for key, does in bindings.IN_A_PROMPT]
    return "\n".join(f"## {title}\n\n{table(['Key', 'Does'], listed)}" for title, listed in groups.items())


def verbs():
    def examples(group):
        return "".join(f"- {BOOK.summary(verb)}: `{BOOK.example(verb)}`\n" for verb in group)

    return "\n".join(f"### {title}\n\n{examples(group)}" for title, group in BOOK.verb_groups.items())


PARTS = {part.__name__: part for part in (key_tables, verbs)}


def regenerated(text):
    return GENERATED.sub(lambda match: f"{match[1]}\n{PARTS[match[2]]()}\n{match[3]}", text)


if __name__ == "__main__":
    for page in FOLDER.glob("*.md"):
        page.write_text(regenerated(page.read_text(encoding="utf-8")), encoding="utf-8")
