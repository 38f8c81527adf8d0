"""What a voyage keeps, and how its Navigation test sets its length."""

from fractions import Fraction
from math import ceil

from factorum_core.games.rogue_trader.data import KEY
from factorum_core.model.checks import Test
from factorum_core.model.records import GameData, Public, Record
from factorum_core.model.state import Endeavour, State

AFTER_SUCCESS = (Fraction(1), Fraction(3, 4), Fraction(1, 2), Fraction(1, 4))  # by degrees; more count as the last
AFTER_FAILURE = (Fraction(2), Fraction(3), Fraction(4))
DAYS_PER_ENCOUNTER = 5


class SealedPassage(Record):
    warp_days: int
    encounters: int
    off_course: bool
    due_day: int


class Passage(GameData):
    key = f"{KEY}/voyage"
    left_port: Public[bool] = False
    began: Public[int] = 0  # the day of its roll
    ratio: Public[int] = 1  # the house rule as it stood on that day
    sealed: SealedPassage | None = None


def current_voyage(state: State) -> Endeavour | None:
    return next((e for e in state.endeavours if Passage.key in e.data), None)


def multiplier(test: Test) -> Fraction:
    """What a Navigation test does to the passage's usual length."""
    by_degrees = AFTER_SUCCESS if test.success else AFTER_FAILURE
    return by_degrees[min(abs(test.levels), len(by_degrees) - 1)]


def is_off_course(test: Test) -> bool:
    return not test.success and 9 in divmod(test.die, 10)


def seal(passage: Passage, usual_days: int, test: Test) -> SealedPassage:
    warp_days = ceil(usual_days * multiplier(test))
    encounters = max(warp_days // DAYS_PER_ENCOUNTER, 1)
    return SealedPassage(warp_days, encounters, is_off_course(test), passage.began + warp_days * passage.ratio)
