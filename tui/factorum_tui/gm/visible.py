"""What the dashboard may draw at this moment: the campaign and its log, with the veil up or down."""

from functools import cached_property
from pathlib import Path

from factorum_core.common.handed_rolls import HandedRoll, with_players
from factorum_core.model.errors import Refusal
from factorum_core.model.log import Entry
from factorum_core.views.gm import GmView
from factorum_saves.store.campaign import Snapshot
from factorum_saves.store.inbox import Proposal, to_hear

_last_read: dict[tuple[Path, tuple[str, ...]], list[Entry]] = {}


def _closed_log(snapshot: Snapshot) -> list[Entry]:
    """Closed files never change, so a search that stays open need not read them again after each save."""
    files = (snapshot.folder, tuple(snapshot.closed))
    if files not in _last_read:
        _last_read.clear()
        _last_read[files] = snapshot.closed_log()
    return _last_read[files]


class VisibleCampaign(GmView):
    def __init__(self, snapshot: Snapshot, inbox: list[Proposal], handed: list[HandedRoll], *, secrets: bool) -> None:
        proposals, out = to_hear(inbox, snapshot.state), tuple(with_players(snapshot.state, handed))
        super().__init__(snapshot.state, secrets=secrets, proposals=len(proposals), handed=out)
        self.inbox, self.handed = inbox, handed
        self.snapshot = snapshot
        self.proposals = proposals

    @cached_property
    def recent(self) -> list[Entry]:
        """The entries that came with the save's head, which cost nothing more to read."""
        return [entry for entry in self.snapshot.outline.entries() if self.secrets or not entry.secret]

    @cached_property
    def log(self) -> list[Entry]:
        try:
            closed = _closed_log(self.snapshot)
        except Refusal:  # an old file is damaged, which `factorum check` tells of; play goes on without it
            return self.recent
        return [entry for entry in closed if self.secrets or not entry.secret] + self.recent
