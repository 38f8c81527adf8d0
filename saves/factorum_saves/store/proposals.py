"""Players' proposals as they are stored, and how each stands.

The inbox never records an acceptance. The accepting step holds the proposal's key, so a proposal runs once whatever
fails, returns to the queue if that step is undone, and has the answer that the step gives after any correction.
"""

import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from factorum_core.common.handed_rolls import HandedRoll
from factorum_core.common.proposals import Proposed, stand_in
from factorum_core.model.errors import Refusal
from factorum_core.model.log import Topic
from factorum_saves.history.steps import Acceptance, History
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
    serves: str = ""  # the key of the proposal whose endeavour this one names, and with which it ends
    asked: str = ""  # terms that a player could set in format 1, and that are now the GM's


def proposals_file(folder: Path) -> SideFile[list[Proposal]]:
    return SideFile(folder, "inbox.json", list[Proposal], list)


def as_they_stand(stored: Sequence[Proposal], history: History) -> list[Proposal]:
    """The proposals with their acceptances. One that a restore brings back counts, even if since withdrawn."""
    acceptances = history.acceptances()
    played, standing = set(acceptances), dict[str, Proposal]()
    for proposal in stored:
        waits = proposal.status == "waiting"
        if served := standing.get(proposal.serves):
            number = declared(acceptances, served.key) or stand_in(served.key)
            proposal = replace(proposal, proposed=replace(proposal.proposed, endeavour=number))
        if accepted := acceptances.get(proposal.key) or (waits and acceptances.get(proposal.agrees_to)):
            status = "changed" if accepted.changed else "accepted"
            answer = accepted.entry.text if accepted.entry else ""
            proposal = replace(proposal, status=status, answer=answer, downtime=accepted.downtime)
        elif proposal.replaces in played:  # another version of it has run
            played.add(proposal.key)
            proposal = replace(proposal, status="replaced")
        standing[proposal.key] = proposal
    return list(standing.values())


def declared(acceptances: Mapping[str, Acceptance], key: str) -> int:
    """The number of the endeavour that a proposal has declared, or 0."""
    entry = acceptances[key].entry if key in acceptances else None
    return entry.endeavour if entry and entry.topic is Topic.DECLARATION else 0


def declared_by(stored: Sequence[Proposal], history: History) -> dict[int, str]:
    """By each endeavour's number, the key of the proposal that declared it."""
    acceptances = history.acceptances()
    own = (proposal.key for proposal in stored if not proposal.agrees_to)
    return {number: key for key in own if (number := declared(acceptances, key))}


def following_proposals(handed: Sequence[HandedRoll], history: History) -> list[HandedRoll]:
    """The handed rolls, each under the number that its proposal's endeavour has now, whatever has been undone."""
    acceptances = history.acceptances() if handed else {}
    taken = {declared(acceptances, key) for key in acceptances}

    def number(roll: HandedRoll) -> int:
        return declared(acceptances, roll.proposal) or (0 if roll.endeavour in taken else roll.endeavour)

    return [replace(roll, endeavour=number(roll)) if roll.proposal and roll.kind else roll for roll in handed]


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
