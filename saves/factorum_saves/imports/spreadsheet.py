"""A roster kept as a spreadsheet, with a row or a column for each character."""

from collections.abc import Iterator

from factorum_core.model.errors import Refusal
from factorum_core.model.fields import FACTION, SKILL, Number
from factorum_core.model.state import Value
from factorum_core.model.text import listing, quoted
from factorum_core.verbs import characters
from factorum_saves.imports import cells, tables
from factorum_saves.imports.contents import Contents, Rating, Sheet, at
from factorum_saves.imports.grids import Grid
from factorum_saves.imports.headings import Heading, Sort, Vocabulary, fold, words

MAX_CHARACTERS = 2_000
MAX_BELONGINGS = 200  # in one cell
NUMBERS: dict[Sort, Number] = {
    Sort.SOLARS: characters.SOLARS,
    Sort.FATE: characters.FATE,
    Sort.TOTAL: characters.TOTAL,
    Sort.ADVANCES: characters.ADVANCES,
    Sort.INFLUENCE: characters.VALUE,
}
LISTS = (Sort.ITEM, Sort.INJURY, Sort.AUGMETIC)
NOT_PEOPLE = words(
    "total, totals, grand total, subtotal, party total, sum, average, note, notes, comments, unit, "
    "units, party, dynasty, patron, profit factor"
)

Given = dict[tuple[str, Sort, str], tuple[Value, str]]
"""What a file has said so far of each character, sort and subject, and where."""


