"""What the dashboard's keys do, and why one may be unavailable.

The flows that need the store are imported by the keys that open them, to keep them out of the launch.
"""

from collections.abc import Callable
from functools import partial

from factorum_core.engine.game import Job
from factorum_core.forms import choosing, clock_forms, editing, rolling, running
from factorum_core.forms.form import Flow
from factorum_core.model.log import Entry
from factorum_core.model.state import State
from factorum_core.views.types import Cursor
from factorum_saves.store.inbox import Proposal
from factorum_tui.gm import pages
from factorum_tui.gm.notices import Notice
from factorum_tui.gm.panes import FINISHED
from factorum_tui.gm.state import DashboardState

KeyHandler = Callable[[DashboardState, str], object]
Obstacle = Callable[[DashboardState], str | None]


def opens(choose: Callable[[DashboardState], Flow]) -> KeyHandler:
    return lambda dash, _: dash.ask(choose(dash))


def asks(flow: Flow) -> KeyHandler:
    return lambda dash, _: dash.ask(flow)


def _hear(dash: DashboardState, proposal: Proposal) -> Flow:
    from factorum_tui.gm.flows import proposals

    return proposals.hear(dash, proposal)


def here(choose: Callable[[Cursor], Flow]) -> KeyHandler:
    """A flow for the row under the cursor. A proposal can only be heard."""

    def flow(dash: DashboardState) -> Flow:
        return _hear(dash, dash.subject) if isinstance(dash.subject, Proposal) else choose(dash.cursor)

    return opens(flow)


def next_thing(dash: DashboardState) -> Flow:
    from factorum_tui.gm.flows import proposals

    task = dash.visible.next_task
    if task.job is Job.PROPOSAL:
        return proposals.hear_next(dash)
    if task.endeavour:
        dash.endeavours.cursor = str(task.endeavour)
    if task.who:
        dash.roster.cursor = task.who
    return choosing.for_task(dash.state, task)


def roll(dash: DashboardState, key: str) -> None:
    here(lambda cursor: rolling.roll_here(dash.state, cursor.endeavour))(dash, key)


def act(*, ending: bool) -> KeyHandler:
    return lambda dash, key: here(lambda cursor: running.act_here(dash.state, cursor, ending=ending))(dash, key)


def preparation(dash: DashboardState, _: str) -> None:
    dash.layer = pages.preparation(lambda: dash.visible)


def edit_clock(cursor: Cursor) -> Flow:
    if cursor.misfortune:
        return clock_forms.edit_misfortune(cursor.misfortune)
    return running.act_on(cursor.endeavour) if cursor.endeavour else editing.edit_here(cursor)


def end_clock(cursor: Cursor) -> Flow:
    if cursor.misfortune:
        return clock_forms.end_misfortune(cursor.misfortune)
    return running.cancel(cursor.endeavour) if cursor.endeavour else editing.remove_here(cursor)


def amend(dash: DashboardState) -> Flow:
    from factorum_tui.gm.flows import amending

    assert isinstance(dash.subject, Entry)
    return amending.amend(dash, amending.cause(dash.subject, dash.visible.recent))


def hand_over(dash: DashboardState) -> Flow:
    from factorum_tui.gm.flows import handing_rolls

    return handing_rolls.hand_over(dash)


def import_files(dash: DashboardState) -> Flow:
    from factorum_tui.gm.flows import importing

    return partial(importing.import_files, dash)


def export(dash: DashboardState) -> Flow:
    from factorum_tui.gm.flows import exporting

    return partial(exporting.export, dash)


def choose_campaign(dash: DashboardState) -> Flow:
    from factorum_tui.gm.flows import campaigns

    return partial(campaigns.campaigns, dash)


def focus(dash: DashboardState, key: str) -> None:
    step = -1 if key in ("h", "left", "shift+tab") else 1
    dash.pane = dash.panes[int(key) - 1 if key.isdigit() else (dash.panes.index(dash.pane) + step) % len(dash.panes)]


def enter(dash: DashboardState, _: str) -> None:
    if isinstance(subject := dash.subject, Proposal):
        dash.ask(_hear(dash, subject))
    elif subject == FINISHED:
        dash.misfortunes.unfolded = not dash.misfortunes.unfolded
    elif subject is not None:
        dash.layer = pages.why(lambda: dash.visible, subject)


def briefing(dash: DashboardState, _: str) -> None:
    dash.layer = pages.briefing(lambda: dash.visible)


def back(dash: DashboardState, _: str) -> None:
    if dash.pane.filter:
        dash.pane.filter = ""
    else:
        dash.zoomed = False


def resume(dash: DashboardState, _: str) -> None:
    assert dash.parked
    dash.parked.reopen()
    dash.layer, dash.parked = dash.parked, None


def lift(dash: DashboardState, _: str) -> None:
    dash.parked = None if dash.lifted else dash.parked  # one parked with the veil up may show what it hides
    dash.lifted = not dash.lifted
    told = "Secrets stay on screen until V is pressed again." if dash.lifted else "Secrets are veiled again."
    dash.notice = Notice("The veil", [(told, "text")], "secret")


def peek(dash: DashboardState, _: str) -> None:
    dash.peeking = not dash.peeking


def theme(dash: DashboardState, _: str) -> None:
    light = not dash.preferences.light
    dash.remember(lambda kept: setattr(kept, "light", light))


def needs_row(*sorts: type) -> Obstacle:
    return lambda dash: None if isinstance(dash.subject, sorts) else "the cursor is not on one"


def by_the_rules(obstacle: Callable[[State], str | None]) -> Obstacle:
    return lambda dash: obstacle(dash.state)


def no_files(dash: DashboardState) -> str | None:
    return "a guest's dashboard has this campaign and no files" if dash.guest else None
