"""Finding entries in the log: `@name` for a character, `#kind` for a kind of entry, and any other words."""

from collections.abc import Iterable

from factorum_core.model.log import Entry
from factorum_core.model.state import State
from factorum_core.model.text import fold
from factorum_core.views.log_lines import topic_name


def _about(state: State, entries: list[Entry], typed: str) -> list[Entry]:
    """All the entries of each character who has, or once had, a name that holds the text."""
    ids = {who.id for who in state.characters if typed in fold(who.name)}
    ids.update(id for entry in entries for name, id in zip(entry.who, entry.ids, strict=False) if typed in fold(name))
    ids.discard("")
    return [entry for entry in entries if ids.intersection(entry.ids) or any(typed in fold(name) for name in entry.who)]


def _is_of_kind(state: State, entry: Entry, typed: str) -> bool:
    return topic_name(state, entry).startswith(typed) or (entry.secret and typed == "secret")


def search(state: State, entries: Iterable[Entry], query: str) -> list[Entry]:
    found = list(entries)
    for term in query.casefold().split():
        if term.startswith("@"):
            found = _about(state, found, fold(term[1:]))
        elif term.startswith("#"):
            found = [entry for entry in found if _is_of_kind(state, entry, term[1:])]
        else:
            found = [entry for entry in found if term in entry.text.casefold()]
    return found
