"""A format 2 log entry, whether it is in a step, settled, or in a closed file."""

from factorum_saves.migrations.format_2.state import state
from factorum_saves.migrations.plain import Json


def entry(old: Json) -> Json:
    return old | {"filed": state(old["filed"])} if old.get("filed") else old
