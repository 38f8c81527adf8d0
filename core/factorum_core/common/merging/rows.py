"""Lining up the copies of each figure: the base's, the campaign's and the file's."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from factorum_core.engine.sheet_parts import Part
from factorum_core.model.categories import base_skill
from factorum_core.model.records import Value
from factorum_core.model.sheet_records import Figure
from factorum_core.model.state import Character, State
from factorum_core.model.text import fold


@dataclass(eq=False)
class Row:
    """The copies of one figure: in the record, in the campaign and in the file."""

    part: Part
    base: Figure | None = None
    campaign: Figure | None = None
    file: Figure | None = None

    @property
    def name(self) -> str:
        """The figure's name in the campaign, or else on the sheet."""
        return next(figure.name for figure in (self.campaign, self.file, self.base) if figure)

    @property
    def original(self) -> Figure:
        """The copy whose name the sheet knows the figure by."""
        return next(figure for figure in (self.base, self.campaign, self.file) if figure)

    def value(self, figure: Figure | None) -> Value | None:
        return self.part.blank if figure is None or figure.value is None else figure.value

    def on_sheet_before(self, hand_overs: int) -> Value | None:
        value = self.base.on_sheet(hand_overs) if self.base else None
        return self.part.blank if value is None else value

    @property
    def on_sheet(self) -> Value | None:
        """What the sheet should say, since the last import or hand-over."""
        return self.on_sheet_before(0)


Key = Callable[[Figure], str | None]
"""What two copies of a figure have in common. None matches nothing."""


def _by_id(figure: Figure) -> str | None:
    return figure.id or None


def _by_ref(figure: Figure) -> str | None:
    return figure.ref or None


def _by_name(figure: Figure) -> str:
    return fold(figure.name)


def _by_name_without_place(figure: Figure) -> str:
    return fold(base_skill(figure.name))


def _attach(rows: list[Row], side: str, figures: list[Figure], passes: Iterable[tuple[str, Key]]) -> list[Figure]:
    """Give each figure to a row whose other side matches it. Returns those that are left over."""
    for other, key in passes:
        free: defaultdict[str | None, list[Row]] = defaultdict(list)
        for row in rows:
            if getattr(row, side) is None and (known := getattr(row, other)):
                free[key(known)].append(row)
        free.pop(None, None)
        left = []
        for figure in figures:
            if matches := free.get(key(figure)):
                setattr(matches.pop(0), side, figure)
            else:
                left.append(figure)
        figures = left
    return figures


def line_up(state: State, who: Character, part: Part, base: Iterable[Figure], file: Iterable[Figure] = ()) -> list[Row]:
    rows = [Row(part, figure) for figure in base if figure.part == part.key]
    new = _attach(rows, "campaign", list(part.read(state, who)), [("base", _by_id), ("base", _by_name)])
    rows += [Row(part, campaign=figure) for figure in new]
    passes: list[tuple[str, Key]] = [("base", _by_ref)] if not part.of_factions else []
    passes += [("campaign", _by_id), ("base", _by_name), ("campaign", _by_name)]
    if part.located:
        passes.append(("campaign", _by_name_without_place))
    # Of two with one name, the one that a file still lists is the one that the campaign still has.
    likeliest = sorted(rows, key=lambda row: (row.on_sheet is None, row.campaign is None))
    new = _attach(likeliest, "file", [figure for figure in file if figure.part == part.key], passes)
    return rows + [Row(part, file=figure) for figure in new]
