"""What Rogue Trader keeps in a campaign, and how much of it players may see."""

from msgspec import field

from factorum_core.model.categories import Category
from factorum_core.model.checks import Test
from factorum_core.model.records import Filled, GameData, Record, Thing

KEY = "rogue-trader"
DYNASTY = "dynasty"  # stands for the dynasty where a command takes a character


class Data(GameData):
    game = KEY


class Asset(Thing):
    kind: str = "hirelings"
    quality: str = "common"


class Dynasty(Data):
    """On the state."""

    profit: int = 0
    profit_trail: list[int] = []  # its latest values, oldest first
    achievement: int = 0
    assets: list[Asset] = []


class Sealed(Record):
    outcome: int
    time: int
    severity: int
    d5: int
    success: bool
    due_day: int


class Order(Data):
    """On each background endeavour."""

    assists: list[Test] = []
    chance: int | None = None
    began: int = 0
    sealed: Sealed | None = None
    delay: int = 0
    soonest: int | None = None  # the day on which it was last adjusted, before which it cannot have fallen due
    draft: Filled = field(default_factory=Filled)  # the report as the GM has staged it
    held: bool = False


ASSETS = Category[Asset](key="asset", shared=lambda state: Dynasty.of(state).assets)

PUBLIC: dict[type, str] = {
    Dynasty: "profit profit_trail achievement assets",
    Order: "assists chance began",
    Asset: "id name kind quality",
}
