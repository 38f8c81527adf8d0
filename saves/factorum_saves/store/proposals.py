"""Players' proposals as they are stored, and how each stands.

The inbox never records an acceptance. The accepting step holds the proposal's key, so a proposal runs once whatever
fails, returns to the queue if that step is undone, and has the answer that the step gives after any correction.
"""

import os
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from factorum_core.common.proposals import Proposed
from factorum_core.model.errors import Refusal
from factorum_saves.history.steps import History
from factorum_saves.store.side_files import SideFile

ENDINGS = {"withdrawn": "withdrawn", "replaced": "changed by its player", "declined": "declined"}


class Proposal(Struct, omit_defaults=True):
    proposed: Proposed
    who: str  # the character's name, for when they are no longer in the campaign
    label: str  # for when what it names is no longer there; until then the label is worked out afresh
    status: Literal["waiting", "accepted", "changed", "declined", "withdrawn", "replaced"] = "waiting"
    answer: str = ""  # the GM's word on declining it; for one that is accepted, this is read from the history
    downtime: int = 0  # in which it was answered
    key: str = msgspec.field(default_factory=lambda: os.urandom(8).hex())
    agrees_to: str = ""  # the key of another's proposal, if this one only agrees to take part, and shares its fate
    replaces: str = ""  # the key of the version that its player changed into this one
    asked: str = ""  # terms that a player could set in format 1, and that are now the GM's


def proposals_file(folder: Path) -> SideFile[list[Proposal]]:
    return SideFile(folder, "inbox.json", list[Proposal], list)


def as_they_stand(stored: Sequence[Proposal], history: History) -> list[Proposal]:
    """The proposals with their acceptances. One that a restore brings back counts, even if since withdrawn."""
    acceptances = history.acceptances()
    played, standing = set(acceptances), []
    for proposal in stored:
        waits = proposal.status == "waiting"
        if accepted := acceptances.get(proposal.key) or (waits and acceptances.get(proposal.agrees_to)):
            status = "changed" if accepted.changed else "accepted"
            answer = accepted.entry.text if accepted.entry else ""
            proposal = replace(proposal, status=status, answer=answer, downtime=accepted.downtime)
        elif proposal.replaces in played:  # another version of it has run
            played.add(proposal.key)
            proposal = replace(proposal, status="replaced")
        standing.append(proposal)
    return standing


def taken_back(folder: Path, keys: Collection[str]) -> Iterator[str]:
    """A clause for each of these proposals that has been withdrawn, changed or declined."""
    for proposal in proposals_file(folder).read() if keys else ():
        if proposal.key in keys and proposal.status in ENDINGS:
            what = "agreement to" if proposal.agrees_to else "proposal"
            yield f"{proposal.who}'s {what} {proposal.label}, which has since been {ENDINGS[proposal.status]}"


def check_not_taken_back(folder: Path, keys: Collection[str]) -> None:
    """Refuse a redo that would accept these proposals again, unless they all still wait."""
    if clause := next(taken_back(folder, keys), None):
        raise Refusal(f"that cannot be redone: it accepted {clause}")
