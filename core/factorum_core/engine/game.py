"""A game as one record. The engine, the views and the forms ask a campaign's games, and never which games they are."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto
from functools import cache
from typing import TYPE_CHECKING

from msgspec import Struct, field

from factorum_core.engine.commands import Command, Extension, Verb
from factorum_core.engine.kinds import EndeavourRules, Kind
from factorum_core.engine.turn import Turn
from factorum_core.model.categories import AnyCategory
from factorum_core.model.definitions import Definition, Effect
from factorum_core.model.fields import MAX_NAME, Fields, Offer
from factorum_core.model.log import News
from factorum_core.model.records import Filled, GameData, Id, Thing
from factorum_core.model.state import Character, Faction, Misfortune, Project, State
from factorum_core.model.text import count

if TYPE_CHECKING:
    from factorum_core.engine.roster_format import RosterFormat
    from factorum_core.forms.game_forms import GameForms
    from factorum_core.forms.shortcut import Shortcut
    from factorum_core.views.game_views import GameViews


class Job(Enum):
    """What the GM can be asked to do next."""

    ROLL = auto()
    TIME = auto()
    REWARDS = auto()
    SETTLE = auto()
    PROPOSAL = auto()
    DECLARE = auto()
    MISSION = auto()
    OWN = auto()


class Task(Struct, frozen=True):
    job: Job
    text: str
    endeavour: int = 0
    who: Id = ""
    kind: str = ""  # of endeavour to declare, if it is to be one in particular
    own: str = ""  # for a job of a game's own, its key in that game's `GameForms.jobs`


class Account(Struct, frozen=True):
    """A figure whose every change the log carries, for its history and its chart."""

    key: str
    title: str
    column: str  # its heading in the log's spreadsheet
    group: str = ""  # the row of the roster that it belongs to; with none, each character has their own
    abbreviation: str = ""


class EffectUse(Struct, frozen=True):
    """One effect of a homebrew endeavour, with its fields filled in."""

    who: Character
    name: str
    amount: int
    effect: Effect


class HomebrewEffect(Struct, frozen=True):
    """Something that a homebrew endeavour can make happen."""

    key: str
    apply: Callable[[Turn, EffectUse], str]  # returns its wording
    counted: bool = False  # it takes an amount
    named: Callable[[Effect], bool] = lambda effect: False  # it takes a name
    shared: Callable[[Effect], bool] = lambda effect: False  # it happens once, however many take part
    summed: bool = False  # several of it in one outcome happen as one
    variants: tuple[str, ...] = ()  # what its `boon` key may hold
    longest: int = MAX_NAME
    news: Callable[[int], News | None] = lambda total: None  # the headline for all that one outcome gave of it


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

    def toll(self, loss: int) -> str:
        """How far it has come, as a figure."""
        return str(loss)

    def told(self, loss: int) -> str:
        """The same as a sentence has it."""
        return count(loss, "step")

    def run_out(self, misfortune: Misfortune) -> str:
        return "its clock is full"

    def enter_as_old(self, state: State, misfortune: Misfortune, loss: int, command: Filled) -> bool:
        """Whether a new one struck before the record began, and so costs nothing now."""
        return "loss" in command.values

    def detail(self, change: int) -> str:
        """What a step has cost, for the news."""
        return ""

    def charge(self, turn: Turn, misfortune: Misfortune, change: int) -> str:
        """A shown one's loss has changed by so much. Returns a closing clause for the log."""
        return ""


class Hooks:
    """Where a game steps into what all games share. Each does nothing by default."""

    def mission_started(self, turn: Turn) -> None: ...

    def mission_ended(self, turn: Turn, command: Command) -> None: ...

    def lapse(self, state: State) -> None:
        """Silently clear what lasts only until a mission ends. A dropped game is asked too."""

    def renamed(self, state: State, thing: object, old: str) -> None:
        """Bring along whatever knows it by name, and not by id."""

    def faction_named(self, state: State, faction: Faction) -> None:
        """One has been met, or renamed."""

    def removing(self, state: State, thing: object) -> None:
        """Let go of whatever refers to it, or refuse."""

    def filing(self, turn: Turn, thing: Thing) -> None:
        """It is leaving the state for the log: file or sum up whatever belongs to it."""

    def recipients(self, state: State) -> Iterable[Offer]:
        """Whom `give` can give to."""
        return ()

    def tasks(self, state: State) -> Iterable[Task]:
        """What to offer in a downtime when nothing waits."""
        return ()

    def reminders(self, state: State) -> Iterable[str]:
        """What is left to use, in a few words each."""
        return ()

    def redact(self, seen: State, true: State) -> None:
        """Finish the players' copy, where what they may see of a field depends on more than its name."""

    def veil(self, seen: State, true: State) -> None:
        """Add to the players' copy what the GM may see with players watching."""


class Ruleset(Struct, frozen=True, kw_only=True, eq=False):
    """What a game, or the rules common to all games, brings to a campaign."""

    verbs: Mapping[str, tuple[Verb, ...]] = field(default_factory=dict)  # under the headings of their help
    house_rules: Fields = ()
    categories: tuple[AnyCategory, ...] = ()
    effects: tuple[HomebrewEffect, ...] = ()


class Common(Ruleset, frozen=True, kw_only=True, eq=False):
    """Its two kinds of endeavour borrow the rules of whichever game leads."""

    freeform: Callable[[EndeavourRules], Kind]
    homebrew: Callable[[EndeavourRules, Definition], Kind]


class Game(Ruleset, frozen=True, kw_only=True, eq=False):
    key: str
    title: str
    summary: str  # for the screen on which it is chosen
    rules: EndeavourRules
    load_views: Callable[[], GameViews]  # called when first needed, since a command from the shell needs none
    load_forms: Callable[[], GameForms]
    load_shortcuts: Callable[[], tuple[Shortcut, ...]] = tuple
    load_proposable: Callable[[], Mapping[Verb, Fields]] = dict
    load_roster: Callable[[], RosterFormat] | None = None
    mission: str = "mission"  # what it calls the play between two downtimes
    first_pane: str = "Roster"
    byline: str = "From the archives"  # heads its chronicle
    data: type[GameData] | None = None  # what it keeps on the state
    sheet: type[GameData] | None = None  # on each character
    on_endeavours: type[GameData] | None = None  # on some endeavours
    on_projects: type[GameData] | None = None  # and on some projects
    public: Mapping[type, str] = field(default_factory=dict)  # the fields of its records that players may see
    kinds: tuple[Kind, ...] = ()
    extensions: tuple[Extension, ...] = ()
    project_kinds: tuple[ProjectKind, ...] = ()
    accounts: tuple[Account, ...] = ()
    suggestions: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # names, by a category's or a field's key
    reserved_names: tuple[str, ...] = ()  # that its commands use in a character's place
    clocks: ClockRules | None = None
    hooks: Hooks = field(default_factory=Hooks)

    @property
    def views(self) -> GameViews:
        return _views(self)

    @property
    def forms(self) -> GameForms:
        return _forms(self)

    @property
    def roster(self) -> RosterFormat:
        """What an imported one can hold."""
        from factorum_core.engine.roster_format import RosterFormat

        return self.load_roster() if self.load_roster else RosterFormat()

    @property
    def proposable(self) -> Mapping[Verb, Fields]:
        """The verbs that a player may propose, with the fields that they may set."""
        return self.load_proposable()


@cache
def _views(game: Game) -> GameViews:
    return game.load_views()


@cache
def _forms(game: Game) -> GameForms:
    return game.load_forms()
