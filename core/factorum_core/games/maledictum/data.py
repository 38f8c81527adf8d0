"""What Imperium Maledictum keeps in a campaign, and how much of it players may see."""

from msgspec import field

from factorum_core.games.maledictum.events.table import EventTable
from factorum_core.model.categories import Category
from factorum_core.model.records import Filled, GameData, Id, Link, Public, Record, Thing
from factorum_core.model.state import State

KEY = "maledictum"
PATRON = "patron"  # stands for the Patron where a command takes a character


class Data(GameData):
    key = KEY


class Rating(Record):
    """A figure with one faction. The Patron's can be with one that the party has not met, whose link has no id."""

    faction: Public[Link]
    value: Public[int]


class Boon(Record):
    kind: Public[str]
    subject: Public[Link | None] = None
    spent: Public[bool] = False  # kept, ticked off, until the mission ends


class Plan(Filled):
    """A declaration kept to be made again next downtime."""

    kind: Public[str]


class Injury(Thing):
    pass


class Augmetic(Thing):
    pass


class Talent(Thing):
    """A talent or a psychic power."""


class Lesson(Record):
    """Something bought with XP, noted only where a refund could not otherwise tell what it cost or did."""

    subject: Public[str]  # the id of a skill or a talent, or the name of a characteristic
    level: Public[int]  # the advances or the value that it led to; 0 for a talent
    price: Public[int]
    new: Public[bool] = False  # it put its skill on the sheet


class Sheet(Data):
    """What this game keeps on each character."""

    solars: Public[int] = 0
    invested: Public[int] = 0
    fate: Public[int] = 0
    xp: Public[int] = 0  # unspent
    corruption: Public[int] = 0
    characteristics: Public[dict[str, int]] = {}
    talents: Public[list[Talent]] = []
    lessons: Public[list[Lesson]] = []
    tech_priest: Public[bool] = False
    slots_spent: Public[int] = 0
    slots_now: Public[int] = 0  # more or fewer than the house rule, this downtime
    slots_always: Public[int] = 0  # and in every downtime
    influence: Public[list[Rating]] = []
    fumbles: Public[list[Rating]] = []  # at Garner Reputation
    injuries: Public[list[Injury]] = []
    augmetics: Public[list[Augmetic]] = []
    boons: Public[list[Boon]] = []
    plans: Public[list[Plan]] = []  # declared this downtime
    last_plans: Public[list[Plan]] = []


class Expert(Thing):
    kind: Public[str] = "other"
    skills: Public[list[str]] = []
    total: Public[int] = 40


class PatronBoon(Thing):
    once: Public[bool] = False  # a mission; else it is passive
    used: Public[bool] = False


class Liability(Thing):
    hidden: bool = True


class Patron(Record):
    name: Public[str | None] = None
    faction: Public[Link | None] = None
    pay: Public[str] = ""  # its grade
    boons: Public[list[PatronBoon]] = []
    liabilities: list[Liability] = []
    influence: list[Rating] = []
    slander_attempts: Public[int] = 0
    betrayal_discovered: bool = False


class Base(Record):
    name: Public[str]
    defences: int = 0
    believed: Public[int] = 0  # the figure that the party last saw


class World(Record):
    """Where the party is."""

    name: Public[str]
    kind: Public[str]

    @property
    def id(self) -> Id:
        """The world's id is not saved, because a campaign keeps one world."""
        return "world"


class Search(Record):
    """A search for an item, or for its buyer, that failed."""

    item: Public[str]
    world: Public[str]
    day: Public[int]
    selling: Public[bool] = False


class Event(Thing):
    """Something that bends this downtime."""

    who: Public[Id] = ""  # or the whole party
    sl: Public[int] = 0
    income: Public[int] = 100  # percent
    slots: Public[int] = 0
    words: Public[str] = ""  # from the GM's own table, where they may be all that it does


class Party(Data):
    """What this game keeps for the party as a whole."""

    uses_slots: Public[bool] = False  # whether one has ever been spent
    boons: Public[list[Boon]] = []
    experts: Public[list[Expert]] = []
    patron: Public[Patron] = field(default_factory=Patron)
    base: Public[Base | None] = None
    world: Public[World | None] = None
    searches: Public[list[Search]] = []
    catalogue: Public[list[str]] = []  # in pages: see `catalogue.py`
    events: Public[list[Event]] = []
    event_table: EventTable | None = None  # the GM's own, in place of Factorum's
    rolled_events: Public[list[Id]] = []  # who has rolled on it this downtime


class Outlay(Data):
    """What an endeavour's declaration took, for a cancel to give back."""

    slots_from: Public[list[Id]] = []
    paid: Public[int] = 0  # by each member
    debt: Public[Id] = ""  # a commission's favour
    missions: Public[int] = 0  # that a commission takes in all


class Materials(Data):
    """The materials of a crafting project."""

    availability: Public[str] = "scarce"
    payer: Public[Id] = ""  # with `cost`, until work is first resolved: who gets what back on a cancel
    cost: Public[int] = 0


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
EXPERTS = Category[Expert](key="expert", shared=lambda state: Party.of(state).experts, note=lambda _, who: who.kind)
