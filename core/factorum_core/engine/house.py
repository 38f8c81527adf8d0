"""The house rules that every game has: figures that no book settles, which a campaign may change with `rule`."""

from factorum_core.model.fields import AnyField, Choice, Fields, Number
from factorum_core.model.state import State

DOWNTIME_DAYS = Number("downtime_days", "the usual length of a downtime, in days", default=7, high=3650)
EXTENDED_FAILURES = Choice(
    "extended_failures", "what a failure does to an extended test", among=("ignore", "subtract"), default="ignore"
)
MISFORTUNE_EVERY = Number("misfortune_every", "the days between a new misfortune's steps", default=30, high=3650)

RULES: Fields = (DOWNTIME_DAYS, EXTENDED_FAILURES, MISFORTUNE_EVERY)


def source(state: State, rule: AnyField) -> str:
    """The label that goes with a house figure wherever it is shown."""
    return "house default" if state.house[rule] == rule.default else "house rule"
