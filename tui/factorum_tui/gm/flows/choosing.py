"""Choosing which flow to open: the next thing that needs the GM, or any command by its name."""

from factorum_core import sheets
from factorum_core.engine import phases
from factorum_core.engine.agenda import Job
from factorum_core.engine.commands import command
from factorum_core.forms.filling import question_for
from factorum_core.forms.form import Action, Form, Option
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import WHO
from factorum_core.model.state import Endeavour, Phase, Stage
from factorum_core.verbs import VERBS
from factorum_core.verbs.declaring import ID
from factorum_saves.store.inbox import Proposal
from factorum_tui.gm.flows import adding, declaring, editing, ordering, proposals, resolving, rolling, timekeeping
from factorum_tui.gm.state import DashboardFlow, DashboardState

ORDER, GROUP = "+order", "+group"


def next_thing(dash: DashboardState) -> DashboardFlow:
    task = dash.visible.tasks[0]
    if not dash.state.characters and task.job is Job.MISSION:
        return adding.enter_the_party
    if task.endeavour:
        dash.endeavours.cursor = f"endeavour:{task.endeavour}"
    match task.job:
        case Job.ROLL:
            return rolling.roll_for(task.endeavour, Stage.DECLARED)
        case Job.TIME | Job.MORE_TIME | Job.WAIT:
            return timekeeping.pass_time
        case Job.REWARDS:
            return resolving.rewards
        case Job.REPORT:
            return resolving.settle(task.endeavour)
        case Job.PROPOSAL:
            return proposals.hear(dash.visible.proposals[0])
        case Job.DECLARE:
            dash.roster.cursor = f"character:{task.who}"
            return declaring.declare_for(task.who)
        case Job.MISSION:
            return timekeeping.mission(ending=dash.state.phase is Phase.MISSION)


def next_label(dash: DashboardState) -> str:
    task = dash.visible.tasks[0]
    return "enter the party" if not dash.state.characters and task.job is Job.MISSION else task.text


def roll_here(dash: DashboardState) -> DashboardFlow:
    """The endeavour under the cursor; from another pane, the first that waits, else the last that was rolled."""
    state, subject = dash.state, dash.subject
    if isinstance(subject, Proposal):
        return proposals.hear(subject)
    open_to_it = [e for e in reversed(state.endeavours) if not phases.obstacle(state, "roll", e)]
    candidates = [subject] if isinstance(subject, Endeavour) else phases.waiting_rolls(state) or open_to_it
    if not candidates:
        raise Refusal("there is nothing to roll; a declares an endeavour")
    return rolling.roll_for(candidates[0].id, candidates[0].stage)


def new_endeavour(dash: DashboardState, form: Form) -> Action:
    form.title = "Declare"
    people = [
        Option(who.name, note=f"slots left: {sheets.slots_left(form.state, who)}")
        for who in sheets.whole_party(form.state)
    ]
    who = form.choose(WHO.key, "for", [*people, Option(GROUP, "The whole party"), Option(ORDER, "A background order")])
    return lambda: dash.ask(
        ordering.give_order(None, None) if who == ORDER else declaring.declare_for(None if who == GROUP else who)
    )


def any_command(dash: DashboardState, form: Form) -> Action:
    """Verbs that have a better prompt than a walk through their fields go to it."""
    form.title = "Any command"
    own_keys = ("undo", "redo", "amend", "homebrew")
    options = [Option(name, note=verb.summary) for name, verb in VERBS.items() if name not in own_keys]
    name = form.choose("verb", "command", options)
    special: dict[str, DashboardFlow] = {
        "declare": new_endeavour,
        "advance": timekeeping.pass_time,
        "mission": timekeeping.mission(ending=form.state.phase is Phase.MISSION),
        "misfortune": adding.new_misfortune,
        "spend": timekeeping.spend,
        "rule": editing.house_rules,
        "campaign": editing.house_rules,
    }
    if name in ("roll", "resolve", "assist", "late-assist"):
        number = int(form.ask(question_for(form.state, ID, command(name))))
        stage = sheets.endeavour(form.state, number).stage
        special[name] = {"roll": rolling.roll_for(number, stage), "resolve": resolving.settle(number)}.get(
            name, ordering.assist(number)
        )
    if name in special:
        return lambda: dash.ask(special[name])
    return adding.complete(dash, form, command(name))
