"""The players' door to a campaign. Only their views come out, and only what a seat sends goes in."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from itertools import islice, takewhile
from typing import NamedTuple

from factorum_core.common.handed_rolls import HandedRoll
from factorum_core.engine import sheets
from factorum_core.forms.seats.seat import Seat
from factorum_core.forms.seats.sending import Act, Sending
from factorum_core.model.errors import Refusal
from factorum_core.model.log import Entry, Topic
from factorum_core.model.records import Id
from factorum_core.views.players import PlayersViews
from factorum_core.views.recap import Recap
from factorum_core.views.types import Board, LogLine
from factorum_saves.recaps import Recaps
from factorum_saves.store import files, inbox, week
from factorum_saves.store.campaign import Campaign, Snapshot, Stamp
from factorum_saves.store.errors import SaveError, explained
from factorum_saves.store.handed_rolls import HandedRolls
from factorum_saves.store.home import Home
from factorum_saves.store.inbox import Inbox, Proposal

TAIL, LONGEST_TAIL = 80, 600
MOST_KEPT = 200  # of the results of each kind that one reading keeps
REPORTS = (Topic.REPORT, Topic.OUTCOME)
UNREADABLE = "the campaign cannot be opened; the GM can learn why from `factorum check`"


class Answer(NamedTuple):
    """What has become of one of a player's proposals."""

    label: str
    status: str
    words: str
    downtime: int  # in which it was answered

    @property
    def verdict(self) -> str:
        return "accepted with changes" if self.status == "changed" else self.status


class SeatData(NamedTuple):
    """All that one player is given, as of one save."""

    board: Board
    seat: Seat
    answers: list[Answer]  # newest first; those that wait are in the seat's view


def with_whole_log(snapshot: Snapshot) -> PlayersViews:
    return PlayersViews(*snapshot.whole())


def public_entries(snapshot: Snapshot) -> Iterator[Entry]:
    """The public entries, newest first. Older log files are read only as they are reached."""
    with reworded_for_players(Refusal, UNREADABLE):
        yield from (entry for entry in snapshot.newest_first() if not entry.secret)


def recent(snapshot: Snapshot) -> PlayersViews:
    """The players' views with the latest public entries, counted so that secret ones cannot shift the window.

    The window widens to the end of a step, so that a long stretch of time is announced whole.
    """
    entries = islice(public_entries(snapshot), LONGEST_TAIL)
    tail = list(islice(entries, TAIL))
    tail += takewhile(lambda entry: entry.serial == tail[-1].serial != 0, entries)
    return PlayersViews(snapshot.state, reversed(tail), snapshot.history.serial)


def _log_lines(snapshot: Snapshot, topics: Sequence[Topic], start: int, stop: int) -> list[LogLine]:
    """A slice of the public entries on these topics, newest first."""
    wanted = (entry for entry in public_entries(snapshot) if entry.topic in topics)
    return PlayersViews(snapshot.state, islice(wanted, start, stop)).log()


@contextmanager
def reworded_for_players(trouble: type[Refusal], message: str) -> Iterator[None]:
    """Replace the store's own messages, which name the server's folders and its other campaigns."""
    try:
        yield
    except trouble:
        raise Refusal(message) from None


def _recap(snapshot: Snapshot, downtime: int) -> Recap:
    """A downtime's recap. With 0, the one that the GM would post, or this downtime's if none ever was."""
    with reworded_for_players(Refusal, UNREADABLE):
        recaps = Recaps(snapshot)
    return recaps.view(downtime or ("new" if recaps.has_last else snapshot.state.downtime))


def _answers(proposals: Sequence[Proposal], character: Id) -> list[Answer]:
    """A character's latest answers. How many more the inbox keeps depends on secret steps, so none is shown."""
    answered = [proposal for proposal in _made_by(proposals, character) if proposal.status != "waiting"]
    latest = (proposal for proposal in reversed(answered[-inbox.MAX_ANSWERED :]) if proposal.status != "replaced")
    return [Answer(proposal.label, proposal.status, proposal.answer, proposal.downtime) for proposal in latest]


def _made_by(proposals: Sequence[Proposal], character: Id) -> list[Proposal]:
    return [proposal for proposal in proposals if proposal.proposed.character == character]


def _digest(*parts: str) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


class PlayersSnapshot:
    """All that players are given, as of one save. Each part is worked out once, however many seats want it."""

    def __init__(self, snapshot: Snapshot, proposals: list[Proposal], handed: list[HandedRoll]) -> None:
        self._proposals = proposals
        views = recent(snapshot)
        self.board = board = views.board()
        self.characters = frozenset(who.id for who in snapshot.state.characters)
        cached = lru_cache(MOST_KEPT)  # no cached function refers to `self`, so an old reading is freed at once

        @cached
        def place(character: Id) -> SeatData:
            seat = Seat(snapshot.state, character, inbox.unanswered(proposals, snapshot.history), handed)
            return SeatData(board, seat, _answers(proposals, character))

        self.place = place
        self.sheet = cached(lambda character: place(character).seat.view())
        self.results = cached(views.results)
        self.lines = cached(partial(_log_lines, snapshot, tuple(Topic)))
        self.recap = cached(partial(_recap, snapshot))

    def ticket(self, character: Id) -> str:
        """A value that changes with each of a character's proposals, and so tells one made anew from one resent."""
        own = _made_by(self._proposals, character)
        return _digest(own[-1].key) if own else "first"

    def sent_as(self, character: Id, posted: str) -> str | None:
        """The label of the proposal that was `posted` so, if there is one."""
        key = _digest(character, posted)
        return next((proposal.label for proposal in self._proposals if proposal.key == key), None)


