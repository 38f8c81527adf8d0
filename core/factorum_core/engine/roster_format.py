"""The columns, skills and blank template that an imported roster has in a game."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import Struct

from factorum_core.engine.sheet_parts import Part, Term
from factorum_core.model.fields import AnyField
from factorum_core.model.sheet_records import Figure
from factorum_core.model.state import Skill


class Column(Struct, frozen=True, eq=False):
    """A column of a roster that holds one figure for each character."""

    title: str  # its usual heading
    field: AnyField  # that its cells fill
    part: Part
    aliases: tuple[str, ...] = ()
    subjects: Mapping[str, str] = {}  # if it is headed by a figure's name: each such heading, and that name in full
    doubt: Callable[[Sequence[str]], str | None] = lambda headings: None  # why other headings make it unclear


class Belongings(Column, frozen=True, eq=False, kw_only=True):
    """A column whose cells list names."""


class FactionColumn(Column, frozen=True, eq=False, kw_only=True):
    """A column for each faction, headed `Title (Faction)`."""


class RosterFormat(Struct, frozen=True, kw_only=True):
    columns: tuple[Column, ...] = ()
    parts: tuple[Part, ...] = ()  # that it adds to a character's sheet
    roles: dict[str, tuple[Part, ...]] = {}  # the sheets of those who are not characters, by their word in commands
    terms: Callable[[str], list[Term]] = lambda skill: []  # what a skill's total moves with
    # The skills that a file's figures show to have an advance, given the character's skills in the campaign.
    advanced: Callable[[Sequence[Figure], Sequence[Skill]], list[str]] = lambda figures, skills: []
    skills: tuple[str, ...] = ()  # any other name works too; these tell a roster's headings from its people
    template: tuple[str, ...] = ()  # the headings after the name's
    name_headings: tuple[str, ...] = ()  # its words for a character
    groups: tuple[str, ...] = ()  # and for several, as a caption would have it
    not_skills: tuple[str, ...] = ()  # headings over figures that are not read
    characteristics: tuple[str, ...] = ()  # their short names, which a heading may put in brackets after a skill
    not_characters: tuple[str, ...] = ()
    other_files: tuple[str, ...] = ()  # that its characters can come from, beside a spreadsheet
