"""A character's own rolls and what came of their doings, for their seat to set in large type."""

from collections.abc import Sequence
from itertools import filterfalse

from msgspec import Struct

from factorum_core.common.roll import ROLLS
from factorum_core.model.checks import Test
from factorum_core.model.log import Entry, Topic
from factorum_core.model.records import Id
from factorum_core.model.state import State
from factorum_core.views.headlines import ANNOUNCED, banner_of, plain_die
from factorum_core.views.retelling import retold, todays_names
from factorum_core.views.types import Banner

MOST_RESULTS = 5


class Throw(Struct, frozen=True):
    die: int
    target: int
    good: bool
    verdict: str
    margin: str = ""


class OwnResult(Struct, frozen=True):
    id: str
    text: str
    throws: tuple[Throw, ...] = ()
    news: Banner | None = None


def throw(test: Test) -> Throw:
    return Throw(test.result, test.target, test.success, test.verdict, test.margin)


def _throws(entry: Entry, character: Id) -> tuple[Throw, ...]:
    """The character's tests in an entry, or else its plain die."""
    if thrown := plain_die(entry):
        die, odds = thrown
        return (Throw(die, odds, die <= odds, "success" if die <= odds else "failure"),)
    return tuple(throw(test) for test in entry.tests if test.who_id == character)


def latest(state: State, log: Sequence[Entry], character: Id) -> tuple[OwnResult, ...]:
    """The last few results of this downtime that a character had a part in, newest first.

    An outcome takes the place of its roll, since it shows the same dice. So does a corrected roll.
    """
    own = (entry for entry in log if character in entry.ids and entry.downtime == state.downtime)
    announced = [entry for entry in own if entry.topic in ANNOUNCED or entry.tests]
    settled = [entry.tests for entry in announced if entry.tests and entry.topic is not Topic.ROLL]
    last_rolls = {entry.endeavour: entry for entry in announced if entry.what in ROLLS}

    def is_replaced(entry: Entry) -> bool:
        is_an_earlier_roll = entry.what in ROLLS and last_rolls[entry.endeavour] is not entry
        return is_an_earlier_roll or (entry.topic is Topic.ROLL and entry.tests in settled)

    shown = list(filterfalse(is_replaced, announced))[-MOST_RESULTS:]
    names = todays_names(state, shown)
    return tuple(
        OwnResult(f"{entry.id}/{entry.serial}", retold(entry, names), _throws(entry, character), banner_of(entry))
        for entry in reversed(shown)
    )
