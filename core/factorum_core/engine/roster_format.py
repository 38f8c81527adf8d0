"""What an imported roster can hold for a game: its columns, its skills and its blank template."""

from collections.abc import Callable

from msgspec import Struct

from factorum_core.engine.sheet_parts import Part, Term
from factorum_core.model.fields import AnyField
from factorum_core.model.state import State


class Column(Struct, frozen=True, eq=False, kw_only=True):
    title: str  # its usual heading
    field: AnyField  # that its cells fill
    aliases: tuple[str, ...] = ()


class Detail(Column, frozen=True, eq=False, kw_only=True):
    """A single figure."""

    part: Part

    @property
    def currency(self) -> Callable[[State], str] | None:
        return self.part.currency


class Belongings(Column, frozen=True, eq=False, kw_only=True):
    """A list of names."""

    part: Part


class Standing(Column, frozen=True, eq=False, kw_only=True):
    """A figure with each faction, headed `Title (Faction)`."""

    part: Part


class RosterFormat(Struct, frozen=True, kw_only=True):
    columns: tuple[Column, ...] = ()
    parts: tuple[Part, ...] = ()  # that it adds to a character's sheet
    roles: dict[str, tuple[Part, ...]] = {}  # the sheets of those who are not characters, by their word in commands
    terms: Callable[[str], list[Term]] = lambda skill: []  # what a skill's total moves with
    skills: tuple[str, ...] = ()  # any other name works too; these tell a roster's headings from its people
    template: tuple[str, ...] = ()  # the headings after the name's
    name_headings: tuple[str, ...] = ()  # its words for a character
    groups: tuple[str, ...] = ()  # and for several, as a caption would have it
    not_skills: tuple[str, ...] = ()  # headings over figures that are not read
    characteristics: tuple[str, ...] = ()  # their short names, which a heading may put in brackets after a skill
    not_characters: tuple[str, ...] = ()
    other_files: tuple[str, ...] = ()  # that its characters can come from, beside a spreadsheet
