"""A format 2 undo step."""

from factorum_saves.migrations.format_2.log import entry
from factorum_saves.migrations.plain import Json


def step(old: Json, before: Json, after: Json) -> Json:
    """All of a step but its patch and the steps that it replaced. `before` and `after` are states in format 2."""
    return old | {"entries": list(map(entry, old["entries"]))}
