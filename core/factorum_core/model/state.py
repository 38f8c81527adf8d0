"""A campaign as it stands. This is the truth and the save format; the log only records how it came about.

Each game keeps its own figures in the `data` fields. Players see only the fields that are marked `Public`.
"""

from enum import StrEnum
from typing import Any, Self

import msgspec
from msgspec import field

from factorum_core.model.checks import Test
from factorum_core.model.definitions import Definition
from factorum_core.model.records import Filled, Id, Link, Public, Record, Thing
from factorum_core.model.sheet_records import Bases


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


class Skill(Thing):
    total: Public[int]
    advances: Public[int] = 0


class Contact(Thing):
    faction: Public[Id] = ""
    regard: Public[int] = 0  # how well they think of the character


class Item(Thing, gc=False):
    qualities: Public[list[str]] = []
    flaws: Public[list[str]] = []


class Character(Thing):
    status: Public[str] = "present"
    skills: Public[list[Skill]] = []
    contacts: Public[list[Contact]] = []
    items: Public[list[Item]] = []
    data: dict[str, Any] = {}


class Faction(Thing):
    pass


class Debt(Thing):
    debtor: Public[Link | None] = None  # None for one that they all owe
    creditor: Public[str] = ""
    owed: Public[dict[str, int]] = {}  # by the key of each `DebtUnit`
    day: Public[int | None] = None  # on which it falls due


class Project(Thing):
    """An extended test. One that is `about` something takes its name from that: see `engine/projects.py`."""

    kind: Public[str]
    needed: Public[int]
    progress: Public[int] = 0
    about: Public[list[Link]] = []
    orphaned: Public[bool] = False  # its homebrew endeavour was removed, and left it its last title as its name
    data: dict[str, Any] = {}


class Misfortune(Thing):
    loss: Public[int] = 0
    state: Public[Spiral] = Spiral.SPIRALLING
    limit: int | None = None  # None only in the players' copy of a clock that is not open
    every: int = 0
    elapsed: int = 0  # days into the current interval
    hidden: bool = False
    open: Public[bool] = False
    charged: Public[int] = 0  # how much of its loss has been paid for, which is the most that it can give back
    rival: Public[Link | None] = None  # the faction whose plan it is; with no id while players have not met it

    @property
    def finished(self) -> bool:
        return self.state in (Spiral.PERMANENT, Spiral.ENDED)


class Reminder(Thing):
    """A secret reminder of the GM's. Its name is its words."""

    day: int
    hidden: bool = True
    every: int = 0  # days between repeats


class Template(Filled):
    """A declaration kept to be made again."""

    id: Id
    name: str
    kind: str


class Endeavour(Filled):
    number: Public[int]
    kind: Public[str]
    game: Public[str]  # whose rules it is played by
    members: Public[list[Id]]  # the one who acts, or all who take part in a group endeavour
    stage: Public[Stage] = Stage.DECLARED
    helpers: Public[list[Id]] = []
    waived: Public[bool] = False
    rolls: Public[bool] = False
    long: Public[bool] = False
    late: Public[bool] = False  # declared during a mission, for the downtime before it
    missions: Public[int] = 0  # still to end before it falls due
    aged: Public[bool] = False  # time has passed since its declaration
    roll_aged: Public[bool] = False  # and since its roll
    adjustments: Public[list[Filled]] = []  # what the GM added to each member's roll; it stays through a correction
    tests: Public[list[Test]] = []
    final_test: Public[Test | None] = None  # a last test that is made ahead of its reward
    final: Public[Filled | None] = None  # what that settles of `resolve`: its die, and its player's choice
    typed_dice: dict[str, int] = {}  # sealed dice that the GM rolled in person, and any secret figure declared
    definition: Public[Definition | None] = None  # a homebrew endeavour keeps the one that it was declared under
    data: dict[str, Any] = {}

    @property
    def id(self) -> Id:
        return f"endeavour {self.number}"


class Epoch(Record):
    """Ties one campaign day to an Imperial date, counted in thousandths of a year."""

    day: Public[int]
    check: Public[int]
    thousandths: Public[int]


class Week(msgspec.Struct, frozen=True, omit_defaults=True):
    """The time between two evenings, in which players act without waiting for the GM."""

    number: Public[int] = 0  # of the latest that was opened
    is_open: Public[bool] = False
    deadline: Public[str] = ""  # in the GM's words
    done: Public[list[Id]] = []  # the characters whose players have said so


class State(Record):
    games: Public[list[str]]
    title: Public[str] = ""
    seed: str = ""
    phase: Public[Phase] = Phase.DECLARE
    day: Public[int] = 0
    downtime: Public[int] = 1
    missions_ended: Public[int] = 0  # unlike the downtime's number, this is never set by hand
    mission: Public[str] = ""  # the name of the one that is underway, if it has one
    week: Public[Week] = Week()
    days_spent: Public[int] = 0  # of this downtime
    days_left: int = 0  # of a stretch of time that stopped early
    eras: Public[list[Epoch | None]] = []  # each dating that the campaign has had, today's last; None counts plain days
    house: Public[Filled] = field(default_factory=Filled)
    characters: Public[list[Character]] = []
    stash: Public[Character | None] = None  # the party's money and items, on a sheet that is nobody's
    factions: Public[list[Faction]] = []
    projects: Public[list[Project]] = []
    debts: Public[list[Debt]] = []
    misfortunes: list[Misfortune] = []
    reminders: list[Reminder] = []
    endeavours: Public[list[Endeavour]] = []
    next_endeavour: Public[int] = 1
    definitions: Public[list[Definition]] = []
    templates: list[Template] = []
    imported: dict[Id, Bases] = {}  # each sheet as it was last imported
    made: dict[str, int] = {}  # how many things of each category have been given an id
    finished: Public[
        dict[str, list[Id]]
    ] = {}  # by category, in the order in which they finished: see `engine/filing.py`
    data: dict[str, Any] = {}

    @property
    def era(self) -> int:
        """Today's place among the `eras`."""
        return max(len(self.eras) - 1, 0)

    @property
    def owners(self) -> list[Character]:
        """The characters, and the stash once it has been used."""
        return [*self.characters, self.stash] if self.stash else self.characters

    def copy(self) -> Self:
        return msgspec.msgpack.decode(msgspec.msgpack.encode(self), type=type(self))
