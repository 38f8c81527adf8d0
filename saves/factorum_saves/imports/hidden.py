"""The rows, columns and cells that a worksheet does not show. openpyxl's streaming reader does not say."""

import operator
import re
from dataclasses import dataclass
from typing import IO
from xml.etree.ElementTree import Element

from openpyxl.xml.functions import iterparse

TRUE = ("1", "true")
LEAST_HEIGHT, LEAST_WIDTH = 1.0, 0.2  # in points and in characters: about a pixel
MAX_LEVEL = 7  # of groups within groups
SECTION = re.compile(r'((?:"[^"]*"|[\\_*].|[^;])*);')  # of a number format
CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=) *(-?[0-9]+(?:\.[0-9]+)?)\]")
COMPARE = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
BLANK_SECTION = re.compile(r'(\[(?![hms]+\])[^\]]*\]|[_*].|\\ |" *"| )*')  # only colours, padding and spaces


@dataclass(frozen=True)
class Appearance:
    """How a row or a column is shown."""

    hidden: bool = False
    level: int = 0  # how many groups it is in
    collapsed: bool = False  # whether the group that it sums up is folded away


def find(xml: IO[bytes], limit: int) -> tuple[set[int], set[int]]:
    """The hidden rows and columns among the first `limit` of each, counted from 0."""
    rows: dict[int, Appearance] = {}
    spans: list[tuple[int, int, Appearance]] = []
    outline: dict[str, str] = {}
    usual_column, row = Appearance(), 0
    for _, element in iterparse(xml):
        match element.tag.rpartition("}")[2]:
            case "row":
                row = int(float(element.get("r", row + 1)))
                rows[row - 1] = _appearance(element, "ht", LEAST_HEIGHT)
                element.clear()
            case "col":
                first = int(element.get("min"))
                spans.append((first - 1, int(element.get("max", first)), _appearance(element, "width", LEAST_WIDTH)))
            case "sheetFormatPr":
                usual_column = _appearance(element, "defaultColWidth", LEAST_WIDTH)
            case "outlinePr":
                outline = dict(element.attrib)
    columns = [usual_column] * limit
    for start, end, line in spans[:limit]:
        columns[start:end] = [line] * len(columns[start:end])
    return (
        _unseen([rows.get(index, Appearance()) for index in range(limit)], outline.get("summaryBelow", "1") in TRUE),
        _unseen(columns, outline.get("summaryRight", "1") in TRUE),
    )


def _appearance(element: Element, size: str, least: float) -> Appearance:
    hidden = element.get("hidden") in TRUE or float(element.get(size, least)) < least
    return Appearance(hidden, int(element.get("outlineLevel", 0)), element.get("collapsed") in TRUE)


def _unseen(lines: list[Appearance], summary_follows: bool) -> set[int]:
    """The rows or columns that are hidden themselves, or are in a collapsed group."""
    unseen, folded_above = set(), MAX_LEVEL
    ordered = list(enumerate(lines))
    for index, line in reversed(ordered) if summary_follows else ordered:
        if line.hidden or line.level > folded_above:
            unseen.add(index)
        if line.level <= folded_above:
            folded_above = line.level if line.collapsed else MAX_LEVEL
    return unseen


def is_masked(value: object, number_format: str) -> bool:
    """Whether a number format, such as `;;`, hides this value. One that merely leaves zeros blank hides nothing.

    A format has up to four sections: for positive numbers, negative numbers, zero and text.
    """
    sections = SECTION.findall(f"{number_format};")
    if isinstance(value, str | bool):
        chosen = sections[3:]
    elif not isinstance(value, int | float):
        chosen = sections  # a date
    elif CONDITION.search(number_format):
        chosen = [section for section in sections[:3] if _applies(section, value or 1)]
    else:
        chosen = sections[1:] if value < 0 and len(sections) > 1 else sections
    return bool(chosen and BLANK_SECTION.fullmatch(chosen[0]))


def _applies(section: str, number: float) -> bool:
    condition = CONDITION.search(section)
    return condition is None or bool(COMPARE[condition[1]](number, float(condition[2])))
