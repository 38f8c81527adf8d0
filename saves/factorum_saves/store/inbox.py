"""Making and answering players' proposals. They wait outside the undo history; only accepting one is a command."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec.structs import replace

from factorum_core.common.proposals import ANSWER, Proposed, Waiting, as_it_stands, stand_in
from factorum_core.model.errors import Refusal
from factorum_core.model.records import Id
from factorum_core.model.state import Character, State
from factorum_core.model.text import UNSAFE, printable
from factorum_core.views.redaction import for_players
from factorum_saves.history.editor import Editor
from factorum_saves.history.steps import History, Receipt, Result
from factorum_saves.store import files
from factorum_saves.store.campaign import Campaign, Stamp, stamp
from factorum_saves.store.errors import explained
from factorum_saves.store.proposals import Proposal as Proposal
from factorum_saves.store.proposals import as_they_stand, declared_by, proposals_file
from factorum_saves.store.side_files import rolls_file

MAX_WAITING = 12  # per character
MAX_ANSWERED = 12
MAX_LENGTH = 600
GONE = "that proposal has already been answered or withdrawn"


def unanswered(proposals: Sequence[Proposal], history: History) -> list[Waiting]:
    """The waiting proposals, with each agreement folded into the one that it agrees to."""
    waiting = [proposal for proposal in proposals if proposal.status == "waiting"]

    def agreed(key: str) -> tuple[Id, ...]:
        return tuple(proposal.proposed.character for proposal in waiting if proposal.agrees_to == key)

    return [
        Waiting(
            proposal.key,
            proposal.proposed,
            proposal.label,
            agreed(proposal.key),
            history.is_held(proposal.proposed.character),
        )
        for proposal in waiting
        if not proposal.agrees_to
    ]


def to_hear(proposals: Sequence[Proposal], state: State) -> list[Proposal]:
    """The proposals that wait for the GM now."""
    waiting = (proposal for proposal in proposals if proposal.status == "waiting" and not proposal.agrees_to)
    return [
        proposal
        for proposal in waiting
        if not (proposal.proposed.is_early(state) or proposal.proposed.awaits_its_endeavour)
    ]


def _relabelled(proposal: Proposal, seen: State) -> Proposal:
    """A proposal whose label has today's names, as players know them."""
    from factorum_core.forms.choosing import action_for  # 7 ms of a launch that has no proposal to show

    label = proposal.label
    with suppress(Refusal):
        command = as_it_stands(seen, proposal.proposed)
        label = action_for(seen, command).label(seen, command)
    return replace(proposal, label=f"{label} (asks for {proposal.asked})" if proposal.asked else label)


