"""Players' proposals. They wait outside the campaign and its undo history; only accepting one is a command."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from factorum_core.errors import Refusal
from factorum_core.fields import Text
from factorum_saves import files
from factorum_saves.campaign import Campaign, Stamp, stamp
from factorum_saves.errors import Damaged, explained
from factorum_saves.history import Result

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


class Inbox:
    def __init__(self, folder: Path) -> None:
        self.path = folder / "inbox.json"

    def stamp(self) -> Stamp:
        return stamp(self.path)

    def read(self) -> list[Proposal]:
        """A missing or damaged inbox reads as empty: it must never keep the GM from the campaign."""
        try:
            return [
                msgspec.json.decode(each["proposal"], type=Proposal)
                for each in files.read_table(self.path, "proposals")
            ]
        except (Damaged, OSError, KeyError, msgspec.MsgspecError):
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
        files.write_table(self.path, "proposals", [{"proposal": each} for each in kept])

    @contextmanager
    def _editing(self) -> Iterator[list[Proposal]]:
        with explained("save the proposal"), files.locked(self.path.parent, "inbox.lock"):
            proposals = self.read()
            yield proposals
            self._write(proposals)

    def propose(self, who: str, line: str, label: str) -> None:
        if len(line) > MAX_LENGTH:
            raise Refusal(f"a proposal can be at most {MAX_LENGTH} characters long")
        with self._editing() as proposals:
            if sum(each.who == who and each.status == "waiting" for each in proposals) >= MAX_WAITING:
                raise Refusal(f"{MAX_WAITING} proposals already wait for the GM; wait for an answer")
            proposals.append(Proposal(max((each.id for each in proposals), default=0) + 1, who, line, label))

    def decline(self, number: int, answer: str) -> None:
        with self._editing() as proposals:
            proposal = _unanswered(proposals, number)
            proposal.status, proposal.answer = "declined", answer

    def accept(self, campaign: Campaign, number: int, lines: Sequence[str], *, changed: bool) -> Result:
        """The inbox stays locked while the command runs, so two GMs cannot both accept one proposal."""
        with self._editing() as proposals:
            proposal = _unanswered(proposals, number)
            result = campaign.batch(lines)
            proposal.status = "changed" if changed else "accepted"
        return result


def _unanswered(proposals: list[Proposal], number: int) -> Proposal:
    for each in proposals:
        if each.id == number and each.status == "waiting":
            return each
    raise Refusal("that proposal has already been answered")
