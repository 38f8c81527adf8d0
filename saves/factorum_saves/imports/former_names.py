"""The names that characters had before a `rename`, which only the log remembers."""

from collections.abc import Iterable, Iterator

from factorum_core.common.rename import renaming
from factorum_core.model.log import Entry
from factorum_core.model.records import Id
from factorum_core.model.state import Character, State
from factorum_core.model.text import fold


def bearers(state: State, log: Iterable[Entry]) -> dict[str, Character]:
    """By each folded name in the log, the last character to bear it who is still in the campaign."""
    characters = {who.id: who for who in state.characters}
    named = (pair for entry in log for pair in _names(entry))
    return {fold(name): characters[owner] for name, owner in named if owner in characters}


def _names(entry: Entry) -> Iterator[tuple[str, Id]]:
    """An import's entry lists nobody, so an imported name may stand only in the entry of the rename itself."""
    if len(entry.ids) >= len(entry.who):
        yield from zip(entry.who, entry.ids, strict=False)
    if renamed := renaming(entry):
        yield renamed[0], renamed[1].id