class Inbox:
    def __init__(self, folder: Path) -> None:
        self.file = proposals_file(folder)

    def stamp(self) -> Stamp:
        return stamp(self.file.path)

    def read(self, history: History) -> list[Proposal]:
        """The proposals as they stand. An inbox that cannot be opened reads as empty, so that play goes on."""
        with suppress(OSError):
            if stored := self.file.read():
                seen = for_players(history.state)
                return [_relabelled(proposal, seen) for proposal in as_they_stand(stored, history)]
        return []

    def waiting(self, history: History) -> list[Proposal]:
        return to_hear(self.read(history), history.state)

    @contextmanager
    def _editing(self) -> Iterator[tuple[list[Proposal], History]]:
        """Lock, read and save the inbox. Older answers are dropped, once no undo or redo can reach them."""
        with explained("save the proposal"), files.locked(self.file.folder):
            stored, history = self.file.read(), Campaign(self.file.folder).read().history
            yield stored, history
            within_reach = {key for step in history.done + history.undone for key in step.receipts}
            kept, answers = [], Counter[Id]()
            for proposal, now in zip(reversed(stored), reversed(as_they_stand(stored, history)), strict=True):
                answers[now.proposed.character] += now.status != "waiting"
                is_recent = answers[now.proposed.character] <= MAX_ANSWERED
                if now.status == "waiting" or is_recent or {now.key, now.agrees_to} & within_reach:
                    kept.append(proposal)
            self.file.write(kept[::-1])

    def propose(
        self, proposed: Proposed, who: str, label: str, key: str = "", *, replaces: str = "", agrees_to: str = ""
    ) -> None:
        """Add a proposal. One that comes again with the same `key` is kept only once."""
        if len(proposed.line) > MAX_LENGTH:
            raise Refusal(f"a proposal can be at most {MAX_LENGTH} characters long")
        if UNSAFE.search(who + proposed.line):
            raise Refusal("a proposal cannot hold control characters")
        with self._editing() as (stored, history):
            if key in history.acceptances() or any(proposal.key == key for proposal in stored):
                return
            if agrees_to:
                _with_agreements(stored, agrees_to, history)
            if replaces:
                _withdraw(stored, replaces, proposed.character, history).status = "replaced"
            own = (other for other in as_they_stand(stored, history) if other.proposed.character == proposed.character)
            if sum(other.status == "waiting" for other in own) >= MAX_WAITING:
                raise Refusal(f"{MAX_WAITING} proposals already wait for the GM; wait for an answer")
            proposal = Proposal(proposed, who, printable(label[:MAX_LENGTH]), agrees_to=agrees_to, replaces=replaces)
            numbered = declared_by(stored, history) | {stand_in(other.key): other.key for other in stored}
            stored.append(replace(proposal, key=key or proposal.key, serves=numbered.get(proposed.endeavour, "")))

    def withdraw(self, key: str, character: Id) -> None:
        """Take back a character's own proposal, or their agreement. Its record stays, so no resend revives it."""
        with self._editing() as (stored, history):
            _withdraw(stored, key, character, history)

    def decline(self, key: str, answer: str) -> None:
        answer = answer.strip() and ANSWER.parse(answer)
        with self._editing() as (stored, history):
            for proposal in _with_agreements(stored, key, history):
                proposal.status, proposal.answer, proposal.downtime = "declined", answer, history.state.downtime
            _end_assists(stored, key, history)

    def accept(self, campaign: Campaign, key: str, lines: Sequence[str], *, changed: bool, seen: str = "") -> Result:
        """Run these lines as one step that holds a waiting proposal's key. The last line is the proposal's own."""
        return self._accept(campaign, {key: Receipt(len(lines) - 1, changed)}, lines, seen)

    def accept_together(
        self, campaign: Campaign, keys: Sequence[str], lines: Sequence[str], *, seen: str = ""
    ) -> Result:
        """Run these lines as one step. The first of them are those proposals' own, in order."""
        return self._accept(campaign, self._receipts(keys), lines, seen)

    def play_for(self, campaign: Campaign, who: Character, lines: Sequence[str], keys: Sequence[str] = ()) -> None:
        """Run these lines as a step of a character's player. The first of them are those proposals' own."""
        self._accept(Campaign(campaign.folder, who.name, campaign.roller), self._receipts(keys), lines, "", who.id)

    def _receipts(self, keys: Sequence[str]) -> dict[str, Receipt]:
        changed = {roll.proposal for roll in rolls_file(self.file.folder).read() if roll.changed}
        return {key: Receipt(place, key in changed) for place, key in enumerate(keys)}

    def _accept(
        self, campaign: Campaign, receipts: dict[str, Receipt], lines: Sequence[str], seen: str, player: Id = ""
    ) -> Result:
        def accepting(editor: Editor) -> list[Result]:
            history, stored = editor.history, self.file.read()
            accepted = {
                proposal.key: receipt
                for key, receipt in receipts.items()
                for proposal in _with_agreements(stored, key, history)
            }
            for key in history.settled_acceptances.keys() - {proposal.key for proposal in stored}:
                del history.settled_acceptances[key]
            result = editor.batch(lines)
            history.done[-1].receipts, history.done[-1].player = accepted, player
            return [result]

        return campaign.edit(accepting, seen=seen)[0]


def _with_agreements(stored: list[Proposal], key: str, history: History) -> list[Proposal]:
    """The stored record of a waiting proposal, and then those of the agreements to it. Refuses one that is answered."""
    waiting = {proposal.key for proposal in as_they_stand(stored, history) if proposal.status == "waiting"}
    if key not in waiting:
        raise Refusal(GONE)
    return [proposal for proposal in stored if proposal.key in waiting and key in (proposal.key, proposal.agrees_to)]


def _withdraw(stored: list[Proposal], key: str, character: Id, history: History) -> Proposal:
    """Mark a proposal, or only this character's agreement to it, as withdrawn. Gives the character's own record."""
    found = _with_agreements(stored, key, history)
    own = next((proposal for proposal in found if proposal.proposed.character == character), None)
    if own is None:
        raise Refusal("that proposal is not yours to withdraw")
    for proposal in [own] if own.agrees_to else found:
        proposal.status, proposal.downtime = "withdrawn", history.state.downtime
    _end_assists(stored, own.key, history)
    return own


def _end_assists(stored: list[Proposal], key: str, history: History) -> None:
    """End the waiting proposals that serve one which has ended."""
    for proposal in stored:
        if proposal.serves == key and proposal.status == "waiting":
            proposal.status, proposal.downtime = "declined", history.state.downtime
            proposal.answer = "What it assists is not going ahead."
