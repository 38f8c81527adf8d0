"""Finding entries in the log: `@name` for a character, `#kind` for a kind of entry, and any other words.

An index keeps only what a search looks at, which is a small part of the size of the entries.
"""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from factorum_core.model.log import Entry, Topic
from factorum_core.model.records import Id
from factorum_core.model.state import State
from factorum_core.model.text import fold
from factorum_core.views.log_lines import topic_name

SEPARATOR = b"\xff"  # never part of UTF-8


class Tags(Struct, frozen=True):
    """All that a search asks of an entry, other than its words. Many entries have the same."""

    topic: Topic
    secret: bool
    who: tuple[str, ...]
    ids: tuple[Id, ...]


class Query(Struct, frozen=True):
    """A search with its names and kinds looked up, so that two equal ones always find the same entries."""

    secrets: bool
    words: tuple[bytes, ...] = ()
    people: tuple[tuple[str, frozenset[Id]], ...] = ()  # each name as typed, and the characters that it stands for
    kinds: tuple[tuple[str, frozenset[Topic]], ...] = ()

    def allows(self, tags: Tags) -> bool:
        if tags.secret and not self.secrets:
            return False
        of_kind = (tags.topic in topics or (tags.secret and typed == "secret") for typed, topics in self.kinds)
        about = (ids.intersection(tags.ids) or _holds(tags.who, typed) for typed, ids in self.people)
        return all(of_kind) and all(about)


class Index:
    """What a search looks at in a run of entries."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._texts = SEPARATOR.join(_searchable(entry.text) for entry in entries)
        shared: dict[Tags, Tags] = {}
        tags = (Tags(entry.topic, entry.secret, tuple(entry.who), tuple(entry.ids)) for entry in entries)
        self._tags = [shared.setdefault(tag, tag) for tag in tags]
        self.distinct = tuple(shared)

    def find(self, query: Query) -> list[int]:
        """The places of the entries that match."""
        allowed = set(filter(query.allows, self.distinct))
        places = [place for place, tags in enumerate(self._tags) if tags in allowed]
        texts = self._texts.split(SEPARATOR)
        for word in query.words:
            places = [place for place in places if word in texts[place]]
        return places


def _searchable(text: str) -> bytes:
    return text.casefold().encode(errors="replace")


def _holds(names: Iterable[str], typed: str) -> bool:
    return any(typed in fold(name) for name in names)


def _called(state: State, indexes: Iterable[Index], typed: str, *, secrets: bool) -> frozenset[Id]:
    """Each character who has, or once had, a name that holds the text."""
    seen = (tags for index in indexes for tags in index.distinct if secrets or not tags.secret)
    names = {pair for tags in seen for pair in zip(tags.who, tags.ids, strict=False)}
    names.update((who.name, who.id) for who in state.characters)
    return frozenset(id for name, id in names if id and typed in fold(name))


def _topics(state: State, typed: str) -> frozenset[Topic]:
    return frozenset(topic for topic in Topic if topic_name(state, Entry(0, 0, topic, "")).startswith(typed))


def read_query(state: State, indexes: Sequence[Index], text: str, *, secrets: bool) -> Query:
    """Look up the names and kinds in a search. `indexes` must cover the whole log."""
    words, people, kinds = [], [], []
    for term in text.casefold().split():
        if term.startswith("@"):
            name = fold(term.removeprefix("@"))
            people.append((name, _called(state, indexes, name, secrets=secrets)))
        elif term.startswith("#"):
            kind = term.removeprefix("#")
            kinds.append((kind, _topics(state, kind)))
        else:
            words.append(_searchable(term))
    return Query(secrets, tuple(words), tuple(people), tuple(kinds))
