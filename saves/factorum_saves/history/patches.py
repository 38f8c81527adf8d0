"""Reversible differences between two JSON documents, which is what an undo step stores."""

from difflib import SequenceMatcher
from typing import Any

from msgspec import UNSET, Raw, Struct, UnsetType, msgpack

Path = list[str | int]
ONE_LEVEL = msgpack.Decoder(dict[str, Raw] | list[Raw] | str | int | bool | None)


class Change(Struct, omit_defaults=True):
    """The value at `path` went from `old` to `new`; either is unset where a key was absent.

    With `at`, the value is a list, and `old` and `new` are the stretch of it that starts there.
    """

    path: Path
    old: Any | UnsetType = UNSET
    new: Any | UnsetType = UNSET
    at: int | None = None


def _opened(value: Any) -> Any:
    return ONE_LEVEL.decode(value) if isinstance(value, Raw) else value


def _change(path: Path, old: Any, new: Any, at: int | None = None) -> Change:
    """A change whose values are decoded in full."""
    old, new = (value if value is UNSET else msgpack.decode(msgpack.encode(value)) for value in (old, new))
    return Change(path, old, new, at)


def _keeps_order(old: dict[str, Any], new: dict[str, Any]) -> bool:
    """Whether patching key by key leaves the keys in their order, both ways: only the last may come or go."""
    return abs(len(old) - len(new)) <= 1 and all(one == other for one, other in zip(old, new, strict=False))


def difference(old: Any, new: Any, ordered: frozenset[str], path: Path | None = None) -> list[Change]:
    """The changes from one document to another. `ordered` names the mappings whose order of entry matters.

    A document may be given as MessagePack in a `Raw`, and is then decoded only where the two differ.
    """
    path = path or []
    if old == new:
        return []
    old, new = _opened(old), _opened(new)
    if isinstance(old, list) and isinstance(new, list):
        return _list_difference(old, new, ordered, path)
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return [_change(path, old, new)]
    if path and path[-1] in ordered and not _keeps_order(old, new):
        return [_change(path, old, new)]
    pairs = ((key, old.get(key, UNSET), new.get(key, UNSET)) for key in old | new)
    return [change for key, was, now in pairs for change in difference(was, now, ordered, [*path, key])]


def _list_difference(old: list[Any], new: list[Any], ordered: frozenset[str], path: Path) -> list[Change]:
    """The changes to a list. The last stretch comes first, so that no change moves those that follow it."""
    changes = []
    for at, were, are in reversed(_stretches(old, new)):
        if len(were) == len(are) and isinstance(_opened(were[0]), dict):
            for index, (was, now) in enumerate(zip(were, are, strict=True), at):
                changes += difference(was, now, ordered, [*path, index])
        else:
            changes.append(_change(path, were, are, at))
    return changes


def _stretches(old: list[Any], new: list[Any]) -> list[tuple[int, list[Any], list[Any]]]:
    """The stretches in which two lists differ: where each starts in the old list, what it was, and what it is."""
    shorter = min(len(old), len(new))
    start, end = shorter if old[:shorter] == new[:shorter] else 0, 0  # most changes only add to the end
    while start < shorter and old[start] == new[start]:
        start += 1
    while end < shorter - start and old[-1 - end] == new[-1 - end]:
        end += 1
    old, new = old[start : len(old) - end], new[start : len(new) - end]
    matcher = SequenceMatcher(a=list(map(msgpack.encode, old)), b=list(map(msgpack.encode, new)))
    return [
        (start + first, old[first:last], new[new_first:new_last])
        for how, first, last, new_first, new_last in matcher.get_opcodes()
        if how != "equal"
    ]


def apply(document: Any, changes: list[Change], *, backwards: bool = False) -> None:
    """Patch a document in place. It takes over the values in `changes`."""
    for change in reversed(changes) if backwards else changes:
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
