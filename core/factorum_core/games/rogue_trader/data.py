"""What Rogue Trader keeps in a campaign, and how much of it players may see."""

from msgspec import field

from factorum_core.model.categories import Category
from factorum_core.model.checks import Test
from factorum_core.model.records import Filled, GameData, Id, Link, Public, Record, Thing
from factorum_core.model.state import State

KEY = "rogue-trader"
DYNASTY = "dynasty"  # stands for the dynasty where a command takes a character
HIRELINGS, EQUIPMENT, SHIP = "hirelings", "equipment", "ship"
RUNNING, CONCLUDED, ABANDONED = "running", "concluded", "abandoned"
OPEN, DONE, FAILED = "open", "done", "failed"


class Data(GameData):
    key = KEY


class Asset(Thing):
    kind: Public[str] = HIRELINGS
    quality: Public[str] = "common"
    availability: Public[str] = "scarce"
    scale: Public[str] = "standard"
    gear: Public[int] = 0  # what a ship adds to the Command test of an order that takes it
    failing: Public[bool] = False  # it has failed an upkeep test, and the dynasty has still to choose what to do
    # A ship's own figures, each None until it is given
    place: Public[str | None] = None
    port: Public[bool | None] = None
    hull: Public[int | None] = None
    crew: Public[int | None] = None
    morale: Public[int | None] = None
    stores: Public[int | None] = None  # in days; below zero, the days overdue


class Component(Thing):
    """A part of a ship that adds achievement points to objectives of its themes."""

    ship: Public[Id]
    points: Public[int] = 0
    themes: Public[list[str]] = []
    active: Public[bool] = True


class Holding(Thing):
    profit: Public[int] = 0
    place: Public[str] = ""
    note: Public[str] = ""


class Venture(Thing):
    """An Endeavour that is played at the table."""

    size: Public[str] = "lesser"
    needed: Public[int] = 0
    profit: Public[int] = 0
    awarded: Public[int] = 0  # its achievement points, apart from those that components add
    state: Public[str] = RUNNING
    hidden: bool = False


class Objective(Thing):
    venture: Public[Id]
    themes: Public[list[str]] = []
    state: Public[str] = OPEN
    components: Public[list[Component]] = []  # copies of those that were active when it was done
    hidden: bool = False  # it stays so even when its Endeavour is shown


class Source(Record):
    """One line of the ledger: the net Profit Factor that something has brought or cost."""

    kind: Public[str]
    about: Public[Link]
    amount: Public[int] = 0


class Dynasty(Data):
    """The dynasty's figures, and all that it holds."""

    profit: Public[int] = 0
    profit_trail: Public[list[int]] = []  # its latest values, oldest first
    sources: Public[list[Source]] = []
    achievement: Public[int] = 0
    assets: Public[list[Asset]] = []
    components: Public[list[Component]] = []
    holdings: Public[list[Holding]] = []
    ventures: Public[list[Venture]] = []
    objectives: Public[list[Objective]] = []  # those that players see come first, so `nth` is the same under the veil
    overstretched: Public[int] = 0  # how many failed upkeep tests it has ridden out since Profit Factor last rose
    acquisitions: Public[list[Id]] = []  # the explorer who made each test since the last adventure ended
    fortunes: int = 0  # how often fortune has been rolled for
    lately_said: list[int] = []  # checksums of the stock sentences in the latest reports
    odds_withheld: bool = False  # set only in the players' copy


class Sealed(Record):
    outcome: int
    time: int
    severity: int
    d5: int
    success: bool
    due_day: int


class Order(Data):
    """What an order keeps of its dice and its report."""

    assists: Public[list[Test]] = []
    ship_gear: Public[int] = 0
    chance: Public[int | None] = None
    equal_fails: Public[bool] = False  # the house rule as it stood when the order was rolled
    began: Public[int] = 0
    sealed: Sealed | None = None
    delay: int = 0
    soonest: int | None = None  # the day on which it was last adjusted, before which it cannot have fallen due
    draft: Filled = field(default_factory=Filled)  # the report as the GM has staged it
    held: bool = False


def _ship_of(state: State, component: Component) -> str:
    return ASSETS.current(state, Link("", component.ship))


def _venture_of(state: State, objective: Objective) -> str:
    return VENTURES.current(state, Link("", objective.venture))


def _is_hidden(state: State, objective: Objective) -> bool:
    venture = VENTURES.by_id(state, objective.venture)
    return objective.hidden or bool(venture and venture.hidden)


HOLDINGS = Category[Holding](key="holding", shared=lambda state: Dynasty.of(state).holdings)
ASSETS = Category[Asset](key="asset", shared=lambda state: Dynasty.of(state).assets)
VENTURES = Category[Venture](
    key="venture",
    title="Endeavour",
    shared=lambda state: Dynasty.of(state).ventures,
    note=lambda _, venture: venture.size if venture.state == RUNNING else venture.state,
    rank=lambda _, venture: venture.state != RUNNING,
    can_be_filed=lambda venture: venture.state != RUNNING,
)
COMPONENTS = Category[Component](
    key="component", shared=lambda state: Dynasty.of(state).components, may_repeat=True, note=_ship_of
)
OBJECTIVES = Category[Objective](
    key="objective",
    shared=lambda state: Dynasty.of(state).objectives,
    may_repeat=True,
    note=_venture_of,
    is_hidden=_is_hidden,
)
