"""Asking for a length of time, in whatever unit the GM thinks of it."""

import re
from collections.abc import Sequence

from factorum_core.forms.form import Option, Question
from factorum_core.model import dates
from factorum_core.model.text import count

UNITS = {"days": 1, "weeks": 7, "months": dates.MONTH, "years": 12 * dates.MONTH}


def _meanings(typed: str, bare: Sequence[str]) -> list[Option]:
    match = re.fullmatch(r"([0-9]{1,6}) *([a-z]*)", typed.casefold())
    if not match or not (number := int(match[1])):
        return []
    meant = {unit: number * UNITS[unit] for unit in (UNITS if match[2] else bare) if unit.startswith(match[2])}
    return [
        Option(str(days), count(number, unit[:-1]), count(days, "day") * (days != number))
        for unit, days in meant.items()
    ]


def length(key: str, label: str, usual: Sequence[Option], bare: Sequence[str]) -> Question:
    """Its answer is a number of days. `bare` gives the units that a plain number may mean, the likelier first."""
    question = Question(key, label, "or type one, as 8, 45d, 3w, 6m or 2y", usual)
    question.suggest = lambda typed: _meanings(typed, bare) if typed else list(usual)
    return question
