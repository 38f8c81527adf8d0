"""Where the dynasty's assets are, and a ship's place, condition and stores."""

from collections.abc import Iterator

from factorum_core.engine.calendar import CalendarHooks, Moment
from factorum_core.engine.turn import Turn
from factorum_core.games.rogue_trader.data import ASSETS, KEY, SHIP, Asset
from factorum_core.games.rogue_trader.voyages.passage import current_voyage
from factorum_core.model import dates
from factorum_core.model.fields import Fields, Flag, Name, Number, Offer, fixed
from factorum_core.model.log import Topic
from factorum_core.model.state import Endeavour, State
from factorum_core.model.text import count
from factorum_core.model.wording import News, Wording

FULL_LOAD = 180
OFF_COURSE = "Off course"  # the place of a ship that has strayed, until the GM names one

PLACE = Name("place", "where a ship is")
PORT = Flag("port", "a ship is in port, where its stores keep", default=None)
HULL = Number("hull", "a ship's hull integrity", high=999)
CREW = Number("crew", "a ship's crew population", high=999)
MORALE = Number("morale", "a ship's morale", high=999)
STORES = Number(
    "stores",
    f"the days that a ship's stores will last; a full load is {FULL_LOAD}",
    low=-dates.MAX_DAYS,
    high=dates.MAX_DAYS,
    offers=fixed(Offer(str(FULL_LOAD), "a full load")),
)
FIELDS: Fields = (PLACE, PORT, HULL, CREW, MORALE, STORES)

RUNS_OUT = Wording("stores-run-out", "runs out of stores", news=News("no stores"))


def away_on(state: State, asset: Asset) -> list[Endeavour]:
    """The orders that an asset has gone with."""
    return [e for e in state.endeavours if KEY in e.data and [asset.id] in e.ids.values()]


def voyage_of(state: State, asset: Asset) -> Endeavour | None:
    voyage = current_voyage(state)
    return voyage if voyage and [asset.id] in voyage.ids.values() else None


def is_at_hand(state: State, asset: Asset) -> bool:
    """Whether an asset is neither away on an order nor on a voyage."""
    return not (away_on(state, asset) or voyage_of(state, asset))


def at_hand(state: State) -> list[Asset]:
    return [asset for asset in ASSETS.held(state) if asset.kind == SHIP and is_at_hand(state, asset)]


def stores(ship: Asset) -> str:
    """A ship's stores in words, or nothing if they are not kept."""
    if not ship.stores:
        return "" if ship.stores is None else "no stores"
    return (
        f"stores for {count(ship.stores, 'day')}" if ship.stores > 0 else f"stores {count(-ship.stores, 'day')} overdue"
    )


def whereabouts(ship: Asset) -> list[str]:
    if ship.place == OFF_COURSE:
        return [OFF_COURSE.lower()]
    if ship.place:
        return [f"in port at {ship.place}" if ship.port else f"at {ship.place}"]
    return [] if ship.port is None else ["in port" if ship.port else "out of port"]


def figures(ship: Asset) -> list[str]:
    """Whichever of a ship's stores, hull, crew and morale are kept."""
    kept = {HULL.key: ship.hull, CREW.key: ship.crew, MORALE.key: ship.morale}
    return [*filter(None, [stores(ship)]), *(f"{name} {value}" for name, value in kept.items() if value is not None)]


def use_stores(ship: Asset, days: int) -> bool:
    """Take so many days from a ship's stores, if they are kept. Returns whether they fell."""
    if ship.stores is not None:
        ship.stores -= days
    return ship.stores is not None and days > 0


class Stores(CalendarHooks):
    """Stores fall by one each day, except in port, away on an order or on a voyage."""

    def _falling(self, state: State) -> list[tuple[Asset, int]]:
        return [(ship, ship.stores) for ship in at_hand(state) if ship.stores is not None and not ship.port]

    def moments(self, state: State) -> Iterator[Moment]:
        return (
            Moment(left, f"{ship.name} runs out of stores", ship) for ship, left in self._falling(state) if left > 0
        )

    def days_passed(self, turn: Turn, days: int) -> None:
        for ship, left in self._falling(turn.state):
            use_stores(ship, days)
            if 0 < left == days:
                turn.say(Topic.OUTCOME, RUNS_OUT(), ship, about=ship)
