"""What the dynasty holds: hirelings, equipment, and ships with their components."""

from factorum_core.common.characters import NTH
from factorum_core.engine.commands import Command, assign, verb, with_details
from factorum_core.engine.hooks import Hooks
from factorum_core.engine.rulebook import label
from factorum_core.engine.turn import Turn
from factorum_core.games.rogue_trader import namesakes
from factorum_core.games.rogue_trader.assets import ships
from factorum_core.games.rogue_trader.assets.grades import AVAILABILITY, QUALITY, SCALE
from factorum_core.games.rogue_trader.data import (
    ASSETS,
    COMPONENTS,
    EQUIPMENT,
    HIRELINGS,
    SHIP,
    Asset,
    Component,
    Dynasty,
)
from factorum_core.games.rogue_trader.themes import THEMES
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Choice, Fields, Flag, Name, Number, Offer
from factorum_core.model.log import Topic
from factorum_core.model.records import Filled
from factorum_core.model.state import State
from factorum_core.model.text import count, find, listing, signed, spelling

USUAL_COMPONENTS: dict[str, tuple[int, tuple[str, ...]]] = {  # the points that each adds, and to which themes
    "Main cargo hold": (125, ("trade",)),
    "Compartmentalised cargo hold": (100, ("trade",)),
    "Cargo hold and lighter bay": (50, ("trade", "criminal")),
    "Luxury passenger quarters": (100, ("trade", "criminal", "creed")),
    "Commerce bridge": (50, ("trade",)),
    "Munitorium": (25, ("military",)),
    "Barracks": (100, ("military",)),
    "Temple-shrine": (100, ("creed",)),
    "Trophy room": (50, ("exploration", "trade", "criminal")),
    "Observation dome": (50, ("exploration",)),
}
AMONG = {HIRELINGS: "hirelings", EQUIPMENT: "equipment", SHIP: "ships"}


def of_kind(state: State, kind: str) -> list[Asset]:
    return [asset for asset in Dynasty.of(state).assets if asset.kind == kind]


def components(state: State, ship: Asset) -> list[Component]:
    return [component for component in Dynasty.of(state).components if component.ship == ship.id]


def ship_named(state: State, name: str) -> Asset:
    found = ASSETS.named(state, name)
    if found.kind != SHIP:
        raise Refusal(f"{found.name} is {found.kind}, not a ship")
    return found


def bonus(points: int, themes: list[str] | tuple[str, ...]) -> str:
    return f"{signed(points)} to {listing(themes, 'or')}" if points and themes else "no bonus"


def worth(component: Component) -> str:
    return bonus(component.points, component.themes) if component.active else "out of action"


def _components(state: State, given: Filled) -> list[Offer]:
    ship = ASSETS.find(state, given.get(WHICH_SHIP, ""))
    fitted = components(state, ship) if ship else []
    others = (Offer(name, bonus(*usual)) for name, usual in USUAL_COMPONENTS.items() if not find(fitted, name))
    return [*others, *(Offer(component.name, "fitted", unlikely=True) for component in fitted)]


def _is_unknown(state: State, given: Filled) -> bool:
    """Whether a component needs its figures given: a usual one brings its own, and a fitted one has them."""
    return not spelling((offer.value for offer in _components(state, given)), given.get(COMPONENT, ""))


NAME = Name("name", "the hirelings, equipment or ship", category=ASSETS, required=True)
KIND = Choice("kind", "what it is", among=tuple(AMONG), default=HIRELINGS, ask=True, needs_ruling=True)
GEAR = Number(
    "gear",
    "what a ship adds to the Command test of an order that takes it",
    default=0,
    low=-999,
    high=999,
    ask=lambda _, given: given[KIND] == SHIP,
)
WHAT_IT_IS: Fields = (KIND, QUALITY.but(offers=None), GEAR, AVAILABILITY.but(ask=False), SCALE.but(ask=False))
WHICH_SHIP = Name(
    "ship",
    "the ship",
    category=ASSETS,
    required=True,
    closed=True,
    offers=lambda state, _: [Offer(asset.name) for asset in of_kind(state, SHIP)],
)
COMPONENT = Name(
    "name",
    "the component",
    category=COMPONENTS,
    refers_to=namesakes.within(COMPONENTS, WHICH_SHIP, components),
    required=True,
    offers=_components,
)
POINTS = Number("points", "the achievement points that it adds", high=9_999, ask=_is_unknown, insist=True)
ITS_THEMES = THEMES.but(help="the themes of the objectives that it serves", ask=_is_unknown, insist=True)
ACTIVE = Flag("active", "it is in working order", default=True)


