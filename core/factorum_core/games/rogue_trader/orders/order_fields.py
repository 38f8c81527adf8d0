"""The fields of a background order and of its report, and what is offered for them."""

from factorum_core.engine import misfortunes
from factorum_core.games.rogue_trader import data, house_rules, themes
from factorum_core.games.rogue_trader.assets import rules as assets
from factorum_core.games.rogue_trader.assets.ships import at_hand, away_on
from factorum_core.games.rogue_trader.data import ASSETS, KEY, VENTURES, Asset
from factorum_core.games.rogue_trader.orders import order_dice
from factorum_core.games.rogue_trader.ventures import rules as ventures
from factorum_core.model import dates
from factorum_core.model.categories import CONTACTS, MISFORTUNES
from factorum_core.model.fields import Choice, Fields, Name, Number, Offer, Text, fixed
from factorum_core.model.records import Filled, Thing
from factorum_core.model.state import Endeavour, Misfortune, Spiral, State
from factorum_core.model.text import signed


def orders(state: State) -> list[Endeavour]:
    return [e for e in state.endeavours if KEY in e.data]


def orders_naming(state: State, field: Name, thing: Thing) -> list[Endeavour]:
    return [e for e in orders(state) if e.ids.get(field.key) == [thing.id]]


def rescuable(state: State) -> list[Misfortune]:
    shown = (misfortune for misfortune in state.misfortunes if not misfortune.hidden)
    return [misfortune for misfortune in shown if misfortune.state is Spiral.SPIRALLING]


def odds_are_public(state: State) -> bool:
    return state.house[house_rules.ORDER_ODDS] == "shown"


def is_out(state: State, asset: Asset) -> bool:
    return bool(away_on(state, asset))


def sent(state: State, e: Endeavour) -> list[Asset]:
    """The hirelings and the ship that went, if the dynasty still has them."""
    went = [*e.ids.get(HIRELINGS.key, ()), *e.ids.get(WITH.key, ())]
    return [asset for asset in ASSETS.held(state) if asset.id in went]


def crews(state: State) -> list[Asset]:
    """The dynasty's hirelings, those at home first."""
    return sorted(assets.of_kind(state, data.HIRELINGS), key=lambda asset: is_out(state, asset))


def crew_note(state: State, crew: Asset) -> str:
    away = ", out on an order" if is_out(state, crew) else ""
    return f"{crew.quality}, {signed(order_dice.HIRELINGS[crew.quality])}{away}"


def _crews(state: State, _: Filled) -> list[Offer]:
    return [Offer(crew.name, crew_note(state, crew)) for crew in crews(state)]


def _ships(state: State, _: Filled) -> list[Offer]:
    return [Offer(ship.name, f"{signed(ship.gear)} to Command") for ship in at_hand(state)]


def _rescuable(state: State, _: Filled) -> list[Offer]:
    return [Offer(misfortune.name, misfortunes.toll(state, misfortune)) for misfortune in rescuable(state)]


NAME = Name("name", "what the order is", required=True)
MONTHS = Number("months", "or in months", low=1, high=dates.MAX_DAYS // dates.MONTH)
DAYS = Number(
    "days",
    "its standard time in days",
    low=1,
    high=dates.MAX_DAYS,
    ask=lambda _, given: MONTHS not in given,
    insist=True,
)
PROFIT = Number("profit", "Profit Factor gained on success", default=0, high=999, ask=True, label="reward")
MISFORTUNE = Name(
    "misfortune", "the misfortune that it is to end", category=MISFORTUNES, offers=_rescuable, closed=True
)
VENTURE = Name(
    "venture",
    "the Endeavour that its achievement points go to",
    category=VENTURES,
    offers=ventures.running_offers,
    closed=True,
    ask=lambda state, given: MISFORTUNE not in given and bool(ventures.running(state)),
)
ACHIEVEMENT = Number(
    "achievement",
    "achievement points gained on success",
    default=0,
    high=ventures.MAX_POINTS,
    ask=lambda _, given: VENTURE in given,
    offers=ventures.POINTS.offers,
)
WITH = Name(
    "with",
    "a ship to take, which adds its gear",
    category=ASSETS,
    offers=_ships,
    closed=True,
    ask=lambda state, given: bool(_ships(state, given)),
    label="ship",
)
FREE, TO_BE_ACQUIRED = ("common", "poor"), ("good", "best")  # the grades of hirelings
QUALITY = Choice(
    "quality",
    "or the quality of unnamed hirelings",
    among=tuple(order_dice.HIRELINGS),
    default="common",
    offers=fixed(*(Offer(grade, f"{signed(order_dice.HIRELINGS[grade])} to Command") for grade in FREE)),
    closed=True,
)
HIRELINGS = Name(
    "hirelings",
    "hirelings among the dynasty's assets",
    category=ASSETS,
    offers=_crews,
    closed=True,
    ask=lambda state, given: QUALITY not in given and not all(is_out(state, crew) for crew in crews(state)),
)
THEME = themes.THEME.but(help="the sort of work, for the words of its report", left_out="its Endeavour's")
GEAR = Number("gear", "modifier for equipment, or its lack", default=0, low=-999, high=999)
ASSISTS = Number("assists", "successful assists already rolled at the table", default=0, high=99)
AGO = Number("ago", "days since it went out, for an order older than this record", default=0, high=dates.MAX_DAYS)

ACCOUNT = Number("account", "which of the High Factorum's three accounts", default=1, low=1, high=3, secret=True)
WORDS = Text("words", "the report in the GM's own words", secret=True)
CONTACT = Name("contact", "on a success, a useful contact for the leader", refers_to=lambda *_: CONTACTS, secret=True)
DEBT = Text("debt", "on a failure, what is lost or owed", secret=True)
REPORT_FIELDS: Fields = (ACCOUNT, WORDS, CONTACT, DEBT)
