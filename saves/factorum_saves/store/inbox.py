"""Players' proposals. They wait outside the campaign and its undo history; only accepting one is a command.

The inbox never records an acceptance. The accepting step holds a receipt, so a proposal runs once whatever fails, and
returns to the queue if that step is undone.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from factorum_core.common.proposals import ANSWER, Proposed, Waiting
from factorum_core.model.errors import Refusal
from factorum_core.model.log import Topic
from factorum_core.model.records import Id
from factorum_core.model.state import State
from factorum_core.model.text import UNSAFE, printable
from factorum_saves.history.editor import Editor
from factorum_saves.history.steps import History, Receipt, Result, Step
from factorum_saves.store import files
from factorum_saves.store.campaign import Campaign, Stamp, stamp
from factorum_saves.store.errors import explained
from factorum_saves.store.side_files import SideFile

MAX_WAITING = 12  # per character
MAX_ANSWERED = 12
MAX_LENGTH = 600
GONE = "that proposal has already been answered or withdrawn"
TOLD = (Topic.DECLARATION, Topic.OUTCOME, Topic.ROLL)  # the entries that tell a player what came of a proposal


class Proposal(Struct):
    proposed: Proposed
    who: str  # the character's name when it was made
    label: str
    status: Literal["waiting", "accepted", "changed", "declined", "withdrawn", "replaced"] = "waiting"
    answer: str = ""  # the GM's word, or the log entry that accepting it wrote
    downtime: int = 0  # in which it was answered
    key: str = msgspec.field(default_factory=lambda: os.urandom(8).hex())
    agrees_to: str = ""  # the key of another's proposal, if this one only agrees to take part, and shares its fate


def unanswered(proposals: Sequence[Proposal]) -> list[Waiting]:
    """As the rules take them, with each agreement folded into its proposal."""
    waiting = [each for each in proposals if each.status == "waiting"]

    def agreed(key: str) -> tuple[Id, ...]:
        return tuple(each.proposed.character for each in waiting if each.agrees_to == key)

    return [Waiting(each.key, each.proposed, each.label, agreed(each.key)) for each in waiting if not each.agrees_to]


def to_hear(proposals: Sequence[Proposal], state: State) -> list[Proposal]:
    """Those that wait for the GM now."""
    waiting = (each for each in proposals if each.status == "waiting" and not each.agrees_to)
    return [each for each in waiting if not each.proposed.is_early(state)]


def who_answered(proposals: Sequence[Proposal], state: State) -> set[Id]:
    """The characters who have a proposal in, or have had one answered in this downtime."""

    def counts(each: Proposal) -> bool:
        if each.status == "waiting":
            return not each.proposed.is_early(state)
        return each.status not in ("withdrawn", "replaced") and each.downtime == state.downtime

    return {each.proposed.character for each in proposals if counts(each)}


def _as_they_stand(stored: list[Proposal], history: History) -> list[Proposal]:
    """With the acceptances that the history holds."""
    receipts = history.receipts()

    def as_it_stands(proposal: Proposal) -> Proposal:
        if proposal.status != "waiting" or (receipt := receipts.get(proposal.key)) is None:
            return proposal
        status = "changed" if receipt.changed else "accepted"
        return replace(proposal, status=status, answer=receipt.told, downtime=receipt.downtime)

    return list(map(as_it_stands, stored))


class Inbox:
    def __init__(self, folder: Path) -> None:
        self.file = SideFile(folder, "inbox.json", list[Proposal], list)

    def stamp(self) -> Stamp:
        return stamp(self.file.path)

    def read(self, history: History) -> list[Proposal]:
        return _as_they_stand(self.file.read(), history)

    def waiting(self, history: History) -> list[Proposal]:
        return to_hear(self.read(history), history.state)

    def _write(self, stored: list[Proposal], history: History) -> None:
        """Older answers are dropped, but not while an undo could still bring their proposal back."""
        now = _as_they_stand(stored, history)
        undoable = {key for step in history.done for key in step.receipts}

        def is_kept(at: int) -> bool:
            whose = now[at].proposed.character
            later = sum(each.proposed.character == whose and each.status != "waiting" for each in now[at:])
            return now[at].status == "waiting" or now[at].key in undoable or later <= MAX_ANSWERED

        self.file.write([each for at, each in enumerate(stored) if is_kept(at)])

    @contextmanager
    def _locked(self) -> Iterator[list[Proposal]]:
        with explained("save the proposal"), files.locked(self.file.folder):
            yield self.file.read()

    def _history(self) -> History:
        return Campaign(self.file.folder).read().history

    def propose(
        self, proposed: Proposed, who: str, label: str, key: str = "", *, replaces: str = "", agrees_to: str = ""
    ) -> None:
        """One that comes again with the same `key` is kept only once."""
        if len(proposed.line) > MAX_LENGTH:
            raise Refusal(f"a proposal can be at most {MAX_LENGTH} characters long")
        if UNSAFE.search(who + proposed.line):
            raise Refusal("a proposal cannot hold control characters")
        with self._locked() as stored:
            history = self._history()
            if key in history.receipts() or any(each.key == key for each in stored):
                return
            if agrees_to:
                _unanswered(stored, agrees_to, history)
            if replaces:
                _withdraw(stored, replaces, proposed.character, history).status = "replaced"
            own = (each for each in _as_they_stand(stored, history) if each.proposed.character == proposed.character)
            if sum(each.status == "waiting" for each in own) >= MAX_WAITING:
                raise Refusal(f"{MAX_WAITING} proposals already wait for the GM; wait for an answer")
            proposal = Proposal(proposed, who, printable(label[:MAX_LENGTH]), agrees_to=agrees_to)
            self._write([*stored, replace(proposal, key=key or proposal.key)], history)

    def withdraw(self, key: str, character: Id) -> None:
        """A character's own proposal, or their agreement to another's. Its record stays, so no resend revives it."""
        with self._locked() as stored:
            history = self._history()
            _withdraw(stored, key, character, history)
            self._write(stored, history)

    def decline(self, key: str, answer: str) -> None:
        answer = answer.strip() and ANSWER.parse(answer)
        with self._locked() as stored:
            history = self._history()
            for each in _unanswered(stored, key, history):
                each.status, each.answer, each.downtime = "declined", answer, history.state.downtime
            self._write(stored, history)

    def accept(self, campaign: Campaign, key: str, lines: Sequence[str], *, changed: bool, seen: str = "") -> Result:
        """The last line is the proposal's own."""
        return self._accept(campaign, {key: len(lines) - 1}, lines, changed=changed, seen=seen)

    def accept_all(self, campaign: Campaign, keys: Sequence[str], lines: Sequence[str], *, seen: str = "") -> Result:
        """As one step, whose first lines are those proposals' own, in order."""
        return self._accept(campaign, {key: at for at, key in enumerate(keys)}, lines, changed=False, seen=seen)

    def _accept(
        self, campaign: Campaign, places: dict[str, int], lines: Sequence[str], *, changed: bool, seen: str
    ) -> Result:
        """The inbox stays locked while the commands run, so nobody can decline or withdraw what a GM is accepting."""
        with self._locked() as stored:

            def accepting(editor: Editor) -> list[Result]:
                history = editor.history
                accepted = {each.key: at for key, at in places.items() for each in _unanswered(stored, key, history)}
                result, step = editor.batch(lines), history.done[-1]
                step.receipts = {
                    key: Receipt(changed, history.state.downtime, _told(step, at)) for key, at in accepted.items()
                }
                kept = [each.key for each in stored]
                history.settled_receipts = {key: each for key, each in history.settled_receipts.items() if key in kept}
                return [result]

            return campaign.edit(accepting, seen=seen)[0]


def _told(step: Step, at: int) -> str:
    """What one of a step's commands wrote in the open log."""
    written = (each for each in step.entries if each.number == step.number + at and not each.secret)
    return next((each.text for each in written if each.topic in TOLD), "")


def _unanswered(stored: list[Proposal], key: str, history: History) -> list[Proposal]:
    """A proposal, and then the agreements to it."""
    receipts = history.receipts()
    found = [each for each in stored if key in (each.key, each.agrees_to)]
    found = [each for each in found if each.status == "waiting" and each.key not in receipts]
    if not found or found[0].key != key:
        raise Refusal(GONE)
    return found


def _withdraw(stored: list[Proposal], key: str, character: Id, history: History) -> Proposal:
    """Gives the character's own record."""
    found = _unanswered(stored, key, history)
    own = next((each for each in found if each.proposed.character == character), None)
    if own is None:
        raise Refusal("that proposal is not yours to withdraw")
    for each in [own] if own.agrees_to else found:
        each.status, each.downtime = "withdrawn", history.state.downtime
    return own
