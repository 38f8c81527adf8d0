"""What Imperium Maledictum keeps in a campaign, and how much of it players may see."""

from msgspec import field

from factorum_core.model.categories import Category
from factorum_core.model.records import Filled, GameData, Id, Link, Record, Thing

KEY = "maledictum"
PATRON = "patron"  # stands for the Patron where a command takes a character


class Data(GameData):
    game = KEY


class Rating(Record):
    """A figure with one faction. The Patron's can be with one that the party has not met, whose link has no id."""

    faction: Link
    value: int


class Boon(Record):
    kind: str
    subject: Link | None = None
    spent: bool = False  # kept, ticked off, until the mission ends


class Plan(Filled):
    """A declaration kept to be made again next downtime."""

    kind: str


class Injury(Thing):
    pass


class Augmetic(Thing):
    pass


class Sheet(Data):
    """On each character."""

    solars: int = 0
    invested: int = 0
    fate: int = 0
    tech_priest: bool = False
    slots_spent: int = 0
    slots_now: int = 0  # more or fewer than the house rule, this downtime
    slots_always: int = 0  # and in every downtime
    influence: list[Rating] = []
    fumbles: list[Rating] = []  # at Garner Reputation
    injuries: list[Injury] = []
    augmetics: list[Augmetic] = []
    boons: list[Boon] = []
    plans: list[Plan] = []  # declared this downtime
    last_plans: list[Plan] = []


class Expert(Thing):
    kind: str = "other"
    skills: list[str] = []
    total: int = 40


class Patron(Record):
    name: str | None = None
    influence: list[Rating] = []
    slander_attempts: int = 0
    betrayal_discovered: bool = False


class Base(Record):
    name: str
    defences: int = 0
    believed: int = 0  # the figure that the party last saw


class Party(Data):
    """On the state."""

    uses_slots: bool = False  # whether one has ever been spent
    boons: list[Boon] = []
    experts: list[Expert] = []
    patron: Patron = field(default_factory=Patron)
    base: Base | None = None


class Outlay(Data):
    """On each endeavour: what its declaration took, for a cancel to give back."""

    slots_from: list[Id] = []
    paid: int = 0  # by each member
    debt: Id = ""  # a commission's favour
    missions: int = 0  # that a commission takes in all


class Materials(Data):
    """On each crafting project."""

    availability: str = "scarce"
    payer: Id = ""  # with `cost`, until work is first resolved: who gets what back on a cancel
    cost: int = 0


INJURIES = Category[Injury](key="injury", owned=lambda who: Sheet.of(who).injuries, may_repeat=True)
AUGMETICS = Category[Augmetic](key="augmetic", owned=lambda who: Sheet.of(who).augmetics, may_repeat=True)
EXPERTS = Category[Expert](key="expert", shared=lambda state: Party.of(state).experts, note=lambda _, each: each.kind)

PUBLIC: dict[type, str] = {
    Party: "uses_slots boons experts patron base",
    Sheet: """solars invested fate tech_priest slots_spent slots_now slots_always influence fumbles injuries augmetics
        boons plans last_plans""",
    Outlay: "slots_from paid debt missions",
    Materials: "availability payer cost",
    Patron: "name slander_attempts",
    Base: "name believed",
    Expert: "id name kind skills total",
    Injury: "id name",
    Augmetic: "id name",
    Rating: "faction value",
    Boon: "kind subject spent",
    Plan: "kind values ids",
}
