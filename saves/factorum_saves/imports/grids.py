"""CSV, TSV and XLSX files as rows of text."""

import csv
import io
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from factorum_core.model.errors import Refusal
from factorum_core.model.text import quoted
from factorum_saves.imports.contents import at

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
SEPARATORS = ",;\t|"
SAMPLE = 100_000  # characters in which to look for the separator
MAX_SIDE = 5_000  # rows or columns
MAX_CELLS = 2_000_000  # in a file, empty ones included
MAX_UNPACKED = 30_000_000
MAX_PARTS = 2_000
MAX_TAGS = 600_000  # in a workbook's XML; a filled cell takes about four
MAX_WORKSHEETS = 100
UNCALCULATED = "#UNCALCULATED!"  # stands for a formula that was saved without its result


@dataclass
class Grid:
    rows: list[list[str]]
    title: str = ""  # a worksheet's
    separator: str = ""  # a text file's
    hidden: bool = False

    @property
    def place(self) -> str:
        return self.title and f"sheet {quoted(self.title)}"


class Budget:
    """Collects rows, and gives up as soon as a file proves too large."""

    def __init__(self) -> None:
        self.cells = 0

    def rows(self, rows: Iterable[list[str]]) -> list[list[str]]:
        kept = []
        for number, row in enumerate(rows, 1):
            self.cells += len(row) + 1
            if self.cells > MAX_CELLS:
                raise Refusal(f"it has more than {MAX_CELLS:,} cells; copy the roster into a file of its own")
            if any(row[MAX_SIDE:] if number <= MAX_SIDE else row):
                raise Refusal(f"row {number:,} reaches past the limit of {MAX_SIDE:,} rows and {MAX_SIDE:,} columns")
            if number <= MAX_SIDE:
                kept.append(row[:MAX_SIDE])
        return kept


def from_text(text: str, is_heading: Callable[[str], bool]) -> Grid:
    """The separator is the one that sets the most headings apart, since a title or `1,450` misleads a count."""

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


def from_workbook(data: bytes) -> list[Grid]:
    try:
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns of each feature that it would not save
            return _worksheets(_unpacked(data))
    except Refusal:
        raise
    except Exception:  # openpyxl has no error type of its own for a damaged file
        raise Refusal("this is not an XLSX workbook, or it is damaged; save it again, or as CSV") from None


def _unpacked(data: bytes) -> bytes:
    """The same workbook uncompressed, so that openpyxl meets nothing that has not been measured."""
    too_large = "save the roster as CSV, or in a workbook of its own"
    plain, tags = io.BytesIO(), 0
    with zipfile.ZipFile(io.BytesIO(data)) as package, zipfile.ZipFile(plain, "w") as copy:
        parts = package.infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED or len(parts) > MAX_PARTS:
            raise Refusal(f"it unpacks to more than {MAX_UNPACKED // 1_000_000} MB or {MAX_PARTS:,} parts; {too_large}")
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile  # no workbook uses the others, and their output cannot be bounded
            content = package.open(part).read(part.file_size)
            if (tags := tags + content.count(b"<")) > MAX_TAGS:
                raise Refusal(f"it has more than about {MAX_TAGS // 4:,} filled or formatted cells; {too_large}")
            copy.writestr(part.filename, content)
    return plain.getvalue()


def _worksheets(data: bytes) -> list[Grid]:
    from openpyxl import load_workbook

    # One reading gives each formula's last result, and only the other can tell that a cell holds a formula at all.
    results, formulas = (
        load_workbook(io.BytesIO(data), read_only=True, data_only=only, keep_links=False).worksheets
        for only in (True, False)
    )
    if len(results) > MAX_WORKSHEETS:
        raise Refusal(f"it has more than {MAX_WORKSHEETS} sheets")
    budget, grids = Budget(), []
    for result, formula in zip(results, formulas, strict=True):
        grid = Grid([], result.title, hidden=result.sheet_state != "visible")
        if not grid.hidden:
            with at(grid.place):
                grid.rows = budget.rows(map(_row, _cells(result), _cells(formula)))
        grids.append(grid)
    return grids


def _cells(worksheet: Any) -> Any:
    worksheet.reset_dimensions()  # the size that a sheet claims is often wrong
    return worksheet.iter_rows()


def _row(results: Any, formulas: Any) -> list[str]:
    return [_text(result, formula.data_type == "f") for result, formula in zip(results, formulas, strict=True)]


def _text(cell: Any, is_formula: bool) -> str:
    value = cell.value
    if value is None:
        return UNCALCULATED if is_formula and cell.data_type == "n" else ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        shown = cell.number_format
        is_percentage = "%" in shown and '"%' not in shown and "\\%" not in shown
        return f"{value * 100:.12g}%" if is_percentage else f"{value:.12g}"
    return str(value).strip()
