"""Imperium Maledictum's keys."""

from factorum_core.engine import phases, sheets
from factorum_core.forms.form import Flow
from factorum_core.forms.shortcut import Shortcut
from factorum_core.games.maledictum import boons, slots
from factorum_core.games.maledictum.data import Party
from factorum_core.games.maledictum.verbs import mission
from factorum_core.model.state import State
from factorum_core.views.types import Cursor


def round_obstacle(state: State) -> str | None:
    someone_is_free = any(slots.left(state, who) for who in sheets.party(state))
    return phases.DECLARE.obstacle(state) or (None if someone_is_free else "nobody has a free slot")


def spend_obstacle(state: State) -> str | None:
    held = any(boons.spendable(holder.boons) for holder in boons.holders(state, state.characters))
    granted = any(each.once and not each.used for each in Party.of(state).patron.boons)
    return mission.SPEND.obstacle(state) or (None if held or granted else "nobody has a single-use boon left to spend")


def _go_round(*_: object) -> Flow:
    from factorum_core.games.maledictum.forms import round_the_table

    return round_the_table.start()


def _spend(_: State, cursor: Cursor) -> Flow:
    from factorum_core.games.maledictum.forms import boon_forms

    return boon_forms.spend(cursor)


def _shop(state: State, cursor: Cursor) -> Flow:
    from factorum_core.games.maledictum.forms import spending

    return spending.choose(state, cursor)


SHORTCUTS = (
    Shortcut(
        "A",
        "Go round the table, declaring for each who has a free slot",
        "",
        _go_round,
        round_obstacle,
    ),
    Shortcut("s", "Spend a boon", "spend", _spend, spend_obstacle),
    Shortcut("S", "Buy, sell, hand over or spend XP", "shop", _shop),
)
