"""The players' door for a server: one reading of the save serves every seat, and a proposal may arrive twice."""

import hashlib
from collections.abc import Callable, Iterator
from functools import wraps
from itertools import islice
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from factorum_core.forms.seat import Seat, SeatView
from factorum_core.model.errors import Refusal
from factorum_core.model.log import Entry, Topic
from factorum_core.model.records import Id
from factorum_core.views.players import PlayersViews
from factorum_core.views.recap import Recap
from factorum_core.views.types import LogLine
from factorum_saves.players import UNREADABLE, Answer, Feed, Place, _discreetly, recent
from factorum_saves.recaps import Recaps
from factorum_saves.store import inbox
from factorum_saves.store.campaign import Snapshot
from factorum_saves.store.errors import SaveError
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

    def __init__(self, snapshot: Snapshot, proposals: list[inbox.Proposal]) -> None:
        self._snapshot, self._proposals = snapshot, proposals
        self.board = recent(snapshot).board()
        self.characters = frozenset(who.id for who in snapshot.state.characters)
        self.kept: dict[object, Any] = {}

    def _own(self, character: Id) -> list[inbox.Proposal]:
        return [each for each in self._proposals if each.proposed.character == character]

    @_once
    def place(self, character: Id) -> Place:
        own = self._own(character)
        # Older answers stay in the inbox only while they can be undone, which the GM's secret steps would shift.
        latest = [each for each in own if each.status != "waiting"][-inbox.MAX_ANSWERED :]
        shown = (each for each in own if each.status == "waiting" or each in latest)
        answers = [Answer(each.label, each.status, each.answer, each.downtime) for each in shown]
        return Place(self.board, Seat(self._snapshot.state, character), answers)

    @_once
    def sheet(self, character: Id) -> SeatView:
        return self.place(character).seat.view()

    def ticket(self, character: Id) -> str:
        """Changes with each of a character's proposals, and so tells one made again on purpose from one resent."""
        own = self._own(character)
        return _digest(own[-1].key) if own else "first"

    def was_sent(self, character: Id, sending: str) -> bool:
        return any(each.key == _digest(character, sending) for each in self._proposals)

    def _newest_first(self) -> Iterator[Entry]:
        """Older log files are read only as they are reached, so a long campaign's latest pages cost no more."""
        with _discreetly(Refusal, UNREADABLE):
            yield from (entry for entry in self._snapshot.newest_first() if not entry.secret)

    @_once
    def lines(self, topics: tuple[Topic, ...], start: int, stop: int) -> list[LogLine]:
        """A slice of the public entries on these topics, newest first."""
        wanted = (entry for entry in self._newest_first() if entry.topic in topics)
        return PlayersViews(self._snapshot.state, islice(wanted, start, stop)).log()

    @_once
    def recap(self, downtime: int) -> Recap:
        """With 0, the one that the GM would post; where none has ever been posted, that of this downtime."""
        with _discreetly(Refusal, UNREADABLE):
            recaps = Recaps(self._snapshot)
        return recaps.view(downtime or ("new" if recaps.has_last else self.board.header.downtime))


class SharedFeed(Feed):
    @classmethod
    def open(cls, name: str) -> "SharedFeed":
        """For the GM, who starts the server, and so may be told why it cannot be opened."""
        campaign = Home().open(name)
        campaign.read()
        return cls(campaign)

    def reading(self) -> Reading:
        snapshot = self._read()
        with _discreetly(Refusal, UNREADABLE):
            return Reading(snapshot, self._inbox.read(snapshot.outline))

    def propose_once(self, character: Id, line: str, sending: str) -> None:
        """As `propose`, but a character's proposals with the same `sending` count as one."""
        checked = Seat(self._read().state, character).check(line)
        with _discreetly(SaveError, "the proposal could not be saved; tell the GM"):
            self._inbox.propose(*checked, key=_digest(character, sending))
