"""A spreadsheet as rows of text, and the reading of CSV and TSV files."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from factorum_core.model.errors import Refusal
from factorum_core.model.text import quoted

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
SEPARATORS = ",;\t|"
SAMPLE = 100_000  # characters in which to look for the separator
MAX_SIDE = 5_000  # rows or columns
MAX_CELLS = 2_000_000  # in a file, empty ones included
UNCALCULATED = "#UNCALCULATED!"  # stands for a formula that was saved without its result


@dataclass(eq=False)
class Grid:
    rows: list[list[str]]
    title: str = ""  # a worksheet's
    separator: str = ""  # a text file's
    hidden: list[str] = field(default_factory=list)  # the places of whatever was left empty for being hidden
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)

    @property
    def place(self) -> str:
        return self.title and f"sheet {quoted(self.title)}"


def letters(column: int) -> str:
    more, last = divmod(column, 26)
    return (letters(more - 1) if more else "") + chr(ord("A") + last)


class Budget:
    """A count of the cells read from a file, which refuses the file as soon as it proves too large."""

    def __init__(self) -> None:
        self.cells = 0

    def rows(self, rows: Iterable[list[str]]) -> list[list[str]]:
        kept = []
        for number, row in enumerate(rows, 1):
            self.cells += len(row) + 1
            if self.cells > MAX_CELLS:
                raise Refusal(f"it has more than {MAX_CELLS:,} cells; copy the table into a file of its own")
            if any(row[MAX_SIDE:] if number <= MAX_SIDE else row):
                raise Refusal(f"row {number:,} reaches past the limit of {MAX_SIDE:,} rows and {MAX_SIDE:,} columns")
            if number <= MAX_SIDE:
                kept.append(row[:MAX_SIDE])
        return kept


def from_text(text: str, is_heading: Callable[[str], bool]) -> Grid:
    """Read CSV or TSV, by the separator that sets the most headings apart: a title or `1,450` misleads a count."""

    def headings(separator: str) -> int:
        rows = csv.reader(io.StringIO(text[:SAMPLE], newline=""), delimiter=separator, skipinitialspace=True)
        return sum(map(is_heading, {cell for row in rows for cell in row}))

    separator = max(SEPARATORS, key=headings)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    began = 1

    def rows() -> Iterator[list[str]]:
        nonlocal began
        for row in reader:
            yield [cell.strip() for cell in row]
            began = reader.line_num + 1

    try:
        return Grid(Budget().rows(rows()), separator=separator)
    except csv.Error as error:
        raise Refusal(f"line {began}: a quotation mark is out of place, or a cell is too long ({error})") from None
