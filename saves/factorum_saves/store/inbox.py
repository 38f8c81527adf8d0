"""Players' proposals. They wait outside the campaign and its undo history; only accepting one is a command."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Text
from factorum_core.model.log import Topic
from factorum_core.model.text import UNSAFE, printable
from factorum_saves.history.steps import Result
from factorum_saves.store import files, format
from factorum_saves.store.campaign import Campaign, Stamp, stamp
from factorum_saves.store.errors import Damaged, SaveError, explained, reason

MAX_WAITING = 4  # per character
MAX_ANSWERED = 4
MAX_LENGTH = 600
ANSWER = Text("answer", "a word to the player", longest=200)


class Proposal(Struct):
    id: int
    who: str
    line: str
    label: str
    status: Literal["waiting", "accepted", "changed", "declined"] = "waiting"
    answer: str = ""
    downtime: int = 0  # in which it was answered
    told: str = ""  # the log entry that accepting it wrote
    key: str = msgspec.field(default_factory=lambda: os.urandom(8).hex())  # unlike `id`, never used twice


class Inbox:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "inbox.json"

    def stamp(self) -> Stamp:
        return stamp(self.path)

    def load(self) -> list[Proposal]:
        """The proposals, or the error that keeps them from being read."""
        if not self.path.exists():
            return []
        try:
            documents = files.read_table(self.path, "proposals")
            return [msgspec.json.decode(each["proposal"], type=Proposal) for each in documents]
        except (KeyError, ValueError, msgspec.MsgspecError):
            raise Damaged(self.path, "is altered") from None

    def read(self) -> list[Proposal]:
        """A damaged inbox reads as empty: it must never keep the GM from the campaign."""
        with suppress(Damaged, OSError):
            return self.load()
        return []

    def waiting(self) -> list[Proposal]:
        return [each for each in self.read() if each.status == "waiting"]

    def _write(self, proposals: list[Proposal]) -> None:
        kept = [
            each
            for at, each in enumerate(proposals)
            if each.status == "waiting"
            or sum(later.who == each.who and later.status != "waiting" for later in proposals[at:]) <= MAX_ANSWERED
        ]
        files.put_table(self.path, "proposals", [{"proposal": each} for each in kept])
        with suppress(OSError):  # everyone sees it by now, and to report a failure would be false
            files.sync_folder(self.path.parent)

    def _catch_up(self, proposals: list[Proposal]) -> None:
        """Mark the proposals that ran without the inbox hearing of it. Each left a receipt in the campaign."""
        with suppress(SaveError):
            receipts = format.read_head(self.path.with_name(format.HEAD)).receipts
            if ran := [each for each in proposals if each.status == "waiting" and each.key in receipts]:
                for proposal in ran:
                    proposal.status = receipts[proposal.key]
                self._write(proposals)

    @contextmanager
    def _locked(self) -> Iterator[list[Proposal]]:
        folder = self.path.parent
        with explained("save the proposal"), files.locked(folder, "inbox"):
            files.sweep(folder, self.path.name)
            try:
                proposals = self.load()
            except Damaged:
                files.set_aside(folder, self.path)
                proposals = []
            self._catch_up(proposals)
            yield proposals

    def mend(self) -> None:
        """Set a damaged inbox aside, as any change to it does first."""
        with self._locked():
            pass

    def propose(self, who: str, line: str, label: str) -> None:
        if len(line) > MAX_LENGTH:
            raise Refusal(f"a proposal can be at most {MAX_LENGTH} characters long")
        if UNSAFE.search(who + line):
            raise Refusal("a proposal cannot hold control characters")
        with self._locked() as proposals:
            if sum(each.who == who and each.status == "waiting" for each in proposals) >= MAX_WAITING:
                raise Refusal(f"{MAX_WAITING} proposals already wait for the GM; wait for an answer")
            number = max((each.id for each in proposals), default=0) + 1
            self._write([*proposals, Proposal(number, who, line, printable(label[:MAX_LENGTH]))])

    def decline(self, number: int, answer: str, downtime: int = 0) -> None:
        answer = answer.strip() and ANSWER.parse(answer)
        with self._locked() as proposals:
            proposal = _unanswered(proposals, number)
            proposal.status, proposal.answer, proposal.downtime = "declined", answer, downtime
            self._write(proposals)

    def accept(self, campaign: Campaign, number: int, lines: Sequence[str], *, changed: bool) -> Result:
        """The inbox stays locked while the command runs, so two GMs cannot both accept one proposal."""
        with self._locked() as proposals:
            proposal = _unanswered(proposals, number)
            receipt: format.Receipts = {proposal.key: "changed" if changed else "accepted"}
            result = campaign.batch(lines, receipts=receipt)
            proposal.status = receipt[proposal.key]
            for entry in result.entries:
                if entry.topic is Topic.DECLARATION:
                    proposal.told, proposal.downtime = entry.text, entry.downtime
            try:
                self._write(proposals)
            except OSError as error:
                return result.noting(f"Saved, but the proposal still shows as waiting: {reason(error)}.")
            return result


def _unanswered(proposals: list[Proposal], number: int) -> Proposal:
    for each in proposals:
        if each.id == number and each.status == "waiting":
            return each
    raise Refusal("that proposal has already been answered")
