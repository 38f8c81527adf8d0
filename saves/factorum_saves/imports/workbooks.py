"""XLSX files as rows of text, without whatever they hide."""

import io
import re
import warnings
import zipfile
from typing import IO, Any

from openpyxl import load_workbook
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.escape import unescape

from factorum_core.model.errors import Refusal
from factorum_core.model.text import listing
from factorum_saves.contents import at
from factorum_saves.imports import hidden
from factorum_saves.imports.grids import MAX_SIDE, UNCALCULATED, Budget, Grid, letters

MAX_UNPACKED = 30_000_000
MAX_PARTS = 2_000
MAX_TAGS = 600_000  # in a workbook's XML; a filled cell takes about four
MAX_WORKSHEETS = 100
MOST_LISTED = 20
DAMAGED = "this is not an XLSX workbook, or it is damaged; save it again, or as CSV"
# Excel's "Strict Open XML" has these other names for the namespaces that openpyxl reads.
STRICT_NAMESPACE = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
USUAL_NAMESPACE = rb"http://schemas.openxmlformats.org/\1/2006/"


def read(data: bytes) -> list[Grid]:
    try:
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns of each feature that it would not save
            return _worksheets(_unpacked(data))
    except Refusal:
        raise
    except Exception:  # openpyxl has no error type of its own for a damaged file
        raise Refusal(DAMAGED) from None


def _unpacked(data: bytes) -> bytes:
    """The workbook uncompressed and in the usual namespaces, so that openpyxl meets nothing that is unmeasured."""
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
            copy.writestr(part.filename, STRICT_NAMESPACE.sub(USUAL_NAMESPACE, content))
    return plain.getvalue()


def _worksheets(data: bytes) -> list[Grid]:
    # One reading gives each formula's last result, and only the other can tell that a cell holds a formula at all.
    reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    reader.read()
    formulas = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
    paths = {sheet.name: relation.target for sheet, relation in reader.parser.find_sheets()}
    if len(paths) > MAX_WORKSHEETS:
        raise Refusal(f"it has more than {MAX_WORKSHEETS} sheets")
    if not reader.wb.worksheets:
        raise Refusal(DAMAGED)
    budget = Budget()
    return [
        _grid(sheet, formulas[sheet.title], reader.archive.open(paths[sheet.title]), budget)
        if sheet.sheet_state == "visible"
        else Grid([], hidden=[f"sheet {number}"])  # even its title may be a secret
        for number, sheet in enumerate(reader.wb.worksheets, 1)
    ]


def _grid(results: Any, formulas: Any, xml: IO[bytes], budget: Budget) -> Grid:
    """One worksheet. Its hidden cells are left empty, so that nothing later can quote them."""
    grid = Grid([], results.title)
    hidden_rows, hidden_columns = hidden.find(xml, MAX_SIDE)
    masked: list[str] = []

    def shown(row: int, column: int, cell: Any, formula: Any) -> str:
        text = _text(cell, formula.data_type == "f")
        if not text:
            return ""
        if row in hidden_rows:
            grid.hidden_rows.add(row)
        elif column in hidden_columns:
            grid.hidden_columns.add(column)
        elif hidden.is_masked(cell.value, cell.number_format):
            masked.append(f"{letters(column)}{row + 1}")
        else:
            return text
        return ""

    with at(grid.place):
        grid.rows = budget.rows(
            [shown(row, column, *pair) for column, pair in enumerate(zip(*pairs, strict=True))]
            for row, pairs in enumerate(zip(_cells(results), _cells(formulas), strict=True))
        )
    places = {
        "row": [str(row + 1) for row in sorted(grid.hidden_rows)],
        "column": [letters(column) for column in sorted(grid.hidden_columns)],
        "cell": masked,
    }
    grid.hidden = [f"{grid.place}, {_few(noun, labels)}" for noun, labels in places.items() if labels]
    return grid


def _few(noun: str, labels: list[str]) -> str:
    more = [f"{len(labels) - MOST_LISTED:,} more"] if len(labels) > MOST_LISTED else []
    return f"{noun}s {listing([*labels[:MOST_LISTED], *more])}" if len(labels) > 1 else f"{noun} {labels[0]}"


def _cells(worksheet: Any) -> Any:
    worksheet.reset_dimensions()  # the size that a sheet claims is often wrong
    return worksheet.iter_rows()


def _text(cell: Any, is_formula: bool) -> str:
    value = cell.value
    if value is None:
        return UNCALCULATED if is_formula and cell.data_type == "n" else ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        shown = cell.number_format
        is_percentage = "%" in shown and '"%' not in shown and "\\%" not in shown
        if is_percentage:
            return f"{value * 100:.12g}%"
        return re.sub(r"\.\d{3}$", r"\g<0>0", f"{value:.12g}")  # so that 12.345 cannot pass for thousands
    return unescape(str(value)).strip()
