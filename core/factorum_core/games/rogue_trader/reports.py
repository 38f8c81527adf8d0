"""The High Factorum's report on an order, and what it does to the misfortune that the order was sent against."""

from factorum_core.common import effects
from factorum_core.engine import misfortunes, sheets
from factorum_core.engine.turn import Turn
from factorum_core.games.rogue_trader import ledger, order_dice
from factorum_core.games.rogue_trader.data import Order, Sealed
from factorum_core.games.rogue_trader.order_fields import (
    ACHIEVEMENT,
    AGO,
    CONTACT,
    DEBT,
    HIRELINGS,
    MISFORTUNE,
    NAME,
    PROFIT,
    WORDS,
    orders_naming,
)
from factorum_core.model.categories import MISFORTUNES
from factorum_core.model.log import Topic
from factorum_core.model.records import Filled
from factorum_core.model.references import current, links
from factorum_core.model.state import Endeavour, Misfortune, Spiral, State
from factorum_core.model.text import capital, count, listing, sentence


def rescued(state: State, e: Endeavour) -> Misfortune | None:
    return MISFORTUNES.by_id(state, links(e, MISFORTUNE)[0].id) if MISFORTUNE in e else None


def release(turn: Turn, e: Endeavour, unguarded: int = 0) -> None:
    """An order that is over unlocks its misfortune, unless a ruling has let a second one go out against it.

    `unguarded` is the days since it failed, which count towards the clock.
    """
    misfortune = rescued(turn.state, e)
    if not misfortune or misfortune.state is not Spiral.LOCKED or orders_naming(turn.state, MISFORTUNE, misfortune):
        return
    misfortune.state = Spiral.SPIRALLING
    since = f", having gone unguarded for {count(unguarded, 'day')}" if unguarded else ""
    misfortunes.say(turn, misfortune, f"{misfortune.name} is left to spiral once more{since}")
    misfortunes.settle(turn, misfortune)
    if unguarded:
        misfortunes.grow(turn, [misfortune], unguarded, catching_up=True)


def stock_words(state: State, e: Endeavour, sealed: Sealed) -> str:
    """The report's words unless the GM writes others."""
    crew = current(state, e, HIRELINGS) if HIRELINGS in e else "our agents"
    if sealed.success:
        return f"I have the honour to report that {crew} did all that was asked."
    return f"I regret to report that {crew} {order_dice.EXCUSES[order_dice.severity(sealed.severity, sealed.d5)[0]]}."


def _rewards(turn: Turn, e: Endeavour, sealed: Sealed, report: Filled) -> list[str]:
    state, told = turn.state, []
    if misfortune := rescued(state, e):
        clause = misfortunes.set_loss(turn, misfortune, max(misfortune.loss - sealed.d5, 0))
        misfortune.state = Spiral.ENDED
        told.append(f"{misfortune.name} is ended, leaving {misfortunes.told(state, misfortune)}{clause}")
    gains = [ledger.move_profit(turn, e[PROFIT])] if e[PROFIT] else []
    gains += [ledger.move_achievement(state, e[ACHIEVEMENT])] if e[ACHIEVEMENT] else []
    if gains:
        told.append(capital(listing(gains)))
    if CONTACT in report:
        who = sheets.actor(state, e)
        told.append(f"{who.name} {effects.regard(effects.meet(turn, who, report[CONTACT]), 1)}")
    return told


def reveal(turn: Turn, e: Endeavour, command: Filled) -> None:
    state, order = turn.state, Order.of(e)
    sealed, report = order.sealed, Filled(values=order.draft.values | command.values)
    assert sealed
    if sealed.success:
        verdict, told = "Success", _rewards(turn, e, sealed, report)
    else:
        grade, loss = order_dice.severity(sealed.severity, sealed.d5)
        verdict, told = f"Failure ({grade})", [ledger.move_profit(turn, -loss)]
        if DEBT in report:
            told.append(f"The dynasty {effects.debt(turn, report[DEBT])}")
    body = " ".join(map(sentence, [verdict, report.get(WORDS) or stock_words(state, e, sealed), *told]))
    text = f"The High Factorum reports on “{e[NAME]}”: {body}"
    turn.say(Topic.REPORT, text, who=sheets.members(state, e), about=rescued(state, e))
    locked_on = order.began + e[AGO]  # a backdated order can have failed before the clock was ever stopped
    release(turn, e, state.day - max(sealed.due_day, locked_on))
