"""Imperium Maledictum's own keys on the dashboard."""

from factorum_core.engine.keys import Key
from factorum_core.games.maledictum.missions.rules import spend_obstacle
from factorum_core.games.maledictum.slots import round_obstacle

KEYS = (
    Key(
        "A",
        "round the table",
        "Go round the table, declaring for each who has a free slot",
        "go round",
        unavailable=round_obstacle,
    ),
    Key("s", "spend", "Spend a boon", "spend", unavailable=spend_obstacle),
    Key("S", "shop", "Buy, sell, pass things on or spend XP", "shop"),
)
