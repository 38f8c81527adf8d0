"""The whole log, for scrolling and searching. Closed files are read once, and kept compressed beside an index."""

import zlib
from array import array
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from pathlib import Path

import msgspec

from factorum_core.model.errors import Refusal
from factorum_core.model.log import Entry
from factorum_core.model.state import State
from factorum_core.views.log_index import Index, Query, read_query
from factorum_saves.store.campaign import Snapshot

FASTEST = 1  # of zlib's levels
ENTRIES_KEPT = 300


class ClosedFile:
    """A closed log file. It never changes, so what a search found in it holds until the search changes."""

    def __init__(self, entries: list[Entry]) -> None:
        self.index = Index(entries)
        self._packed = zlib.compress(msgspec.msgpack.encode(entries), FASTEST)
        self._query: Query | None = None
        self._found = array("I")

    def entries(self) -> list[Entry]:
        return _unpack(self._packed)

    def find(self, query: Query) -> Sequence[int]:
        if query != self._query:
            self._query, self._found = query, array("I", self.index.find(query))
        return self._found


@lru_cache(maxsize=2)
def _unpack(packed: bytes) -> list[Entry]:
    return msgspec.msgpack.decode(zlib.decompress(packed), type=list[Entry])


@lru_cache(maxsize=ENTRIES_KEPT)
def _entry(file: ClosedFile, place: int) -> Entry:
    """One entry of a closed file, cached since the entries on screen may each come from another file."""
    return file.entries()[place]


_closed_by_campaign: dict[Path, dict[str, ClosedFile]] = {}  # for the campaign that was last read


def _closed_files(snapshot: Snapshot) -> list[ClosedFile]:
    """The closed log files, oldest first. Only those that are new since the last call are read."""
    known = _closed_by_campaign.get(snapshot.folder, {})
    files = {name: known[name] for name in snapshot.closed if name in known}
    _closed_by_campaign.clear()
    _closed_by_campaign[snapshot.folder] = files
    missing = set(snapshot.closed) - set(files)
    newest_first = zip(reversed(snapshot.closed), snapshot.closed_files(), strict=True)
    while missing:
        name, entries = next(newest_first)
        if name in missing:
            files[name] = ClosedFile(entries)
            missing.remove(name)
    return [files[name] for name in snapshot.closed]


class FoundEntries(Sequence[Entry]):
    """Some of the log's entries, oldest first. Each is unpacked when it is asked for."""

    def __init__(self, closed: list[tuple[ClosedFile, Sequence[int]]], recent: list[Entry]) -> None:
        self._closed, self._recent = closed, recent
        self._starts = [0, *accumulate(len(places) for _, places in closed)]

    def __len__(self) -> int:
        return self._starts[-1] + len(self._recent)

    def __getitem__(self, at: int) -> Entry:  # type: ignore[override]  # it takes no slice
        at = range(len(self))[at]
        part = bisect_right(self._starts, at) - 1
        at -= self._starts[part]
        if part == len(self._closed):
            return self._recent[at]
        file, places = self._closed[part]
        return _entry(file, places[at])

    def __iter__(self) -> Iterator[Entry]:
        for file, places in self._closed:
            entries = file.entries()
            yield from (entries[place] for place in places)
        yield from self._recent


def search(snapshot: Snapshot, state: State, text: str, *, secrets: bool) -> FoundEntries:
    """The entries that match the text and may be seen. Names are looked up in `state`."""
    try:
        files = _closed_files(snapshot)
    except Refusal:  # an old file is damaged, which `factorum check` tells of; play goes on without it
        files = []
    recent = snapshot.history.entries()
    index = Index(recent)
    query = read_query(state, [*(file.index for file in files), index], text, secrets=secrets)
    return FoundEntries([(file, file.find(query)) for file in files], [recent[place] for place in index.find(query)])
