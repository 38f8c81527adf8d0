"""The dice of a background order: its chance, its true time, and the severity of a failure."""

from functools import cache

from factorum_core.engine import odds
from factorum_core.games.rogue_trader import house_rules
from factorum_core.model.checks import D100, Check, Test
from factorum_core.model.fields import Die
from factorum_core.model.state import State

HIRELINGS = {"common": 0, "poor": -20, "good": 10, "best": 20}
ASSIST = 10
BASE_CHANCE, PER_DEGREE, MAX_CHANCE = 50, 10, 90

# Each band is keyed by the highest die that falls in it.
TIME_PERCENT = {10: 25, 25: 50, 50: 75, 70: 100, 80: 125, 90: 150, 100: 200}
SEVERITY = {49: ("Minor Mishap", 0), 65: ("Nuisance", 1), 90: ("Grim", 2), 100: ("Calamitous", None)}  # None: the d5
GRAVE = ("Grim", "Calamitous")  # those who were sent may be lost

TIME = Die("time", "the sealed d100 for the true time", secret=True)
D5 = Die("d5", "the sealed d5, for a calamity or a rescue", high=5, secret=True)
D5_FACES = range(1, D5.high + 1)
SEALED_DICE = (
    Die("outcome", "the sealed d100 against the chance", secret=True),
    TIME,
    Die("severity", "the sealed d100 for a failure's severity", secret=True),
    D5,
)


def base_chance(state: State, command: Test) -> int:
    return BASE_CHANCE if command.success else state.house[house_rules.BARE_FAILURE]


def chance(state: State, command: Test) -> int:
    return max(0, min(MAX_CHANCE, base_chance(state, command) + PER_DEGREE * command.levels))


def equal_fails(state: State) -> bool:
    return state.house[house_rules.EQUAL_DIE] == "fails"


def winning_faces(chance: int, *, equal_fails: bool) -> int:
    """How many of the sealed d100's faces, counting from 1, are a success."""
    return max(chance - 1, 0) if equal_fails else chance


def true_length(standard_days: int, die: int) -> int:
    share = next(share for highest, share in TIME_PERCENT.items() if die <= highest)
    return -(-standard_days * share // 100)


def severity(die: int, d5: int) -> tuple[str, int]:
    """A failure's grade, and the Profit Factor that it costs."""
    grade, loss = next(band for highest, band in SEVERITY.items() if die <= highest)
    return grade, d5 if loss is None else loss


def overall_chance(state: State, command: Check) -> float:
    """The chance of success before the Command die is rolled."""
    return odds.expected(command, lambda test: winning_faces(chance(state, test), equal_fails=equal_fails(state)) / 100)


@cache
def _average_loss() -> float:
    return sum(severity(die, d5)[1] for die in D100 for d5 in D5_FACES) / (len(D100) * len(D5_FACES))


def expected_profit(success: float, reward: int, rescued_loss: int) -> float:
    gain = reward + sum(min(d5, rescued_loss) for d5 in D5_FACES) / len(D5_FACES)
    return success * gain - (1 - success) * _average_loss()
