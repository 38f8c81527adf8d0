"""Rogue Trader's keys."""

from factorum_core.engine import phases
from factorum_core.forms.form import Flow
from factorum_core.forms.shortcut import Shortcut
from factorum_core.model.state import State
from factorum_core.views.types import Cursor


def order_obstacle(state: State) -> str | None:
    """Why no order can be given now, if none can."""
    return phases.a_short_one_is_due(state, None)


def _order(state: State, cursor: Cursor) -> Flow:
    from factorum_core.games.rogue_trader.forms import order_forms

    return order_forms.order_here(state, cursor)


def _award(state: State, cursor: Cursor) -> Flow:
    from factorum_core.games.rogue_trader.forms import venture_forms

    return venture_forms.progress_here(state, cursor)


def _acquire(state: State, cursor: Cursor) -> Flow:
    from factorum_core.games.rogue_trader.forms import asset_forms

    return asset_forms.acquire_here(state, cursor)


def _fortune(*_: object) -> Flow:
    from factorum_core.games.rogue_trader.forms import fortune_forms

    return fortune_forms.roll()


SHORTCUTS = (
    Shortcut(
        "b",
        "Give a background order; on a misfortune, against it",
        "order",
        _order,
        order_obstacle,
        essential=True,
        begins="gives an order",
    ),
    Shortcut(
        "w",
        "Award an Endeavour points, finish an objective, or begin one",
        "award",
        _award,
        essential=True,
        begins="begins an Endeavour",
    ),
    Shortcut("y", "Acquire, for the explorer under the cursor or the dynasty", "acquire", _acquire),
    Shortcut("f", "Roll in secret for fortune", "", _fortune),
)
