"""Asking for a length of time, in whatever unit the GM thinks of it."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from factorum_core.forms.form import Option, Question
from factorum_core.model import dates
from factorum_core.model.errors import Refusal
from factorum_core.model.state import State
from factorum_core.model.text import count, fold

UNITS: dict[str, Callable[[int], int]] = {
    "day": lambda days: days,
    "week": lambda weeks: weeks * dates.WEEK,
    "month": lambda months: months * dates.MONTH,
    "year": dates.years_in_days,
}


def meanings(typed: str, bare: Sequence[str]) -> list[Option]:
    """The lengths that a typed number could be, with the days as each option's value."""
    match = re.fullmatch(r"([0-9]{1,6}) *([a-z]*)", typed.casefold())
    if not match or not (number := int(match[1])):
        return []
    meant = {unit: UNITS[unit](number) for unit in (UNITS if match[2] else bare) if f"{unit}s".startswith(match[2])}
    return [
        Option(str(days), count(number, unit), "" if unit == "day" else count(days, "day"))
        for unit, days in meant.items()
    ]


def length(key: str, label: str, usual: Sequence[Option], bare: Sequence[str], until: State | None = None) -> Question:
    """A question whose answer is a number of days. `bare` gives the units that a plain number may mean, likelier first.

    With `until`, a date of that campaign is an answer too.
    """

    def suggest(typed: str) -> list[Option]:
        with suppress(Refusal):
            if until and (days := dates.days_until(until, typed)):
                return [Option(str(days), f"To {dates.date(until, until.day + days)}", count(days, "day"))]
        return meanings(typed, bare) or [option for option in usual if fold(option.label).startswith(fold(typed))]

    a_date = " or a date" if until and dates.epoch(until) else ""
    how = f"choose, or type 8 ({bare[0]}s), 45d, 3w, 6m, 2y{a_date}"
    return Question(key, label, how, usual, suggest=suggest)
