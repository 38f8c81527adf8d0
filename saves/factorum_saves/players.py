"""The players' door to a campaign. Nothing but the players' view and their own proposals comes through it."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from factorum_core.model.errors import Refusal
from factorum_core.views.players import PlayersView, players_view
from factorum_saves.store.campaign import Campaign, Snapshot, Stamp
from factorum_saves.store.errors import SaveError
from factorum_saves.store.home import Home
from factorum_saves.store.inbox import Inbox, Proposal

__all__ = ["TAIL", "Feed", "Proposal", "recent", "whole"]

TAIL = 80
UNREADABLE = "the campaign cannot be opened; the GM can learn why from `factorum check`"


def whole(snapshot: Snapshot) -> PlayersView:
    return players_view(snapshot.state, snapshot.log())


def recent(snapshot: Snapshot) -> PlayersView:
    """With the latest public entries, counted among themselves so that secret ones cannot shift the window."""
    tail = list(islice((entry for entry in snapshot.newest_first() if not entry.secret), TAIL))
    return players_view(snapshot.state, reversed(tail))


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

    def view(self) -> PlayersView:
        with _discreetly(Refusal, UNREADABLE):
            return recent(self._campaign.read())

    def proposals(self, names: list[str]) -> list[Proposal]:
        return [each for each in self._inbox.read() if each.who in names]

    def propose(self, who: str, line: str, label: str) -> None:
        with _discreetly(SaveError, "the proposal could not be saved; tell the GM"):
            self._inbox.propose(who, line, label)
