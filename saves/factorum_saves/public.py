"""The players' door to a campaign. Nothing but the players' view and their own proposals comes through it."""

from itertools import islice

from factorum_core.views.players import PlayersView, players_view
from factorum_saves.campaign import Campaign, Snapshot, Stamp
from factorum_saves.inbox import Inbox, Proposal

TAIL = 80


def whole(snapshot: Snapshot) -> PlayersView:
    return players_view(snapshot.state, snapshot.log())


def recent(snapshot: Snapshot) -> PlayersView:
    """With the latest public entries, counted among themselves so that secret ones cannot shift the window."""
    tail = list(islice((entry for entry in snapshot.newest_first() if not entry.secret), TAIL))
    return players_view(snapshot.state, reversed(tail))


class Feed:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._inbox = Inbox(campaign.folder)

    def stamp(self) -> tuple[Stamp, Stamp]:
        return self._campaign.stamp(), self._inbox.stamp()

    def view(self) -> PlayersView:
        return recent(self._campaign.read())

    def proposals(self, names: list[str]) -> list[Proposal]:
        return [each for each in self._inbox.read() if each.who in names]

    def propose(self, who: str, line: str, label: str) -> None:
        self._inbox.propose(who, line, label)
