"""Purses."""

from factorum_core.common.wording import GAINS, PAYS
from factorum_core.engine.game import Account, DebtUnit
from factorum_core.engine.turn import Turn
from factorum_core.games.maledictum.data import Sheet
from factorum_core.games.maledictum.house_rules import CURRENCY
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Number
from factorum_core.model.state import Character, Debt, State
from factorum_core.model.wording import Clause, Wording

PURSE = Account("purse", "The purse", column="purses")

CASH = Wording("cash", "{amount} {currency}")


def currency(state: State) -> str:
    return state.house[CURRENCY]


def amount(state: State, solars: int) -> str:
    return str(cash(state, solars))


def cash(state: State, solars: int) -> Clause:
    """An amount of money, for a log entry."""
    return CASH(amount=solars, currency=currency(state))


def coin(state: State) -> str:
    """The currency, short enough for a column."""
    return currency(state)[:3]


def stashed(state: State) -> int:
    return Sheet.of(state.stash).solars if state.stash else 0


def check_affordable(state: State, who: Character, price: int) -> None:
    solars = Sheet.of(who).solars
    if price > solars:
        purse = f"{amount(state, solars)} and cannot pay {price:,}" if solars else f"no {currency(state)} to pay with"
        raise Refusal(f"{who.name} has {purse}")


def move(turn: Turn, who: Character, solars: int) -> Clause:
    """Put money into a purse, or take it out if negative."""
    state, sheet = turn.state, Sheet.of(who)
    check_affordable(state, who, -solars)
    if solars:
        sheet.solars += solars
        turn.note_balance(PURSE.key, sheet.solars, solars, who)
    return (PAYS if solars < 0 else GAINS)(what=cash(state, abs(solars)))


def _pay_debt(turn: Turn, debt: Debt, payer: Character | None) -> Clause:
    assert payer
    move(turn, payer, -debt.owed[OWED.key])
    return cash(turn.state, debt.owed[OWED.key])


OWED = Number("solars", "the money that is owed", label=currency)
DEBT_UNIT = DebtUnit(OWED, amount, _pay_debt, needs_payer=True)
