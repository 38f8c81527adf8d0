"""A roster kept as a spreadsheet, with a row or a column for each character."""

from collections import Counter
from collections.abc import Iterator

from factorum_core.engine.roster_format import Belongings, Column, Detail, Standing
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Flag, Number
from factorum_core.model.records import Value
from factorum_core.model.shared_fields import FACTION, SKILL
from factorum_core.model.text import fold, listing, quoted
from factorum_saves.imports import captions, cells, columns, names, tables
from factorum_saves.imports.contents import Contents, Rating, Sheet, at, rounded_down
from factorum_saves.imports.grids import Grid
from factorum_saves.imports.headings import Heading, Vocabulary, simplify

MAX_CHARACTERS = 2_000
MAX_BELONGINGS = 200  # in one cell

Given = dict[tuple[str, Column, str], tuple[Value, str]]
"""What a file has said so far of each character, column and subject, and where."""


def read(grids: list[Grid], vocabulary: Vocabulary) -> Contents:
    contents, ways, misses = Contents(""), [], []
    given: Given = {}
    sheets: dict[str, Sheet] = {}  # by folded name, for a workbook can have a character on several pages
    hidden = [place for grid in grids for place in grid.hidden]
    contents.left_out += [f"{place}: hidden in the workbook" for place in hidden]
    for grid in grids:
        with at(grid.place):
            try:
                table = tables.find(grid, vocabulary)
            except tables.NoTable as miss:
                if any(map(any, grid.rows)):
                    misses.append(": ".join(filter(None, (grid.place, str(miss)))))
                continue
            Roster(grid, table, vocabulary, contents, given).read(sheets)
        ways.append(f"a {'column' if table.turned else 'row'} for each character{grid.place and f' in {grid.place}'}")
    contents.sheets = [(sheet.place, sheet.incoming()) for sheet in sheets.values()]
    if not sheets:
        why = "it has no characters under its headings" if ways else misses[0] if misses else "it is empty"
        raise Refusal(f"{why} (what is hidden is not read: {'; '.join(hidden)})" if hidden else why)
    contents.kind = f"a spreadsheet with {listing(ways)}"
    contents.left_out += misses
    return contents


