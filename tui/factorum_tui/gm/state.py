"""Everything that one dashboard holds between keys, and its one way of changing the campaign."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext, suppress
from typing import Any, Protocol

from factorum_core.engine.apply import apply, highest_face
from factorum_core.engine.rulebook import rulebook
from factorum_core.forms.form import Commit, Flow, Form, Open, Question, Result, run
from factorum_core.language.parsing import parse
from factorum_core.model.errors import Refusal
from factorum_core.model.state import State
from factorum_core.views.types import Cursor
from factorum_saves.history import steps
from factorum_saves.store import preferences
from factorum_saves.store.campaign import Campaign, Snapshot
from factorum_saves.store.format import Head
from factorum_saves.store.handed_rolls import HandedRolls
from factorum_saves.store.home import Home, new_history
from factorum_saves.store.inbox import Inbox
from factorum_tui.drawing.spans import Line
from factorum_tui.gm import notices, pages
from factorum_tui.gm.log_pane import Log
from factorum_tui.gm.notices import Notice
from factorum_tui.gm.panes import Clocks, Endeavours, Pane, Roster, Subject
from factorum_tui.gm.sharing import ListNetworks, Share, StartServer
from factorum_tui.gm.undo_trail import UndoTrail
from factorum_tui.gm.visible import VisibleCampaign
from factorum_tui.prompt.page import Page
from factorum_tui.prompt.prompt import NothingToAsk, Prompt


class Typing(Protocol):
    """A line being typed that is not a guided prompt."""

    closed: bool

    def press(self, key: str) -> None: ...
    def paste(self, text: str) -> None: ...
    def draw(self, width: int, least: int, most: int) -> list[Line]: ...
    def hints(self) -> list[tuple[str, str]]: ...


class SavedBy(Commit, frozen=True, kw_only=True):
    """A step that needs more than saving its lines, as an import or an accepted proposal does."""

    save: Callable[[str], steps.Result]  # takes the version of the campaign that it was decided on


class DashboardState:
    def __init__(
        self,
        home: Home,
        campaign: Campaign | None,
        *,
        guest: bool = False,
        start_server: StartServer | None = None,
        networks: ListNetworks = list,
    ) -> None:
        self.home = home
        self.by = campaign.by if campaign else ""
        self.guest = guest  # a co-GM over SSH, who gets this campaign and none of the server's files
        self.start_server, self.networks = start_server, networks
        self.share: Share | None = None
        self.preferences = preferences.load(home)
        self.layer: Prompt | Page | Typing | None = None
        self.notice: Notice | None = None
        self.progress: Callable[[str], None] = lambda _: None  # shows how far a long import or export has got
        self.clipboard: str | None = None
        self.finished = False
        self._seen: object = None  # the stamp of the save that is on screen
        self.take_up(campaign)

    def take_up(self, campaign: Campaign | None) -> None:
        """Turn to a campaign, or with None to the first screen."""
        stamp = campaign and _stamp(campaign)
        snapshot = campaign.read() if campaign else Snapshot(self.home.path, Head(new_history("")))
        if self.share and (campaign is None or campaign.folder != self.campaign.folder):
            self.stop_sharing()
        self.opened, self._seen = campaign, stamp
        if campaign:
            campaign.by = self.by
        self.roster, self.endeavours, self.misfortunes, self.log = Roster(), Endeavours(), Clocks(), Log()
        self.panes: tuple[Pane, ...] = (self.roster, self.endeavours, self.misfortunes, self.log)
        self.pane: Pane = self.roster
        self.zoomed = self._peeking = self.lifted = False
        self.preview: int | None = None  # which page of the display is being previewed
        self.parked: Prompt | None = None
        self.undone = UndoTrail()
        self._see(snapshot)
        if campaign and not self.guest and self.preferences.last != campaign.name:
            self.remember(lambda saved: setattr(saved, "last", campaign.name))

    def remember(self, change: Callable[[preferences.Preferences], None]) -> None:
        """Change the preferences here and on disk, where another dashboard may have changed others meanwhile."""
        change(self.preferences)
        if not self.guest:
            change(stored := preferences.load(self.home))
            preferences.store(self.home, stored)

    def stop_sharing(self) -> None:
        share, self.share = self.share, None
        if share:
            share.stop()

    # Seeing

    @property
    def campaign(self) -> Campaign:
        assert self.opened
        return self.opened

    @property
    def inbox(self) -> Inbox:
        return Inbox(self.campaign.folder)

    @property
    def prompt(self) -> Prompt | None:
        return self.layer if isinstance(self.layer, Prompt) and not self.layer.closed else None

    @property
    def peeking(self) -> bool:
        return self._peeking

    @peeking.setter
    def peeking(self, peeking: bool) -> None:
        turned, self._peeking = peeking != self._peeking, peeking
        if turned and self.prompt:
            self.prompt.refresh()

    @property
    def visible(self) -> VisibleCampaign:
        return self._unveiled if self.peeking or self.lifted else self._veiled

    @property
    def state(self) -> State:
        return self.visible.state

    @property
    def subject(self) -> Subject:
        return self.pane.subject(self.visible)

    @property
    def cursor(self) -> Cursor:
        here, roster = self.subject, self.roster.subject(self.visible)
        character = roster.character if isinstance(roster, Cursor) else ""
        return (here if isinstance(here, Cursor) else Cursor())._replace(roster=character)

    def _see(self, snapshot: Snapshot) -> None:
        proposals = self.inbox.read(snapshot.history) if self.opened else []
        handed = HandedRolls(self.opened).standing(snapshot.history, proposals) if self.opened else []
        self._veiled = VisibleCampaign(snapshot, proposals, handed, secrets=False)
        self._unveiled = VisibleCampaign(snapshot, proposals, handed, secrets=True)
        book = rulebook(snapshot.state)
        self.roster.title, self.misfortunes.title = book.lead.first_pane, book.clocks.title

    def stamp(self) -> object:
        """A value that changes with the save, and when the server starts or dies."""
        return self.opened and _stamp(self.opened), self.share and self.share.status

    def follow(self, *, own_step: bool = False) -> None:
        """Catch up with the save. If it cannot be read, say so and go on showing what was last there."""
        if not self.opened or ((stamp := _stamp(self.opened)) == self._seen and not own_step):
            return
        before = self.visible.snapshot
        try:
            snapshot = self.opened.read_after_edit() if own_step else self.opened.read()
        except Refusal as refusal:
            self.refuse(refusal)
            return
        with self.prompt.following() if self.prompt else nullcontext():
            self._see(snapshot)
        self._seen = stamp
        for message in () if own_step else notices.undone_elsewhere(before.history, snapshot.history):
            self.notice = None  # this dashboard's notice of the step would now be false
            self.undone.add(message)

    # Prompts

    def ask(self, flow: Flow, answers: Mapping[str, str] | None = None) -> None:
        def asking(answers: dict[str, str], kept: dict[str, Any]) -> Question | Result:
            seen = self.visible
            return run(flow, Form(self.state, seen.unveiled, answers, kept, len(seen.proposals), seen.handed))

        try:
            self.layer = Prompt(asking, self, answers)
        except NothingToAsk as nothing:
            if nothing.following is None:
                raise
            self.ask(nothing.following.flow, nothing.following.answers)

    def go_on(self, following: Open) -> None:
        """Open the prompt that follows a saved step. A refusal here is shown, and undoes nothing."""
        try:
            self.ask(following.flow, following.answers)
        except NothingToAsk:
            pass
        except Refusal as refusal:
            self.refuse(refusal)

    def foresee(self, result: Commit) -> object:
        draft, texts = self.visible.unveiled.copy(), []
        for line in result.lines:
            texts += [entry.text for entry in apply(draft, parse(draft, line), highest_face).entries]
        return result.lines, texts

    def carry_out(self, result: Result) -> None:
        if isinstance(result, Open):
            with suppress(NothingToAsk):
                self.ask(result.flow, result.answers)
        elif not isinstance(result, Commit):
            result()
        elif result.lines:
            seen = self.visible.snapshot.version
            saved = result.save(seen) if isinstance(result, SavedBy) else self.campaign.batch(result.lines, seen=seen)
            self.acknowledge(saved)
            if result.briefing and not saved.notice:  # trouble with the disk must not be covered up
                self.notice, self.layer = None, pages.next_evening(lambda: self.visible)
        if isinstance(result, Commit) and result.then:
            self.go_on(result.then)

    # Acting

    def refuse(self, reason: Refusal | str) -> None:
        self.notice = notices.refused(reason)

    def report_done(self, text: str) -> None:
        """Say what was done, where it was no step of the campaign's history."""
        self.follow()
        self.notice = Notice("Done", [(text, "text")])

    def run(self, line: str, *, as_seen: bool = False) -> steps.Result:
        """Run a line of the command language. `as_seen` refuses it if the campaign has changed since it was drawn."""
        return self.acknowledge(self.campaign.run(line, seen=self.visible.snapshot.version if as_seen else ""))

    def acknowledge(self, result: steps.Result) -> steps.Result:
        """Say what was done, now that it is on disk."""
        self.follow(own_step=True)
        self.log.to_end()
        self.notice = notices.done(result, self.visible)
        if result.verb in ("undo", "redo"):
            self.undone.add(result.notice, self.notice)
        else:
            self.undone.committed()
        return result


def _stamp(campaign: Campaign) -> object:
    return campaign.stamp(), Inbox(campaign.folder).stamp(), HandedRolls(campaign).stamp()
