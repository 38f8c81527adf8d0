"""Plain JSON, as a save holds it."""

from collections.abc import Callable
from typing import Any, NamedTuple

Json = dict[str, Any]


class Upgraded(NamedTuple):
    """The campaign that an old side file belongs to, already in the new format."""

    history: Json
    log: Callable[[], list[Json]]  # reads every entry, oldest first


def rows(database: Json, table: str) -> list[Json]:
    """The documents of a TinyDB table."""
    return list(database[table].values())


def record(**fields: Any) -> Json:
    """Without the empty ones, for fields whose default is empty, zero or false."""
    return {key: value for key, value in fields.items() if value}


def carried(old: Json, keys: str, **defaults: Any) -> Json:
    """The fields that both formats have. `defaults` are those of them whose default is not empty, zero or false."""
    kept = {key: old[key] for key in keys.split() if old.get(key)}
    return kept | {key: old[key] for key, default in defaults.items() if old.get(key, default) != default}


def patched(document: Json, changes: list[Json], *, backwards: bool) -> Json:
    """A copy with an undo step's patch applied. It shares whatever the patch leaves alone."""
    was, now = ("new", "old") if backwards else ("old", "new")
    document = document.copy()
    for change in changes:
        *route, last = change["path"]
        parent: Any = document
        for key in route:
            parent[key] = parent[key].copy()
            parent = parent[key]
        if (at := change.get("at")) is not None:
            parent[last] = parent[last][:at] + change[now] + parent[last][at + len(change[was]) :]
        elif now in change:
            parent[last] = change[now]
        else:
            parent.pop(last, None)
    return document
