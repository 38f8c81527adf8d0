"""Characters from the tables of a spreadsheet."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from factorum_core.common.merging import parts
from factorum_core.common.merging.merge import NO_TRAITS_GIVEN, Incoming
from factorum_core.engine.roster_format import Belongings, Column, FactionColumn
from factorum_core.engine.rulebook import rulebook
from factorum_core.engine.sheet_parts import Part
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Flag, Number
from factorum_core.model.records import Value
from factorum_core.model.shared_fields import FACTION, SKILL
from factorum_core.model.sheet_records import Figure
from factorum_core.model.state import Skill, State
from factorum_core.model.text import find, fold, listing, quoted
from factorum_saves import names
from factorum_saves.contents import Contents, at, rounded_down
from factorum_saves.imports import captions, cells, columns, tables
from factorum_saves.imports.grids import Grid
from factorum_saves.imports.headings import Heading, Vocabulary, simplify

MAX_CHARACTERS = 2_000
MAX_BELONGINGS = 200  # in one cell


@dataclass
class SheetRead:
    """What a file has said of one character so far. A workbook can have them in several tables."""

    name: str
    place: str
    figures: dict[tuple[Part, str], tuple[Figure, str]] = field(default_factory=dict)  # each with its cell's place
    belongings: dict[Part, Counter[str]] = field(default_factory=dict)

    def incoming(self, state: State, remarks: list[str]) -> Incoming:
        character = find(state.characters, self.name)
        figures = [figure for figure, _ in self.figures.values()]
        if implied := _implied_advances(state, character.skills if character else [], figures):
            figures += [Figure(parts.ADVANCES.key, name, 1) for name in implied]
            remarks.append(f"Taken to have one advance, going by the totals: {self.name}'s {listing(implied)}")
        for part, counts in self.belongings.items():
            if part.number:  # a bare name says nothing of a contact's Influence, so it can only add a new one
                known = list(part.read(state, character)) if character else []
                figures += [Figure(part.key, name, 0) for name in counts if not find(known, name)]
            else:
                figures += [Figure(part.key, name, NO_TRAITS_GIVEN) for name in counts.elements()]
        return Incoming(self.name, figures=figures, whole={part.key for part in self.belongings if not part.number})


def _implied_advances(state: State, skills: list[Skill], figures: list[Figure]) -> list[str]:
    """The skills whose totals show an advance, where neither the file nor the campaign's `skills` count any."""
    counted = {fold(figure.name) for figure in figures if figure.part == parts.ADVANCES.key}
    counted |= {fold(skill.name) for skill in skills if skill.advances}
    advanced = (name for game in rulebook(state).games for name in game.roster.advanced(figures, skills))
    return [name for name in advanced if fold(name) not in counted]


def read(grids: list[Grid], state: State, contents: Contents) -> list[str]:
    """Add the characters in these grids to a file's contents, and say how each table of them is laid out."""
    vocabulary, layouts, misses = Vocabulary(state), [], []
    sheets: dict[str, SheetRead] = {}  # by folded name
    hidden = [place for grid in grids for place in grid.hidden]
    for grid in (grid for grid in grids if any(map(any, grid.rows))):
        with at(grid.place):
            try:
                table = tables.find(grid, vocabulary.known, vocabulary.is_unread, vocabulary.examples)
                RosterReader(table, vocabulary, contents).read_into(sheets)
            except tables.NoTable as miss:
                hint = f"`factorum template --game {','.join(state.games)}` prints a roster's headings"
                misses.append(f"{grid.place and f'{grid.place}: '}{miss}; {hint}")
                continue
        layouts.append(
            f"a {'column' if table.turned else 'row'} for each character{grid.place and f' in {grid.place}'}"
        )
    if not (sheets or contents.things):
        why = "it has no characters under its headings" if layouts else misses[0] if misses else "it is empty"
        raise Refusal(f"{why} (what is hidden is not read: {'; '.join(hidden)})" if hidden else why)
    contents.sheets = [(sheet.place, sheet.incoming(state, contents.remarks)) for sheet in sheets.values()]
    contents.left_out += misses
    return layouts if sheets else []


