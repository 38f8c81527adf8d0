"""What the dashboard may draw at this moment: the campaign and its log, with the veil up or down."""

from collections.abc import Sequence
from functools import cached_property

from factorum_core.common.handed_rolls import HandedRoll, with_players
from factorum_core.model.log import Entry
from factorum_core.views import next_evening
from factorum_core.views.gm import Explanation, GmView
from factorum_core.views.redaction import for_players
from factorum_core.views.types import Cursor, Section
from factorum_saves.store.campaign import Snapshot
from factorum_saves.store.inbox import Proposal, to_hear, unanswered
from factorum_tui.gm import whole_log


class VisibleCampaign(GmView):
    def __init__(self, snapshot: Snapshot, inbox: list[Proposal], handed: list[HandedRoll], *, secrets: bool) -> None:
        proposals, out = to_hear(inbox, snapshot.state), tuple(with_players(snapshot.state, handed))
        keys = {proposal.key for proposal in proposals}
        self.waiting = [proposal for proposal in unanswered(inbox, snapshot.history) if proposal.key in keys]
        if self.waiting and snapshot.state.week.is_open:
            from factorum_core.forms.seats.sifting import reasons_to_hear  # all the prompts come with it

            to_be_heard = len(reasons_to_hear(for_players(snapshot.state), self.waiting, handed))
        else:
            to_be_heard = len(keys - {roll.proposal for roll in handed if roll.dice is None})
        super().__init__(snapshot.state, secrets=secrets, proposals=to_be_heard, handed=out)
        self.inbox, self.handed = inbox, handed
        self.snapshot = snapshot
        self.proposals = proposals
        self._explained: dict[Cursor, Explanation] = {}

    @cached_property
    def recent(self) -> list[Entry]:
        """The entries that came with the save's head, which cost nothing more to read."""
        return [entry for entry in self.snapshot.history.entries() if self.secrets or not entry.secret]

    @cached_property
    def log(self) -> Sequence[Entry]:
        return self.search("")

    @cached_property
    def next_evening(self) -> list[Section]:
        return next_evening.compose(self.unveiled, reversed(self.log), secrets=self.secrets)

    def why(self, cursor: Cursor) -> Explanation:
        """The explanation of a row. It is cached, since it reads the whole log and is drawn again on every key."""
        if cursor not in self._explained:
            self._explained[cursor] = self.explanation(cursor, self.log)
        return self._explained[cursor]

    def search(self, text: str) -> Sequence[Entry]:
        return whole_log.search(self.snapshot, self.state, text, secrets=self.secrets)
