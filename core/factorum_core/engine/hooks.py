"""Where a feature steps into the rules that all games share, and the tasks that it can offer the GM."""

from collections.abc import Iterable
from enum import Enum, auto

from msgspec import Struct

from factorum_core.engine.commands import Command
from factorum_core.engine.turn import Turn
from factorum_core.model.fields import Offer
from factorum_core.model.records import Id, Thing
from factorum_core.model.state import Faction, State
from factorum_core.model.wording import Clause


class Job(Enum):
    """What the GM can be asked to do next."""

    ROLL = auto()
    TIME = auto()
    REWARDS = auto()
    SETTLE = auto()
    PROPOSAL = auto()
    DECLARE = auto()
    MISSION = auto()
    OWN = auto()


class Task(Struct, frozen=True):
    job: Job
    text: str
    endeavour: int = 0
    who: Id = ""
    action: str = ""  # the name of the action that does it, where its job does not say


class Hooks:
    """The moments at which a feature can act. Each method does nothing by default."""

    def mission_started(self, turn: Turn) -> None: ...

    def mission_ended(self, turn: Turn, command: Command) -> None: ...

    def lapse(self, state: State) -> None:
        """Silently clear what lasts only until a mission ends. A dropped game is asked too."""

    def renamed(self, state: State, thing: object, old: str) -> None:
        """Bring along whatever knows a renamed thing by name, and not by id."""

    def faction_named(self, state: State, faction: Faction) -> None:
        """A faction has been met, or renamed."""

    def removing(self, state: State, thing: object) -> None:
        """Let go of whatever refers to a thing that is being removed, or refuse."""

    def cost_of_removing(self, turn: Turn, thing: object) -> Clause | None:
        """Take away what a thing that is being removed has brought, and give a closing clause that says so."""
        return None

    def filing(self, turn: Turn, thing: Thing) -> None:
        """File or sum up whatever belongs to a thing that is leaving the state for the log."""

    def recipients(self, state: State) -> Iterable[Offer]:
        """Whom `give` can give to."""
        return ()

    def tasks(self, state: State) -> Iterable[Task]:
        """What to offer in a downtime when nothing waits."""
        return ()

    def reminders(self, state: State) -> Iterable[str]:
        """What is left to use, in a few words each."""
        return ()

    def redact(self, seen: State, true: State) -> None:
        """Finish the players' copy, where what they may see of a field depends on more than its name."""

    def veil(self, seen: State, true: State) -> None:
        """Add to the players' copy what the GM may see with players watching."""