def _check_home(state: State, asset: Asset, change: str) -> None:
    """Refuse a change to an asset that is away, since its order counts on it and may call for its upkeep."""
    if orders := [label(state, e) for e in ships.away_on(state, asset)]:
        raise Refusal(f"{asset.name} cannot {change} before the report on {listing(orders)}")
    if ships.voyage_of(state, asset):
        raise Refusal(f"{asset.name} cannot {change} before its voyage is over")


def hold(turn: Turn, name: str, given: Filled) -> Asset:
    """The asset of that name, new or not, with whatever the command says of it."""
    state, owned = turn.state, ASSETS.find(turn.state, name) or turn.add(ASSETS, Asset, name)
    if given.get(KIND, owned.kind) != owned.kind:
        _check_home(state, owned, "change its kind")
    if given.get(ships.PORT) and ships.voyage_of(state, owned):
        raise Refusal(f"{owned.name} cannot be in port before its voyage is over")
    assign(owned, given, *WHAT_IT_IS, *ships.FIELDS)
    if owned.kind == SHIP:
        return owned
    if fitted := components(state, owned):
        raise Refusal(f"{owned.name} is a ship with {count(len(fitted), 'component')}; remove those first")
    for field in (GEAR, *ships.FIELDS):
        if given.get(field, field.default) != field.default:
            raise Refusal(f"only a ship has {field.key}, and {owned.name} is {owned.kind}")
        setattr(owned, field.key, field.default)
    return owned


def fit(turn: Turn, ship: Asset, name: str, given: Filled) -> Component:
    """A ship's component of that name, new or not, with whatever the command says of it."""
    fitted = namesakes.named(components(turn.state, ship), name, given)
    if fitted is None:
        points, themes = USUAL_COMPONENTS.get(spelling(USUAL_COMPONENTS, name) or "", (0, ()))
        fitted = Component(turn.new_id(COMPONENTS, name), name, ship.id, points, list(themes))
        Dynasty.of(turn.state).components.append(fitted)
    assign(fitted, given, POINTS, ITS_THEMES, ACTIVE)
    return fitted


def let_go(state: State, asset: Asset) -> None:
    """Prepare for an asset's removal. A ship takes its components with it."""
    _check_home(state, asset, "be let go")
    dynasty = Dynasty.of(state)
    dynasty.components = [component for component in dynasty.components if component.ship != asset.id]


@verb(
    "Enter hirelings, equipment or a ship already held",
    "asset Surveyors quality=good",
    words=(NAME,),
    keys=(*WHAT_IT_IS, *ships.FIELDS),
)
def asset(turn: Turn, command: Command) -> None:
    known = ASSETS.find(turn.state, command[NAME])
    owned = hold(turn, command[NAME], command)
    condition = [*ships.whereabouts(owned), *ships.figures(owned)]
    if known and condition and not any(field in command for field in WHAT_IT_IS):
        turn.say(Topic.SHEET, f"{owned.name}: {', '.join(condition)}", about=owned)
        return
    details = [f"gear {signed(owned.gear)}"] if owned.gear else []
    details += [owned.availability.replace("-", " ")] if AVAILABILITY in command else []
    details += [f"{owned.scale} scale"] if SCALE in command else []
    text = f"The dynasty counts {owned.name} among its {AMONG[owned.kind]}, of {owned.quality} quality"
    turn.say(Topic.SHEET, with_details(text, details + condition), about=owned)


@verb(
    "Fit a ship with a component that adds achievement points",
    'component Orsolo "Main cargo hold" points=125 themes=trade',
    words=(WHICH_SHIP, COMPONENT),
    keys=(POINTS, ITS_THEMES, ACTIVE, NTH),
)
def component(turn: Turn, command: Command) -> None:
    state, name = turn.state, command[COMPONENT]
    ship = ship_named(state, command[WHICH_SHIP])
    if _is_unknown(state, command) and (POINTS not in command or not command[ITS_THEMES]):
        raise Refusal(f"{name} is not one of the usual components, so give its points= and themes=")
    fitted = fit(turn, ship, name, command)
    turn.say(Topic.SHEET, f"{ship.name} carries {fitted.name} ({worth(fitted)})", about=ship)


class AssetHooks(Hooks):
    def removing(self, state: State, thing: object) -> None:
        if isinstance(thing, Asset):
            let_go(state, thing)


PARTS = (asset, component, ASSETS, COMPONENTS, AssetHooks(), ships.Stores())
