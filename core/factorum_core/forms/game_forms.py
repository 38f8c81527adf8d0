"""What a game adds to the prompts. Each method adds nothing by default."""

from collections.abc import Mapping

from msgspec import Struct

from factorum_core.engine.commands import Command, Verb
from factorum_core.engine.rulebook import fields_of, game, rulebook
from factorum_core.forms.editables import Editable
from factorum_core.forms.endeavour_menu import foresee
from factorum_core.forms.fill import fill
from factorum_core.forms.form import Commit, Flow, Form, Open, Option, Result
from factorum_core.forms.seats.requests import Request
from factorum_core.model.state import Character, Endeavour, State
from factorum_core.views.types import Cursor


class Addition(Struct, frozen=True):
    """Something that `n` offers to enter."""

    word: str
    start: Command
    group: str = ""  # the row of the roster that it belongs to, unless it is a character's
    several: bool = False  # a GM tends to enter one after another
    flow: Flow | None = None  # a walk of its own, in place of `start`'s fields
    note: str = ""  # if not its verb's summary


class Pause(Struct, frozen=True):
    """The GM's answer when something falls due during a stretch of time."""

    before: tuple[Command, ...] = ()  # to run before the time passes
    stop_with: Command | None = None  # if set, time stops on that day, and this follows
    then: Open | None = None  # and after that step, this


class KindForms:
    """Better prompts for one kind of endeavour than a walk through its fields."""

    def declare(self, start: Command | None = None) -> Flow | None:
        """`start` is what has been chosen of the declaration so far."""
        return None

    def accept(self, form: Form, proposed: Command) -> Command:
        """Ask the GM for whatever a player's proposal cannot hold."""
        players = [field for field in fields_of(form.state, proposed) if not field.gm_only]
        return fill(form, proposed, preview=foresee, leave_out=players)

    def accepted(self, form: Form) -> Open | None:
        """What follows once it is declared."""
        return None

    def settle(self, form: Form, e: Endeavour) -> Result | None:
        return None

    def pause(self, form: Form, e: Endeavour, arrive: Command, key: str) -> Pause:
        """`arrive` passes time up to the day on which it falls due. The keys of any questions start with `key`."""
        return Pause()

    def actions(self, state: State, e: Endeavour) -> list[tuple[Option, Result]]:
        """What else can be done to it while it runs."""
        return []


class GameForms:
    kinds: Mapping[str, KindForms] = {}
    jobs: Mapping[str, Flow] = {}  # for the tasks of its own that its hooks offer
    requests: tuple[Request, ...] = ()  # one for each of its game's `proposable` verbs
    joining: Flow | None = None  # a walk through all that a campaign already in progress has to enter
    character = "character"  # what it calls one

    def set_up(self, form: Form) -> None:
        """Asked of the leading game when a campaign is started: add the commands that it cannot play without."""

    def new_character(self, form: Form, name: str) -> None:
        """Ask for what the game needs of a character who is entered while a campaign is being set up."""

    def before(self, form: Form, verb: Verb) -> None:
        """Add whatever has to be entered before a command makes sense."""

    def after(self, form: Form, command: Command) -> Open | None:
        """What to offer once a command is saved."""
        return None

    def act_on(self, cursor: Cursor, *, ending: bool) -> Flow | None:
        """For `e`, or with `ending` for `d`, on something of its own."""
        return None

    def prompt_for(self, start: Command) -> Flow | None:
        """A better prompt for one of its own verbs than a walk through the fields."""
        return None

    def additions(self, state: State, who: Character | None) -> list[Addition]:
        return []

    def editables(self, state: State, cursor: Cursor, so_far: list[Editable], *, veiled: bool) -> list[Editable]:
        return so_far

    def repeats(self, state: State, who: Character) -> list[tuple[Option, list[Command]]]:
        """Whole sets of declarations that one choice makes."""
        return []

    def old_misfortune(self, command: Command) -> Command:
        """Mark a misfortune as one that struck before the record began."""
        return command

    def warnings_before_time(self, state: State) -> list[str]:
        return []

    def warnings_before_mission(self, state: State) -> list[str]:
        return []

    def mission_endings(self, form: Form) -> list[tuple[Option, Result]]:
        """The ways to end one, if it has its own. The first game that has any decides."""
        return []


PLAIN = KindForms()


def kind_forms(game_key: str, kind: str) -> KindForms:
    return game(game_key).forms.kinds.get(kind, PLAIN)


def commit_and_offer(form: Form, command: Command, otherwise: Open | None = None) -> Commit:
    """The step, and then whatever a game offers after such a command."""
    offers = (each.forms.after(form, command) for each in rulebook(form.state).games)
    return form.commit(command, then=next(filter(None, offers), otherwise))
