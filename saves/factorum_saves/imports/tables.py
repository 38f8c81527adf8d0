"""Finding the table in a grid: its headings, which way it runs, and where the names are."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from factorum_core.model.errors import Refusal
from factorum_core.model.text import listing
from factorum_saves.imports import captions, columns
from factorum_saves.imports.grids import MAX_CELLS, Grid, letters
from factorum_saves.imports.headings import Heading, Vocabulary, simplify, words

CORNERS = words(", skill, skills, stat, stats, attribute, attributes, field, characteristic, who")
SKILL_LIKE = re.compile(r"(ing|craft|lore|ship|tion|ics|[aelt]ry)$", re.IGNORECASE)


class NoTable(Refusal):
    """The grid is something other than a roster."""


@dataclass
class Table:
    """A grid turned so that each line is a character, and each position in a line has a heading."""

    lines: list[list[str]]
    turned: bool  # whether a line is one of the file's columns
    header: int = 0
    names: int = 0

    @cached_property
    def body(self) -> list[tuple[int, list[str]]]:
        return [(index, line) for index, line in enumerate(self.lines) if index > self.header and any(line)]

    def line_place(self, index: int) -> str:
        return f"column {letters(index)}" if self.turned else f"row {index + 1}"

    def position_place(self, position: int) -> str:
        return f"row {position + 1}" if self.turned else f"column {letters(position)}"

    def cell_place(self, index: int, position: int) -> str:
        row, column = (position, index) if self.turned else (index, position)
        return f"row {row + 1}, column {letters(column)}"


def find(grid: Grid, vocabulary: Vocabulary) -> Table:
    """The headings are the row or the column that holds the most words known to be headings."""
    height = max((index + 1 for index, row in enumerate(grid.rows) if any(row)), default=0)
    width = max((index + 1 for row in grid.rows for index, cell in enumerate(row) if cell), default=0)
    if height * width > MAX_CELLS:
        raise Refusal(f"it spans more than {MAX_CELLS:,} cells; copy the roster into a file of its own")
    if not height:
        raise NoTable("it is empty")
    rows = [[*row[:width], *[""] * (width - len(row))] for row in grid.rows[:height]]
    across, down = Table(rows, False), Table([list(column) for column in zip(*rows, strict=True)], True)
    (known_across, across.header), (known_down, down.header) = (_header(each, vocabulary) for each in (across, down))
    examples = listing([*vocabulary.examples, "a skill"], "or")
    if not (known_across or known_down):
        raise NoTable(f"no row or column has headings such as Name, {examples}; {_hint(vocabulary)}")
    table = down if known_down > known_across else across
    if known_across == known_down and min(width, height) > 1:
        likelier = _likelier(across, down, vocabulary) if known_across == 1 else None
        if likelier is None:
            raise NoTable(
                f"{across.line_place(across.header)} and {down.line_place(down.header)} could each be the headings; "
                f"add a heading such as {examples} to the right one ({_hint(vocabulary)})"
            )
        table = likelier
    table.names = _names(table, vocabulary)
    if grid.separator:
        _check_lengths(grid, table.names if table.turned else table.header)
    return table


def _hint(vocabulary: Vocabulary) -> str:
    return f"`factorum template --game {','.join(vocabulary.games)}` prints a roster's headings"


def _header(table: Table, vocabulary: Vocabulary) -> tuple[int, int]:
    """How many different headings the best line holds, and its index."""
    scores = [len({vocabulary.meaning(cell) for cell in set(line) if vocabulary.knows(cell)}) for line in table.lines]
    return max(scores), scores.index(max(scores))


def _likelier(across: Table, down: Table, vocabulary: Vocabulary) -> Table | None:
    """Which way a table runs when it has one known heading. With figures and no other sign, a row is a character."""

    def signs(table: Table) -> tuple[bool, bool, bool, bool]:
        try:
            position = _names(table, vocabulary)
        except NoTable:
            return (False, False, False, False)
        headings = [cell for cell in table.lines[table.header][position + 1 :] if cell[:1].isalpha()]
        headings_only = [cell for cell in headings if not (table.turned and captions.is_label(cell, vocabulary))]
        return (
            any(vocabulary.is_character(line[position]) for _, line in table.body),
            any(map(vocabulary.not_skills.fullmatch, headings_only)),
            len(headings) > 1 and all(map(SKILL_LIKE.search, headings)),
            any(cell[:1].isdigit() for _, line in table.body for cell in line[position + 1 :]),
        )

    table = max(across, down, key=signs)
    return table if any(signs(table)) else None


def _names(table: Table, vocabulary: Vocabulary) -> int:
    header = table.lines[table.header]
    named = [position for position, cell in enumerate(header) if vocabulary.meaning(cell) == Heading(columns.NAME)]
    filled = [position for position in named if any(line[position] for _, line in table.body)]
    if len(filled) > 1:
        places = " and ".join(table.position_place(position) for position in filled[:2])
        raise Refusal(f"{places} could each hold the characters' names; head only one of them Name or Character")
    if named:
        return (filled or named)[0]
    first = next(position for position, cell in enumerate(header) if vocabulary.knows(cell))
    corners = [
        position
        for position in range(first)
        if simplify(header[position]) in CORNERS
        and any(re.match(r"\W*[^\W\d]", line[position]) for _, line in table.body)
    ]
    if len(corners) != 1:
        raise NoTable(f"{table.line_place(table.header)} has headings, but none of them is Name; {_hint(vocabulary)}")
    return corners[0]


def _check_lengths(grid: Grid, top: int) -> None:
    """An unquoted separator, as in 1,450, pushes every later cell under the wrong heading."""
    width = len(grid.rows[top])
    for number, row in enumerate(grid.rows[top:], top + 1):
        split = (re.fullmatch(r"\d{1,3},\d{3}", grid.separator.join(pair)) for pair in pairwise(row))
        if len(row) > width and (any(row[width:]) or any(split)):
            raise Refusal(
                f"row {number} has {len(row)} cells and row {top + 1} has {width}; "
                'put quotation marks around a cell that holds the separator, as in "1,450"'
            )
