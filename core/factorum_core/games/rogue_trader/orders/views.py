"""A background order in words. It is measured against its standard time, which tells nothing of its true one."""

from collections import Counter

from factorum_core.games.rogue_trader.data import Dynasty, Order
from factorum_core.games.rogue_trader.dynasty import rules as ledger
from factorum_core.games.rogue_trader.orders import order_dice
from factorum_core.games.rogue_trader.orders.background import BACKGROUND
from factorum_core.games.rogue_trader.orders.order_fields import ACHIEVEMENT, DAYS, PROFIT
from factorum_core.games.rogue_trader.orders.reports import who_went
from factorum_core.model import dates
from factorum_core.model.checks import D100, Test
from factorum_core.model.state import Endeavour, Stage, State
from factorum_core.model.text import count, signed
from factorum_core.model.wording import IT
from factorum_core.views.endeavours import EndeavourWording, outlook, retold
from factorum_core.views.types import Badge, Facts, Progress, facts


def _days_gone(state: State, e: Endeavour) -> int:
    return state.day - Order.of(e).began


class OrderWording(EndeavourWording):
    kind = BACKGROUND.key

    def progress(self, state: State, e: Endeavour) -> Progress | None:
        return Progress(_days_gone(state, e), 0, e[DAYS]) if e.stage is Stage.UNDERWAY else None

    def status(self, state: State, e: Endeavour) -> Badge:
        order, gone, standard = Order.of(e), _days_gone(state, e), e[DAYS]
        if e.stage is Stage.DUE:
            return Badge("report held" if order.held else "report waits", "waiting")
        if gone > standard:
            time = spelt = "overdue"
        elif standard % dates.MONTH == 0 and standard > dates.MONTH:
            months, of = gone // dates.MONTH, standard // dates.MONTH
            time, spelt = f"{months}/{of} mo", f"{months} of {of} months"
        else:
            time, spelt = f"{gone}/{standard} d", f"{gone} of {count(standard, 'day')}"
        if order.chance is None:
            return Badge(time, "plain", (spelt,))
        chance = f"{order.chance}% chance"
        return Badge(f"{order.chance}% {time}", "plain", (spelt, chance) if gone > standard else (chance, spelt))

    def gist(self, state: State, e: Endeavour) -> list[str]:
        """Who went, and for what. The expected profit and the range of dates are in the details."""
        rewards = [ledger.in_brief(e[PROFIT]), count(e[ACHIEVEMENT], "point") if e[ACHIEVEMENT] else ""]
        odds = [] if e.tests else outlook(state, e)[:1]
        return list(filter(None, [*odds, str(IT(it=who_went(state, e))), *rewards]))

    def after_roll(self, state: State, e: Endeavour) -> str:
        return "" if Dynasty.of(state).odds_withheld else f"The order's chance will be {Order.of(e).chance}%"

    def more_facts(self, state: State, e: Endeavour) -> Facts:
        rewards = {"Profit Factor": e[PROFIT], "achievement": e[ACHIEVEMENT]}
        assists = (retold(state, test) for test in Order.of(e).assists)
        return facts(
            ("Brings", [f"{signed(amount)} {noun}" for noun, amount in rewards.items() if amount]),
            ("Assists", [f"{test.who} ({test.skill}) {test.verdict}" for test in assists]),
        )

    def spread(self, state: State, faces: list[Test]) -> Facts:
        chances = Counter(order_dice.chance(state, test) for test in faces if not Dynasty.of(state).odds_withheld)
        return facts(("Chances", [f"{chances[chance]} give {chance}%" for chance in sorted(chances, reverse=True)]))

    def working(self, state: State, e: Endeavour) -> Facts:
        if Dynasty.of(state).odds_withheld:
            return ()
        chance = []
        for test in e.tests:
            rolled, now = order_dice.chance(state, test), Order.of(e).chance
            step = f"{'+' if test.success else '−'} {order_dice.PER_DEGREE} × {test.margin}"
            base = order_dice.base_chance(state, test)
            ruled = "" if now == rolled else f", then set to {now}% by the GM"
            chance.append(f"{base} {step}, within 0 to {order_dice.MAX_CHANCE}, is {rolled}%{ruled}")
        lengths = Counter(order_dice.true_length(e[DAYS], die) for die in D100)
        return facts(
            ("Chance", chance), ("Length", [f"{odds}% {count(days, 'day')}" for days, odds in lengths.items()])
        )

    def in_chronicle(self, state: State, e: Endeavour) -> str:
        order = Order.of(e)
        overdue = ", now overdue" if _days_gone(state, e) > e[DAYS] else ""
        sent = dates.date(state, order.began)
        chance = "" if order.chance is None else f" with a chance of {order.chance}%"
        return f"sent {sent}{chance}, reckoned at {dates.span(e[DAYS])}{overdue}"


PARTS = (OrderWording(),)
