"""A voyage: declared, rolled, waited for and resolved like any long endeavour. Nothing shows that it is due."""

from factorum_core.engine import sheets
from factorum_core.engine.game import Stored
from factorum_core.engine.hooks import Hooks
from factorum_core.engine.kinds import Kind
from factorum_core.engine.rulebook import label
from factorum_core.engine.turn import Turn
from factorum_core.games.rogue_trader import house_rules
from factorum_core.games.rogue_trader.assets import rules as assets
from factorum_core.games.rogue_trader.assets import ships
from factorum_core.games.rogue_trader.assets.ships import OFF_COURSE
from factorum_core.games.rogue_trader.data import ASSETS, SHIP, Asset
from factorum_core.games.rogue_trader.dice import RULES
from factorum_core.games.rogue_trader.voyages.passage import Passage, current_voyage, seal
from factorum_core.model import dates
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Fields, Name, Number, Offer
from factorum_core.model.log import Topic
from factorum_core.model.records import Filled
from factorum_core.model.references import current
from factorum_core.model.state import Endeavour, Stage, State
from factorum_core.model.text import count, listing
from factorum_core.model.wording import News, Wording

NAVIGATION = "Navigation (Warp)"


def _free_ships(state: State, _: Filled) -> list[Offer]:
    return [Offer(ship.name, ship.place or "") for ship in ships.at_hand(state)]


WITH = Name("with", "the ship", category=ASSETS, required=True, offers=_free_ships, closed=True, label="ship")
TO = Name("to", "where it is bound", required=True, label="destination")
DAYS = Number("days", "its usual days in the warp, which stay secret", low=1, high=300, required=True, secret=True)
ESTIMATE = Number("estimate", "the days in the warp that players are told to expect", low=1, high=9_999)
PLACE = Name("place", "where a ship that is off course comes out", left_out=f"“{OFF_COURSE}”")

TAKEN = " after {warp_days:day} in the warp and {days:day} by the calendar[{since}{stores}]"
ARRIVES = Wording("ship-arrives", "arrives{at}" + TAKEN, news=News("arrival", good=True, weight=2))
STRAYS = Wording(
    "ship-strays", "comes out off course{at}, far from {bound_for}," + TAKEN, news=News("off course", weight=2)
)
AT = Wording("ship-at", " at {place}")
WAITED = Wording("ship-waited", ", then {days:day} more on the way in")
STOCKED = Wording("ship-stocked", "; it has {stores}")
TURNS_BACK = Wording("ship-turns-back", "turns back[, with {stores}]", recap="")


def ship_of(state: State, e: Endeavour) -> Asset:
    return ASSETS.named(state, current(state, e, WITH))


def obstacle(state: State) -> str | None:
    """Why no voyage can be declared now, if none can."""
    if under_way := current_voyage(state):
        return f"{ship_of(state, under_way).name} is already bound for {under_way[TO]}"
    if not assets.of_kind(state, SHIP):
        return "the dynasty has no ship"
    return None if ships.at_hand(state) else "every ship is away on an order"