def read(grids: list[Grid], vocabulary: Vocabulary) -> Contents:
    contents, ways, misses = Contents(""), [], []
    given: Given = {}
    for grid in grids:
        if grid.hidden:
            contents.left_out.append(f"{grid.place}, which is hidden")
            continue
        with at(grid.place):
            try:
                table = tables.find(grid, vocabulary)
            except tables.NoTable as miss:
                if any(map(any, grid.rows)):
                    misses.append(": ".join(filter(None, (grid.place, str(miss)))))
                continue
            Roster(grid, table, vocabulary, contents, given).read()
        ways.append(f"a {'column' if table.turned else 'row'} for each character{grid.place and f' in {grid.place}'}")
    if not ways:
        raise Refusal(misses[0] if misses else "it is empty")
    if not contents.sheets:
        raise Refusal("it has no characters under its headings")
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

    def read(self) -> None:
        people = list(self._people())
        if len(self.contents.sheets) + len(people) > MAX_CHARACTERS:
            raise Refusal(f"a file can hold at most {MAX_CHARACTERS:,} characters")
        headings = dict(self._headings(people))
        if own := dict.fromkeys(each.subject for each in headings.values() if not each.known):
            self.contents.remarks.append(f"Taken as skills of your own: {', '.join(own)}")
        seen: dict[str, int] = {}
        for index in people:
            sheet = self._blank_sheet(index)
            if (first := seen.setdefault(sheet.name.casefold(), index)) != index:
                places = f"{self.table.line_place(first)} and {self.table.line_place(index)}"
                raise Refusal(f"{places} both name {quoted(sheet.name)}; remove or rename one")
            self._fill(sheet, index, headings)
            self.contents.sheets.append(sheet)

    def _within(self, place: str) -> str:
        return f"{self.grid.place}, {place}" if self.grid.place else place

    def _leave_out(self, place: str, text: str, why: str) -> None:
        self.contents.left_out.append(f"{self._within(place)}{text and f' ({quoted(text)})'}: {why}")

    def _people(self) -> Iterator[int]:
        """The lines that are characters, and not totals, units, captions or the headings again."""
        table = self.table
        start = table.names if table.turned else 0  # above the names there are only titles
        known = [position for position, cell in enumerate(self.header) if self.vocabulary.knows(cell)]
        figures = [position for position in known if position != table.names]
        has_details = any(line[position] for _, line in table.body for position in figures)
        for index, line in table.body:
            name, place = line[table.names], table.line_place(index)
            if not any(line[start:]) or list(map(fold, line)) == list(map(fold, self.header)):
                continue
            bare = not any(line[position] for position in figures)
            set_apart = not any(table.lines[index - 1]) or name.startswith("#") or name.endswith((":", "."))
            if fold(name) in NOT_PEOPLE or (bare and (not fold(name) or (has_details and set_apart))):
                self._leave_out(place, next(filter(None, (name, *line))), "it is not a character")
            elif name:
                yield index
            elif any(line[position][:1].isdigit() for position in figures):
                raise Refusal(f"{place} has figures but no name; name the character, or call it Total to leave it out")
            else:
                self._leave_out(place, next(filter(None, line)), "it has no name")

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
            elif not heading.known and (misfit := self._misfit(heading, position, filled)):
                self._leave_out(place, text, f"it is not a known heading, and {misfit} is not a skill's figure")
            else:
                with at(table.cell_place(table.header, position)):
                    field = FACTION if heading.sort is Sort.INFLUENCE else SKILL
                    subject = heading.subject and field.parse(heading.subject)
                yield position, heading._replace(subject=subject)

    def _misfit(self, heading: Heading, position: int, filled: list[int]) -> str | None:
        for index in filled:
            try:
                self._value(heading, self.table.lines[index][position])
            except Refusal:
                return self.table.line_place(index)
        return None

    def _blank_sheet(self, index: int) -> Sheet:
        table = self.table
        with at(table.cell_place(index, table.names)):
            cells.check(name := table.lines[index][table.names])
            return Sheet(characters.NAME.parse(name), self._within(table.line_place(index)))

    def _fill(self, sheet: Sheet, index: int, headings: dict[int, Heading]) -> None:
        table, line = self.table, self.table.lines[index]
        for position, heading in headings.items():
            if cells.is_empty(line[position]):
                continue
            place = table.cell_place(index, position)
            with at(f"{place} ({self.header[position]})"):
                value = self._value(heading, line[position])
                key = (sheet.name.casefold(), heading.sort, heading.subject.casefold())
                earlier, where = self.given.setdefault(key, (value, self._within(place)))
                if earlier != value and heading.sort not in LISTS:
                    raise Refusal(f"this disagrees with {where}, which is also for {quoted(sheet.name)}; keep one")
            _enter(sheet, heading, value)

    def _value(self, heading: Heading, text: str) -> Value:
        cells.check(text)
        if heading.sort is Sort.TECH_PRIEST:
            return cells.flag(text)
        if heading.sort is Sort.STATUS:
            return cells.status(text)
        if heading.sort in LISTS:
            if len(names := cells.names(text)) > MAX_BELONGINGS:
                raise Refusal(f"a cell can list at most {MAX_BELONGINGS} names")
            return [characters.ITEM.parse(name) for name in names]
        field = NUMBERS[heading.sort]
        if heading.sort is Sort.TOTAL and text.startswith("+"):
            raise Refusal(f"{quoted(text)} looks like a bonus; write the whole number to roll under")
        number = cells.number(
            text,
            lambda unit: heading.sort is Sort.SOLARS and self.vocabulary.is_money(unit),
            points_group=self.grid.separator == ";",
        )
        if not field.low <= number <= field.high:
            raise Refusal(f"it must be from {field.shape}, not {quoted(text)}")
        return number


def _enter(sheet: Sheet, heading: Heading, value: Value) -> None:
    sort, subject = heading.sort, heading.subject
    if isinstance(value, list):
        sheet.belongings.setdefault(sort.value, []).extend(map(str, value))
    elif sort is Sort.INFLUENCE:
        sheet.influence[subject] = int(value)
    elif subject:
        rating = sheet.skills.get(subject, Rating())
        sheet.skills[subject] = rating._replace(**{sort.value: int(value)})
    else:
        sheet.details[sort.value] = value
