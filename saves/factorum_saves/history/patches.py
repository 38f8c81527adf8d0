"""Reversible differences between two JSON documents, which is what an undo step stores."""

from typing import Any

from msgspec import UNSET, Struct, UnsetType

Path = list[str | int]


class Change(Struct, omit_defaults=True):
    """The value at `path` went from `old` to `new`; either is unset where a key was absent.

    With `at`, the value is a list, and `old` and `new` are the stretch of it that starts there.
    """

    path: Path
    old: Any | UnsetType = UNSET
    new: Any | UnsetType = UNSET
    at: int | None = None


def _keeps_order(old: dict[str, Any], new: dict[str, Any]) -> bool:
    """Whether patching key by key leaves the keys in their order, both ways: only the last may come or go."""
    return all(one == other for one, other in zip(old, new, strict=False))


def difference(old: Any, new: Any, ordered: frozenset[str], path: Path | None = None) -> list[Change]:
    """`ordered` names the keys whose values are mappings in which the order of entry matters."""
    path = path or []
    if old == new:
        return []
    if (
        isinstance(old, dict)
        and isinstance(new, dict)
        and not (path and path[-1] in ordered and not _keeps_order(old, new))
    ):
        pairs = ((key, old.get(key, UNSET), new.get(key, UNSET)) for key in old | new)
        return [change for key, was, now in pairs for change in difference(was, now, ordered, [*path, key])]
    if not (isinstance(old, list) and isinstance(new, list)):
        return [Change(path, old, new)]
    if len(old) == len(new) and isinstance(old[0], dict):
        pairs_in_order = enumerate(zip(old, new, strict=True))
        return [
            change for index, (was, now) in pairs_in_order for change in difference(was, now, ordered, [*path, index])
        ]
    start, end, shorter = 0, 0, min(len(old), len(new))
    while start < shorter and old[start] == new[start]:
        start += 1
    while end < shorter - start and old[-1 - end] == new[-1 - end]:
        end += 1
    return [Change(path, old[start : len(old) - end], new[start : len(new) - end], start)]


def apply(document: Any, changes: list[Change], *, backwards: bool = False) -> None:
    """Patch a document in place. It takes over the values in `changes`."""
    for change in changes:
        was, now = (change.new, change.old) if backwards else (change.old, change.new)
        *route, last = change.path
        parent = document
        for key in route:
            parent = parent[key]
        if change.at is not None:
            parent[last][change.at : change.at + len(was)] = now  # type: ignore[arg-type]
        elif now is UNSET:
            parent.pop(last, None)  # a default is sometimes written out, and sometimes not
        else:
            parent[last] = now
