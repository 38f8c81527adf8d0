"""A game as one record that lists its features, and the smaller kinds of part that a feature can bring.

The engine, the views and the prompts ask a campaign's games for their parts, and never which games they are.
"""

from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Literal, TypeVar

from msgspec import Struct, field

from factorum_core.engine.commands import Verb
from factorum_core.engine.kinds import EndeavourRules, Kind
from factorum_core.engine.roster_format import RosterFormat
from factorum_core.engine.turn import Turn
from factorum_core.model.categories import AnyCategory
from factorum_core.model.definitions import Definition, Effect
from factorum_core.model.fields import MAX_NAME, Argument, Fields, Number
from factorum_core.model.records import Filled, GameData, Holder
from factorum_core.model.state import Character, Debt, Misfortune, Project, State
from factorum_core.model.text import count
from factorum_core.model.wording import Clause

T = TypeVar("T")
Layer = Literal["rules", "views", "actions", "roster"]
"""The modules that a feature's folder can have. Each lists what it brings in `PARTS`."""


class Account(Struct, frozen=True):
    """A figure whose every change the log carries, for its history and its chart."""

    key: str
    title: str
    column: str  # its heading in the log's spreadsheet
    group: str = ""  # the row of the roster that it belongs to; with none, each character has their own
    abbreviation: str = ""


class DebtUnit(Struct, frozen=True):
    """Something in which a debt can be owed, such as money."""

    field: Number
    amount: Callable[[State, int], str]  # so much of it, in words
    pay: Callable[[Turn, Debt, Character | None], Clause]  # takes what the debt owes in this unit
    needs_payer: bool = False  # it comes from one character


class EffectUse(Struct, frozen=True):
    """One effect of a homebrew endeavour, with its fields filled in."""

    who: Character
    name: str
    amount: int
    effect: Effect


class HomebrewEffect(Struct, frozen=True):
    """Something that a homebrew endeavour can make happen."""

    key: str
    apply: Callable[[Turn, EffectUse], Clause]
    counted: bool = False  # it takes an amount
    named: Callable[[Effect], bool] = lambda effect: False  # it takes a name
    shared: Callable[[Effect], bool] = lambda effect: False  # it happens once, however many take part
    summed: bool = False  # several of it in one outcome happen as one
    variants: tuple[str, ...] = ()  # what its `boon` key may hold
    longest: int = MAX_NAME


class ProjectKind(Struct, frozen=True):
    """A sort of extended test that `project` can enter by hand."""

    key: str
    subject: AnyCategory | None = None  # what its name stands for, unless it has a name of its own
    needed: int | None = None  # if that is always the same
    opened: Callable[[Project], object] = lambda project: None


class ClockRules:
    """What a misfortune's clock means. By default it only fills; a game can make each step cost something."""

    title = "Clocks"
    full = "full"
    hidden_note = "hidden from players"
    keys: Fields = ()  # what more a new one takes
    as_old: tuple[Argument, ...] = ()  # the values of those that mark one as older than the record

    def toll(self, loss: int) -> str:
        """A misfortune's loss as a figure, such as −2."""
        return str(loss)

    def told(self, loss: int) -> str:
        """A misfortune's loss as a sentence has it."""
        return count(loss, "step")

    def run_out(self, misfortune: Misfortune) -> str:
        return "its clock is full"

    def enter_as_old(self, state: State, misfortune: Misfortune, loss: int, command: Filled) -> bool:
        """Whether a new misfortune struck before the record began, and so costs nothing now."""
        return "loss" in command.values

    def charge(self, turn: Turn, misfortune: Misfortune, change: int) -> Clause | None:
        """Take what a change in a shown misfortune's loss costs, and say what that was."""
        return None


class Stored(Struct, frozen=True):
    """Says which record a feature keeps in the `data` of the state, a character, an endeavour or a project."""

    holder: type[Holder]
    record: type[GameData]


class Common(Struct, frozen=True, kw_only=True, eq=False):
    """The rules that every campaign has. Its two kinds of endeavour borrow the rules of whichever game leads."""

    verbs: Mapping[str, tuple[Verb, ...]]  # under the headings of their help
    house_rules: Fields
    categories: tuple[AnyCategory, ...]
    effects: tuple[HomebrewEffect, ...]
    freeform: Callable[[EndeavourRules], Kind]
    homebrew: Callable[[EndeavourRules, Definition], Kind]


class Game(Struct, frozen=True, kw_only=True, eq=False):
    key: str
    title: str
    summary: str  # for the screen on which it is chosen
    rules: EndeavourRules
    package: str = ""  # that holds the folders of its features
    features: tuple[str, ...] = ()
    own_parts: tuple[object, ...] = ()  # that belong to no one feature
    house_rules: Fields = ()
    mission: str = "mission"  # what it calls the play between two downtimes
    character: str = "character"
    first_pane: str = "Roster"
    byline: str = "From the archives"  # heads its chronicle
    suggestions: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # names, by a category's or a field's key
    reserved_names: tuple[str, ...] = ()  # that its commands use in a character's place
    has_stash: bool = False

    def parts(self, part_type: type[T], layer: Layer = "rules") -> list[T]:
        """The game's verbs, kinds, hooks or other parts of one type, in the order of its features."""
        return [part for part in (*self.own_parts, *_load(self, layer)) if isinstance(part, part_type)]

    @property
    def roster(self) -> RosterFormat:
        """The columns that an imported roster can have in this game."""
        return next(iter(self.parts(RosterFormat, "roster")), RosterFormat())


@cache
def _load(game: Game, layer: Layer) -> list[object]:
    """Import one layer of a game's features when it is first needed. A command from the shell needs only the rules."""
    modules = (f"{game.package}.{feature}.{layer}" for feature in game.features)
    return [part for module in modules if find_spec(module) for part in import_module(module).PARTS]
