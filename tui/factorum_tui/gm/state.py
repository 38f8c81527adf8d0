"""Everything that one dashboard holds between keys, and its one way of changing the campaign."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from factorum_core.engine import agenda
from factorum_core.forms.form import Action, Form
from factorum_core.model import dates
from factorum_core.model.errors import Refusal
from factorum_core.model.log import Entry, Topic
from factorum_core.model.state import State
from factorum_core.model.text import capital
from factorum_core.views import facts
from factorum_saves.history.steps import NOTHING_NEW, History, Result
from factorum_saves.store import preferences
from factorum_saves.store.campaign import Campaign, Snapshot
from factorum_saves.store.format import Head
from factorum_saves.store.home import Home
from factorum_saves.store.inbox import Inbox
from factorum_tui.drawing.spans import Line, Role
from factorum_tui.gm.log_pane import Log
from factorum_tui.gm.panes import Endeavours, Misfortunes, Pane, Roster, Subject
from factorum_tui.gm.visible import VisibleCampaign
from factorum_tui.prompt.page import Page
from factorum_tui.prompt.prompt import Prompt

DashboardFlow = Callable[["DashboardState", Form], Action]


class Typing(Protocol):
    """A line being typed that is not a guided prompt."""

    closed: bool

    def press(self, key: str) -> None: ...
    def paste(self, text: str) -> None: ...
    def draw(self, width: int, least: int, most: int) -> list[Line]: ...
    def hints(self) -> list[tuple[str, str]]: ...


@dataclass
class Notice:
    """Shown until the next key, which still does whatever it does."""

    title: str
    lines: list[tuple[str, Role]] = field(default_factory=list)
    role: Role = "good"


class DashboardState:
    def __init__(self, home: Home, campaign: Campaign | None, *, guest: bool = False) -> None:
        self.home = home
        self.by = campaign.by if campaign else ""
        self.guest = guest  # a co-GM over SSH, who gets this campaign and none of the server's files
        self.preferences = preferences.load(home)
        self.layer: Prompt | Page | Typing | None = None
        self.notice: Notice | None = None
        self.import_folder = ""  # where the last import came from
        self.clipboard: str | None = None
        self.finished = False
        self._seen: object = None  # the stamp of the save that is on screen
        self.take_up(campaign)

    def take_up(self, campaign: Campaign | None) -> None:
        """Turn to a campaign, or with None to the first screen."""
        self._seen = campaign and _stamp(campaign)
        self._see(campaign.read() if campaign else Snapshot(self.home.path, Head(History(State()))), campaign)
        self.opened = campaign
        if campaign:
            campaign.by = self.by
        self.roster, self.endeavours, self.misfortunes, self.log = Roster(), Endeavours(), Misfortunes(), Log()
        self.panes: tuple[Pane, ...] = (self.roster, self.endeavours, self.misfortunes, self.log)
        self.pane: Pane = self.roster
        self.zoomed = self.peeking = self.lifted = False
        self.preview: int | None = None  # which page of the display is being previewed
        self.parked: Prompt | None = None
        if campaign and not self.guest and self.preferences.last != campaign.name:
            self.remember(lambda kept: setattr(kept, "last", campaign.name))

    def remember(self, change: Callable[[preferences.Preferences], None]) -> None:
        """Change the preferences here and on disk, where another dashboard may have changed others meanwhile."""
        change(self.preferences)
        if not self.guest:
            change(stored := preferences.load(self.home))
            preferences.store(self.home, stored)

    # Seeing

    @property
    def campaign(self) -> Campaign:
        assert self.opened
        return self.opened

    @property
    def inbox(self) -> Inbox:
        return Inbox(self.campaign.folder)

    @property
    def visible(self) -> VisibleCampaign:
        return self.unveiled if self.peeking or self.lifted else self._veiled

    @property
    def state(self) -> State:
        return self.visible.state

    @property
    def subject(self) -> Subject:
        return self.pane.subject(self.visible)

    def _see(self, snapshot: Snapshot, campaign: Campaign | None) -> None:
        proposals = Inbox(campaign.folder).waiting() if campaign else []
        self._veiled, self.unveiled = (
            VisibleCampaign(snapshot, proposals, False),
            VisibleCampaign(snapshot, proposals, True),
        )

    def stamp(self) -> object:
        return self.opened and _stamp(self.opened)

    def follow(self) -> None:
        """Catch up with the save. If it cannot be read, say so and go on showing what was last there."""
        if self.opened and (stamp := self.stamp()) != self._seen:
            try:
                self._see(self.opened.read(), self.opened)
                self._seen = stamp
            except Refusal as refusal:
                self.refuse(refusal)

    # Acting

    def refuse(self, reason: Refusal | str) -> None:
        self.notice = Notice("Not done", [(capital(str(reason)), "bad")], "bad")

    def ask(self, flow: DashboardFlow, answers: dict[str, str] | None = None) -> None:
        self.layer = Prompt(partial(flow, self), lambda: self.state, answers)

    def run(self, line: str) -> Result:
        """Any line of the command language, undo and redo included."""
        return self.acknowledge(self.campaign.run(line))

    def commit(self, lines: Sequence[str], then: DashboardFlow | None = None, summary: str = "") -> Action:
        """The action of running commands as one step, and perhaps going straight on to another prompt."""

        def action() -> None:
            self.acknowledge(self.campaign.batch(lines, summary))
            self.go_on(then)

        return action

    def go_on(self, flow: DashboardFlow | None, answers: dict[str, str] | None = None) -> None:
        try:
            if flow:
                self.ask(flow, answers)
        except Refusal as refusal:
            self.refuse(refusal)

    def acknowledge(self, result: Result) -> Result:
        """Say what was done, now that it is on disk."""
        self._seen = None
        self.follow()
        self.log.to_end()
        shown = [entry for entry in result.entries if self.lifted or not entry.secret]
        told: list[tuple[str, Role]] = [(result.notice, "text")] if result.notice else []
        told += [(entry.text, _tone(entry)) for entry in shown]
        rolled = {entry.endeavour for entry in shown if entry.topic is Topic.ROLL}
        brings = (facts.promise(self.state, e) for e in self.state.endeavours if e.id in rolled)
        told += [(f"It will bring: {text}", "brass") for text in brings if text]
        if result.verb == "advance" and (left := self.state.days_left):
            why = [each.text for each in agenda.owed(self.state) if each.pressing]
            told.append((f"Stopped {dates.span(left)} short: {'; '.join(why)}. Space offers the rest.", "brass"))
        # A hidden misfortune's steps are not announced, or players would learn that there is one.
        unseen = [
            entry for entry in result.entries if entry not in shown and not (shown and entry.topic is Topic.MISFORTUNE)
        ]
        if unseen:
            told.append(("Written behind the veil: v peeks, V lifts it.", "secret"))
        self.notice = Notice("Done", told or [(NOTHING_NEW, "dim")])
        return result


def _stamp(campaign: Campaign) -> object:
    return campaign.stamp(), Inbox(campaign.folder).stamp()


def _tone(entry: Entry) -> Role:
    if entry.secret:
        return "secret"
    if len(entry.tests) == 1:
        return "good" if entry.tests[0].success else "bad"
    return "bad" if entry.topic is Topic.MISFORTUNE else "strong"
