"""A campaign as it stands. This is the truth and the save format; the log only records how it came about.

Players see none of a field added here until it is listed in `views/players.py`.
"""

from __future__ import annotations

from enum import StrEnum
from typing import TYPE_CHECKING, TypeVar, cast, overload

import msgspec
from msgspec import Struct, field

from factorum_core.model.checks import Test
from factorum_core.model.definitions import Recipe

if TYPE_CHECKING:
    from factorum_core.model.fields import Field

T = TypeVar("T")
Value = bool | int | str | list[str | int]


class Phase(StrEnum):
    DECLARE = "declare"
    ROLL = "roll"
    TIME = "time"
    RESOLVE = "resolve"
    MISSION = "mission"


class Stage(StrEnum):
    DECLARED = "declared"
    UNDERWAY = "underway"
    DUE = "due"


class Spiral(StrEnum):
    SPIRALLING = "spiralling"
    LOCKED = "locked"
    PERMANENT = "permanent"
    ENDED = "ended"


class Record(Struct, omit_defaults=True):
    pass


class Filled(Record, kw_only=True):
    """Values read and written through their `Field`, which gives each its type and its default."""

    values: dict[str, Value] = {}

    @overload
    def get(self, key: Field[T]) -> T | None: ...
    @overload
    def get(self, key: Field[T], otherwise: T) -> T: ...
    def get(self, key: Field[T], otherwise: T | None = None) -> T | None:
        """The value as given, if it was."""
        return cast("T | None", self.values.get(key.key, otherwise))

    def __getitem__(self, key: Field[T]) -> T:
        value = self.values.get(key.key, key.default)
        if value is None:
            raise key.missing()
        return cast("T", value)

    def __setitem__(self, key: Field[T], value: T) -> None:
        self.values[key.key] = cast("Value", value)

    def __contains__(self, key: Field[T]) -> bool:
        return key.key in self.values


class Plan(Filled):
    """A declaration kept to be made again: a character's habit, or a template."""

    kind: str
    name: str = ""


class Skill(Record):
    name: str
    total: int
    advances: int = 0


class Contact(Record):
    name: str
    faction: str | None = None
    influence: int = 0


class Item(Record):
    name: str
    qualities: list[str] = []
    flaws: list[str] = []


class Boon(Record):
    kind: str
    subject: str | None = None
    spent: bool = False  # kept, ticked off, until the mission ends


class Character(Record):
    name: str
    status: str = "present"
    solars: int = 0
    invested: int = 0
    fate: int = 0
    tech_priest: bool = False
    slots_spent: int = 0
    slots_now: int = 0  # more or fewer than the house rule, this downtime
    slots_always: int = 0  # and in every downtime
    skills: list[Skill] = []
    influence: dict[str, int] = {}
    fumbles: dict[str, int] = {}  # at Garner Reputation, by faction
    contacts: list[Contact] = []
    items: list[Item] = []
    injuries: list[str] = []
    augmetics: list[str] = []
    boons: list[Boon] = []
    plans: list[Plan] = []  # declared this downtime
    last_plans: list[Plan] = []
    former_names: list[str] = []  # old log entries and seats still find the character by these


class Expert(Record):
    name: str
    kind: str = "other"
    skills: list[str] = []
    total: int = 40


class Patron(Record):
    name: str | None = None
    influence: dict[str, int] = {}
    slander_attempts: int = 0
    betrayal_discovered: bool = False


class Base(Record):
    name: str
    defences: int = 0
    believed: int = 0  # the figure that the party last saw


class Project(Record):
    """An extended test. Its kind is `craft`, `praise`, `slander` or a homebrew endeavour's key."""

    name: str
    kind: str
    needed: int
    progress: int = 0
    availability: str = "scarce"
    payer: str | None = None  # with `materials`, until work is first resolved: who gets what back on a cancel
    materials: int = 0


class Asset(Record):
    name: str
    kind: str = "hirelings"
    quality: str = "common"


class Debt(Record):
    name: str


class Misfortune(Record):
    name: str
    loss: int = 0
    state: Spiral = Spiral.SPIRALLING
    limit: int | None = None  # None only in the players' view of a clock that is not open
    every: int = 0
    elapsed: int = 0  # days into the current interval
    hidden: bool = False
    open: bool = False


class Tweak(Record):
    """What the GM added to one member's roll; it stays through a correction."""

    modifier: int = 0
    advantage: int = 0
    sl: int = 0
    skill: str | None = None


class Sealed(Record):
    outcome: int
    time: int
    severity: int
    d5: int
    success: bool
    due_day: int


class Order(Record):
    """What a background endeavour has that the others lack."""

    assists: list[Test] = []
    chance: int | None = None
    began: int = 0
    sealed: Sealed | None = None
    delay: int = 0
    soonest: int | None = None  # the day on which it was last adjusted, before which it cannot have fallen due
    draft: Filled = field(default_factory=Filled)  # the report as the GM has staged it
    held: bool = False


class Endeavour(Filled):
    id: int
    kind: str
    members: list[str]  # the one who acts, or all who take part in a group endeavour
    stage: Stage = Stage.DECLARED
    helpers: list[str] = []
    waived: bool = False
    rolls: bool = False
    long: bool = False
    missions: int = 0  # still to end before it falls due
    slots_from: list[str] = []
    paid: int = 0  # by each member
    aged: bool = False  # time has passed since its declaration
    roll_aged: bool = False  # and since its roll
    tweaks: list[Tweak] = []  # one per member
    tests: list[Test] = []
    typed_dice: dict[str, int] = {}  # sealed dice that the GM rolled in person
    order: Order | None = None
    recipe: Recipe | None = None  # a homebrew endeavour keeps the definition it was declared under

    @property
    def who(self) -> str:
        return self.members[0]


class Epoch(Record):
    """Ties one campaign day to an Imperial date, counted in thousandths of a year."""

    day: int
    check: int
    thousandths: int


class State(Record):
    title: str = ""
    seed: str = ""
    phase: Phase = Phase.DECLARE
    day: int = 0
    downtime: int = 1
    days_spent: int = 0  # of this downtime
    days_left: int = 0  # of a stretch of time that stopped early
    epoch: Epoch | None = None
    house: Filled = field(default_factory=Filled)
    uses_slots: bool = False
    characters: list[Character] = []
    boons: list[Boon] = []
    factions: list[str] = []
    experts: list[Expert] = []
    patron: Patron = field(default_factory=Patron)
    base: Base | None = None
    projects: list[Project] = []
    profit: int = 0
    profit_trail: list[int] = []  # its latest values, oldest first
    achievement: int = 0
    assets: list[Asset] = []
    debts: list[Debt] = []
    misfortunes: list[Misfortune] = []
    endeavours: list[Endeavour] = []
    next_id: int = 1
    recipes: list[Recipe] = []
    templates: list[Plan] = []

    def copy(self) -> State:
        return _DECODER.decode(msgspec.msgpack.encode(self))


_DECODER = msgspec.msgpack.Decoder(State)
