"""What an imported roster can hold for a game: its columns, its skills and its blank template."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from factorum_core.engine.commands import Verb
from factorum_core.model.fields import AnyField
from factorum_core.model.records import Value
from factorum_core.model.state import Character, State
from factorum_core.model.text import Named


@dataclass(frozen=True, eq=False, kw_only=True)
class Column:
    title: str  # its usual heading
    field: AnyField  # that its cells fill
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False, kw_only=True)
class Detail(Column):
    """One key of the `character` verb."""

    held: Callable[[Character], Value]
    currency: Callable[[State], str] | None = None  # for money: what the campaign calls it


@dataclass(frozen=True, eq=False, kw_only=True)
class Belongings(Column):
    """A list of names. Its verb takes a character, one name and `another`."""

    verb: Verb
    held: Callable[[Character], Iterable[Named]]


@dataclass(frozen=True, eq=False, kw_only=True)
class Standing(Column):
    """A figure with each faction, headed `Title (Faction)`. Its verb takes a character, a faction and the figure."""

    verb: Verb


@dataclass(frozen=True, kw_only=True)
class RosterFormat:
    columns: tuple[Column, ...] = ()
    skills: tuple[str, ...] = ()  # any other name works too; these tell a roster's headings from its people
    template: tuple[str, ...] = ()  # the headings after the name's
    name_headings: tuple[str, ...] = ()  # its words for a character
    groups: tuple[str, ...] = ()  # and for several, as a caption would have it
    not_skills: tuple[str, ...] = ()  # headings over figures that are not read
    not_characters: tuple[str, ...] = ()
    other_files: tuple[str, ...] = ()  # that its characters can come from, beside a spreadsheet
