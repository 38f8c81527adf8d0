"""msgspec's complaints, in the words of someone who writes TOML."""

import re
from collections.abc import Iterable

from factorum_core.model.text import unknown

IN_TOML = {
    "Expected": "expected",
    " | null": "",
    "`int | str`": "a whole number or a {field}",
    "`int`": "a whole number",
    "`float`": "a fraction",
    "`str`": "text",
    "`bool`": "true or false",
    "`array`": "a list in [ ]",
    "`object`": "a table in { }",
}


def reworded(problem: str, keys: Iterable[str]) -> str:
    """Reword a complaint. `keys` are those that the table at fault can have."""
    if match := re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        return unknown("key", match[1], keys)
    if match := re.fullmatch(r"Object missing required field `(.*)`", problem):
        return f"the key {match[1]} is missing"
    for term, words in IN_TOML.items():
        problem = problem.replace(term, words)
    return problem
