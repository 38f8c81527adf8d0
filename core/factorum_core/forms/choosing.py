"""The actions that every game has, and choosing among all of them: for a command, a task, `n` or `$`."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from factorum_core.common import characters, clocks, declare, enter_project, notes, roll, settings, time
from factorum_core.common.homebrew.define import homebrew
from factorum_core.engine import sheets
from factorum_core.engine.agenda import has_no_party
from factorum_core.engine.commands import Command, Verb
from factorum_core.engine.hooks import Job, Task
from factorum_core.engine.rulebook import rulebook
from factorum_core.forms import clock_forms, declaring, resolving, rolling, set_up, timekeeping
from factorum_core.forms.action import ANYWHERE, CHARACTER, Action, find_action, game_actions
from factorum_core.forms.debt_form import NEW_DEBT
from factorum_core.forms.fill import log_preview, question_for
from factorum_core.forms.form import Flow, Form, Open, Option, Result
from factorum_core.model.records import Filled
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import State
from factorum_core.model.text import capital
from factorum_core.views.types import Cursor


def _opening(flow: Flow) -> Callable[[Form, Command], Result]:
    return lambda form, start: Open(flow)


def _roll_or_resolve(form: Form, start: Command) -> Result:
    e = sheets.endeavour(form.state, int(form.ask(question_for(form.state, declare.ID, start))))
    return Open(rolling.roll_for(e.number, e.stage) if start.verb is roll.roll else resolving.settle(e.number))


def _preview_gift(state: State, gift: Command) -> Sequence[str]:
    """A gift that has no amount yet is not a mistake, and shows nothing."""
    return [] if gift.values.keys() <= {WHO.key} else log_preview(state, gift)


NEW_CHARACTER = Action(start=characters.character(), about="Add a character", menu=ANYWHERE)
ON_EVERY_SHEET = (
    Action(start=characters.skill(), menu=CHARACTER, several=True),
    Action(start=characters.item(characters.ANOTHER(True)), menu=CHARACTER, several=True),
    Action(start=characters.contact(), menu=CHARACTER, several=True),
)
AT_EVERY_TABLE = (
    Action(start=notes.faction(), menu=sheets.PARTY, several=True),
    Action(
        start=enter_project.project(),
        menu=sheets.PARTY,
        unavailable=lambda state, _: None if enter_project.project_kinds(state) else "nothing is an extended test",
    ),
    NEW_DEBT,
    Action(start=notes.give(), preview=_preview_gift),
    declaring.DECLARE,
    Action(start=roll.roll(), prompt=_roll_or_resolve),
    Action(start=roll.resolve(), prompt=_roll_or_resolve),
    Action(start=time.advance(), prompt=_opening(timekeeping.pass_time)),
    Action(start=time.mission(), prompt=lambda form, _: Open(timekeeping.mission_flow(form.state))),
    Action(start=time.reminder(), prompt=lambda form, _: timekeeping.leave_reminder(form)),
    Action(start=clocks.misfortune(), prompt=lambda form, _: clock_forms.new_misfortune(form)),
    Action(start=settings.rule(), prompt=_opening(set_up.change_settings)),
    Action(start=settings.campaign(), prompt=_opening(set_up.change_settings)),
)


def actions(state: State) -> list[Action]:
    """Every action of a campaign, in the order of the menus. A game's own stands before the common one for its verb."""
    own = game_actions(state)
    newcomer = next((action for action in own if action.name == NEW_CHARACTER.name), NEW_CHARACTER)
    return [newcomer, *ON_EVERY_SHEET, *own, *AT_EVERY_TABLE]


def action_for(state: State, command: Command) -> Action:
    return find_action(actions(state), command) or Action(start=command.verb())


def proposable(state: State) -> list[Action]:
    """The actions that a player can propose, other than endeavours."""
    verbs = (verb for verb in rulebook(state).verbs.values() if verb.players is not None)
    found = (action_for(state, verb()) for verb in verbs)
    return [replace(action, title=action.title or capital(action.name)) for action in found]


def for_task(state: State, task: Task) -> Flow:
    """The prompt for any task but hearing a proposal, which the front end holds."""
    if has_no_party(state, task):
        return set_up.set_up
    if task.action:
        return next(action for action in actions(state) if action.name == task.action).flow()
    match task.job:
        case Job.ROLL:
            return rolling.roll_for(task.endeavour)
        case Job.TIME:
            return timekeeping.pass_time
        case Job.REWARDS:
            return resolving.rewards
        case Job.SETTLE:
            return resolving.settle(task.endeavour)
        case Job.DECLARE:
            return declaring.declare_for(task.who)
        case _:
            return timekeeping.mission_flow(state)


def any_command(form: Form, own: Mapping[Verb, Flow] = {}) -> Result:
    """The menu of every verb. `own` has the prompts that the front end holds."""
    book, form.title = rulebook(form.state), "Any command"
    verbs = (verb for verb in book.verbs.values() if verb.run and verb is not homebrew)
    choices = [(Option(book.name_of(verb), note=book.summary(verb)), verb()) for verb in verbs]
    start = form.pick("verb", "command", choices)
    return own.get(start.verb, action_for(form.state, start).flow(start))(form)


def add_here(_: State, cursor: Cursor) -> Flow:
    """The menu of things to add, those that suit the cursor's row first. On a character's, typing finds the rest."""

    def flow(form: Form) -> Result:
        state = form.state
        who = sheets.character_by_id(state, cursor.character) if cursor.character else None
        form.title = f"New · {who.name}" if who else "New"
        offered: dict[str, Action] = {}
        for action in actions(state):
            if action.menu is not None and (who or action.menu != CHARACTER) and not action.unavailable(state, who):
                offered.setdefault(action.name, action)

        def group(action: Action) -> str | None:
            return ANYWHERE if action.menu == CHARACTER else action.menu

        def option(action: Action) -> Option:
            note = action.about or rulebook(state).summary(action.start.verb)
            return Option(action.name, note=note, unlikely=bool(who and group(action)))

        listed = sorted(offered.values(), key=lambda it: it.name != NEW_CHARACTER.name and group(it) != cursor.group)
        choices = [(option(action), action) for action in listed]
        unlisted = [option.label for option, _ in choices if option.unlikely]
        hint = f"or type what belongs to the whole table, such as {unlisted[0]}" if unlisted else ""
        chosen = form.pick("+what", "what", choices, help=hint)
        start = chosen.start.but(WHO(who.name)) if who and chosen.menu == CHARACTER else chosen.start
        return chosen.flow(start, new=True)(form)

    return flow


def write_note(form: Form) -> Result:
    form.title = "New"
    choices = [
        (Option("note", note="players see it"), notes.note()),
        (Option("secret note", note="only you ever see it"), notes.note(notes.SECRET(True))),
        (Option("reminder", note="secret, and raised on its date"), time.reminder()),
    ]
    start = form.pick("what", "what", choices)
    return action_for(form.state, start).flow(start, new=True)(form)


def give_here(_: State, cursor: Cursor) -> Flow:
    """A gift to the row under the cursor if it can be given to, or else to the only one who can."""

    def flow(form: Form) -> Result:
        here = sheets.character_by_id(form.state, cursor.character).name if cursor.character else cursor.group
        names = [offer.value for offer in notes.recipients(form.state, Filled())]
        start = notes.give(WHO(here if here in names else names[0] if len(names) == 1 else None))
        return action_for(form.state, start).flow(start)(form)

    return flow
