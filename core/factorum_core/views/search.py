"""Finding entries in the log: `@name` for a character, `#kind` for a kind of entry, and any other words."""

from collections.abc import Iterable

from factorum_core.model.log import Entry
from factorum_core.model.state import State


def _names(state: State, typed: str) -> set[str]:
    """Every name, present or former, of the characters whose names hold the text."""
    aliases = ([who.name, *who.former_names] for who in state.characters)
    return {name for names in aliases if any(typed in name.casefold() for name in names) for name in names}


def search(state: State, entries: Iterable[Entry], query: str) -> list[Entry]:
    found = list(entries)
    for term in query.casefold().split():
        rest = term[1:]
        if term[0] == "@":
            names = _names(state, rest)
            found = [entry for entry in found if any(name in names or rest in name.casefold() for name in entry.who)]
        elif term[0] == "#":
            found = [entry for entry in found if entry.topic.startswith(rest) or (entry.secret and rest == "secret")]
        else:
            found = [entry for entry in found if term in entry.text.casefold()]
    return found
