"""What the dashboard's keys do, and why one may be unavailable."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from factorum_core.forms.form import Flow
from factorum_core.model.state import State
from factorum_saves.store.inbox import Proposal
from factorum_tui.gm import pages
from factorum_tui.gm.notices import Notice
from factorum_tui.gm.panes import FINISHED
from factorum_tui.gm.state import DashboardState

if TYPE_CHECKING:
    from factorum_tui.gm.flows.for_keys import Flows

KeyHandler = Callable[[DashboardState, str], object]
Obstacle = Callable[[DashboardState], str | None]


def flows(dash: DashboardState) -> "Flows":
    from factorum_tui.gm.flows.for_keys import Flows

    return Flows(dash)


def opens(choose: Callable[["Flows"], Flow]) -> KeyHandler:
    return lambda dash, _: dash.ask(choose(flows(dash)))


def preparation(dash: DashboardState, _: str) -> None:
    dash.layer = pages.preparation(lambda: dash.visible)


def focus(dash: DashboardState, key: str) -> None:
    step = -1 if key in ("h", "left", "shift+tab") else 1
    dash.pane = dash.panes[int(key) - 1 if key.isdigit() else (dash.panes.index(dash.pane) + step) % len(dash.panes)]


def enter(dash: DashboardState, _: str) -> None:
    if isinstance(subject := dash.subject, Proposal):
        dash.ask(flows(dash).hear(subject))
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
