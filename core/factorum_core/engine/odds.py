"""Exact odds, by putting every face of the die through the real rules."""

from collections import Counter
from collections.abc import Callable, Sequence

from factorum_core.engine import projects
from factorum_core.model.checks import D100, Check, Test
from factorum_core.model.state import State

CHECKS_KEPT = 16

_faces_of: dict[str, list[Test]] = {}


def _faces(check: Check) -> list[Test]:
    """The test for each face. Those of recent checks are kept, since most commands change no one's odds."""
    key = repr(check)  # a check holds lists, and so has no hash
    faces = _faces_of.get(key)
    if faces is None:
        if len(_faces_of) >= CHECKS_KEPT:
            _faces_of.clear()
        faces = _faces_of[key] = [check.roll(die) for die in D100]
    return faces


def expected(check: Check, value: Callable[[Test], float]) -> float:
    return sum(map(value, _faces(check))) / len(D100)


def chance(check: Check) -> float:
    return expected(check, lambda test: test.success)


def chance_to_finish(state: State, checks: Sequence[Check], progress: int, needed: int) -> float:
    """The chance that an extended test stands at `needed` once these tests are all made."""
    totals: dict[int, float] = {progress: 1.0}
    for check in checks:
        tests = _faces(check)
        faces = Counter((test.success, test.levels) for test in tests)
        examples = {(test.success, test.levels): test for test in tests}
        following: dict[int, float] = {}
        for total, weight in totals.items():
            for outcome, number in faces.items():
                after = projects.total_after(state, total, [examples[outcome]])
                following[after] = following.get(after, 0) + weight * number / len(D100)
        totals = following
    return sum(weight for total, weight in totals.items() if total >= needed)
