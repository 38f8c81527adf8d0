"""What the dashboard's keys do, and why one may be unavailable."""

from collections.abc import Callable

from factorum_core.forms.form import Form, Result
from factorum_core.model.state import State
from factorum_saves.store.inbox import Proposal
from factorum_tui.gm import pages
from factorum_tui.gm.notices import Notice
from factorum_tui.gm.panes import FINISHED
from factorum_tui.gm.state import DashboardState, Typing
from factorum_tui.prompt.page import Page

KeyHandler = Callable[[DashboardState, str], object]
Obstacle = Callable[[DashboardState], str | None]


def open_prompt(dash: DashboardState, name: str) -> None:
    """Open one of the prompts of `flows/for_keys.py`, or one of a game's actions."""
    from factorum_tui.gm.flows import for_keys  # all the prompts come with it, which would add 15 ms to launch

    dash.ask(for_keys.named(dash, name))


def opens(name: str) -> KeyHandler:
    return lambda dash, _: open_prompt(dash, name)


def shows(make: Callable[[DashboardState], Page | Typing]) -> KeyHandler:
    """Open a page or a line to type in."""
    return lambda dash, _: setattr(dash, "layer", make(dash))


def next_evening(dash: DashboardState, _: str) -> None:
    dash.layer = pages.next_evening(lambda: dash.visible)


def focus(dash: DashboardState, key: str) -> None:
    step = -1 if key in ("h", "left", "shift+tab") else 1
    dash.pane = dash.panes[int(key) - 1 if key.isdigit() else (dash.panes.index(dash.pane) + step) % len(dash.panes)]


def enter(dash: DashboardState, _: str) -> None:
    if isinstance(subject := dash.subject, Proposal):
        open_prompt(dash, "hear")
    elif subject == FINISHED:
        dash.misfortunes.unfolded = not dash.misfortunes.unfolded
    elif subject is not None:
        dash.layer = pages.why(lambda: dash.visible, subject)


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
    """Lower the veil at once, or lift it after Enter, which a word typed by mistake does not give."""

    def turn() -> None:
        dash.parked = None if dash.lifted else dash.parked  # one parked with the veil up may show what it hides
        dash.lifted = not dash.lifted
        notice = "Secrets stay on screen until V is pressed again." if dash.lifted else "Secrets are veiled again."
        dash.notice = Notice("The veil", [(notice, "text")], "secret")

    def confirm(form: Form) -> Result:
        form.title = "The veil"
        form.confirm("lifts it, and shows every secret")
        return turn

    if dash.lifted:
        turn()
    else:
        dash.ask(confirm)


def peek(dash: DashboardState, _: str) -> None:
    dash.peeking = not dash.peeking


def theme(dash: DashboardState, _: str) -> None:
    light = not dash.preferences.light
    dash.remember(lambda kept: setattr(kept, "light", light))


def needs_row(*sorts: type) -> Obstacle:
    return lambda dash: None if isinstance(dash.subject, sorts) else "this row has nothing to change"


def by_the_rules(obstacle: Callable[[State], str | None]) -> Obstacle:
    return lambda dash: obstacle(dash.state)


def no_files(dash: DashboardState) -> str | None:
    return "a guest's dashboard has this campaign and no files" if dash.guest else None
