"""Merging one sheet: each of its figures is put to the three-way rule, and the sheet's new record is made."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from msgspec import structs

from factorum_core.common.merging import marks, parts, three_way
from factorum_core.common.merging.parts import number
from factorum_core.common.merging.rows import Row, line_up
from factorum_core.common.merging.three_way import Conflict, Settle, Sides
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
        return Sides(
            row.on_sheet, row.value(row.campaign), row.value(row.file), before, self._has_base(row), self._doubted
        )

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
            self._values[row] = self._merge_figure(row) if self._spoken(row) else row.value(row.campaign)
        return self._values[row]

    def _merge_figure(self, row: Row) -> Value | None:
        sides = self._carried(row) if row.part is parts.TOTALS else self._sides(row)
        if self.file_wins and row.file:
            return sides.file
        said = None if row.part.counted else self._said_by_earlier_file(row)
        agrees = None if said is None else (said or [row.part.blank])[0] == row.value(row.file)
        return self._decide(row, sides, agrees, lacks=row.file is None, adds=sides.campaign in (row.part.blank, []))

    def _decide(self, row: Row, sides: Sides, agrees: bool | None, *, lacks: bool, adds: bool) -> Value | None:
        """One value or count. `agrees` is whether an earlier file of this import says the same, if it says anything.

        `lacks` and `adds` are whether the file only leaves out, or only fills in, what the campaign has.
        """
        outcomes = three_way.either(sides)
        if agrees or (agrees is None and lacks and not sides.has_base):
            return sides.campaign
        if agrees is None and sides.has_base:
            outcomes = three_way.outcomes(row.part, sides)
        elif agrees is None and self._undoes_no_play(row, sides, adds=adds):
            return sides.file
        if len(outcomes) == 1:
            return next(iter(outcomes.values()))
        return outcomes[self.settle(Conflict(row, sides, outcomes, between_files=agrees is False))]

    def _undoes_no_play(self, row: Row, sides: Sides, *, adds: bool) -> bool:
        """Whether a figure that no file has spoken of before can safely be taken."""
        if row.part.earned:  # what the campaign lacks may have been used up
            return adds and row.base is None and not (self._first and self.played())
        return adds or (number(sides.file) > number(sides.campaign) and not self.played())

    def _counts(self, rows: list[Row]) -> Sides:
        hand_overs = max(len(row.base.handed) if row.base else 0 for row in rows)
        base, *before = (sum(row.on_sheet_before(ago) is not None for row in rows) for ago in range(hand_overs + 1))
        campaign, file = sum(bool(row.campaign) for row in rows), sum(bool(row.file) for row in rows)
        return Sides(base, campaign, file, before, any(map(self._has_base, rows)), self._doubted)

    def _merge_namesakes(self, rows: list[Row]) -> list[Row]:
        """Decide which of the things of one name stay. Returns new rows for any that prove to be two things."""
        for row in rows:
            if row.file and row.file.value is NO_TRAITS_GIVEN:
                row.file.value = row.on_sheet if row.on_sheet is not None else row.value(row.campaign) or []
        sides, said, parted = self._counts(rows), self._said_by_earlier_file(rows[0]), []
        more = number(sides.file) > number(sides.campaign)
        count = self._decide(
            rows[0], sides, None if said is None else len(said) == sides.file, lacks=not more, adds=more
        )
        count = max(number(count), number(sides.file) if self.file_wins else 0)
        present = [row for row in rows if row.campaign or row.file]
        pairs = sorted((row for row in rows if row.campaign and row.file), key=lambda row: row.on_sheet is not None)
        for row in pairs[: max(count - len(present), 0)]:
            parted.append(Row(row.part, file=row.file))
            row.file = None
        # Those that both sides have come first, then those that one side has gained, then those that one has lost.
        ranked = sorted(
            [*present, *parted],
            key=lambda it: (not (it.campaign and it.file), it.on_sheet is not None, not it.campaign),
        )
        self._values |= dict.fromkeys([*rows, *parted])
        for row in ranked[:count]:
            self._values[row] = (
                self._merge_figure(row) if row.campaign and row.file else row.value(row.campaign or row.file)
            )
        return parted

    def _said_by_earlier_file(self, row: Row) -> list[Value | None] | None:
        """What another file of this import lists under a figure's name, or None if it says nothing of it."""
        whole = self.earlier is not None and row.part.key in self.earlier.whole
        return self._said_earlier.get((row.part.key, fold((row.file or row.original).name)), [] if whole else None)

    def new_base(self) -> Base:
        """The sheet's new record, once each row's `campaign` is what the campaign has after the import."""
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
            thing = row.campaign or row.base
            return structs.replace(row.file, id=thing.id if thing else "")
        if self._spoken(row):
            return None
        if self.base is None and row.campaign and row.campaign.value != row.part.blank:
            return structs.replace(row.campaign, listed=False)
        return row.base
