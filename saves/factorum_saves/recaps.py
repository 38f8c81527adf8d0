"""Which stretch of play a recap covers, and the record of what the last one told.

The record is a file beside the campaign's save, so making a recap is no step to undo. It holds the id and serial of
each public entry told so far: see `history/serials.py`. The next recap starts after the last of those that is still in
the log, and has one line for any that has been corrected. A missing or damaged record counts as nothing told.
"""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec

from factorum_core.model.errors import Refusal
from factorum_core.model.log import Entry
from factorum_core.model.records import Id
from factorum_core.views import recap
from factorum_core.views.log_lines import check_downtime
from factorum_saves.store.campaign import Snapshot
from factorum_saves.store.errors import explained
from factorum_saves.store.side_files import SideFile

Scope = int | Literal["new", "again", "all"]
"""A downtime's number, the play since the last recap, that recap once more, or the whole campaign."""


class Told(msgspec.Struct, omit_defaults=True):
    entries: list[tuple[Id, int]]  # each one's id, and its serial when it was told
    start: int  # how many of those came before the last recap
    corrected: list[Id] = []  # those that the last recap corrected


def place_file(folder: Path) -> SideFile[Told]:
    return SideFile(folder, "recap.json", Told, lambda: Told([], 0))


class Contents(NamedTuple):
    """What one recap tells."""

    stretch: range  # of the public entries
    corrected: Sequence[Entry] = ()


def _end_of(told: Sequence[tuple[Id, int]], public: Sequence[Entry]) -> int:
    """The place after the last told entry. Ids are counted, since alike entries from formats 1 and 2 share one."""
    unmatched, end = Counter(id for id, _ in told), 0
    for place, entry in enumerate(public, 1):
        if unmatched[entry.id]:
            unmatched[entry.id] -= 1
            end = place
    return end


class Recaps:
    """The recaps that one snapshot can give. Stretches count public entries only, so no secret can shift them."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._folder, self._state = snapshot.folder, snapshot.state
        self._log = list(snapshot.log())
        self._public = public = [entry for entry in self._log if not entry.secret]
        told = place_file(self._folder).read()
        start, end = _end_of(told.entries[: told.start], public), _end_of(told.entries, public)
        as_told = set(told.entries)
        self._last = Contents(range(start, end), [entry for entry in public[:start] if entry.id in told.corrected])
        corrected = [entry for entry in public[:end] if entry.id and (entry.id, entry.serial) not in as_told]
        # Bookkeeping was never told, and has only its sentence, whose names may be out of date.
        corrected = [entry for entry in corrected if entry.what or recap.is_worth_telling(entry)]
        self._next = Contents(range(end, len(public)), corrected)

    @property
    def has_last(self) -> bool:
        return any(self._last)

    @property
    def has_news(self) -> bool:
        """Whether there has been a correction, or more than bookkeeping, since the last recap."""
        return bool(self._next.corrected) or any(map(recap.is_worth_telling, self._public[self._next.stretch.start :]))

    def downtimes(self) -> list[int]:
        """The downtimes that players know of, newest first."""
        return sorted({self._state.downtime, *(entry.downtime for entry in self._public)}, reverse=True)

    def _contents(self, scope: Scope) -> Contents:
        if isinstance(scope, int):
            check_downtime(self._state, self._public, scope)
            downtimes = [place.downtime for place in recap.placed(self._public)]
            before = sum(downtime < scope for downtime in downtimes)
            return Contents(range(before, before + downtimes.count(scope)))
        if scope == "all":
            return Contents(range(len(self._public)))
        if scope == "again" and not self.has_last:
            raise Refusal("there is no earlier recap to give again")
        return self._next if scope == "new" and self.has_news else self._last

    def view(self, scope: Scope = "new") -> recap.Recap:
        """A recap. With nothing new, `new` gives the last one again."""
        current = scope in ("new", "all", self._state.downtime) or (scope == "again" and not self.has_news)
        return recap.compose(self._state, self._log, *self._contents(scope), current=current)

    def secret_entries(self, scope: Scope) -> list[Entry]:
        """The secret entries that fall in a recap's stretch, for the GM's copy."""
        if isinstance(scope, int):
            return [entry for entry in self._log if entry.secret and entry.downtime == scope]
        stretch, public, found = self._contents(scope).stretch, 0, []
        stop = stretch.stop if scope == "again" else len(self._public)
        for entry in self._log:
            if not entry.secret:
                public += 1
            elif stretch.start <= public <= stop:
                found.append(entry)
        return found

    def mark_told(self) -> None:
        """Note that the `new` recap has gone out, so that the next starts after it."""
        if self.has_news:
            stretch, corrected = self._next
            entries = [(entry.id, entry.serial) for entry in self._public]
            with explained("note where this recap ends, so the next will repeat it"):
                place_file(self._folder).write(Told(entries, stretch.start, [entry.id for entry in corrected]))
