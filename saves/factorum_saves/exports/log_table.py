"""The log as CSV, one row an entry."""

import csv
import io
import re
from collections.abc import Sequence

from factorum_core.model import dates
from factorum_core.model.log import Entry
from factorum_core.model.state import State
from factorum_saves.exports.chronicle import check_downtime

COLUMNS = ("downtime", "day", "date", "topic", "who", "text", "tests", "profit_factor", "purses")
BYTE_ORDER_MARK = "\ufeff"  # without which Excel does not read UTF-8
# In much of Europe a spreadsheet splits at semicolons, quoted or not, so a cell may start after any of them.
FORMULA = re.compile(r'(^|;)(?=[\s"]*[-=+@－＝＋＠])')


def escape(text: str) -> str:
    return FORMULA.sub(r"\1'", text)


def _row(state: State, entry: Entry) -> list[str | int | None]:
    return [
        entry.downtime,
        entry.day,
        dates.date(state, entry.day),
        entry.topic,
        escape(", ".join(entry.who)),
        escape(entry.text),
        escape(" | ".join(f"{test.who}: {test.working()}, rolled {test.told()}" for test in entry.tests)),
        entry.profit,
        escape(" | ".join(f"{name}: {amount}" for name, amount in entry.purses.items())),
    ]


def write(state: State, log: Sequence[Entry], *, secrets: bool, downtime: int | None) -> str:
    check_downtime(state, log, downtime)
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow([*COLUMNS, "secret"] if secrets else COLUMNS)
    for entry in log:
        if downtime in (None, entry.downtime):
            row = _row(state, entry)
            writer.writerow([*row, "yes" if entry.secret else "no"] if secrets else row)
    return BYTE_ORDER_MARK + text.getvalue()
