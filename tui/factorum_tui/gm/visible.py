"""What the dashboard may draw at this moment: the campaign with the veil up or down."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

from factorum_core.engine import agenda
from factorum_core.model.errors import Refusal
from factorum_core.model.log import Entry
from factorum_core.model.state import State
from factorum_core.views.gm import veiled
from factorum_saves.store.campaign import Snapshot, read_closed
from factorum_saves.store.inbox import Proposal


@lru_cache(maxsize=1)
def _closed_log(folder: Path, *names: str) -> list[Entry]:
    """Closed files never change, so a search that stays open need not read them again after each save."""
    return [entry for name in names for entry in read_closed(folder, name)]


@dataclass
class VisibleCampaign:
    snapshot: Snapshot
    proposals: list[Proposal]
    secrets: bool

    @cached_property
    def state(self) -> State:
        return self.snapshot.state if self.secrets else veiled(self.snapshot.state)

    @cached_property
    def recent(self) -> list[Entry]:
        """The entries that came with the save's head, which cost nothing more to read."""
        return [entry for entry in self.snapshot.history.entries() if self.secrets or not entry.secret]

    @cached_property
    def log(self) -> list[Entry]:
        try:
            closed = _closed_log(self.snapshot.folder, *self.snapshot.head.closed)
        except Refusal:  # an old file is damaged, which `factorum check` tells of; play goes on without it
            return self.recent
        return [entry for entry in closed if self.secrets or not entry.secret] + self.recent

    @cached_property
    def tasks(self) -> list[agenda.Task]:
        return agenda.tasks(self.state, len(self.proposals))
