"""Days, months and Imperial dates such as 3.512.815.M41: check digit, thousandth of the year, year, millennium."""

import re

from factorum_core.model.errors import Refusal
from factorum_core.model.state import Epoch, State
from factorum_core.model.text import count, figure, quoted

MONTH = 30
MAX_DAYS = 36_500
DAYS_IN_FOUR_YEARS = 1461


def read_epoch(text: str, day: int) -> Epoch:
    match = re.fullmatch(r"([0-9])[. ]?([0-9]{3})[. ]?([0-9]{3})[. ]?M([1-9][0-9]?)", text, re.IGNORECASE)
    if not match:
        raise Refusal(f"{quoted(text)} is not an Imperial date; write one like 3.512.815.M41, or none")
    check, thousandth, year, millennium = map(int, match.groups())
    # Year 000 is the last of its millennium: 000.M41 follows 999.M41.
    return Epoch(day, check, ((millennium - 1) * 1000 + (year or 1000)) * 1000 + thousandth)


def date(state: State, day: int | None = None, *, short: bool = False) -> str:
    """A day as this campaign writes it; today unless another is given."""
    day = state.day if day is None else day
    if state.epoch is None:
        return f"Day {figure(day)}"
    years, thousandth = divmod(state.epoch.thousandths + (day - state.epoch.day) * 4000 // DAYS_IN_FOUR_YEARS, 1000)
    middle = f"{thousandth:03}.{years % 1000:03}"
    return middle if short else f"{state.epoch.check}.{middle}.M{(years - 1) // 1000 + 1}"


def span(days: int) -> str:
    """An exact length of time in the largest unit that fits it."""
    return count(days // MONTH, "month") if days and days % MONTH == 0 else count(days, "day")
