"""What Rogue Trader shows of a campaign."""

from msgspec import structs

from factorum_core.engine import misfortunes
from factorum_core.games.rogue_trader import ledger
from factorum_core.games.rogue_trader.data import DYNASTY, KEY, Dynasty, Order
from factorum_core.games.rogue_trader.order_fields import MISFORTUNE, NAME, orders, orders_naming
from factorum_core.games.rogue_trader.order_wording import OrderWording
from factorum_core.games.rogue_trader.orders import BACKGROUND, COMMAND
from factorum_core.model.checks import Test
from factorum_core.model.state import Character, Endeavour, Misfortune, State
from factorum_core.model.text import count, figure, find
from factorum_core.views import endeavours, redaction, roster
from factorum_core.views.game_views import GameViews, Json
from factorum_core.views.types import Card, Facts, Figure, GroupRow, Standing, facts


def _profit(state: State) -> str:
    return f"{ledger.PROFIT_FACTOR.title} {figure(Dynasty.of(state).profit)}"


class RogueTraderViews(GameViews):
    wording = {BACKGROUND.key: OrderWording()}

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
        told = facts(
            ("Ledger", [_profit(state), count(held.achievement, "achievement point")]),
            ("Assets", [f"{each.name} ({each.quality} {each.kind})" for each in held.assets]),
        )
        told += facts(("Debts", roster.debts(state))) if shared is None else shared
        return GroupRow(DYNASTY, "The dynasty", told, notes=(_profit(state),), beneath=("Assets", "Debts"))

    def holding(self, state: State, misfortune: Misfortune) -> Endeavour | None:
        return next(iter(orders_naming(state, MISFORTUNE, misfortune)), None)

    def briefing(self, state: State, so_far: list[Card]) -> list[Card]:
        if not ledger.is_shown(state):
            return so_far
        state = redaction.for_players(state)  # it is read to the table, who do not know that a report waits
        troubles = (each for each in state.misfortunes if not misfortunes.finished(each))
        told = facts(
            ("Orders", [f"{e[NAME]} ({endeavours.status(state, e).text})" for e in orders(state)]),
            ("Misfortunes", [f"{each.name} {misfortunes.toll(state, each)}" for each in troubles]),
            ("Debts", roster.debts(state)),
        )
        return [*so_far, Card("The dynasty", _profit(state), facts=told)]

    def campaign_json(self, state: State, *, secrets: bool) -> Json:
        held = Dynasty.of(state)
        assets = [{"name": each.name, "kind": each.kind, "quality": each.quality} for each in held.assets]
        return {"profit": held.profit, "achievement": held.achievement, "assets": assets}

    def endeavour_json(self, e: Endeavour, *, secrets: bool) -> Json:
        order = Order.of(e) if KEY in e.data else Order()
        shown: Json = {} if order.chance is None else {"chance": order.chance}
        if secrets and order.sealed:
            shown |= {"sealed": structs.asdict(order.sealed), "held": order.held}
        return shown

    def test_json(self, test: Test) -> Json:
        return {"degrees": test.levels}
