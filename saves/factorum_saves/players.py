"""The players' door to a campaign. Nothing but the players' views and their own proposals comes through it."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from factorum_core.engine import sheets
from factorum_core.forms.seat import Seat
from factorum_core.model.errors import Refusal
from factorum_core.model.records import Id
from factorum_core.views.players import PlayersViews
from factorum_core.views.types import Board
from factorum_saves.store.campaign import Campaign, Snapshot, Stamp
from factorum_saves.store.errors import SaveError
from factorum_saves.store.home import Home
from factorum_saves.store.inbox import Inbox

TAIL = 80
UNREADABLE = "the campaign cannot be opened; the GM can learn why from `factorum check`"


class Answer(NamedTuple):
    """What has become of one of a player's proposals."""

    label: str
    status: str
    words: str
    downtime: int  # in which it was answered, if it has been


class Place(NamedTuple):
    """All that one player is given, as of one save."""

    board: Board
    seat: Seat
    answers: list[Answer]


def whole(snapshot: Snapshot) -> PlayersViews:
    return PlayersViews(snapshot.state, snapshot.log())


def recent(snapshot: Snapshot) -> PlayersViews:
    """With the latest public entries, counted among themselves so that secret ones cannot shift the window."""
    tail = list(islice((entry for entry in snapshot.newest_first() if not entry.secret), TAIL))
    return PlayersViews(snapshot.state, reversed(tail))


@contextmanager
def _discreetly(trouble: type[Refusal], message: str) -> Iterator[None]:
    """The store's own messages name the server's folders, and its other campaigns."""
    try:
        yield
    except trouble:
        raise Refusal(message) from None


class Feed:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._inbox = Inbox(campaign.folder)

    @classmethod
    def open(cls, name: str) -> "Feed":
        with _discreetly(Refusal, UNREADABLE):
            return cls(Home().open(name))

    def stamp(self) -> tuple[Stamp, Stamp]:
        return self._campaign.stamp(), self._inbox.stamp()

    def _read(self) -> Snapshot:
        with _discreetly(Refusal, UNREADABLE):
            return self._campaign.read()

    def _board(self, snapshot: Snapshot) -> Board:
        with _discreetly(Refusal, UNREADABLE):
            return recent(snapshot).board()

    def board(self) -> Board:
        return self._board(self._read())

    def character_named(self, name: str) -> Id:
        return sheets.character(self._read().state, name).id

    def character_invited_as(self, name: str) -> Id:
        """An invitation from before characters had ids holds a name, and stays with whoever had it then."""
        invited = self._read().outline.once_named(name)
        return self.check_character(invited) if invited else self.character_named(name)

    def check_character(self, character: Id) -> Id:
        return sheets.character_by_id(self._read().state, character).id

    def place(self, character: Id) -> Place:
        snapshot = self._read()
        own = (each for each in self._inbox.read(snapshot.outline) if each.proposed.character == character)
        answers = [Answer(each.label, each.status, each.answer, each.downtime) for each in own]
        return Place(self._board(snapshot), Seat(snapshot.state, character), answers)

    def propose(self, character: Id, line: str) -> None:
        """Whatever the line holds, only what this player may propose is kept."""
        checked = Seat(self._read().state, character).check(line)
        with _discreetly(SaveError, "the proposal could not be saved; tell the GM"):
            self._inbox.propose(*checked)
