"""House rules: figures that could not be checked against a book, which each campaign may change with `rule`."""

from factorum_core.model.fields import AnyField, Choice, Name, Number
from factorum_core.model.state import State

SLOTS = Number("slots", "the endeavours per character per downtime", default=2, high=20)
CURRENCY = Name("currency", "what money is called", default="solars", longest=20)
DOWNTIME_DAYS = Number("downtime_days", "the usual length of a downtime, in days", default=7, high=3650)
EXTENDED_FAILURES = Choice(
    "extended_failures", "what a failure does to an extended test", among=("ignore", "subtract"), default="ignore"
)
MISFORTUNE_EVERY = Number("misfortune_every", "the days between a new misfortune's steps", default=30, high=3650)
QUALITY_FACTOR = Number(
    "quality_factor", "the suggested price multiplier per commissioned quality", default=2, low=1, high=9
)
CRAFT = {
    grade: Number(f"craft_{grade}", f"the modifier for crafting {grade} items", default=modifier, low=-100, high=100)
    for grade, modifier in {"common": 20, "scarce": 0, "rare": -10, "exotic": -30}.items()
}
MISSIONS = {
    grade: Number(f"missions_{grade}", f"the missions that {grade} commissions take", default=missions, high=99)
    for grade, missions in {"common": 0, "scarce": 0, "rare": 1, "exotic": 3}.items()
}
AVAILABILITY = Choice("availability", "how rare the item is", among=tuple(CRAFT))

RULES: tuple[AnyField, ...] = (
    SLOTS,
    CURRENCY,
    DOWNTIME_DAYS,
    EXTENDED_FAILURES,
    MISFORTUNE_EVERY,
    QUALITY_FACTOR,
    *CRAFT.values(),
    *MISSIONS.values(),
)


def source(state: State, rule: AnyField) -> str:
    """The label that goes with a house figure wherever it is shown."""
    return "house default" if state.house[rule] == rule.default else "house rule"


def money(state: State, amount: int) -> str:
    return f"{amount:,} {state.house[CURRENCY]}"
