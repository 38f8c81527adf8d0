"""Where a feature steps into the prompts that all games share."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from factorum_core.engine.commands import Command, Verb
from factorum_core.engine.rulebook import game, rulebook
from factorum_core.engine.sheets import PARTY
from factorum_core.forms.editables import Editable, is_of_the_party
from factorum_core.forms.form import Commit, Flow, Form, Open, Option, Result
from factorum_core.model.records import Id
from factorum_core.model.state import Character, Endeavour, State
from factorum_core.views.types import Cursor


class PromptHooks:
    """The moments at which a feature can add to a shared prompt. Each method adds nothing by default."""

    def set_up(self, form: Form) -> None:
        """Add the commands that a new campaign cannot play without. Only the leading game is asked."""

    def set_calendar(self, form: Form) -> None:
        """Add a new campaign's date and pace, which an import needs before it is read. Asked of the leading game."""

    def new_character(self, form: Form, name: str) -> None:
        """Ask for what the leading game needs of a character who is entered while a campaign is being set up."""

    def before(self, form: Form, verb: Verb) -> None:
        """Add whatever has to be entered before a verb makes sense."""

    def after(self, form: Form, command: Command) -> Open | None:
        """The prompt to offer once a command is saved."""
        return None

    def act_on(self, state: State, row: Id, *, ending: bool) -> Flow | None:
        """The prompt for `e`, or with `ending` for `d`, on one of the feature's own rows among the endeavours."""
        return None

    def editables(self, state: State, cursor: Cursor, so_far: list[Editable], *, veiled: bool) -> list[Editable]:
        """What `e` and `d` offer on the roster's row under the cursor."""
        return so_far

    def repeats(self, state: State, who: Character) -> list[tuple[Option, list[Command]]]:
        """Whole sets of declarations that one choice makes for a character."""
        return []

    def warnings(self, state: State, verb: Verb) -> list[str]:
        """What the GM should know before passing time, starting a mission or opening the week."""
        return []

    def before_time(self, state: State) -> list[tuple[Option, Flow]]:
        """What is offered beside passing time, because passing it now would waste something."""
        return []

    def mission_endings(self, form: Form) -> list[tuple[Option, Result]]:
        """The game's own ways to end a mission. The first game that has any decides."""
        return []


class GroupEditables(PromptHooks):
    """Puts a feature's things first among what `e` and `d` offer on one group's row of the roster."""

    def __init__(self, group: str, listed: Callable[[State], Iterable[Editable]]) -> None:
        self.group, self.listed = group, listed

    def editables(self, state: State, cursor: Cursor, so_far: list[Editable], *, veiled: bool) -> list[Editable]:
        is_here = is_of_the_party(cursor) if self.group == PARTY else cursor.group == self.group
        return [*self.listed(state), *so_far] if is_here else so_far


class Pause(Struct, frozen=True):
    """The GM's answer when something falls due during a stretch of time."""

    before: tuple[Command, ...] = ()  # to run before the time passes
    stop_with: Command | None = None  # if set, time stops on that day, and this follows
    then: Open | None = None  # and after that step, this


class RunningPrompts:
    """The prompts for one kind of endeavour once it has been declared, where the usual ones will not do."""

    kind = ""

    def settle(self, form: Form, e: Endeavour) -> Result | None:
        return None

    def pause(self, form: Form, e: Endeavour, arrive: Command, key: str) -> Pause:
        """Ask what to do as the endeavour falls due. `arrive` passes time to that day; `key` starts the questions'."""
        return Pause()

    def choices(self, state: State, e: Endeavour) -> list[tuple[Option, Result]]:
        """What else `e` offers while the endeavour runs."""
        return []


def prompt_hooks(state: State) -> list[PromptHooks]:
    return rulebook(state).parts(PromptHooks, "actions")


def running_prompts(e: Endeavour) -> RunningPrompts:
    own = game(e.game).parts(RunningPrompts, "actions")
    return next((prompts for prompts in own if prompts.kind == e.kind and not e.definition), RunningPrompts())


def offered_after(form: Form, command: Command) -> Open | None:
    return next(filter(None, (hooks.after(form, command) for hooks in prompt_hooks(form.state))), None)


def commit_and_offer(form: Form, command: Command, otherwise: Open | None = None) -> Commit:
    """The step, and then whatever prompt a feature offers after such a command."""
    return form.commit(command, then=offered_after(form, command) or otherwise)