class Roster:
    """Reads one table into a file's `Contents`."""

    def __init__(
        self, grid: Grid, table: tables.Table, vocabulary: Vocabulary, contents: Contents, given: Given
    ) -> None:
        self.grid, self.table, self.vocabulary, self.contents, self.given = grid, table, vocabulary, contents, given
        self.header = table.lines[table.header]

    def read(self, sheets: dict[str, Sheet]) -> None:
        people = list(self._people())
        if len(sheets) + len(people) > MAX_CHARACTERS:
            raise Refusal(f"a file can hold at most {MAX_CHARACTERS:,} characters")
        headings = dict(self._headings(people))
        if own := dict.fromkeys(each.subject for each in headings.values() if not each.known):
            self.contents.remarks.append(f"Taken as skills of your own: {', '.join(own)}")
        seen: dict[str, int] = {}
        for index in people:
            sheet = self._blank_sheet(index)
            if (first := seen.setdefault(fold(sheet.name), index)) != index:
                places = f"{self.table.line_place(first)} and {self.table.line_place(index)}"
                raise Refusal(f"{places} both name {quoted(sheet.name)}; remove or rename one")
            whole = sheets.setdefault(fold(sheet.name), sheet)
            earlier, whole.belongings = whole.belongings, {}
            self._fill(whole, index, headings)
            for column, listed in earlier.items():  # a thing that two pages both list is one thing
                whole.belongings[column] = list((Counter(listed) | Counter(whole.belongings.get(column))).elements())

    def _within(self, place: str) -> str:
        return f"{self.grid.place}, {place}" if self.grid.place else place

    def _leave_out(self, place: str, text: str, why: str) -> None:
        self.contents.left_out.append(f"{self._within(place)}{text and f' ({quoted(text)})'}: {why}")

    def _people(self) -> Iterator[int]:
        """The lines that are characters, and not totals, notes, captions or the headings again."""
        table = self.table
        start = table.names if table.turned else 0  # above the names there are only titles
        figures = [position for position in range(len(self.header)) if self._holds_details(position)]
        detailed = [line[table.names] for _, line in table.body if any(line[position] for position in figures)]
        headings = list(map(simplify, self.header))
        for index, line in table.body:
            name, place = line[table.names], table.line_place(index)
            if not any(line[start:]) or list(map(simplify, line)) == headings:
                continue
            bare = not any(line[position] for position in figures)
            if (
                captions.is_label(name, self.vocabulary)
                or self._is_notes(line)
                or (bare and self._is_caption(index, detailed))
            ):
                self._leave_out(place, next(filter(None, (name, *line))), "it is not a character")
            elif name:
                if bare and detailed:
                    self.contents.remarks.append(f"Taken as a character, though it has no figures: {quoted(name)}")
                yield index
            elif any(line[position][:1].isdigit() for position in figures):
                raise Refusal(f"{place} has figures but no name; name the character, or call it Total to leave it out")
            else:
                self._leave_out(place, next(filter(None, line)), "it has no name")

    def _holds_details(self, position: int) -> bool:
        """Whether the heading here is a known one other than the name, or could be a skill of the GM's own."""
        table, heading = self.table, self.vocabulary.meaning(self.header[position])
        if heading is None or position == table.names:
            return False
        is_title = table.turned and position < table.names
        return heading.known or (not is_title and any(line[position][:1].isdigit() for _, line in table.body))

    def _is_notes(self, line: list[str]) -> bool:
        """Whether a column is headed as notes, or has only words where characters have numbers."""
        table = self.table
        if not table.turned:
            return False
        if any(captions.NOTES.search(title) for title in self._titles(line)):
            return True
        figures = [
            cell
            for text, cell in zip(self.header, line, strict=True)
            if (heading := self.vocabulary.meaning(text)) and heading.known and isinstance(heading.column.field, Number)
            if not cells.is_empty(cell)
        ]
        if not figures or not all(cell[0].isalpha() for cell in figures):
            return False
        return len(figures) > 1 or bool(captions.NOTES.search(line[table.names]))

    def _titles(self, line: list[str]) -> list[str]:
        """What stands over a column's name, in a row such as `Field, Value, Notes`."""
        above = range(self.table.names) if self.table.turned else ()
        return [line[position] for position in above if simplify(self.header[position]) in tables.CORNERS]

    def _is_caption(self, index: int, detailed: list[str]) -> bool:
        """For a line with no figures. `detailed` are the names of those that have some."""
        table, name = self.table, self.table.lines[index][self.table.names]
        if self.vocabulary.is_character(name):
            return False
        if table.turned and captions.NOTES.search(name):
            return True
        hidden = self.grid.hidden_columns if table.turned else self.grid.hidden_rows
        set_apart = not any(table.lines[index - 1]) and index - 1 not in hidden
        before = self._titles(table.lines[index - 1])
        beside_values = "value" in map(simplify, before) and self._titles(table.lines[index]) != before
        return beside_values or (set_apart and bool(detailed)) or captions.is_caption(name, detailed, self.vocabulary)

    def _headings(self, people: list[int]) -> Iterator[tuple[int, Heading]]:
        """The positions that are read, each with its meaning."""
        table = self.table
        for position, text in enumerate(self.header):
            filled = [index for index in people if not cells.is_empty(table.lines[index][position])]
            heading, place = self.vocabulary.meaning(text), table.position_place(position)
            is_title = table.turned and position < table.names and not self.vocabulary.knows(text)
            if position == table.names or not filled or is_title:
                continue
            if heading is None:
                self._leave_out(place, text, "a sheet has no place for it" if text else "it has no heading")
            elif game := self.vocabulary.not_played.get(heading.column):
                self._leave_out(place, text, f"it belongs to {game.title}, which this campaign does not play")
            elif not heading.known and (misfit := self._misfit(heading, position, filled)):
                self._leave_out(place, text, f"it is not a known heading, and {misfit} is not a skill's figure")
            else:
                with at(table.cell_place(table.header, position)):
                    field = FACTION if isinstance(heading.column, Standing) else SKILL
                    subject = heading.subject and names.parse(field, heading.subject, self.contents.remarks)
                yield position, heading._replace(subject=subject)

    def _misfit(self, heading: Heading, position: int, filled: list[int]) -> str | None:
        for index in filled:
            try:
                self._value(heading, self.table.lines[index][position], "")
            except Refusal:
                return self.table.line_place(index)
        return None

    def _blank_sheet(self, index: int) -> Sheet:
        table = self.table
        with at(table.cell_place(index, table.names)):
            cells.check(name := table.lines[index][table.names])
            return Sheet(
                names.parse(columns.NAME.field, name, self.contents.remarks), self._within(table.line_place(index))
            )

    def _fill(self, sheet: Sheet, index: int, headings: dict[int, Heading]) -> None:
        table, line = self.table, self.table.lines[index]
        for position, heading in headings.items():
            if cells.is_empty(line[position]):
                continue
            place = table.cell_place(index, position)
            with at(f"{place} ({self.header[position]})"):
                value = self._value(heading, line[position], sheet.name)
                key = (fold(sheet.name), heading.column, fold(heading.subject))
                earlier, where = self.given.setdefault(key, (value, self._within(place)))
                if earlier != value and not isinstance(heading.column, Belongings):
                    raise Refusal(f"this disagrees with {where}, which is also for {quoted(sheet.name)}; keep one")
            _enter(sheet, heading, value)

    def _value(self, heading: Heading, text: str, who: str) -> Value:
        cells.check(text)
        column, field = heading.column, heading.column.field
        if column is columns.STATUS:
            return cells.status(text)
        if isinstance(field, Flag):
            return cells.flag(text)
        if isinstance(field, Number):
            return self._number(column, field, text, who)
        if not isinstance(column, Belongings):
            return names.parse(field, text, self.contents.remarks)
        if len(listed := cells.names(text)) > MAX_BELONGINGS:
            raise Refusal(f"a cell can list at most {MAX_BELONGINGS} names")
        return [names.parse(field, name, self.contents.remarks) for name in listed if names.clean(name)]

    def _number(self, column: Column, field: Number, text: str, who: str) -> int:
        if column is columns.TOTAL and text.startswith("+"):
            raise Refusal(f"{quoted(text)} looks like a bonus; write the whole number to roll under")
        number = cells.number(
            text, lambda unit: self.vocabulary.money(unit) is column, points_group=self.grid.separator == ";"
        )
        if not field.low <= number <= field.high:
            raise Refusal(f"it must be from {field.shape}, not {quoted(text)}")
        if isinstance(column, Detail) and column.currency:
            return rounded_down(who, number, self.contents.remarks)
        if number != int(number):
            raise Refusal(f"{quoted(text)} is not a whole number")
        return int(number)


def _enter(sheet: Sheet, heading: Heading, value: Value) -> None:
    column, subject = heading.column, heading.subject
    if isinstance(column, Detail):
        sheet.details[column] = value
    elif isinstance(column, Belongings) and isinstance(value, list):
        sheet.belongings.setdefault(column, []).extend(map(str, value))
    elif isinstance(column, Standing) and isinstance(value, int):
        sheet.standings.setdefault(column, {})[subject] = value
    elif isinstance(value, int):
        rating = sheet.skills.get(subject, Rating())
        is_total = column is columns.TOTAL
        sheet.skills[subject] = rating._replace(total=value) if is_total else rating._replace(advances=value)
