"""Rogue Trader's own keys on the dashboard."""

from factorum_core.engine import phases
from factorum_core.engine.keys import Key

KEYS = (
    Key(
        "b",
        "background",
        "Give an order; on a misfortune, against it",
        "order",
        essential=True,
        begins="gives an order",
        unavailable=lambda state: phases.a_short_one_is_due(state, None),
    ),
    Key(
        "w",
        "progress",
        "Award an Endeavour points, finish an objective, or begin one",
        "award",
        essential=True,
        begins="begins an Endeavour",
    ),
    Key("y", "acquire", "Acquire, for the explorer under the cursor or the dynasty", "acquire"),
    Key("f", "fortune", "Roll in secret for fortune"),
)
