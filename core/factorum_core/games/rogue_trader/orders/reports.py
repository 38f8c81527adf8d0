"""The High Factorum's report on an order, and what it does to the misfortune that the order was sent against."""

from collections.abc import Sequence

from factorum_core.common import effects
from factorum_core.engine import misfortunes, sheets
from factorum_core.engine.turn import Turn
from factorum_core.games.rogue_trader.data import RUNNING, VENTURES, Asset, Order, Sealed, Venture
from factorum_core.games.rogue_trader.dynasty import rules as ledger
from factorum_core.games.rogue_trader.orders import order_dice
from factorum_core.games.rogue_trader.orders.order_fields import (
    ACHIEVEMENT,
    AGO,
    CONTACT,
    DEBT,
    MISFORTUNE,
    NAME,
    PROFIT,
    VENTURE,
    WORDS,
    orders_naming,
    sent,
)
from factorum_core.games.rogue_trader.orders.report_words import stock_words
from factorum_core.games.rogue_trader.ventures import rules as ventures
from factorum_core.model.categories import MISFORTUNES
from factorum_core.model.log import Topic
from factorum_core.model.records import Filled, Link
from factorum_core.model.references import links
from factorum_core.model.state import Endeavour, Misfortune, Spiral, State
from factorum_core.model.wording import DOES, Clause, News, Part, Wording

SUCCESS = Wording(
    "report-success", "The High Factorum reports on “{order}”: Success.{account:then}", news=News("success", good=True)
)
FAILURE = Wording(
    "report-failure", "The High Factorum reports on “{order}”: Failure ({grade}).{account:then}", news=News("failure")
)
RESCUED = Wording("rescued", "{misfortune} is ended, leaving {extent}{cost}")
REWARDS = Wording("order-rewards", "{gains:capital}")
IN_DOUBT = Wording("upkeep-in-doubt", "The upkeep of {assets} is in doubt")
RELEASED = Wording("released", "is left to spiral once more")
RELEASED_LATE = Wording("released-late", "is left to spiral once more, having gone unguarded for {days:day}")


def rescued(state: State, e: Endeavour) -> Misfortune | None:
    return MISFORTUNES.by_id(state, links(e, MISFORTUNE)[0].id) if MISFORTUNE in e else None


def served(state: State, e: Endeavour) -> Venture | None:
    """The Endeavour that an order's achievement points go to, if that still runs."""
    found = VENTURES.by_id(state, links(e, VENTURE)[0].id) if VENTURE in e else None
    return found if found and found.state == RUNNING else None


def in_need_of_upkeep(state: State, e: Endeavour) -> list[Asset]:
    """The assets that were sent on an order, if its sealed dice are a disaster."""
    sealed = Order.of(e).sealed
    grave = sealed and not sealed.success and order_dice.severity(sealed.severity, sealed.d5)[0] in order_dice.GRAVE
    return sent(state, e) if grave else []


def release(turn: Turn, e: Endeavour, unguarded: int = 0) -> None:
    """Unlock a finished order's misfortune, unless a ruling has let a second order go out against it.

    `unguarded` is the days since it failed, which count towards the clock.
    """
    misfortune = rescued(turn.state, e)
    if not misfortune or misfortune.state is not Spiral.LOCKED or orders_naming(turn.state, MISFORTUNE, misfortune):
        return
    misfortune.state = Spiral.SPIRALLING
    misfortunes.say(turn, misfortune, RELEASED_LATE(days=unguarded) if unguarded else RELEASED())
    misfortunes.settle(turn, misfortune)
    if unguarded:
        misfortunes.grow(turn, [misfortune], unguarded, catching_up=True)


def _rewards(turn: Turn, e: Endeavour, sealed: Sealed, report: Filled) -> list[Clause]:
    state, results = turn.state, []
    if misfortune := rescued(state, e):
        cost = misfortunes.set_loss(turn, misfortune, max(misfortune.loss - sealed.d5, 0))
        misfortunes.set_state(turn.state, misfortune, Spiral.ENDED)
        results.append(RESCUED(misfortune=misfortune, extent=misfortunes.told(state, misfortune), cost=cost))
    gains = [ledger.move_profit(turn, e[PROFIT], ledger.ORDER, Link(e[NAME]))] if e[PROFIT] else []
    if points := e[ACHIEVEMENT]:
        venture = served(state, e)
        gains.append(ventures.add_points(state, venture, points) if venture else ledger.move_achievement(state, points))
    if gains:
        results.append(REWARDS(gains=gains))
    if CONTACT in report:
        who = sheets.actor(state, e)
        results.append(DOES(doer=who, deed=effects.regard(effects.meet(turn, who, report[CONTACT]), 1)))
    return results


def reveal(turn: Turn, e: Endeavour, command: Filled) -> None:
    state, order = turn.state, Order.of(e)
    sealed, report = order.sealed, Filled(values=order.draft.values | command.values)
    assert sealed
    words: Sequence[Part] = [report[WORDS]] if report.get(WORDS) else stock_words(state, e, sealed)
    if sealed.success:
        what = SUCCESS(order=e[NAME], account=[*words, *_rewards(turn, e, sealed, report)])
    else:
        grade, loss = order_dice.severity(sealed.severity, sealed.d5)
        results = [ledger.move_profit(turn, -loss, ledger.ORDER, Link(e[NAME]))]
        if hurt := in_need_of_upkeep(state, e):
            results.append(IN_DOUBT(assets=hurt))
        if DEBT in report:
            results.append(DOES(doer=ledger.THE_DYNASTY, deed=effects.debt(turn, report[DEBT])))
        what = FAILURE(order=e[NAME], grade=grade, account=[*words, *results])
    turn.say(Topic.REPORT, what, who=sheets.members(state, e), about=rescued(state, e))
    locked_on = order.began + e[AGO]  # a backdated order can have failed before the clock was ever stopped
    release(turn, e, state.day - max(sealed.due_day, locked_on))
