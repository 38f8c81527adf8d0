"""The table in a grid, whatever it lists: its headings, which way it runs, and each cell's place in the file."""

import re
from collections.abc import Callable, Hashable
from functools import cached_property
from itertools import pairwise

from factorum_core.model.errors import Refusal
from factorum_saves.imports.grids import MAX_CELLS, Grid, letters

Meaning = Callable[[str], Hashable | None]
"""What a cell would mean as a heading, or None if it is not a known heading."""


class NoTable(Refusal):
    """A grid holds no table of the kind that was looked for."""


class FileTable:
    """A header and the rows under it. If the file gives each thing a column, the table is the file `turned`."""

    def __init__(self, grid: Grid, meaning: Meaning, *, turned: bool = False) -> None:
        """The header is the first row with the most known headings."""
        height = max((index + 1 for index, row in enumerate(grid.rows) if any(row)), default=1)
        width = max((index + 1 for row in grid.rows for index, cell in enumerate(row) if cell), default=1)
        if height * width > MAX_CELLS:
            raise Refusal(f"it spans more than {MAX_CELLS:,} cells; copy the table into a file of its own")
        rows = [[*row[:width], *[""] * (width - len(row))] for row in grid.rows[:height] or [[]]]
        self.grid, self.turned = grid, turned
        self.rows = [list(column) for column in zip(*rows, strict=True)] if turned else rows
        scores = [len(set(map(meaning, set(row))) - {None}) for row in self.rows]
        self.known_headings = max(scores)
        self.header_index = scores.index(self.known_headings)
        self.header = self.rows[self.header_index]

    @cached_property
    def body(self) -> dict[int, list[str]]:
        """The rows under the header that are not empty, by their index."""
        return {index: row for index, row in enumerate(self.rows) if index > self.header_index and any(row)}

    def in_file(self, place: str) -> str:
        """A place in the table, with its sheet if the file has several."""
        return ", ".join(filter(None, (self.grid.place, place)))

    def row_place(self, index: int) -> str:
        return f"column {letters(index)}" if self.turned else f"row {index + 1}"

    def column_place(self, column: int) -> str:
        return f"row {column + 1}" if self.turned else f"column {letters(column)}"

    def cell_place(self, index: int, column: int) -> str:
        return ", ".join(sorted([self.row_place(index), self.column_place(column)], reverse=True))  # the row first

    def check_lengths(self, name_column: int = 0) -> None:
        """Refuse a text file in which an unquoted separator, as in 1,450, has pushed cells under wrong headings."""
        separator, top = self.grid.separator, name_column if self.turned else self.header_index
        width = len(self.grid.rows[top])
        for number, row in enumerate(self.grid.rows[top:] if separator else [], top + 1):
            split_numbers = (re.fullmatch(r"\d{1,3},\d{3}", separator.join(pair)) for pair in pairwise(row))
            if len(row) > width and (any(row[width:]) or any(split_numbers)):
                raise Refusal(
                    f"row {number} has {len(row)} cells and row {top + 1} has {width}; "
                    'put quotation marks around a cell that holds the separator, as in "1,450"'
                )


def find(grid: Grid, meaning: Meaning, is_unread: Callable[[str], bool], examples: str) -> FileTable:
    """The table whose header is the row or the column with the most known headings. `examples` names a few.

    Usual headings that are never read, which `is_unread` tells, only settle a tie.
    """
    across, down = FileTable(grid, meaning), FileTable(grid, meaning, turned=True)
    if not across.known_headings:
        raise NoTable(f"no row or column has headings such as {examples}")
    score_across, score_down = ((it.known_headings, sum(map(is_unread, set(it.header)))) for it in (across, down))
    if score_across == score_down and across.body and down.body:
        raise NoTable(
            f"{across.row_place(across.header_index)} and {down.row_place(down.header_index)} could each be the "
            f"headings; give the right one another heading, such as {examples}"
        )
    return down if score_down > score_across else across


def across_or_down(grid: Grid, meaning: Meaning) -> FileTable:
    """The table with its headings in a row, unless a row has only one of them and a column has more."""
    across = FileTable(grid, meaning)
    if across.known_headings > 1:
        return across
    down = FileTable(grid, meaning, turned=True)
    pairs = pairwise(across.header)
    is_a_label = any(meaning(label) and beside[:1].isdecimal() for label, beside in pairs)  # with its figure after it
    is_a_label = is_a_label or (len(down.body) == 1 and not across.body)
    return down if down.known_headings > across.known_headings or (down.known_headings and is_a_label) else across
