"""The three-way merge of one sheet. What only one side changed is kept, and anything else is the GM's to settle."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from msgspec import structs

from factorum_core.common.merging import parts, record
from factorum_core.common.merging.parts import number
from factorum_core.common.merging.record import Base, Mark
from factorum_core.common.merging.rows import Row, line_up
from factorum_core.engine.sheet_parts import Figure, Part
from factorum_core.model.records import Value
from factorum_core.model.state import Character, State
from factorum_core.model.text import fold, same

NO_TRAITS_GIVEN = True  # the value of a belonging in a file that gives only its name


class Take(StrEnum):
    CAMPAIGN = "campaign"
    BOTH = "both"
    FILE = "file"


@dataclass
class Incoming:
    """What a file says of one sheet."""

    name: str
    source: str = record.TABLE
    ref: str = ""
    figures: list[Figure] = field(default_factory=list)
    whole: set[str] = field(default_factory=set)  # the parts that it lists in full
    unknown: set[tuple[str, str]] = field(default_factory=set)  # but for these, by part and folded name
    marks: list[tuple[Mark, Figure]] = field(default_factory=list)  # each with the figure as its macro knew it
    marked_at: int = 0
    hand_overs: list[str] = field(default_factory=list)  # that those macros knew of


class Conflict(NamedTuple):
    row: Row
    base: Value | None
    outcomes: dict[Take, Value | None]  # what each choice would leave
    has_base: bool
    between_files: bool


class Merged(NamedTuple):
    row: Row
    value: Value | None


@dataclass
class Sides:
    """The three values of one figure."""

    row: Row
    base: Value | None
    held: Value | None
    file: Value | None
    spoken: bool  # whether the file says anything of it
    has_base: bool


def _with_marks(base: Base, incoming: Incoming, known: dict[str, Part]) -> list[Figure]:
    """The base, moved on by whatever macros have done to the sheet since it was taken."""
    figures = [structs.replace(each) for each in base.figures]
    before = {mark.key: mark for mark in base.marks}
    now = {mark.key: (mark, figure) for mark, figure in incoming.marks}
    by_key = {each.key: each for each in figures}
    for key in before | now if incoming.source != record.TABLE else ():
        old, (new, described) = before.get(key, Mark(key, 0, 0)), now.get(key, (Mark(key, 0, 0), None))
        count, by, figure = new.count - old.count, new.by - old.by, by_key.get(key)
        if figure is None and described and described.part in known and (count or by):
            if known[described.part].number:
                namesakes = (it for it in figures if it.part == described.part and same(it.name, described.name))
                figure = next(namesakes, None)
            if figure is None:
                figures.append(figure := structs.replace(described, value=None))
        if figure is None or figure.part not in known or not (count or by):
            continue
        unmarked = figure.value
        if count < 0 and not (known[figure.part].number and figure.key != key):
            figure.value = None
        elif known[figure.part].number:
            figure.value = number(figure.value) + by
        elif described:
            figure.value = described.value
        if figure.handed:  # where a macro has made the change, the file's old value is a real change back
            figure.handed = [] if figure.value == figure.latest else [unmarked, *figure.handed]
        if described and (count > 0 or unmarked is None):
            figure.ref, figure.name = described.ref, described.name
    return figures


class Merge:
    def __init__(
        self,
        state: State,
        who: Character,
        sheet_parts: Sequence[Part],
        base: Base | None,
        incoming: Incoming,
        settle: Callable[[Conflict], Take],
        *,
        file_wins: bool = False,
        earlier: Incoming | None = None,
        had_money: bool = False,
    ) -> None:
        """`earlier` is another file of the same import. `had_money` tells a purse that was spent from a blank one."""
        self.state, self.incoming, self.settle, self.file_wins = state, incoming, settle, file_wins
        self.earlier, self.had_money, self.first = earlier, had_money, base is None
        self.base = base or Base(incoming.name)
        self.marks_are_newer = self.base.hand_over in incoming.hand_overs
        figures = _with_marks(base, incoming, {part.key: part for part in sheet_parts}) if base else []
        rows = [row for part in sheet_parts for row in line_up(state, who, part, figures, incoming.figures)]
        self.sides = list(map(self._sides, rows))
        self._named = {(each.row.part.key, fold(each.row.name)): at for at, each in enumerate(self.sides)}
        self._values: dict[int, Value | None] = {}
        self.merged = [Merged(row, self._value(at)) for at, row in enumerate(rows)]

    def _sides(self, row: Row) -> Sides:
        part, incoming, held = row.part, self.incoming, row.value(row.held)
        in_full = part.key in incoming.whole and (part.key, fold(row.original.name)) not in incoming.unknown
        if row.file and row.file.value is NO_TRAITS_GIVEN and part.category:
            row.file.value = next((each.value for each in (row.base, row.held) if each and each.value), [])
        file, base = row.value(row.file), row.value(row.base)
        if row.base and row.base.handed:
            if file in [part.blank if each is None else each for each in (base, *row.base.handed)]:
                base = file
            elif not self.marks_are_newer:
                base = row.on_sheet
        has_base = row.base.listed if row.base else part.key in self.base.whole
        return Sides(row, base, held, file, row.file is not None or in_full, has_base)

    def _value(self, at: int) -> Value | None:
        if at not in self._values:
            self._values[at] = self._choose(self.sides[at])
        return self._values[at]

    def _carried(self, sides: Sides) -> list[Value | None]:
        """Each side's value. A skill's total is moved by what the merge does to the figures that it rests on."""
        values = [sides.base if sides.has_base else None, sides.held, sides.file]
        if sides.row.part is not parts.TOTALS:
            return values
        for part, name, weight in parts.terms(self.state, sides.row.name):
            if (at := self._named.get((part, fold(name)))) is None:
                continue
            term, merged = self.sides[at], self._value(at)
            if not term.spoken or merged is None:
                continue
            for side, was in enumerate((term.base if term.has_base else term.held, term.held, term.file)):
                if values[side] is not None and was is not None:
                    values[side] = max(number(values[side]) + weight * (number(merged) - number(was)), 0)
        return values

    def _earlier_disagrees(self, sides: Sides) -> bool:
        if self.earlier is None:
            return False
        part, name = sides.row.part, (sides.row.file or sides.row.original).name
        said = [each.value for each in self.earlier.figures if each.part == part.key and same(each.name, name)]
        if part.category and not part.number:
            listed = sum(each.part == part.key and same(each.name, name) for each in self.incoming.figures)
            return part.key in self.earlier.whole and listed != len(said)
        return said[0] != sides.file if said else part.key in self.earlier.whole and sides.file != part.blank

    def _bought_apart(self, part: Part) -> bool:
        """Whether each side has gained something that the other lacks, so that equal sums spent are two sums."""
        bought = [each for each in self.sides if each.row.part.key in part.buys and each.spoken]
        here = any(each.base == each.file != each.held and each.held is not None for each in bought)
        return here and any(each.base == each.held != each.file and each.file is not None for each in bought)

    def _choose(self, sides: Sides) -> Value | None:
        part, (base, held, file) = sides.row.part, self._carried(sides)
        spent_twice = held == file and number(held) < number(base) and self._bought_apart(part)
        if not sides.spoken or (held == file and not spent_twice):
            return held
        if self.file_wins and sides.row.file:
            return file
        between_files = self._earlier_disagrees(sides)
        if not between_files:
            if sides.has_base and base in (held, file):
                return file if base == held else held
            if not sides.has_base and sides.row.file is None:
                return held
            entered = bool(held) or bool(part.currency and self.had_money)
            if not sides.has_base and not (part.earned and entered):
                return file
        outcomes = {Take.CAMPAIGN: held, Take.FILE: file}
        if sides.has_base and not between_files and (both := _both(part, base, held, file)) is not None:
            outcomes[Take.BOTH] = both
        return outcomes[self.settle(Conflict(sides.row, base, outcomes, sides.has_base, between_files))]

    def new_base(self) -> Base:
        """To be called once each row's `held` is what the campaign has after the import."""
        figures = [figure for each in self.sides if (figure := self._remembered(each))]
        incoming, waiting = self.incoming, any(each.handed for each in figures)
        return Base(
            incoming.name,
            figures,
            sorted({*self.base.whole, *incoming.whole}),
            incoming.ref or self.base.ref,
            [mark for mark, _ in incoming.marks if mark.count or mark.by],
            incoming.marked_at,
            self.base.hand_over if waiting and not self.marks_are_newer else "",
        )

    def _remembered(self, sides: Sides) -> Figure | None:
        row = sides.row
        if not sides.spoken:
            if self.first and row.held and row.held.value != row.part.blank:
                return structs.replace(row.held, listed=False)
            return row.base
        copied = not (row.base and row.base.handed) or sides.file == row.on_sheet or sides.base != sides.file
        handed = row.base.handed if row.base and not copied and not self.marks_are_newer else []
        if row.file is None and not handed:
            return None
        thing = row.held or row.base
        figure = row.file or structs.replace(row.original, value=None)
        return structs.replace(figure, id=thing.id if thing else "", listed=True, handed=handed)


def _both(part: Part, base: Value | None, held: Value | None, file: Value | None) -> Value | None:
    """The value with both sides' changes, if there is one."""
    if isinstance(held, list) and isinstance(file, list) and isinstance(base, list):
        kept = [each for each in dict.fromkeys([*held, *file]) if each not in base or (each in held and each in file)]
        return parts.traits(*parts.qualities_and_flaws(kept))
    if part.number is None or None in (base, held, file):
        return None
    total = number(held) + number(file) - number(base)
    if total < 0 <= part.number.low:
        return None
    return max(part.number.low, min(total, part.number.high))
