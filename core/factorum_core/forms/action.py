"""An action: one record of how a verb is asked for, previewed and offered.

The GM's keys and menus, a seat and the hearing of proposals all look up the same record. A verb that has none gets
the defaults, which walk through its fields.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from msgspec import Struct

from factorum_core.common.declare import KIND
from factorum_core.engine.apply import suppose
from factorum_core.engine.commands import Command, with_details
from factorum_core.engine.rulebook import fields_of, rulebook
from factorum_core.forms.dice import ask_die, needs_die
from factorum_core.forms.fill import Preview, answered, detour, fill, learn_skills, log_preview, overruled
from factorum_core.forms.form import Commit, Flow, Form, Open, Option, Result
from factorum_core.forms.hooks import commit_and_offer, prompt_hooks
from factorum_core.model.fields import UNROLLED, Fields
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import Character, State
from factorum_core.model.text import capital, find
from factorum_core.views.types import Cursor

CHARACTER = "character"  # as an action's `menu`: it adds to the sheet of the character under the cursor
ANYWHERE = ""


def _rule(form: Form, command: Command) -> Command:
    """Ask for any skill that the command finds missing, and whether to waive whatever it lacks."""
    if command.verb.reveals:
        return command
    learn_skills(form, lambda: overruled(form, command))
    return overruled(form, command)


def _label(state: State, command: Command) -> str:
    chosen = (field for field in fields_of(state, command) if field in command and field.key != WHO.key)
    return with_details(capital(command.verb.name), [f"{field.key} {field.show(command[field])}" for field in chosen])


class Action(Struct, frozen=True, kw_only=True, eq=False):
    start: Command  # its verb, with any values that it always has
    alias: str = ""  # set for a further way to use the verb, which is found by this name alone
    title: str = ""  # its line in a seat's menu
    about: str = ""  # a word on it in a menu, in place of the verb's summary

    # The usual prompt asks for the terms, then for the GM's part, then for the verb's open die.
    ask: Callable[[Form, Command], Command] | None = None  # the terms, of the GM or a player; by default its fields
    rule: Callable[[Form, Command], Command] = _rule  # what only the GM can answer, of a proposal too
    extras: Fields = ()  # the fields that are one key away from the die
    then: Callable[[Form, Command], Open | None] = lambda form, command: None  # the prompt that follows it
    prompt: Callable[[Form, Command], Result] | None = None  # the GM's whole prompt, in place of the usual one

    preview: Preview = log_preview
    unavailable: Callable[[State, Character | None], str | None] = lambda state, who: None
    menu: str | None = None  # where `n` offers it: `CHARACTER`, `ANYWHERE`, or the key of a group's row
    several: bool = False  # after `n`, another is offered until a blank name
    stays_open: bool = False  # the GM is asked for another, until Esc or until `ask` gives back its start

    # For a proposal
    label: Callable[[State, Command], str] = _label  # with every term that the player chose
    revised: Callable[[State, Command, Command], Command] = lambda state, was, changed: changed
    """A command in which a term has been changed, with whatever that change should not take away."""
    as_run: Callable[[State, Command], Command] = lambda state, command: command  # what accepting it runs
    reserve: Callable[[State, Command], State] = lambda state, command: suppose(state, command).state
    """The campaign that is left for later proposals, whichever way its die falls. It refuses what cannot be done."""

    @property
    def name(self) -> str:
        return self.alias or self.start.get(KIND) or self.start.verb.name

    def flow(self, start: Command | None = None, cursor: Cursor | None = None, *, new: bool = False) -> Flow:
        """The GM's prompt, with the values of `start` already given. With `new`, it adds something."""
        return partial(self._prompt, start or self.start, cursor or Cursor(), new=new, again=False)

    def _prompt(self, start: Command, cursor: Cursor, form: Form, *, new: bool, again: bool) -> Result:
        book, verb, form.cursor = rulebook(form.state), start.verb, cursor
        form.title = capital(book.name_of(verb))
        if new and verb.words:
            form.title = f"{'Another' if again else 'New'} {verb.name.replace('-', ' ')}"
        form.title += f" · {start[WHO]}" if WHO in start else ""
        for hooks in prompt_hooks(form.state):
            hooks.before(form, verb)
        if self.prompt:
            return self.prompt(form, start)
        if self.ask:
            whole = self.ask(form, start)
        else:
            does, die = book.summary(verb), [verb.die] if verb.die else []
            does = "" if die else does[0].lower() + does[1:]
            whole = fill(form, start, preview=self.preview, leave_out=die, new=new, confirm=does, until_blank=again)
        if whole is start and (again or self.stays_open):
            return Commit()
        whole = self.with_die(form, self.as_run(form.state, self.rule(form, whole)))
        another = Open(partial(self._prompt, start, cursor, new=True, again=True)) if new and self.several else None
        another = Open(self.flow(start.but(WHO(whole[WHO])), cursor)) if self.stays_open else another
        return commit_and_offer(form, whole, self.then(form, whole) or another)

    def ask_player(self, form: Form, who: Character) -> Command:
        start = self.start.but(WHO(who.name))
        return self.ask(form, start) if self.ask else fill(form, start, preview=self.preview, confirm="proposes it")

    def with_die(
        self, form: Form, command: Command, scope: str = "", more: Sequence[Option] = (), thrown: int = UNROLLED
    ) -> Command:
        """Ask for the command's open die, if it needs one. `more` are further choices behind Tab."""
        extras = () if form.player else self.extras
        state, whole, field = form.state, answered(form, command, extras, scope), command.verb.die
        if field is None or not needs_die(state, whole):
            return whole
        die = ask_die(
            form,
            scope + field.key,
            lambda die: self.preview(state, whole.but(field(die or None))),
            field=field,
            extras=[*(detour(state, extra, whole, scope + extra.key) for extra in extras), *more],
            thrown=thrown,
        )
        return whole.but(field(die or None))


def game_actions(state: State) -> list[Action]:
    """The actions of the campaign's games, without any for an endeavour whose key a homebrew one has taken."""
    actions = rulebook(state).parts(Action, "actions")
    return [action for action in actions if KIND not in action.start or not find(state.definitions, action.start[KIND])]


def find_action(actions: Iterable[Action], command: Command) -> Action | None:
    """The first action that has the command's verb, and no value that the command lacks."""
    of_the_verb = (action for action in actions if action.start.verb is command.verb and not action.alias)
    return next((action for action in of_the_verb if action.start.values.items() <= command.values.items()), None)
