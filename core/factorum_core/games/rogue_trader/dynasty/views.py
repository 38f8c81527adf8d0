"""What Rogue Trader shows of a campaign."""

from collections.abc import Iterator

from msgspec import structs

from factorum_core.common import debts
from factorum_core.engine import sheets
from factorum_core.engine.commands import with_details
from factorum_core.engine.rulebook import label, rulebook
from factorum_core.games.rogue_trader.acquisition import rules as acquisition
from factorum_core.games.rogue_trader.assets import views as asset_views
from factorum_core.games.rogue_trader.assets.rules import of_kind
from factorum_core.games.rogue_trader.assets.ships import away_on
from factorum_core.games.rogue_trader.data import DYNASTY, HOLDINGS, KEY, SHIP, VENTURES, Dynasty, Order, Source
from factorum_core.games.rogue_trader.dynasty import rules as ledger
from factorum_core.games.rogue_trader.holdings.rules import details
from factorum_core.games.rogue_trader.orders.background import COMMAND
from factorum_core.games.rogue_trader.orders.order_fields import DAYS, MISFORTUNE, NAME, orders, orders_naming
from factorum_core.games.rogue_trader.ventures import rules as ventures
from factorum_core.model import dates
from factorum_core.model.categories import MISFORTUNES, AnyCategory
from factorum_core.model.checks import Test
from factorum_core.model.state import Character, Endeavour, Misfortune, Stage, State
from factorum_core.model.text import count, figure, find, signed
from factorum_core.views import roster
from factorum_core.views.endeavours import doers
from factorum_core.views.game_views import GameViews, Json
from factorum_core.views.types import (
    Badge,
    Facts,
    Figure,
    GroupRow,
    Section,
    Standing,
    ThingRow,
    facts,
)

HEADINGS = dict(zip(ledger.SOURCES, ("Holdings", "Endeavours", "Orders", "Misfortunes"), strict=True))
OTHER = "The rest"  # what was entered by hand, and is no holding


def profit(state: State) -> str:
    return f"{ledger.PROFIT_FACTOR.title} {figure(Dynasty.of(state).profit)}"


def _ledger(state: State) -> list[str]:
    dynasty = Dynasty.of(state)
    strain = [f"overstretched, {signed(-acquisition.OVERSTRETCH * dynasty.overstretched)} on acquisitions"]
    return [profit(state), count(dynasty.achievement, "achievement point"), *(strain if dynasty.overstretched else [])]


def source_name(state: State, source: Source) -> str:
    categories: dict[str, AnyCategory] = {ledger.HOLDING: HOLDINGS, ledger.VENTURE: VENTURES}
    return categories.get(source.kind, MISFORTUNES).current(state, source.about)


def sources(state: State) -> Section:
    def heading(line: Source) -> str:
        return OTHER if line.kind == ledger.HOLDING and not line.about.id else HEADINGS[line.kind]

    def listed(title: str) -> tuple[str, list[str]]:
        lines = [line for line in Dynasty.of(state).sources if heading(line) == title]
        total = signed(sum(line.amount for line in lines))
        return f"{title} {total}", [f"{source_name(state, line)} {signed(line.amount)}" for line in lines]

    return Section(f"Where {profit(state)} comes from", facts(*map(listed, (*HEADINGS.values(), OTHER))))


def _order(state: State, e: Endeavour) -> str:
    """An order and when it is expected, by its standard time, which tells nothing of its true one."""
    expected = Order.of(e).began + e[DAYS]
    if e.stage is Stage.DECLARED:
        when = "yet to leave"
    else:
        when = "overdue" if state.day > expected else f"expected {dates.date(state, expected)}"
    return f"{e[NAME]} ({doers(state, e)}, {when})"


def _things(state: State) -> Iterator[ThingRow]:
    for ship in of_kind(state, SHIP):
        notes = [*(["failing"] if ship.failing else []), *asset_views.condition(state, ship)]
        yield ThingRow(ship.id, ship.name, "Ships", tuple(notes or ["a ship"]))
    for holding in HOLDINGS.held(state):
        yield ThingRow(holding.id, holding.name, "Holdings", tuple(details(holding) or ["a holding"]))
    for debt in state.debts:
        yield ThingRow(debt.id, debt.name, "Debts", tuple(debts.terms(state, debt) or ["owed"]))


