"""A format 2 state: the present one, each past one that undo can reach, and those filed in the log."""

from factorum_saves.migrations.format_2.imports import records
from factorum_saves.migrations.plain import Json, record


def state(old: Json) -> Json:
    """The state as format 3 saves it, with every default left out. `old` is shared, and must not be changed."""
    return old | record(imported=records(old.get("imported", {})))
