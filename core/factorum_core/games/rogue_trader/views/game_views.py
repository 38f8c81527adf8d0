"""What Rogue Trader shows of a campaign."""

from msgspec import structs

from factorum_core.engine import misfortunes
from factorum_core.games.rogue_trader.data import DYNASTY, KEY, VENTURES, Asset, Dynasty, Order, Venture
from factorum_core.games.rogue_trader.dynasty import assets, ledger, ventures
from factorum_core.games.rogue_trader.orders.background import BACKGROUND, COMMAND
from factorum_core.games.rogue_trader.orders.order_fields import MISFORTUNE, NAME, away_on, orders, orders_naming
from factorum_core.games.rogue_trader.orders.order_wording import OrderWording
from factorum_core.games.rogue_trader.views import dynasty_views, recap
from factorum_core.model.checks import Test
from factorum_core.model.records import Id
from factorum_core.model.state import Character, Endeavour, Misfortune, State
from factorum_core.model.text import find
from factorum_core.views import endeavours, redaction, roster
from factorum_core.views.game_views import GameViews, Json
from factorum_core.views.types import (
    Badge,
    Card,
    Cursor,
    EndeavourRow,
    Facts,
    Figure,
    GroupRow,
    Section,
    Standing,
    facts,
)


def _asset_json(state: State, held: Asset) -> Json:
    fitted = [_fields(each, "name points themes active") for each in assets.components(state, held)]
    away = [e.number for e in away_on(state, held)]
    return _fields(held, "name kind quality availability scale gear failing") | {"away_on": away, "components": fitted}


def _venture_json(state: State, venture: Venture) -> Json:
    goals = [_fields(each, "name themes state") for each in ventures.objectives(state, venture)]
    shown = _fields(venture, "name size needed profit state")
    return shown | {"earned": ventures.earned(state, venture), "objectives": goals}


def _fields(record: object, names: str) -> Json:
    return {name: getattr(record, name) for name in names.split()}


class RogueTraderViews(GameViews):
    wording = {BACKGROUND.key: OrderWording()}
    group_name = "The dynasty"

    def figures(self, state: State) -> list[Figure]:
        held = Dynasty.of(state)
        profit = Figure(ledger.PROFIT_FACTOR.title, held.profit, tuple(held.profit_trail))
        return [profit] if ledger.is_shown(state) else []

    def standing(self, state: State, who: Character) -> Standing:
        command = find(who.skills, COMMAND)
        return Standing(amount=command.total, unit=COMMAND) if command and who.status == "present" else Standing()

    def group(self, state: State, shared: Facts | None) -> GroupRow | None:
        if not ledger.is_shown(state):
            return None
        held = Dynasty.of(state)
        in_need_first = sorted(held.assets, key=lambda each: (not each.failing, not away_on(state, each)))
        told = facts(
            ("Ledger", dynasty_views.figures(state)),
            ("Assets", [dynasty_views.asset(state, each) for each in in_need_first]),
        )
        told += facts(("Debts", roster.debts(state))) if shared is None else shared
        return GroupRow(
            DYNASTY,
            "The dynasty",
            told,
            badges=(Badge("upkeep failed", "bad"),) if any(each.failing for each in held.assets) else (),
            notes=(dynasty_views.profit(state),),
            beneath=("Assets", "Debts"),
            leads=shared is not None,
        )

    def undertakings(self, state: State) -> list[tuple[EndeavourRow, Cursor]]:
        return [(dynasty_views.venture_row(state, each), Cursor(own=each.id)) for each in ventures.running(state)]

    def details(self, state: State, own: Id) -> Section | None:
        venture = VENTURES.by_id(state, own)
        return dynasty_views.venture_details(state, venture) if venture else None

    def explanation(self, state: State, group: str) -> list[Section]:
        pages = (dynasty_views.sources, dynasty_views.ships, dynasty_views.past_ventures) if group == DYNASTY else ()
        return [section for page in pages if (section := page(state)).facts]

    def preparation(self, state: State) -> list[Section]:
        return [dynasty_views.venture_details(state, each) for each in ventures.running(state)]

    def standings(self, state: State, running: list[Endeavour]) -> Facts:
        return recap.standings(state, running)

    def holding(self, state: State, misfortune: Misfortune) -> Endeavour | None:
        return next(iter(orders_naming(state, MISFORTUNE, misfortune)), None)

    def briefing(self, state: State, so_far: list[Card]) -> list[Card]:
        if not ledger.is_shown(state):
            return so_far
        state = redaction.for_players(state)  # it is read to the table, who do not know that a report waits
        troubles = misfortunes.unfinished(state)
        told = facts(
            ("Endeavours", [f"{each.name} ({ventures.standing(state, each)})" for each in ventures.running(state)]),
            ("Orders", [f"{e[NAME]} ({endeavours.status(state, e).text})" for e in orders(state)]),
            ("Misfortunes", [f"{each.name} {misfortunes.toll(state, each)}" for each in troubles]),
            ("Debts", roster.debts(state)),
        )
        return [*so_far, Card("The dynasty", dynasty_views.profit(state), facts=told)]

    def campaign_json(self, state: State, *, secrets: bool) -> Json:
        held = Dynasty.of(state)
        return {
            "profit": held.profit,
            "ledger": [
                {"source": each.kind, "name": dynasty_views.source_name(state, each), "amount": each.amount}
                for each in held.sources
            ],
            "achievement": held.achievement,
            "overstretched": held.overstretched,
            "assets": [_asset_json(state, each) for each in held.assets],
            "ventures": [_venture_json(state, each) for each in held.ventures],
        }

    def endeavour_json(self, e: Endeavour, *, secrets: bool) -> Json:
        order = Order.of(e) if KEY in e.data else Order()
        shown: Json = {} if order.chance is None else {"chance": order.chance}
        if secrets and order.sealed:
            shown |= {"sealed": structs.asdict(order.sealed), "held": order.held}
        return shown

    def test_json(self, test: Test) -> Json:
        return {"degrees": test.levels}