class RosterReader:
    """Reads the characters in one table, and adds what it leaves out or takes on trust to the file's `Contents`."""

    def __init__(self, table: tables.FileTable, vocabulary: Vocabulary, contents: Contents) -> None:
        self.table, self.vocabulary, self.contents = table, vocabulary, contents
        self.name_column = self._name_column()
        table.check_lengths(self.name_column)
        self.headings = {  # of the columns that may hold figures; above the names of a turned table are only titles
            column: heading
            for column, text in enumerate(table.header)
            if (heading := vocabulary.meaning(text)) and column != self.name_column
            if heading.known or not self._is_title(column)
        }

    def read_into(self, sheets: dict[str, SheetRead]) -> None:
        table, rows = self.table, dict(self._character_rows())
        if len(sheets) + len(rows) > MAX_CHARACTERS:
            raise Refusal(f"a file can hold at most {MAX_CHARACTERS:,} characters")
        headings = dict(self._columns_to_read(rows))
        if own_skills := dict.fromkeys(heading.subject for heading in headings.values() if not heading.known):
            self.contents.remarks.append(f"Taken as skills of your own: {', '.join(own_skills)}")
        first_rows: dict[str, int] = {}
        for index, row in rows.items():
            with at(table.cell_place(index, self.name_column)):
                cells.check(row[self.name_column])
                name = names.parse(columns.NAME, row[self.name_column], self.contents.remarks)
            if (first := first_rows.setdefault(fold(name), index)) != index:
                places = f"{table.row_place(first)} and {table.row_place(index)}"
                raise Refusal(f"{places} both name {quoted(name)}; remove or rename one")
            sheet = sheets.setdefault(fold(name), SheetRead(name, self.table.in_file(table.row_place(index))))
            self._read_row(sheet, index, headings)

    def _name_column(self) -> int:
        """The column headed Name, or else the one before the known headings that has a corner's heading."""
        table, header, rows = self.table, self.table.header, self.table.body.values()
        named = [column for column, text in enumerate(header) if self.vocabulary.heads_names(text)]
        filled = [column for column in named if any(row[column] for row in rows)]
        if len(filled) > 1:
            places = " and ".join(map(table.column_place, filled[:2]))
            raise Refusal(f"{places} could each hold the characters' names; head only one of them Name or Character")
        if named:
            return (filled or named)[0]
        first = next(column for column, text in enumerate(header) if self.vocabulary.known(text))
        corners = [
            column
            for column in range(first)
            if simplify(header[column]) in captions.CORNERS
            and any(re.match(r"\W*[^\W\d]", row[column]) for row in rows)
        ]
        if len(corners) != 1:
            raise tables.NoTable(f"{table.row_place(table.header_index)} has headings, but none of them is Name")
        return corners[0]

    def _is_title(self, column: int) -> bool:
        return self.table.turned and column < self.name_column

    def _leave_out(self, place: str, text: str, why: str) -> None:
        self.contents.left_out.append(f"{self.table.in_file(place)}{text and f' ({quoted(text)})'}: {why}")

    def _character_rows(self) -> Iterator[tuple[int, list[str]]]:
        """The rows that are characters, and not totals, notes, captions or the header again."""
        table, header = self.table, list(map(simplify, self.table.header))
        figures = {
            index: [
                row[column]
                for column, heading in self.headings.items()
                if row[column] and (heading.known or row[column][0].isdigit())
            ]
            for index, row in table.body.items()
        }
        with_figures = [row[self.name_column] for index, row in table.body.items() if figures[index]]
        for index, row in table.body.items():
            name, place = row[self.name_column], table.row_place(index)
            if list(map(simplify, row)) == header or (table.turned and not any(row[self.name_column :])):
                continue
            if (
                simplify(name) in self.vocabulary.not_characters
                or (table.turned and self._is_notes(row))
                or (not figures[index] and self._is_caption(index, with_figures))
            ):
                self._leave_out(place, name or next(filter(None, row)), "it is not a character")
            elif name:
                if with_figures and not figures[index]:
                    self.contents.remarks.append(f"Taken as a character, though it has no figures: {quoted(name)}")
                yield index, row
            elif any(cell[0].isdigit() for cell in figures[index]):
                raise Refusal(f"{place} has figures but no name; name the character, or call it Total to leave it out")
            else:
                self._leave_out(place, next(filter(None, row)), "it has no name")

    def _is_notes(self, row: list[str]) -> bool:
        """Whether one of the file's columns is titled as notes, or has only words where characters have numbers."""
        titles = [row[at] for at in range(self.name_column) if simplify(self.table.header[at]) in captions.CORNERS]
        numbers = [
            row[column]
            for column, heading in self.headings.items()
            if heading.known and isinstance(heading.column.field, Number) and not cells.is_empty(row[column])
        ]
        only_words = all(cell[0].isalpha() for cell in numbers)
        named_notes = captions.NOTES.search(row[self.name_column]) is not None
        return any(map(captions.NOTES.search, titles)) or (only_words and (len(numbers) > 1 or named_notes))

    def _is_caption(self, index: int, with_figures: list[str]) -> bool:
        """Whether a row with no figures is a caption or a footnote. `with_figures` are the other rows' names."""
        table, name = self.table, self.table.rows[index][self.name_column]
        before, hidden = table.rows[index - 1], table.grid.hidden_columns if table.turned else table.grid.hidden_rows
        set_apart = bool(with_figures) and not any(before) and index - 1 not in hidden
        beside_values = table.turned and "value" in map(simplify, before[: self.name_column])
        return fold(name) not in self.vocabulary.characters and (
            set_apart or beside_values or captions.is_caption(name, with_figures, self.vocabulary.groups)
        )

    def _columns_to_read(self, rows: dict[int, list[str]]) -> Iterator[tuple[int, Heading]]:
        table = self.table
        for column, text in enumerate(table.header):
            filled = {index: row[column] for index, row in rows.items() if not cells.is_empty(row[column])}
            heading, place = self.headings.get(column), table.column_place(column)
            if column == self.name_column or not filled or (self._is_title(column) and not heading):
                continue
            if heading is None:
                self._leave_out(place, text, "a sheet has no place for it" if text else "it has no heading")
            elif why := self._reason_to_leave_out(heading, filled):
                self._leave_out(place, text, why)
            else:
                with at(table.cell_place(table.header_index, column)):
                    kind = FACTION if isinstance(heading.column, FactionColumn) else SKILL
                    subject = heading.subject and names.parse(kind, heading.subject, self.contents.remarks)
                yield column, heading._replace(subject=subject)

    def _reason_to_leave_out(self, heading: Heading, filled: dict[int, str]) -> str | None:
        if game := self.vocabulary.not_played.get(heading.column):
            return f"Factorum keeps it only for {game.title}"
        if doubt := heading.column.doubt(self.table.header):
            return doubt
        for index, text in () if heading.known else filled.items():
            try:
                self._value(heading.column, text, "")
            except Refusal:
                return f"it is not a known heading, and {self.table.row_place(index)} is not a skill's figure"
        return None

    def _read_row(self, sheet: SheetRead, index: int, headings: dict[int, Heading]) -> None:
        table, row = self.table, self.table.rows[index]
        belongings: dict[Part, Counter[str]] = {}
        for column, heading in headings.items():
            if cells.is_empty(row[column]):
                continue
            part, place = heading.column.part, table.cell_place(index, column)
            with at(f"{place} ({table.header[column]})"):
                value = self._value(heading.column, row[column], sheet.name)
                if isinstance(value, list):
                    belongings.setdefault(part, Counter()).update(map(str, value))
                    continue
                given = Figure(part.key, heading.subject, value), self.table.in_file(place)
                earlier, where = sheet.figures.setdefault((part, fold(heading.subject)), given)
                if earlier.value != value:
                    raise Refusal(f"this disagrees with {where}, which is also for {quoted(sheet.name)}; keep one")
        for part, counts in belongings.items():  # a thing that two tables both list is one thing
            sheet.belongings[part] = sheet.belongings.get(part, Counter()) | counts

    def _value(self, column: Column, text: str, character: str) -> Value:
        cells.check(text)
        if column is columns.STATUS:
            return cells.status(text)
        if isinstance(column.field, Flag):
            return cells.flag(text)
        if isinstance(column.field, Number):
            return self._number(column, column.field, text, character)
        assert isinstance(column, Belongings)
        if len(listed := cells.names(text, self.vocabulary.items_with_commas)) > MAX_BELONGINGS:
            raise Refusal(f"a cell can list at most {MAX_BELONGINGS} names")
        return [names.parse(column.field, name, self.contents.remarks) for name in listed if names.clean(name)]

    def _number(self, column: Column, limits: Number, text: str, character: str) -> int:
        if text.startswith("+") and limits.low >= 0 and column is not columns.ADVANCES and not column.part.currency:
            raise Refusal(f"{quoted(text)} looks like a bonus; write the whole number")
        points_group = self.table.grid.separator == ";"
        number = cells.number(text, lambda unit: self.vocabulary.is_unit(unit, column), points_group=points_group)
        if not limits.low <= number <= limits.high:
            raise Refusal(f"it must be from {limits.shape}, not {quoted(text)}")
        return rounded_down(character, number, self.contents.remarks) if column.part.currency else cells.whole(number)
