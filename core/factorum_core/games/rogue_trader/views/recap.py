"""How the dynasty's affairs stand, for the end of a recap."""

from factorum_core.engine.rulebook import label
from factorum_core.games.rogue_trader.data import Order
from factorum_core.games.rogue_trader.dynasty import ventures
from factorum_core.games.rogue_trader.orders.order_fields import DAYS, NAME, orders
from factorum_core.model import dates
from factorum_core.model.state import Endeavour, Stage, State
from factorum_core.views.endeavours import doers
from factorum_core.views.types import Facts, facts


def _order(state: State, e: Endeavour) -> str:
    """By its standard time, which tells nothing of its true one."""
    expected = Order.of(e).began + e[DAYS]
    if e.stage is Stage.DECLARED:
        when = "yet to leave"
    else:
        when = "overdue" if state.day > expected else f"expected {dates.date(state, expected)}"
    return f"{e[NAME]} ({doers(state, e)}, {when})"


def standings(state: State, running: list[Endeavour]) -> Facts:
    out = list(orders(state))
    return facts(
        ("Endeavours", [f"{each.name} ({ventures.standing(state, each)} points)" for each in ventures.running(state)]),
        ("Orders out", [_order(state, e) for e in out]),
        ("Under way", [f"{label(state, e)} ({doers(state, e)})" for e in running if e not in out]),
    )
