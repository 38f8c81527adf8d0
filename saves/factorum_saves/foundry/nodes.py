"""Reading values out of an exported document, with a message for any that has the wrong type."""

import re
from dataclasses import dataclass

from factorum_core.model.errors import Refusal
from factorum_core.model.fields import MAX_NUMBER, Name
from factorum_core.model.text import printable
from factorum_saves import names
from factorum_saves.contents import at

MAX_LIST = 2_000


@dataclass(frozen=True)
class Node:
    """A value in the file, with its path for messages. One that is missing or null is empty."""

    value: object
    path: str = ""

    def _wrong(self, wanted: str) -> Refusal:
        return Refusal(f"{self.path} should be {wanted}")

    def _table(self) -> dict[str, object]:
        if not isinstance(self.value, dict | None):
            raise self._wrong("an object")
        return self.value or {}

    def __getitem__(self, key: str) -> "Node":
        return Node(self._table().get(key), f"{self.path}.{key}".lstrip("."))

    def entries(self) -> list[tuple[str, "Node"]]:
        if len(self._table()) > MAX_LIST:
            raise self._wrong(f"an object of at most {MAX_LIST:,} keys")
        return [(key, self[key]) for key in self._table()]

    def elements(self) -> list["Node"]:
        if isinstance(self.value, dict):  # Foundry's forms can save a list as an object with numbers for keys
            return [node for _, node in self.entries()]
        if not isinstance(self.value, list | None) or len(self.value or ()) > MAX_LIST:
            raise self._wrong(f"a list of at most {MAX_LIST:,} entries")
        return [Node(value, f"{self.path}[{index}]") for index, value in enumerate(self.value or ())]

    def text(self) -> str:
        if not isinstance(self.value, str | None):
            raise self._wrong("text")
        return (self.value or "").strip()

    @property
    def id(self) -> str:
        return printable(self["_id"].text())

    def name(self, field: Name, notes: list[str]) -> str:
        text = self.text()
        with at(self.path):
            return names.parse(field, text, notes)

    def fraction(self) -> float | None:
        value = self.value
        if value is None or value == "":
            return None
        if isinstance(value, str) and re.fullmatch(r"\s*[+-]?[0-9]{1,10}(\.[0-9]{1,20})?\s*", value):
            value = float(value)
        if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) <= MAX_NUMBER:
            raise self._wrong(f"a number, at most {MAX_NUMBER:,}")
        return value

    def number(self) -> int | None:
        value = self.fraction()
        if value is not None and value % 1:
            raise self._wrong("a whole number")
        return None if value is None else int(value)

    def amount(self) -> int:
        return self.number() or 0

    def flag(self) -> bool:
        if not isinstance(self.value, bool | None):
            raise self._wrong("true or false")
        return bool(self.value)


def english_name(item: Node) -> str:
    """The name that an item had before the Babele module translated it, with any detail since added in brackets."""
    original = item["flags"]["babele"]["originalName"].text()
    _, bracket, detail = item["name"].text().partition(" (")
    return names.clean(original + bracket + detail if original and "(" not in original else original)


def items(actor: Node, *sorts: str) -> list[Node]:
    return [item for item in actor["items"].elements() if item["type"].text() in sorts]
