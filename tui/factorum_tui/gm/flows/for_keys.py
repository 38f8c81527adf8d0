"""Which flow a key opens, where that depends on the row under the cursor or on what needs the GM next."""

from functools import partial

from factorum_core.common.week import week as week_verb
from factorum_core.engine.hooks import Job
from factorum_core.forms import choosing, clock_forms, editing, running
from factorum_core.forms.form import Flow
from factorum_core.model.log import Entry
from factorum_core.model.state import State
from factorum_core.views.types import Cursor
from factorum_tui.gm.flows import week
from factorum_tui.gm.state import DashboardState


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