class RogueTraderViews(GameViews):
    def figures(self, state: State) -> list[Figure]:
        dynasty, account = Dynasty.of(state), ledger.PROFIT_FACTOR
        shown = Figure(account.title, dynasty.profit, tuple(dynasty.profit_trail), account.key)
        return [shown] if ledger.is_shown(state) else []

    def standing(self, state: State, who: Character) -> Standing:
        command = find(who.skills, COMMAND)
        return Standing(amount=command.total, unit=COMMAND) if command and who.status == "present" else Standing()

    def group(self, state: State, shared: Facts | None) -> GroupRow | None:
        if not ledger.is_shown(state):
            return None
        dynasty = Dynasty.of(state)
        in_need_first = sorted(dynasty.assets, key=lambda asset: (not asset.failing, not away_on(state, asset)))
        own = facts(
            ("Ledger", _ledger(state)),
            ("Ships", [asset_views.describe(state, ship) for ship in in_need_first if ship.kind == SHIP], "prominent"),
            ("Holdings", [with_details(holding.name, details(holding)) for holding in dynasty.holdings], "prominent"),
            (
                "Assets",
                [asset_views.describe(state, asset) for asset in in_need_first if asset.kind != SHIP],
                "prominent",
            ),
        )
        own += facts(("Debts", roster.debts(state), "debts")) if shared is None else shared
        return GroupRow(
            DYNASTY,
            "The dynasty",
            own,
            badges=(Badge("upkeep failed", "bad"),) if any(asset.failing for asset in dynasty.assets) else (),
            notes=(profit(state),),
            leads=shared is not None,
            things=tuple(_things(state)),
        )

    def explanation(self, state: State, group: str) -> list[Section]:
        lines = sources(state)
        return [lines] if group == DYNASTY and lines.facts else []

    def standings(self, state: State, running: list[Endeavour]) -> Facts:
        out = orders(state)
        ships = ((ship, asset_views.condition(state, ship)) for ship in of_kind(state, SHIP))
        points = [f"{venture.name} ({ventures.standing(state, venture)} points)" for venture in ventures.running(state)]
        return facts(
            *((ship.name, [", ".join(condition)]) for ship, condition in ships if condition),
            ("Endeavours", points),
            ("Orders out", [_order(state, e) for e in out]),
            ("Under way", [f"{label(state, e)} ({doers(state, e)})" for e in running if e not in out]),
        )

    def holding(self, state: State, misfortune: Misfortune) -> Endeavour | None:
        return next(iter(orders_naming(state, MISFORTUNE, misfortune)), None)

    def carried(self, state: State) -> Facts:
        leads = rulebook(state).lead.key == KEY
        gear = facts(*((who.name, roster.special_items(who)) for who in sheets.party(state) if leads))
        figures = facts(("Ledger", _ledger(state) if ledger.is_shown(state) else []))
        return gear + figures + self.standings(state, [e for e in state.endeavours if e.game == KEY])

    def campaign_json(self, state: State, *, secrets: bool) -> Json:
        dynasty = Dynasty.of(state)
        return {
            "profit": dynasty.profit,
            "ledger": [
                {"source": source.kind, "name": source_name(state, source), "amount": source.amount}
                for source in dynasty.sources
            ],
            "achievement": dynasty.achievement,
            "overstretched": dynasty.overstretched,
        }

    def endeavour_json(self, e: Endeavour, *, secrets: bool) -> Json:
        order = Order.of(e) if KEY in e.data else Order()
        shown: Json = {} if order.chance is None else {"chance": order.chance}
        if secrets and order.sealed:
            shown |= {"sealed": structs.asdict(order.sealed), "held": order.held}
        return shown

    def test_json(self, test: Test) -> Json:
        return {"degrees": test.levels}


PARTS = (RogueTraderViews(),)
