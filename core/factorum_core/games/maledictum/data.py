"""What Imperium Maledictum keeps in a campaign, and how much of it players may see."""

from msgspec import field

from factorum_core.games.maledictum.event_table import EventTable
from factorum_core.model.categories import Category
from factorum_core.model.records import Filled, GameData, Id, Link, Record, Thing
from factorum_core.model.state import State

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


class Talent(Thing):
    """Or a psychic power."""


class Sheet(Data):
    """On each character."""

    solars: int = 0
    invested: int = 0
    fate: int = 0
    xp: int = 0  # unspent
    corruption: int = 0
    characteristics: dict[str, int] = {}
    talents: list[Talent] = []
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


class PatronBoon(Thing):
    once: bool = False  # a mission; else it is passive
    used: bool = False


class Liability(Thing):
    hidden: bool = True


class Patron(Record):
    name: str | None = None
    faction: Link | None = None
    pay: str = ""  # its grade
    boons: list[PatronBoon] = []
    liabilities: list[Liability] = []
    influence: list[Rating] = []
    slander_attempts: int = 0
    betrayal_discovered: bool = False


class Base(Record):
    name: str
    defences: int = 0
    believed: int = 0  # the figure that the party last saw


class World(Record):
    """Where the party is."""

    name: str
    kind: str

    @property
    def id(self) -> Id:
        """Only one is kept, so none is saved."""
        return "world"


class Search(Record):
    """One for an item, or for its buyer, that failed."""

    item: str
    world: str
    day: int
    selling: bool = False


class Event(Thing):
    """Something that bends this downtime."""

    who: Id = ""  # or the whole party
    sl: int = 0
    income: int = 100  # percent
    slots: int = 0


class Party(Data):
    """On the state."""

    uses_slots: bool = False  # whether one has ever been spent
    boons: list[Boon] = []
    experts: list[Expert] = []
    patron: Patron = field(default_factory=Patron)
    base: Base | None = None
    world: World | None = None
    searches: list[Search] = []
    events: list[Event] = []
    event_table: EventTable | None = None  # the GM's own, in place of Factorum's
    rolled_events: list[Id] = []  # who has rolled on it this downtime
    rolls_events: bool = False  # whether anyone did in the downtime before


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


def _worlds(state: State) -> list[World]:
    here = Party.of(state).world
    return [here] if here else []


WORLDS = Category[World](key="world", shared=_worlds)
INJURIES = Category[Injury](key="injury", owned=lambda who: Sheet.of(who).injuries, may_repeat=True)
AUGMETICS = Category[Augmetic](key="augmetic", owned=lambda who: Sheet.of(who).augmetics, may_repeat=True)
TALENTS = Category[Talent](key="talent", owned=lambda who: Sheet.of(who).talents, may_repeat=True)
EVENTS = Category[Event](key="event", shared=lambda state: Party.of(state).events, may_repeat=True)
PATRON_BOONS = Category[PatronBoon](
    key="patron-boon", title="Patron's boon", shared=lambda state: Party.of(state).patron.boons
)
LIABILITIES = Category[Liability](key="liability", shared=lambda state: Party.of(state).patron.liabilities)
EXPERTS = Category[Expert](key="expert", shared=lambda state: Party.of(state).experts, note=lambda _, each: each.kind)

PUBLIC: dict[type, str] = {
    Party: "uses_slots boons experts patron base world searches events rolled_events rolls_events",
    Sheet: """solars invested fate tech_priest slots_spent slots_now slots_always influence fumbles injuries augmetics
        boons plans last_plans xp corruption characteristics talents""",
    Outlay: "slots_from paid debt missions",
    Materials: "availability payer cost",
    Patron: "name faction pay boons slander_attempts",
    PatronBoon: "id name once used",
    World: "name kind",
    Search: "item world day selling",
    Event: "id name who sl income slots",
    Talent: "id name",
    Base: "name believed",
    Expert: "id name kind skills total",
    Injury: "id name",
    Augmetic: "id name",
    Rating: "faction value",
    Boon: "kind subject spent",
    Plan: "kind values ids",
}
