"""What the dashboard may draw at this moment: the campaign with the veil up or down."""

from dataclasses import dataclass
from functools import cached_property

from factorum_core import agenda
from factorum_core.log import Entry
from factorum_core.state import State
from factorum_core.views.gm import veiled
from factorum_saves.campaign import Snapshot
from factorum_saves.inbox import Proposal


@dataclass
class Sight:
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
        return [entry for entry in self.snapshot.log() if self.secrets or not entry.secret]

    @cached_property
    def tasks(self) -> list[agenda.Task]:
        return agenda.tasks(self.state, len(self.proposals))
