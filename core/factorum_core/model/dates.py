"""Days, months and Imperial dates such as 3.512.815.M41: check digit, thousandth of the year, year, millennium."""

import re

from factorum_core.model.errors import Refusal
from factorum_core.model.log import Entry
from factorum_core.model.state import Epoch, State
from factorum_core.model.text import count, figure, quoted

WEEK, MONTH = 7, 30
MAX_DAYS = 36_500
DAYS_IN_FOUR_YEARS = 1461
USUAL_CHECK_DIGIT = 3

GAP = r"[\s.,:/·_–—-]*"
MILLENNIUM = rf"M{GAP}(?P<millennium>[1-9][0-9]?)"
SPELLINGS = (
    rf"(?:(?:(?P<check>[0-9]){GAP})?(?P<thousandth>[0-9]{{3}}){GAP})?(?P<year>[0-9]{{3}}){GAP}{MILLENNIUM}",
    rf"(?P<year>[0-9]{{1,2}}){GAP}{MILLENNIUM}",
    rf"{MILLENNIUM}{GAP}(?P<year>[0-9]{{3}})",
)


def years_in_days(years: int) -> int:
    """The length of so many years, to the nearest day."""
    return (years * DAYS_IN_FOUR_YEARS + 2) // 4


def epoch(state: State) -> Epoch | None:
    return state.eras[-1] if state.eras else None


def read_epoch(state: State, text: str) -> Epoch:
    """The dating by which today is this date."""
    matches = (re.fullmatch(spelling, text.strip(" ."), re.IGNORECASE) for spelling in SPELLINGS)
    match = next(filter(None, matches), None)
    if not match:
        raise Refusal(f"{quoted(text)} is not an Imperial date; write one like 3.512.815.M41, 512.815.M41 or 815.M41")
    parts = {name: int(digits) for name, digits in match.groupdict().items() if digits}
    now = epoch(state)
    # Year 000 is the last of its millennium: 000.M41 follows 999.M41.
    year = (parts["millennium"] - 1) * 1000 + (parts["year"] or 1000)
    check = parts.get("check", now.check if now else USUAL_CHECK_DIGIT)
    return Epoch(state.day, check, year * 1000 + parts.get("thousandth", 0))


def _thousandths(dating: Epoch, day: int) -> int:
    return dating.thousandths + (day - dating.day) * 4000 // DAYS_IN_FOUR_YEARS


def days_until(state: State, text: str) -> int:
    """The days from today to the first day that is on or after a date."""
    now, wanted = epoch(state), read_epoch(state, text)
    if now is None:
        raise Refusal("the campaign has no Imperial date yet; set one with: campaign date=3.512.815.M41")
    day = now.day - (now.thousandths - wanted.thousandths) * DAYS_IN_FOUR_YEARS // 4000
    if wanted.thousandths < _thousandths(now, state.day):
        raise Refusal(f"{quoted(text)} is past: today is {date(state)}")
    if day - state.day > MAX_DAYS:
        raise Refusal(f"{quoted(text)} is more than {count(MAX_DAYS, 'day')} away: today is {date(state)}")
    return day - state.day


def _written(dating: Epoch | None, day: int, short: bool) -> str:
    if dating is None:
        return f"Day {figure(day)}"
    years, thousandth = divmod(_thousandths(dating, day), 1000)
    middle = f"{thousandth:03}.{years % 1000:03}"
    return middle if short else f"{dating.check}.{middle}.M{(years - 1) // 1000 + 1}"


def date(state: State, day: int | None = None, *, short: bool = False) -> str:
    """A day as the campaign now writes it; today unless another is given."""
    return _written(epoch(state), state.day if day is None else day, short)


def date_of(state: State, entry: Entry, *, short: bool = False) -> str:
    """The date that a log entry had when it was written, whatever date has been set since."""
    return _written(state.eras[entry.era] if state.eras else None, entry.day, short)


def span(days: int) -> str:
    """An exact length of time in the largest unit that fits it."""
    return count(days // MONTH, "month") if days and days % MONTH == 0 else count(days, "day")