class Feed:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._inbox = Inbox(campaign.folder)
        self._rolls = HandedRolls(campaign)

    @classmethod
    def open(cls, name: str) -> "Feed":
        with reworded_for_players(Refusal, UNREADABLE):
            return cls(Home().open(name))

    @classmethod
    def open_for_gm(cls, name: str) -> "Feed":
        """Open a campaign for the GM, who starts the server, and so may be told why it cannot be opened."""
        campaign = Home().open(name)
        campaign.read()
        return cls(campaign)

    def catch_up(self) -> None:
        """Make the steps that a server left undone, if it was stopped between saving a proposal and accepting it."""
        if self._read().state.week.is_open:
            week.catch_up(self._campaign)

    def stamp(self) -> tuple[Stamp, ...]:
        return self._campaign.stamp(), self._inbox.stamp(), self._rolls.stamp()

    def _read(self) -> Snapshot:
        with reworded_for_players(Refusal, UNREADABLE):
            return self._campaign.read()

    def reading(self) -> PlayersSnapshot:
        with reworded_for_players(Refusal, UNREADABLE):
            snapshot = self._campaign.read()
            proposals = self._inbox.read(snapshot.history)
            return PlayersSnapshot(snapshot, proposals, self._rolls.standing(snapshot.history, proposals))

    def board(self) -> Board:
        with reworded_for_players(Refusal, UNREADABLE):
            return recent(self._campaign.read()).board()

    def character_named(self, name: str) -> Id:
        return sheets.character(self._read().state, name).id

    def character_invited_as(self, name: str) -> Id:
        """The character whom an invitation names. One from format 1 stays with whoever had that name then."""
        invited = self._read().history.once_named(name)
        return self.check_character(invited) if invited else self.character_named(name)

    def check_character(self, character: Id) -> Id:
        return sheets.character_by_id(self._read().state, character).id

    def place(self, character: Id) -> SeatData:
        return self.reading().place(character)

    def log(self, topics: Sequence[Topic], start: int, stop: int) -> list[LogLine]:
        return _log_lines(self._read(), topics, start, stop)

    def send(self, character: Id, sending: Sending, posted: str = "") -> None:
        """Check and save what a seat sent. A character's proposals that were `posted` alike count as one.

        Seats take turns, so that two sendings cannot both be given the last slot.
        """
        self._read()  # a campaign that has gone is told as that, and not as a lock that cannot be taken
        unsaved = "it could not be saved; tell the GM"
        with reworded_for_players(SaveError, unsaved), explained("save"), files.locked(self._campaign.folder):
            if sending.act is Act.ROLL:
                self._rolls.throw(int(sending.about), character, sending.dice)
            elif sending.act is Act.CHOOSE:
                week.choose(self._campaign, character, int(sending.about), sending.lines[-1])
            elif sending.act is Act.DONE:
                self._finish(character, sending)
            else:
                self._file(character, sending, posted and _digest(character, posted))
            week.catch_up(self._campaign)

    def _finish(self, character: Id, sending: Sending) -> None:
        if not self._read().state.week.is_open:
            raise Refusal("the week is over")
        for key, agrees in sending.invitations:
            self._file(character, Sending(act=Act.AGREE if agrees else Act.DECLINE, about=key), "")
        week.finish(self._campaign, character)

    def _file(self, character: Id, sending: Sending, key: str) -> None:
        """Put a proposal in the inbox, or an answer to one."""
        history = self._read().history
        proposals = self._inbox.read(history)
        if any(proposal.key == key for proposal in proposals):
            return
        own = Seat(history.state, character, inbox.unanswered(proposals, history), self._rolls.read())
        if sending.act is Act.AGREE:
            self._inbox.propose(*own.check_agreement(sending.about), key, agrees_to=sending.about)
            return
        own.check_open(sending.about)
        if sending.act is Act.WITHDRAW:
            self._inbox.withdraw(sending.about, character)
        elif sending.act is Act.DECLINE:
            name = sheets.character_by_id(history.state, character).name
            self._inbox.decline(own.invitation(sending.about).key, f"{name} will not take part.")
        else:
            checked = own.check(sending.lines[-1], early=sending.early, replaces=sending.about)
            self._inbox.propose(*checked, key, replaces=sending.about, agrees_to=own.invitation_like(checked.proposed))
