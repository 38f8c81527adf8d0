"""Choosing which flow to open: the one for a task, or any command by its name."""

from factorum_core.common import clocks, declare, roll, settings, time
from factorum_core.common.homebrew.define import homebrew
from factorum_core.engine import sheets
from factorum_core.engine.game import Job, Task
from factorum_core.engine.rulebook import kind_named, rulebook
from factorum_core.forms import adding, clock_forms, declaring, resolving, rolling, set_up, timekeeping
from factorum_core.forms.availability import has_no_party
from factorum_core.forms.fill import question_for
from factorum_core.forms.form import Flow, Form, Open, Option, Result
from factorum_core.forms.game_forms import kind_forms
from factorum_core.model.state import State


def for_task(state: State, task: Task) -> Flow:
    """For any but a proposal, which the front end holds."""
    if has_no_party(state, task):
        return set_up.set_up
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
            own = task.kind and kind_forms(kind_named(state, task.kind).rules.game, task.kind).declare()
            return own or declaring.declare_for(task.who)
        case Job.OWN:
            return next(game.forms.jobs[task.own] for game in rulebook(state).games if task.own in game.forms.jobs)
        case _:
            return timekeeping.mission_flow(state)


def any_command(form: Form) -> Result:
    """Verbs that have a better prompt than a walk through their fields go to it."""
    state, book, form.title = form.state, rulebook(form.state), "Any command"
    verbs = (each for each in book.verbs.values() if each.run and each is not homebrew)
    verb = form.pick("verb", "command", [(Option(book.name_of(each), note=book.summary(each)), each) for each in verbs])
    if verb in (roll.roll, roll.resolve):
        e = sheets.endeavour(state, int(form.ask(question_for(state, declare.ID, verb()))))
        return Open(rolling.roll_for(e.number, e.stage) if verb is roll.roll else resolving.settle(e.number))
    better = {
        declare.declare: declaring.for_whom,
        time.advance: timekeeping.pass_time,
        time.mission: timekeeping.mission_flow(state),
        time.reminder: timekeeping.leave_reminder,
        clocks.misfortune: clock_forms.new_misfortune,
        settings.rule: set_up.change_settings,
        settings.campaign: set_up.change_settings,
    }
    return Open(better[verb]) if verb in better else adding.complete(form, verb())
