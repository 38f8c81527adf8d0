"""Turning an order's four sealed dice into its outcome and the day on which its report falls due."""

from factorum_core.engine.turn import sealed_die
from factorum_core.games.rogue_trader.data import Order, Sealed
from factorum_core.games.rogue_trader.orders import order_dice
from factorum_core.games.rogue_trader.orders.order_fields import DAYS
from factorum_core.model.state import Endeavour, Stage, State


def seal(state: State, e: Endeavour) -> None:
    order = Order.of(e)
    outcome, time, severity, d5 = (sealed_die(state, e, die) for die in order_dice.SEALED_DICE)
    due = order.began + max(order_dice.true_length(e[DAYS], time) + order.delay, 0)
    due = due if order.soonest is None else max(due, order.soonest)
    success = outcome <= order_dice.winning_faces(order.chance or 0, equal_fails=order.equal_fails)
    order.sealed = Sealed(outcome, time, severity, d5, success, due)
    e.stage = Stage.DUE if due <= state.day else Stage.UNDERWAY


def postpone(state: State, e: Endeavour, days: int) -> None:
    """Seal a rolled order afresh, so many days later or sooner. Nothing can hasten it into the past."""
    order = Order.of(e)
    order.soonest = min(order.sealed.due_day, state.day) if order.sealed else state.day  # a veiled copy has no seal
    undelayed = order.began + order_dice.true_length(e[DAYS], sealed_die(state, e, order_dice.TIME))
    if days:  # counted from the day on which it would really fall due
        order.delay = max(max(undelayed + order.delay, order.soonest) + days, order.soonest) - undelayed
    seal(state, e)
