"""The players' door for a server: one reading of the save serves every seat, and a proposal may arrive twice."""

import hashlib
from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from factorum_core.common.handed_rolls import HandedRoll
from factorum_core.forms.seats.proposing import Sending
from factorum_core.forms.seats.seat import SeatView
from factorum_core.model.errors import Refusal
from factorum_core.model.log import Topic
from factorum_core.model.records import Id
from factorum_core.views.recap import Recap
from factorum_core.views.types import LogLine
from factorum_saves import players
from factorum_saves.players import REPORTS as REPORTS
from factorum_saves.players import UNREADABLE, Feed, Place, recent, reworded_for_players
from factorum_saves.recaps import Recaps
from factorum_saves.store import inbox
from factorum_saves.store.campaign import Snapshot
from factorum_saves.store.home import Home

P = ParamSpec("P")
T = TypeVar("T")
MOST_KEPT = 200


def _once(method: Callable[Concatenate["Reading", P], T]) -> Callable[Concatenate["Reading", P], T]:
    """Keep a method's results on its reading. With `functools.cache`, old readings would outlive their saves."""

    @wraps(method)
    def remembering(reading: "Reading", /, *args: P.args, **named: P.kwargs) -> T:
        key = (method, args, *named.items())
        if key not in reading.kept:
            if len(reading.kept) >= MOST_KEPT:
                reading.kept.clear()
            reading.kept[key] = method(reading, *args, **named)
        return cast("T", reading.kept[key])

    return remembering


def _digest(*parts: str) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


class Reading:
    """All that players are given, as of one save. Each part is worked out when it is first wanted."""

    def __init__(self, snapshot: Snapshot, proposals: list[inbox.Proposal], handed: list[HandedRoll]) -> None:
        self._snapshot, self._proposals, self._handed = snapshot, proposals, handed
        self.board = recent(snapshot).board()
        self.characters = frozenset(who.id for who in snapshot.state.characters)
        self.kept: dict[object, Any] = {}

    def _own(self, character: Id) -> list[inbox.Proposal]:
        return [proposal for proposal in self._proposals if proposal.proposed.character == character]

    @_once
    def place(self, character: Id) -> Place:
        seat = players.seat(self._snapshot, self._proposals, self._handed, character)
        return Place(self.board, seat, players.answers(self._proposals, character))

    @_once
    def sheet(self, character: Id) -> SeatView:
        return self.place(character).seat.view()

    def ticket(self, character: Id) -> str:
        """A value that changes with each of a character's proposals, and so tells one made anew from one resent."""
        own = self._own(character)
        return _digest(own[-1].key) if own else "first"

    def was_sent(self, character: Id, sending: str) -> bool:
        return any(proposal.key == _digest(character, sending) for proposal in self._proposals)

    @_once
    def lines(self, topics: tuple[Topic, ...], start: int, stop: int) -> list[LogLine]:
        return players.log_lines(self._snapshot, topics, start, stop)

    @_once
    def recap(self, downtime: int) -> Recap:
        """A downtime's recap. With 0, the one that the GM would post, or this downtime's if none ever was."""
        with reworded_for_players(Refusal, UNREADABLE):
            recaps = Recaps(self._snapshot)
        return recaps.view(downtime or ("new" if recaps.has_last else self.board.header.downtime))


class SharedFeed(Feed):
    @classmethod
    def open(cls, name: str) -> "SharedFeed":
        """Open a campaign for the GM, who starts the server, and so may be told why it cannot be opened."""
        campaign = Home().open(name)
        campaign.read()
        return cls(campaign)

    def reading(self) -> Reading:
        snapshot = self._read()
        with reworded_for_players(Refusal, UNREADABLE):
            return Reading(snapshot, self._inbox.read(snapshot.history), self._rolls.read())

    def send_once(self, character: Id, sending: Sending, posted: str) -> None:
        """Save what a seat sent. A character's proposals that were `posted` alike count as one."""
        self.send(character, sending, _digest(character, posted))
