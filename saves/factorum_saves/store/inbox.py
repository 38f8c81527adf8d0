"""Players' proposals. They wait outside the campaign and its undo history; only accepting one is a command.

The inbox never records an acceptance. The accepting step holds a receipt, so a proposal runs once whatever fails, and
returns to the queue if that step is undone.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from factorum_core.common.proposals import Proposed
from factorum_core.forms.hearing import ANSWER
from factorum_core.model.errors import Refusal
from factorum_core.model.log import Topic
from factorum_core.model.text import UNSAFE, printable
from factorum_saves.history.editor import Editor
from factorum_saves.history.steps import History, Receipt, Result
from factorum_saves.migrations.format_1 import proposals as old_proposals
from factorum_saves.store import files, format
from factorum_saves.store.campaign import Campaign, Stamp, stamp
from factorum_saves.store.errors import Damaged, explained

MAX_WAITING = 4  # per character
MAX_ANSWERED = 4
MAX_LENGTH = 600


class Proposal(Struct):
    proposed: Proposed
    who: str  # the character's name when it was made
    label: str
    status: Literal["waiting", "accepted", "changed", "declined"] = "waiting"
    answer: str = ""  # the GM's word, or the log entry that accepting it wrote
    downtime: int = 0  # in which it was answered
    key: str = msgspec.field(default_factory=lambda: os.urandom(8).hex())


def _decoded(stored: msgspec.Raw) -> Proposal:
    plain = msgspec.json.decode(stored)
    return msgspec.convert(plain if "proposed" in plain else old_proposals.proposal(plain), Proposal)


def _as_they_stand(stored: list[Proposal], history: History) -> list[Proposal]:
    """With the acceptances that the history holds, and a character for each that was made in format 1."""
    receipts = history.receipts()

    def as_it_stands(proposal: Proposal) -> Proposal:
        if not proposal.proposed.character:
            proposed = replace(proposal.proposed, character=history.once_named(proposal.who) or "")
            proposal = replace(proposal, proposed=proposed)
        if proposal.status != "waiting" or (receipt := receipts.get(proposal.key)) is None:
            return proposal
        status = "changed" if receipt.changed else "accepted"
        return replace(proposal, status=status, answer=receipt.told, downtime=receipt.downtime)

    return list(map(as_it_stands, stored))


class Inbox:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "inbox.json"

    def stamp(self) -> Stamp:
        return stamp(self.path)

    def load(self) -> list[Proposal]:
        """The proposals as they are stored, or the error that keeps them from being read."""
        if not self.path.exists():
            return []
        try:
            documents = files.read_table(self.path, "proposals")
            return [_decoded(each["proposal"]) for each in documents]
        except format.MALFORMED:
            raise Damaged(self.path, "is altered") from None

    def read(self, history: History) -> list[Proposal]:
        """A damaged inbox reads as empty: it must never keep the GM from the campaign."""
        with suppress(Damaged, OSError):
            return _as_they_stand(self.load(), history)
        return []

    def waiting(self, history: History) -> list[Proposal]:
        return [each for each in self.read(history) if each.status == "waiting"]

    def _write(self, stored: list[Proposal], history: History) -> None:
        """Older answers are dropped, but not while an undo could still bring their proposal back."""
        now = _as_they_stand(stored, history)
        undoable = {key for step in history.done for key in step.receipts}

        def is_kept(at: int) -> bool:
            whose = now[at].proposed.character
            later = sum(each.proposed.character == whose and each.status != "waiting" for each in now[at:])
            return now[at].status == "waiting" or now[at].key in undoable or later <= MAX_ANSWERED

        files.put_table(self.path, "proposals", [{"proposal": each} for at, each in enumerate(stored) if is_kept(at)])
        with suppress(OSError):  # everyone sees it by now, and to report a failure would be false
            files.sync_folder(self.path.parent)

    @contextmanager
    def _locked(self) -> Iterator[list[Proposal]]:
        folder = self.path.parent
        with explained("save the proposal"), files.locked(folder, "inbox"):
            files.sweep(folder, self.path.name)
            try:
                stored = self.load()
            except Damaged:
                files.set_aside(folder, self.path)
                stored = []
            yield stored

    def mend(self) -> None:
        """Set a damaged inbox aside, as any change to it does first."""
        with self._locked():
            pass

    def _history(self) -> History:
        return Campaign(self.path.parent).read().outline

    def propose(self, proposed: Proposed, who: str, label: str, key: str = "") -> None:
        """One that comes again with the same `key` is kept only once."""
        if len(proposed.line) > MAX_LENGTH:
            raise Refusal(f"a proposal can be at most {MAX_LENGTH} characters long")
        if UNSAFE.search(who + proposed.line):
            raise Refusal("a proposal cannot hold control characters")
        with self._locked() as stored:
            history = self._history()
            if key in history.receipts() or any(each.key == key for each in stored):
                return
            own = (each for each in _as_they_stand(stored, history) if each.proposed.character == proposed.character)
            if sum(each.status == "waiting" for each in own) >= MAX_WAITING:
                raise Refusal(f"{MAX_WAITING} proposals already wait for the GM; wait for an answer")
            proposal = Proposal(proposed, who, printable(label[:MAX_LENGTH]))
            self._write([*stored, replace(proposal, key=key or proposal.key)], history)

    def decline(self, key: str, answer: str) -> None:
        answer = answer.strip() and ANSWER.parse(answer)
        with self._locked() as stored:
            history = self._history()
            proposal = _unanswered(stored, key, history)
            proposal.status, proposal.answer, proposal.downtime = "declined", answer, history.state.downtime
            self._write(stored, history)

    def accept(self, campaign: Campaign, key: str, lines: Sequence[str], *, changed: bool, seen: str = "") -> Result:
        """The inbox stays locked while the command runs, so one GM cannot decline what another is accepting."""
        with self._locked() as stored:

            def accepting(editor: Editor) -> list[Result]:
                history = editor.history
                _unanswered(stored, key, history)
                result = editor.batch(lines)
                told = next((each.text for each in result.entries if each.topic is Topic.DECLARATION), "")
                history.done[-1].receipts = {key: Receipt(changed, history.state.downtime, told)}
                kept = [each.key for each in stored]
                history.settled_receipts = {key: each for key, each in history.settled_receipts.items() if key in kept}
                return [result]

            return campaign.edit(accepting, seen=seen)[0]


def _unanswered(stored: list[Proposal], key: str, history: History) -> Proposal:
    for each in stored:
        if each.key == key and each.status == "waiting" and key not in history.receipts():
            return each
    raise Refusal("that proposal has already been answered")
