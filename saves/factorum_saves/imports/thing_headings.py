"""The headings of a table of things, which are its verb's keys in plain spellings."""

import re
from functools import cache

from factorum_core.common.thing_tables import tables
from factorum_core.engine.rulebook import Rulebook
from factorum_core.engine.thing_tables import ThingTable
from factorum_core.model.fields import MAX_NAME, AnyField
from factorum_core.model.text import capital
from factorum_saves.imports.headings import simplify, words

NAME = "name"  # what the heading over the things' names means, whatever the verb calls its word
IN_ANY_TABLE = {  # a key's usual heading, and others
    "profit": "Profit Factor, PF",
    "hidden": "Hidden, secret, GM only",
    "note": "Note, notes, description",
    "counted": "Counted, already counted",
}
UNIT = re.compile(r"\([^()]*\)\W*$")  # as in Stores (days)


class ThingHeadings:
    """The headings of one table under one rulebook."""

    def __init__(self, table: ThingTable, book: Rulebook) -> None:
        self.table = table
        self.word: AnyField | None = next(iter(table.verb.words), None)
        left_out = {field.key for field in table.without}
        self.fields = {field.key: field for field in book.keys(table.verb) if field.key not in left_out}
        self.sheet_names = words(f"{table.title}, {table.names}") - {""}
        self._keys = dict.fromkeys([NAME, "what", *self.sheet_names, *(name + NAME for name in self.sheet_names)], NAME)
        self._keys = self._keys if self.word else {}
        self._keys |= {word: key for key in self.fields for word in words(f"{key}, {self.spellings(key)}")}
        if table.amount:
            self._keys["amount"] = table.amount.key
        self.meaning = cache(self._meaning)

    def spellings(self, key: str) -> str:
        return self.table.headings.get(key) or IN_ANY_TABLE.get(key) or capital(key)

    def _meaning(self, text: str) -> str | None:
        """The key that a heading stands for, if any."""
        if len(text) > MAX_NAME:
            return None
        return self._keys.get(simplify(text)) or self._keys.get(simplify(UNIT.sub("", text)))

    def title(self, key: str) -> str:
        return self.spellings(key).partition(",")[0]

    def blank(self) -> dict[str, AnyField]:
        """The columns of a blank table, by their headings."""
        rare = {field.key for field in self.table.rare}
        keys = dict.fromkeys(key for key in (*self.table.headings, *self.fields) if key in self.fields)
        usual = {self.title(key): self.fields[key] for key in keys if key not in rare}
        return ({capital(NAME): self.word} if self.word else {}) | usual


def of_rulebook(book: Rulebook) -> dict[str, ThingHeadings]:
    """The headings of each table that the rulebook has, by the table's key."""
    return {table.key: ThingHeadings(table, book) for table in tables(book)}
