"""Choosing the High Factorum's sentences for a report. Nothing goes into the choice that the report does not tell."""

from collections import Counter
from zlib import crc32

from factorum_core.games.rogue_trader.data import VENTURES, Dynasty, Order, Sealed
from factorum_core.games.rogue_trader.orders import order_dice, sentences
from factorum_core.games.rogue_trader.orders.order_fields import ACCOUNT, DAYS, MISFORTUNE, THEME, VENTURE
from factorum_core.games.rogue_trader.orders.sentences import ANY, CAUSES, TIMES
from factorum_core.games.rogue_trader.ventures import rules as ventures
from factorum_core.model import dates
from factorum_core.model.references import links
from factorum_core.model.state import Endeavour, State
from factorum_core.model.text import listing

REMEMBERED = 2 * 19  # the sentences of so many reports are not used again
MONTHS_IN_YEAR = 12
NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")


def _number(number: int) -> str:
    return NUMBERS[number - 1] if number <= len(NUMBERS) else str(number)


def spoken(days: int) -> str:
    """A length of time as it is said aloud: `three months and 23 days`. From a year up, it is to the nearest month."""
    if days < MONTHS_IN_YEAR * dates.MONTH:
        amount, small, large, size = days, "day", "month", dates.MONTH
    else:
        amount = round(days * MONTHS_IN_YEAR / dates.years_in_days(1))
        small, large, size = "month", "year", MONTHS_IN_YEAR
    whole, rest = divmod(amount, size)
    if whole and 2 * rest == size:
        return f"{_number(whole)} and a half {large}s" if whole > 1 else f"a {large} and a half"
    counts = ((whole, large), (rest, small))
    parts = [f"{_number(number)} {unit}{'s' if number > 1 else ''}" for number, unit in counts if number]
    return listing(parts) or "a few hours"


def theme(state: State, e: Endeavour) -> str:
    """An order's own theme, or else the commonest among the objectives that players know of in its Endeavour."""
    if THEME in e or MISFORTUNE in e:
        return e.get(THEME, sentences.RESCUE)
    venture = VENTURES.by_id(state, links(e, VENTURE)[0].id) if VENTURE in e else None
    goals = ventures.shown_objectives(state, venture) if venture else []
    themes = Counter(theme for goal in goals for theme in goal.themes)
    return max(themes, key=themes.__getitem__, default=ANY)


def _unused(state: State, e: Endeavour, lists: dict[str, str], own: str) -> list[str]:
    """The sentences not lately used, from the report's own list first. Each order starts at another place in them."""
    found = []
    for key in dict.fromkeys((own, ANY)):
        lines = lists[key].strip().splitlines()
        start = crc32(f"{e.number}/{Order.of(e).began}".encode()) % len(lines)
        found += lines[start:] + lines[:start]
    return [line for line in found if crc32(line.encode()) not in Dynasty.of(state).lately_said]


def _days_taken(state: State, e: Endeavour, sealed: Sealed) -> int:
    """The time that the work took, however long its report then lay unread."""
    return min(sealed.due_day, state.day) - Order.of(e).began


def _time(state: State, e: Endeavour, sealed: Sealed) -> str:
    taken, reckoned = _days_taken(state, e, sealed), e[DAYS]
    if spoken(taken) == spoken(reckoned):
        return _unused(state, e, TIMES, sentences.PUNCTUAL if taken == reckoned else ANY)[0]
    return _unused(state, e, TIMES, sentences.LATE if taken > reckoned else sentences.EARLY)[0]


def causes(state: State, e: Endeavour, sealed: Sealed) -> list[str]:
    """The causes that the GM picks from."""
    is_grave = order_dice.severity(sealed.severity, sealed.d5)[0] in order_dice.GRAVE
    outcome = sentences.SUCCESS if sealed.success else sentences.DISASTER if is_grave else sentences.SETBACK
    return _unused(state, e, CAUSES[outcome], theme(state, e))[: ACCOUNT.high]


def account(state: State, e: Endeavour, sealed: Sealed, which: int) -> str:
    """How long the work took, and why it ended as it did. `which` counts from 1."""
    time = _time(state, e, sealed).format(took=spoken(_days_taken(state, e, sealed)), reckoned=spoken(e[DAYS]))
    return f"{time} {causes(state, e, sealed)[which - 1]}"


def remember(state: State, e: Endeavour, sealed: Sealed, which: int) -> None:
    """Keep an account's sentences out of the next reports."""
    dynasty, said = Dynasty.of(state), (_time(state, e, sealed), causes(state, e, sealed)[which - 1])
    dynasty.lately_said = [*dynasty.lately_said, *(crc32(line.encode()) for line in said)][-REMEMBERED:]
