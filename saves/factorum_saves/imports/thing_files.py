"""Things from a table: items and prices, holdings, debts and the like. Each cell is read as its verb's key would be."""

import re

from factorum_core.forms import lengths
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import AnyField, Choice, Flag, Number
from factorum_core.model.records import Value
from factorum_core.model.text import fold, listing, quoted
from factorum_saves.contents import Contents, ThingRow, Things, at
from factorum_saves.imports import cells, tables
from factorum_saves.imports.captions import DECORATED
from factorum_saves.imports.grids import Grid
from factorum_saves.imports.headings import phrases, simplify, words
from factorum_saves.imports.thing_headings import IN_ANY_TABLE, NAME, ThingHeadings
from factorum_saves.names import clean

TOTALS = words("total, totals, grand total, subtotal, sum")
UNITS = words("PF, AP, points, solars")  # that may follow any figure
IN_DAYS = ("days", "every", "elapsed", "stores")
SECRECY = re.compile(r"(?<![^\W_])(secrets?|hidden)(?![^\W_])", re.IGNORECASE)
SHOWING = re.compile(r"secret|hid|visib|public|known|reveal|show|player|\bgm\b", re.IGNORECASE)
LONGEST_TITLE = 6  # words
STATUS = words("status, state")
OVER = words("done, finished, complete, completed, concluded, abandoned, failed, paid, settled, lost, sold, destroyed")
OUT_OF = re.compile(r" ?/ ?\d+$")
IMPERIAL_DATE = re.compile(r"\bM\d\d\b", re.IGNORECASE)


