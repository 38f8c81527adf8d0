"""What the dashboard's keys do, and why one may be unavailable."""

from collections.abc import Callable

from factorum_core.engine import phases
from factorum_core.model.log import Entry
from factorum_core.model.state import Endeavour, Misfortune, Phase
from factorum_saves.store.inbox import Proposal
from factorum_tui.gm import pages
from factorum_tui.gm.flows import amending, proposals
from factorum_tui.gm.panes import FINISHED
from factorum_tui.gm.state import DashboardFlow, DashboardState, Notice

KeyHandler = Callable[[DashboardState, str], object]


def opens(choose: Callable[[DashboardState], DashboardFlow]) -> KeyHandler:
    return lambda dash, _: dash.ask(choose(dash))


def asks(flow: DashboardFlow) -> KeyHandler:
    return lambda dash, _: dash.ask(flow)


def focus(dash: DashboardState, key: str) -> None:
    step = -1 if key in ("h", "left", "shift+tab") else 1
    dash.pane = dash.panes[int(key) - 1 if key.isdigit() else (dash.panes.index(dash.pane) + step) % len(dash.panes)]


def enter(dash: DashboardState, _: str) -> None:
    if isinstance(subject := dash.subject, Proposal):
        dash.ask(proposals.hear(subject))
    elif subject == FINISHED:
        dash.misfortunes.unfolded = not dash.misfortunes.unfolded
    elif subject is not None:
        dash.layer = pages.why(dash)


def back(dash: DashboardState, _: str) -> None:
    if dash.pane.filter:
        dash.pane.filter = ""
    else:
        dash.zoomed = False


def on_endeavour(on_one: Callable[[int], DashboardFlow]) -> KeyHandler:
    def choose(dash: DashboardState) -> DashboardFlow:
        subject = dash.subject
        assert isinstance(subject, Endeavour | Proposal)
        return proposals.hear(subject) if isinstance(subject, Proposal) else on_one(subject.id)

    return opens(choose)


def on_misfortune(on_one: Callable[[str], DashboardFlow]) -> KeyHandler:
    def choose(dash: DashboardState) -> DashboardFlow:
        assert isinstance(dash.subject, Misfortune)
        return on_one(dash.subject.name)

    return opens(choose)


def amend(dash: DashboardState) -> DashboardFlow:
    assert isinstance(dash.subject, Entry)
    return amending.amend(amending.cause(dash.subject, dash.visible.recent))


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


def needs_row(*sorts: type) -> Callable[[DashboardState], str | None]:
    return lambda dash: None if isinstance(dash.subject, sorts) else "the cursor is not on one"


def move_refused(move: str) -> Callable[[DashboardState], str | None]:
    return lambda dash: phases.obstacle(dash.state, move)


def order_refused(dash: DashboardState) -> str | None:
    return phases.order_obstacle(dash.state)


def no_files(dash: DashboardState) -> str | None:
    return "a guest's dashboard has this campaign and no files" if dash.guest else None


def in_mission(dash: DashboardState) -> bool:
    return dash.state.phase is Phase.MISSION
