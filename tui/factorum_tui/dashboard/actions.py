"""What the dashboard's keys do, and why one may be unavailable."""

from collections.abc import Callable

from factorum_core import phases
from factorum_core.log import Entry
from factorum_core.state import Endeavour, Misfortune, Phase
from factorum_saves.inbox import Proposal
from factorum_tui.dashboard import pages
from factorum_tui.dashboard.desk import Desk, DeskFlow, Notice
from factorum_tui.dashboard.flows import (
    amending,
    proposals,
)
from factorum_tui.dashboard.panes import FINISHED

Action = Callable[[Desk, str], object]


def opens(choose: Callable[[Desk], DeskFlow]) -> Action:
    return lambda desk, _: desk.ask(choose(desk))


def asks(flow: DeskFlow) -> Action:
    return lambda desk, _: desk.ask(flow)


def focus(desk: Desk, key: str) -> None:
    step = -1 if key in ("h", "left", "shift+tab") else 1
    desk.pane = desk.panes[int(key) - 1 if key.isdigit() else (desk.panes.index(desk.pane) + step) % len(desk.panes)]


def enter(desk: Desk, _: str) -> None:
    if isinstance(subject := desk.subject, Proposal):
        desk.ask(proposals.hear(subject))
    elif subject == FINISHED:
        desk.misfortunes.unfolded = not desk.misfortunes.unfolded
    elif subject is not None:
        desk.layer = pages.why(desk)


def back(desk: Desk, _: str) -> None:
    if desk.pane.filter:
        desk.pane.filter = ""
    else:
        desk.zoomed = False


def on_endeavour(on_one: Callable[[int], DeskFlow]) -> Action:
    def choose(desk: Desk) -> DeskFlow:
        subject = desk.subject
        assert isinstance(subject, Endeavour | Proposal)
        return proposals.hear(subject) if isinstance(subject, Proposal) else on_one(subject.id)

    return opens(choose)


def on_misfortune(on_one: Callable[[str], DeskFlow]) -> Action:
    def choose(desk: Desk) -> DeskFlow:
        assert isinstance(desk.subject, Misfortune)
        return on_one(desk.subject.name)

    return opens(choose)


def amend(desk: Desk) -> DeskFlow:
    assert isinstance(desk.subject, Entry)
    return amending.amend(amending.cause(desk.subject, desk.sight.recent))


def resume(desk: Desk, _: str) -> None:
    assert desk.parked
    desk.parked.reopen()
    desk.layer, desk.parked = desk.parked, None


def lift(desk: Desk, _: str) -> None:
    desk.parked = None if desk.lifted else desk.parked  # one parked with the veil up may show what it hides
    desk.lifted = not desk.lifted
    told = "Secrets stay on screen until V is pressed again." if desk.lifted else "Secrets are veiled again."
    desk.notice = Notice("The veil", [(told, "text")], "secret")


def peek(desk: Desk, _: str) -> None:
    desk.peeking = not desk.peeking


def theme(desk: Desk, _: str) -> None:
    light = not desk.preferences.light
    desk.remember(lambda kept: setattr(kept, "light", light))


def needs_row(*sorts: type) -> Callable[[Desk], str | None]:
    return lambda desk: None if isinstance(desk.subject, sorts) else "the cursor is not on one"


def move_refused(move: str) -> Callable[[Desk], str | None]:
    return lambda desk: phases.obstacle(desk.state, move)


def order_refused(desk: Desk) -> str | None:
    return phases.order_obstacle(desk.state)


def no_files(desk: Desk) -> str | None:
    return "a guest's dashboard has this campaign and no files" if desk.guest else None


def in_mission(desk: Desk) -> bool:
    return desk.state.phase is Phase.MISSION
