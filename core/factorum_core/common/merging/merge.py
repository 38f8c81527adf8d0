"""Merging one sheet: each of its figures is put to the three-way rule, and the sheet's new record is made."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from msgspec import structs

from factorum_core.common.merging import marks, parts, three_way
from factorum_core.common.merging.parts import number
from factorum_core.common.merging.rows import Row, line_up
from factorum_core.common.merging.three_way import Conflict, Outcomes, Settle, Sides
from factorum_core.engine.sheet_parts import Part
from factorum_core.model.records import Value
from factorum_core.model.sheet_records import TABLE, Base, Figure, Mark
from factorum_core.model.state import Character, State
from factorum_core.model.text import fold

NO_TRAITS_GIVEN = True  # the value of a belonging in a file that gives only its name


@dataclass
class Incoming:
    """What a file says of one sheet."""

    name: str
    source: str = TABLE
    ref: str = ""
    figures: list[Figure] = field(default_factory=list)
    whole: set[str] = field(default_factory=set)  # the parts that it lists in full
    unknown: set[tuple[str, str]] = field(default_factory=set)  # but for these, by part and folded name
    marks: list[tuple[Mark, Figure]] = field(default_factory=list)  # each with the figure as its macro knew it
    marked_at: int = 0
    hand_overs: list[str] = field(default_factory=list)  # that those marks already count


@dataclass
class Merge:
    state: State
    who: Character
    sheet_parts: Sequence[Part]
    base: Base | None
    incoming: Incoming
    settle: Settle
    played: Callable[[], bool]  # whether the character has a past here, which a file with no record could undo
    file_wins: bool = False
    earlier: Incoming | None = None  # another file of the same import, already merged

    def __post_init__(self) -> None:
        base = self._base = self.base or Base(self.incoming.name)
        self._first = not (base.whole or any(figure.listed for figure in base.figures))
        incoming, known = self.incoming, {part.key: part for part in self.sheet_parts}
        is_marked = self.base and (incoming.marks or incoming.ref == base.ref)  # an actor that is made anew has none
        figures, put_back = marks.moved_on(base, incoming.marks, known) if is_marked else (base.figures, [])
        figures = [
            structs.replace(it, handed=[], hand_over="") if it.hand_over in incoming.hand_overs else it
            for it in figures
        ]
        in_file = [*incoming.figures, *put_back]
        self._said_earlier: dict[tuple[str, str], list[Value | None]] = {}
        for figure in self.earlier.figures if self.earlier else ():
            self._said_earlier.setdefault((figure.part, fold(figure.name)), []).append(figure.value)
        self._rows = {part: line_up(self.state, self.who, part, figures, in_file) for part in self.sheet_parts}
        self._named = {(part.key, fold(row.name)): row for part, rows in self._rows.items() for row in rows}
        self._values: dict[Row, Value | None] = {}
        self._doubted = 0

    def values(self) -> dict[Part, dict[Row, Value | None]]:
        """What each figure is to be, with every conflict settled. None is a thing that is to go."""
        groups: dict[tuple[Part, str], list[Row]] = {}
        for row in (row for rows in self._rows.values() for row in rows if self._spoken(row)):
            groups.setdefault((row.part, fold(row.original.name)), []).append(row)
        for (part, _), rows in groups.items():  # one figure at an old value puts its whole hand-over in doubt
            sides = self._counts(rows) if part.counted else self._sides(rows[0])
            if sides.behind and len(three_way.outcomes(part, sides)) > 1:
                self._doubted = max(self._doubted, sides.behind)
        for (part, _), rows in groups.items():
            if part.counted:
                self._rows[part] += self._merge_namesakes(rows)
        return {part: {row: self._value(row) for row in rows} for part, rows in self._rows.items()}

    def _spoken(self, row: Row) -> bool:
        """Whether the file says anything of a figure, if only by leaving it out of a full list."""
        part, incoming = row.part.key, self.incoming
        return bool(row.file) or (part in incoming.whole and (part, fold(row.original.name)) not in incoming.unknown)

    def _has_base(self, row: Row) -> bool:
        if row.base is None:
            return row.part.key in self._base.whole
        return row.base.listed or (bool(row.base.handed) and not self._first)

    def _sides(self, row: Row) -> Sides:
        before = [row.on_sheet_before(ago + 1) for ago in range(len(row.base.handed) if row.base else 0)]
        return Sides(row.on_sheet, row.value(row.held), row.value(row.file), before, self._has_base(row), self._doubted)

    def _carried(self, row: Row) -> Sides:
        """A skill's total on each side, moved by what the merge does to the figures that it rests on."""
        sides = self._sides(row)
        totals = [sides.base, sides.campaign, sides.file]
        for part, name, weight in parts.terms(self.state, row.name):
            term = self._named.get((part, fold(name)))
            if term is None or not self._spoken(term) or (merged := self._value(term)) is None:
                continue
            base, campaign, file, _, has_base, _ = self._sides(term)
            if not has_base:  # a term that was never entered is already in the campaign's total
                base = campaign = campaign or None
            for side, was in enumerate((base, campaign, file)):
                if totals[side] is not None and was is not None:
                    totals[side] = max(number(totals[side]) + weight * (number(merged) - number(was)), 0)
        return sides._replace(base=totals[0], campaign=totals[1], file=totals[2])

    def _value(self, row: Row) -> Value | None:
        if row not in self._values:
            self._values[row] = self._merge_figure(row) if self._spoken(row) else row.value(row.held)
        return self._values[row]

    def _merge_figure(self, row: Row) -> Value | None:
        part, sides = row.part, self._carried(row) if row.part is parts.TOTALS else self._sides(row)
        if self.file_wins and row.file:
            return sides.file
        if not part.counted and (said := self._earlier_values(row)) is not None:
            return self._against_earlier(row, sides, agrees=(said or [part.blank])[0] == row.value(row.file))
        if sides.has_base:
            return self._choose(row, sides, three_way.outcomes(part, sides))
        if row.file is None:
            return sides.campaign
        never_entered = sides.campaign in (part.blank, []) and not self._may_be_used_up(row)
        trained = not part.earned and number(sides.file) > number(sides.campaign)
        if never_entered or (trained and not self.played()):
            return sides.file
        return self._choose(row, sides, three_way.either(sides))

    def _counts(self, rows: list[Row]) -> Sides:
        hand_overs = max(len(row.base.handed) if row.base else 0 for row in rows)
        base, *before = (sum(row.on_sheet_before(ago) is not None for row in rows) for ago in range(hand_overs + 1))
        campaign, file = sum(bool(row.held) for row in rows), sum(bool(row.file) for row in rows)
        return Sides(base, campaign, file, before, any(map(self._has_base, rows)), self._doubted)

    def _count(self, rows: list[Row]) -> int:
        """How many things of one name there are to be."""
        row, sides = rows[0], self._counts(rows)
        campaign, file = number(sides.campaign), number(sides.file)
        if (said := self._earlier_values(row)) is not None:
            count = self._against_earlier(row, sides, agrees=len(said) == file)
        elif sides.has_base:
            count = self._choose(row, sides, three_way.outcomes(row.part, sides))
        elif file > campaign and self._may_be_used_up(row):
            count = self._choose(row, sides, three_way.either(sides))
        else:
            count = max(campaign, file)
        return max(number(count), file if self.file_wins else 0)

    def _merge_namesakes(self, rows: list[Row]) -> list[Row]:
        """Decide which of the things of one name stay. Returns new rows for any that prove to be two things."""
        for row in rows:
            if row.file and row.file.value is NO_TRAITS_GIVEN:
                row.file.value = row.on_sheet if row.on_sheet is not None else row.value(row.held) or []
        count, parted = self._count(rows), []
        present = [row for row in rows if row.held or row.file]
        pairs = sorted((row for row in rows if row.held and row.file), key=lambda row: row.on_sheet is not None)
        for row in pairs[: max(count - len(present), 0)]:
            parted.append(Row(row.part, file=row.file))
            row.file = None
        # Those that both sides have come first, then those that one side has gained, then those that one has lost.
        ranked = sorted(
            [*present, *parted], key=lambda it: (not (it.held and it.file), it.on_sheet is not None, not it.held)
        )
        self._values |= dict.fromkeys([*rows, *parted])
        for row in ranked[:count]:
            self._values[row] = self._merge_figure(row) if row.held and row.file else row.value(row.held or row.file)
        return parted

    def _may_be_used_up(self, row: Row) -> bool:
        """Whether play may be why the campaign lacks something that no earlier file has spoken of."""
        return row.part.earned and (row.base is not None or (self._first and self.played()))

    def _earlier_values(self, row: Row) -> list[Value | None] | None:
        """What another file of this import lists under a figure's name, or None if it says nothing of it."""
        whole = self.earlier is not None and row.part.key in self.earlier.whole
        return self._said_earlier.get((row.part.key, fold((row.file or row.original).name)), [] if whole else None)

    def _against_earlier(self, row: Row, sides: Sides, *, agrees: bool) -> Value | None:
        return sides.campaign if agrees else self._choose(row, sides, three_way.either(sides), between_files=True)

    def _choose(self, row: Row, sides: Sides, outcomes: Outcomes, *, between_files: bool = False) -> Value | None:
        if len(outcomes) == 1:
            return next(iter(outcomes.values()))
        return outcomes[self.settle(Conflict(row, sides, outcomes, between_files))]

    def new_base(self) -> Base:
        """The sheet's new record, once each row's `held` is what the campaign has after the import."""
        incoming = self.incoming
        return Base(
            incoming.name,
            [figure for rows in self._rows.values() for row in rows if (figure := self._remembered(row))],
            sorted({*self._base.whole, *incoming.whole}),
            incoming.ref or self._base.ref,
            [mark for mark, _ in incoming.marks if mark.count or mark.by],
            incoming.marked_at,
        )

    def _remembered(self, row: Row) -> Figure | None:
        """The file's word is final: a change that it lacks is one to send again, though it was handed over."""
        if row.file and row.file.listed:
            thing = row.held or row.base
            return structs.replace(row.file, id=thing.id if thing else "")
        if self._spoken(row):
            return None
        if self.base is None and row.held and row.held.value != row.part.blank:
            return structs.replace(row.held, listed=False)
        return row.base
