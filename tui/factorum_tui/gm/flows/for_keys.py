"""The prompts that the keys open, by the names that the key table gives them."""

from collections.abc import Callable
from functools import partial

from factorum_core.common.week import week as week_verb
from factorum_core.engine.hooks import Job
from factorum_core.engine.rulebook import rulebook
from factorum_core.forms import choosing, clock_forms, declaring, editing, rolling, running, set_up, timekeeping
from factorum_core.forms.action import Action
from factorum_core.forms.form import Flow
from factorum_core.model.log import Entry
from factorum_core.model.state import State
from factorum_core.views.types import Cursor
from factorum_saves.store.inbox import Proposal
from factorum_tui.gm.flows import proposals, week
from factorum_tui.gm.state import DashboardState

Opener = Callable[[DashboardState], Flow]


def at_cursor(choose: Callable[[State, Cursor], Flow]) -> Opener:
    return lambda dash: choose(dash.state, dash.cursor)


def hear(dash: DashboardState) -> Flow:
    assert isinstance(dash.subject, Proposal)
    return proposals.hear(dash, dash.subject)


def on_row(choose: Callable[[State, Cursor], Flow]) -> Opener:
    """The flow for the row under the cursor. A proposal's row can only be heard."""
    return lambda dash: hear(dash) if isinstance(dash.subject, Proposal) else choose(dash.state, dash.cursor)


def next_thing(dash: DashboardState) -> Flow:
    task = dash.visible.next_task
    if task.job is Job.PROPOSAL:
        return week.next_thing(dash)
    if task.endeavour:
        dash.endeavours.cursor = str(task.endeavour)
    if task.who:
        dash.roster.cursor = task.who
    return choosing.for_task(dash.state, task)


def any_command(dash: DashboardState) -> Flow:
    return partial(choosing.any_command, own={week_verb: week.screen(dash)})


def edit_clock(state: State, cursor: Cursor) -> Flow:
    if cursor.misfortune:
        return clock_forms.edit_misfortune(cursor.misfortune)
    return running.act_on(cursor.endeavour) if cursor.endeavour else editing.edit_here(state, cursor)


def end_clock(state: State, cursor: Cursor) -> Flow:
    if cursor.misfortune:
        return clock_forms.end_misfortune(cursor.misfortune)
    return running.cancel(cursor.endeavour) if cursor.endeavour else editing.remove_here(state, cursor)


def amend(dash: DashboardState) -> Flow:
    from factorum_tui.gm.flows import amending  # it brings all that replays a history

    assert isinstance(dash.subject, Entry)
    return amending.amend(dash, amending.cause(dash.subject, dash.visible.recent))


def import_files(dash: DashboardState) -> Flow:
    from factorum_tui.gm.flows import importing  # the libraries that read files would delay the first frame

    return partial(importing.import_files, dash)


def export(dash: DashboardState) -> Flow:
    from factorum_tui.gm.flows import exporting  # and so would those that write them

    return partial(exporting.export, dash)


def choose_campaign(dash: DashboardState) -> Flow:
    from factorum_tui.gm.flows import campaigns  # which can import a campaign

    return partial(campaigns.campaigns, dash)


OPENERS: dict[str, Opener] = {
    "next": next_thing,
    "hear": hear,
    "players": week.screen,
    "declare here": at_cursor(declaring.declare_here),
    "declare for whom": lambda _: declaring.for_whom,
    "roll here": on_row(rolling.roll_here),
    "roll all": lambda _: rolling.roll_all,
    "pass time": lambda _: timekeeping.pass_time,
    "start or end mission": lambda dash: timekeeping.mission_flow(dash.state),
    "give here": at_cursor(choosing.give_here),
    "add here": on_row(choosing.add_here),
    "edit here": on_row(editing.edit_here),
    "remove here": on_row(editing.remove_here),
    "act on endeavour": on_row(running.act_here),
    "end endeavour": on_row(partial(running.act_here, ending=True)),
    "new clock": lambda _: clock_forms.new_misfortune,
    "edit clock": at_cursor(edit_clock),
    "end clock": at_cursor(end_clock),
    "write note": lambda _: choosing.write_note,
    "amend": amend,
    "any command": any_command,
    "settings": lambda _: set_up.change_settings,
    "import": import_files,
    "export": export,
    "campaigns": choose_campaign,
}


def named(dash: DashboardState, name: str) -> Flow:
    """One of the prompts above, or else the game's action of that name."""
    if name in OPENERS:
        return OPENERS[name](dash)
    (action,) = (action for action in rulebook(dash.state).parts(Action, "actions") if action.name == name)
    return action.flow(cursor=dash.cursor)