class Voyage(Kind):
    key = "voyage"
    title = "Voyage"
    rule = (
        "The explorers sail. A Navigation (Warp) test multiplies the usual days in the warp, from ¼ to 4 times. "
        "A failure with a 9 on either die is off course."
    )
    caption = "Voyage to {to}"
    tested = NAVIGATION
    rules = RULES
    fields = (WITH, TO, DAYS, ESTIMATE)
    roll_fields = RULES.test_fields
    resolve_fields = (PLACE,)
    in_missions = is_journey = yields_its_key = True
    awaits = "arrival"

    @property
    def players(self) -> Fields:
        return (WITH, TO)

    def prepare(self, state: State, e: Endeavour) -> None:
        if reason := obstacle(state):
            raise Refusal(reason)
        ship = assets.ship_named(state, e[WITH])
        if orders := [label(state, order) for order in ships.away_on(state, ship)]:
            raise Refusal(f"{ship.name} cannot sail before the report on {listing(orders)}")
        e.long = True
        Passage(left_port=bool(ship.port)).put_on(e)

    def begin(self, turn: Turn, e: Endeavour) -> None:
        if Passage.of(e).left_port:
            ship_of(turn.state, e).port = False

    def cancel(self, turn: Turn, e: Endeavour) -> None:
        """Count the warp days gone by the calendar alone, so that the stores do not tell whether it was due."""
        state, passage, ship = turn.state, Passage.of(e), ship_of(turn.state, e)
        days_gone = state.day - passage.began if e.tests else 0
        if not days_gone and passage.left_port:
            ship.port = True
        if ships.use_stores(ship, days_gone // passage.ratio):
            turn.say(Topic.SHEET, TURNS_BACK(stores=ships.stores(ship)), ship)

    def doing(self, state: State, e: Endeavour) -> str:
        ship = ship_of(state, e)
        origin = f" from {ship.place}" if ship.place not in (None, "", OFF_COURSE) else ""
        estimate = f", reckoned at {count(e[ESTIMATE], 'day')} in the warp" if ESTIMATE in e else ""
        return f"guide {ship.name}{origin} to {e[TO]}{estimate}"

    def roll_obstacle(self, e: Endeavour) -> str | None:
        return "time has passed since this voyage was rolled; undo that, or cancel it" if e.roll_aged else None

    def rolled(self, state: State, e: Endeavour) -> str:
        passage = Passage.of(e)
        passage.began, passage.ratio = state.day, state.house[house_rules.WARP_RATIO]
        if usual_days := e.typed_dice.get(DAYS.key):  # a veiled copy has none
            passage.sealed = seal(passage, usual_days, e.tests[0])
        return f"{ship_of(state, e).name} enters the warp."

    def due_day(self, e: Endeavour) -> int | None:
        sealed = Passage.of(e).sealed
        return sealed.due_day if sealed else None

    def outlook(self, state: State, e: Endeavour) -> list[str]:
        return [] if e.tests else super().outlook(state, e)

    def secret(self, state: State, e: Endeavour) -> str | None:
        if DAYS.key not in e.typed_dice:
            return None
        usual_days, sealed = e.typed_dice[DAYS.key], Passage.of(e).sealed
        if sealed is None:
            return f"usually {count(usual_days, 'day')} in the warp"
        return (
            f"{count(sealed.encounters, 'encounter')} owed · {count(sealed.warp_days, 'day')} in the warp "
            f"(usually {usual_days}) · {'off course' if sealed.off_course else 'arrives'} "
            f"on {dates.date(state, sealed.due_day)}"
        )

    def resolve(self, turn: Turn, e: Endeavour, command: Filled) -> None:
        state, passage, ship = turn.state, Passage.of(e), ship_of(turn.state, e)
        sealed = passage.sealed
        assert sealed
        days_since = state.day - sealed.due_day
        ship.place = command.get(PLACE, OFF_COURSE) if sealed.off_course else e[TO]
        ships.use_stores(ship, sealed.warp_days + days_since)
        what = (STRAYS if sealed.off_course else ARRIVES)(
            at=AT(place=ship.place) if PLACE in command or not sealed.off_course else None,
            bound_for=e[TO],
            warp_days=sealed.warp_days,
            days=sealed.due_day - passage.began,
            since=WAITED(days=days_since) if days_since else None,
            stores=None if ship.stores is None else STOCKED(stores=ships.stores(ship)),
        )
        turn.say(Topic.OUTCOME, what, ship, who=sheets.members(state, e), about=ship)

    def choices(self, state: State, e: Endeavour, given: Filled) -> Fields:
        sealed = Passage.of(e).sealed
        return (PLACE,) if sealed and sealed.off_course else ()


VOYAGE = Voyage()


class VoyageHooks(Hooks):
    def redact(self, seen: State, true: State) -> None:
        if (e := current_voyage(seen)) and e.stage is Stage.DUE:
            e.stage = Stage.UNDERWAY


PARTS = (VOYAGE, Stored(Endeavour, Passage), VoyageHooks())
