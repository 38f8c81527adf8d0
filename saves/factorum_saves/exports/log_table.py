"""The log as CSV, one row an entry."""

import csv
import io
import re

from factorum_core.views.log_lines import Cell, Table

BYTE_ORDER_MARK = "\ufeff"  # without which Excel does not read UTF-8
# In much of Europe a spreadsheet splits at semicolons, quoted or not, so a cell may start after any of them.
FORMULA = re.compile(r'(^|;)(?=[\s"]*[-=+@－＝＋＠])')


def escape(text: str) -> str:
    return FORMULA.sub(r"\1'", text)


def _cell(cell: Cell) -> str | int | None:
    if isinstance(cell, tuple):
        return escape(" | ".join(cell))
    return escape(cell) if isinstance(cell, str) else cell


def write(table: Table) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(table.columns)
    writer.writerows(map(_cell, row) for row in table.rows)
    return BYTE_ORDER_MARK + text.getvalue()