class ThingReader:
    """Reads one table into a file's `Contents`. No message about a secret table quotes a cell."""

    def __init__(self, grid: Grid, headings: ThingHeadings, contents: Contents) -> None:
        self.headings, self.contents, self.hidden = headings, contents, headings.table.hidden
        self.table = tables.across_or_down(grid, headings.meaning)
        self.columns: dict[str, int] = {}  # by key
        self._all_seen = f"players see all of the {headings.table.key}"

    def read(self, file: str) -> Things:
        table, headings = self.table, self.headings
        self._find_columns()
        table.check_lengths()
        rows: dict[str, ThingRow] = {}
        for index, cells_in_row in table.body.items():
            if list(map(simplify, cells_in_row)) == list(map(simplify, table.header)):
                continue
            if (row := self._row(index)) and (first := rows.setdefault(fold(row.name), row)) is not row:
                both = "have the same name; remove or rename one" if headings.word else "both have figures; keep one"
                raise Refusal(f"{first.place} and {row.place} {both}")
        implied = self._implied(file)
        found = [
            row._replace(place=self.table.in_file(row.place), values=implied | row.values) for row in rows.values()
        ]
        if found and self._is_titled_secret(file):
            if not self.hidden:
                raise Refusal(f"it is titled as secret, but {self._all_seen}; rename it, or leave it out")
            found = [row._replace(values={self.hidden.key: True} | row.values) for row in found]
        places = {key: f"{table.column_place(column)} ({table.header[column]})" for key, column in self.columns.items()}
        return Things(headings.table, found, places)

    def _implied(self, file: str) -> dict[str, Value]:
        """What the table's name says of every row, unless it names other things too, as "Ships and assets" does."""
        over_names = self.table.header[self.columns[NAME]] if NAME in self.columns else ""
        said = (phrases(self.table.grid.title or file) | {simplify(over_names)}) & self.headings.sheet_names
        meanings = {self.headings.table.implied.get(word) for word in said}
        only = meanings.pop() if len(meanings) == 1 else None
        return {only.key: only.value} if only and only.value is not None else {}

    def _find_columns(self) -> None:
        table, headings = self.table, self.headings
        keys = list(map(headings.meaning, table.header))
        if NAME not in keys if headings.word else not any(keys):
            usual = listing(list(headings.blank())[:3])
            raise tables.NoTable(f"a table of {headings.table.key} needs headings such as {usual}")
        if self.hidden and self.hidden.key not in keys and table.grid.hidden_columns:
            raise Refusal("a hidden column might say which of these are secret; show it, or remove it")
        unread = []
        for column, (text, key) in enumerate(zip(table.header, keys, strict=True)):
            place, filled = table.column_place(column), [row[column] for row in table.body.values() if row[column]]
            if key and self.columns.setdefault(key, column) != column:
                raise Refusal(f"{place} repeats an earlier heading; rename or remove one of the two")
            if key or not filled:
                continue
            if (
                self.hidden
                and self.hidden.key not in keys
                and (SHOWING.search(text) or any(map(SECRECY.fullmatch, filled)))
            ):
                raise Refusal(f"{place} seems to say which are secret; head it Hidden, and write yes for each that is")
            if simplify(text) in words(IN_ANY_TABLE["hidden"]) and any(cell.casefold() in cells.YES for cell in filled):
                raise Refusal(f"{place} marks some as secret, but {self._all_seen}; remove those rows, or that column")
            unread.append(f"{place} ({quoted(text) if text else 'no heading'})")
        if unread:
            known = f"the headings that Factorum reads here are {listing(headings.blank())}"
            self.contents.left_out.append(f"{self.table.in_file(listing(unread))}: {known}")

    def _is_titled_secret(self, file: str) -> bool:
        """Whether the table's name or title calls it secret, in which case a row is hidden unless it says otherwise."""
        table = self.table
        above = (cell for row in table.rows[: table.header_index] for cell in row if len(cell.split()) <= LONGEST_TITLE)
        return any(map(SECRECY.search, (file, table.grid.title, *above)))

    def _row(self, index: int) -> ThingRow | None:
        table, row, word = self.table, self.table.rows[index], self.headings.word
        name, place = row[self.columns[NAME]] if word else "", table.row_place(index)
        filled = [key for key, column in self.columns.items() if key != NAME and not cells.is_empty(row[column])]
        is_bare = not filled and (not any(map(str.isalnum, name)) or self._is_caption(index, name))
        if simplify(name) in TOTALS or is_bare:
            self.contents.left_out.append(f"{self.table.in_file(place)}: it is a total, a caption or a note")
            return None
        if self._is_over(row):
            self.contents.left_out.append(f"{self.table.in_file(place)}: its status says that it is over")
            return None
        meant = {key: self._meant(key, row[self.columns[key]]) for key in filled}
        values = {field.key: self._cell(index, key, field) for key, field in meant.items()}
        return ThingRow(str(self._cell(index, NAME, word)) if word else "", values, place)

    def _is_over(self, row: list[str]) -> bool:
        """Whether a status, for which the table has no key, says that the row is history."""
        unread = (
            (text, cell) for text, cell in zip(self.table.header, row, strict=True) if not self.headings.meaning(text)
        )
        return any(simplify(text) in STATUS and simplify(cell) in OVER for text, cell in unread)

    def _meant(self, key: str, text: str) -> AnyField:
        """The field that a cell gives. Under a heading such as Due, a date may stand for a number of days."""
        fields = self.headings.fields
        return fields.get("to", fields[key]) if key == "days" and IMPERIAL_DATE.search(text) else fields[key]

    def _is_caption(self, index: int, name: str) -> bool:
        """Whether a row that holds only a name is a caption or a footnote, in a table whose other rows hold more."""
        table, figures = self.table, [column for key, column in self.columns.items() if key != NAME]
        set_apart = not any(table.rows[index - 1]) and index - 1 not in table.grid.hidden_rows
        is_marked = set_apart or name.isupper() or DECORATED.search(name) or self.headings.table.is_reference
        return bool(is_marked) and any(row[column] for row in table.body.values() for column in figures)

    def _cell(self, index: int, key: str, field: AnyField) -> Value:
        table, column = self.table, self.columns[key]
        with at(f"{table.cell_place(index, column)} ({table.header[column]})"):
            text = table.rows[index][column]
            cells.check(text)
            if not clean(text):
                raise Refusal("the row has no name")
            try:
                return self._value(field, clean(text))
            except Refusal:
                if not self.hidden:
                    raise
                shape = f"a whole number from {field.shape}" if isinstance(field, Number) else field.shape
                raise Refusal(f"it must be {'one of ' if isinstance(field, Choice | Flag) else ''}{shape}") from None

    def _value(self, field: AnyField, text: str) -> Value:
        if isinstance(field, Flag):
            return simplify(text) in words(self.headings.spellings(field.key)) or cells.flag(text)
        if isinstance(field, Number):
            if field in self.headings.table.out_of:
                text = OUT_OF.sub("", text)
            if field.key in IN_DAYS and (meant := lengths.meanings(text, bare=())):
                text = meant[0].value
            units = UNITS | (words("day, days") if field.key in IN_DAYS else {field.key})
            points_group = self.table.grid.separator == ";"
            text = str(cells.whole(cells.number(text, lambda unit: simplify(unit) in units, points_group=points_group)))
            if text.startswith("-") and field.low >= 0:
                raise Refusal(f"it must be from {field.shape}, not {text}")
        value: Value = field.parse(text)
        return value
