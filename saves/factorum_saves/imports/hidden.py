"""The rows and columns that a worksheet does not show, which openpyxl's streaming reader passes over."""

from dataclasses import dataclass
from typing import IO
from xml.etree.ElementTree import Element

from openpyxl.xml.functions import iterparse

TRUE = ("1", "true")
LEAST_HEIGHT, LEAST_WIDTH = 1.0, 0.2  # in points and in characters: about a pixel
MAX_LEVEL = 7  # of groups within groups


@dataclass(frozen=True)
class Line:
    """How a row or a column is shown."""

    hidden: bool = False
    level: int = 0  # how many groups it is in
    collapsed: bool = False  # whether the group that it sums up is folded away


def find(xml: IO[bytes], limit: int) -> tuple[set[int], set[int]]:
    """The hidden rows and columns among the first `limit` of each, counted from 0."""
    rows: dict[int, Line] = {}
    spans: list[tuple[int, int, Line]] = []
    outline: dict[str, str] = {}
    usual_column, row = Line(), 0
    for _, element in iterparse(xml):
        match element.tag.rpartition("}")[2]:
            case "row":
                row = int(float(element.get("r", row + 1)))
                rows[row - 1] = _line(element, "ht", LEAST_HEIGHT)
                element.clear()
            case "col":
                first = int(element.get("min"))
                spans.append((first - 1, int(element.get("max", first)), _line(element, "width", LEAST_WIDTH)))
            case "sheetFormatPr":
                usual_column = _line(element, "defaultColWidth", LEAST_WIDTH)
            case "outlinePr":
                outline = dict(element.attrib)
    columns = [usual_column] * limit
    for start, end, line in spans[:limit]:
        columns[start:end] = [line] * len(columns[start:end])
    return (
        _unseen([rows.get(index, Line()) for index in range(limit)], outline.get("summaryBelow", "1") in TRUE),
        _unseen(columns, outline.get("summaryRight", "1") in TRUE),
    )


def _line(element: Element, size: str, least: float) -> Line:
    hidden = element.get("hidden") in TRUE or float(element.get(size, least)) < least
    return Line(hidden, int(element.get("outlineLevel", 0)), element.get("collapsed") in TRUE)


def _unseen(lines: list[Line], summary_follows: bool) -> set[int]:
    """Those that are hidden themselves, and those in a collapsed group."""
    unseen, folded_above = set(), MAX_LEVEL
    ordered = list(enumerate(lines))
    for index, line in reversed(ordered) if summary_follows else ordered:
        if line.hidden or line.level > folded_above:
            unseen.add(index)
        if line.level <= folded_above:
            folded_above = line.level if line.collapsed else MAX_LEVEL
    return unseen
