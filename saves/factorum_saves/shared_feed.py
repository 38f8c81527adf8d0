"""The players' door for a server: one reading of the save serves every seat, and a proposal may arrive twice."""

import hashlib
from functools import cached_property

from factorum_core.forms.seat import Checked, Seat
from factorum_core.model.errors import Refusal
from factorum_core.model.records import Id
from factorum_core.model.text import printable
from factorum_core.views.chronicle import Chronicle
from factorum_core.views.players import PlayersViews
from factorum_core.views.types import LogLine
from factorum_saves.players import UNREADABLE, Answer, Feed, Place, _discreetly, recent, whole
from factorum_saves.store import inbox
from factorum_saves.store.campaign import Snapshot
from factorum_saves.store.errors import SaveError
from factorum_saves.store.home import Home


def _digest(*parts: str) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


class Reading:
    """All that players are given, as of one save. Each part is worked out when it is first wanted."""

    def __init__(self, snapshot: Snapshot, proposals: list[inbox.Proposal]) -> None:
        self._snapshot, self._proposals = snapshot, proposals
        self._places: dict[Id, Place] = {}
        self._recaps: dict[int, Chronicle] = {}
        self.board = recent(snapshot).board()
        self.characters = frozenset(who.id for who in snapshot.state.characters)

    def _own(self, character: Id) -> list[inbox.Proposal]:
        return [each for each in self._proposals if each.proposed.character == character]

    def place(self, character: Id) -> Place:
        if character not in self._places:
            own = self._own(character)
            # Older answers stay in the inbox only while they can be undone, which the GM's secret steps would shift.
            latest = [each for each in own if each.status != "waiting"][-inbox.MAX_ANSWERED :]
            shown = (each for each in own if each.status == "waiting" or each in latest)
            answers = [Answer(each.label, each.status, each.answer, each.downtime) for each in shown]
            self._places[character] = Place(self.board, Seat(self._snapshot.state, character), answers)
        return self._places[character]

    def ticket(self, character: Id) -> str:
        """Changes with each of a character's proposals, and so tells one made again on purpose from one resent."""
        own = self._own(character)
        return _digest(own[-1].key) if own else "first"

    def was_sent(self, character: Id, sending: str) -> bool:
        return any(each.key == _digest(character, sending) for each in self._proposals)

    @cached_property
    def _whole(self) -> PlayersViews:
        with _discreetly(Refusal, UNREADABLE):
            return whole(self._snapshot)

    @cached_property
    def log(self) -> list[LogLine]:
        return self._whole.log()

    def recap(self, downtime: int) -> Chronicle:
        if downtime not in self._recaps:
            self._recaps[downtime] = self._whole.chronicle(downtime)
        return self._recaps[downtime]


class _KeyedInbox(inbox.Inbox):
    def propose_once(self, checked: Checked, key: str) -> None:
        proposed, who, label = checked
        if len(proposed.line) > inbox.MAX_LENGTH:
            raise Refusal(f"a proposal can be at most {inbox.MAX_LENGTH} characters long")
        with self._locked() as stored:
            history = self._history()
            if key in history.receipts() or any(each.key == key for each in stored):
                return
            waiting = [each for each in self.waiting(history) if each.proposed.character == proposed.character]
            if len(waiting) >= inbox.MAX_WAITING:
                raise Refusal(f"{inbox.MAX_WAITING} proposals already wait for the GM; wait for an answer")
            proposal = inbox.Proposal(proposed, who, printable(label[: inbox.MAX_LENGTH]), key=key)
            self._write([*stored, proposal], history)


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
            return Reading(snapshot, self._inbox.read(snapshot.history))

    def propose_once(self, character: Id, line: str, sending: str) -> None:
        """As `propose`, but a character's proposals with the same `sending` count as one."""
        checked = Seat(self._read().state, character).check(line)
        with _discreetly(SaveError, "the proposal could not be saved; tell the GM"):
            _KeyedInbox(self._campaign.folder).propose_once(checked, _digest(character, sending))
