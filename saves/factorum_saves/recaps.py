"""Which stretch of play a recap covers, and the record of what the last one told.

The record is a file beside the campaign's save, so making a recap is no step to undo. It holds a fingerprint of each
public entry told so far. The next recap starts at the first entry that differs, so play that replaces what an undo, a
correction or a restore took back is never skipped. A missing or damaged record counts as nothing told.
"""

import zlib
from pathlib import Path
from typing import Literal

import msgspec

from factorum_core.model.errors import Refusal
from factorum_core.model.log import Entry
from factorum_core.views import recap
from factorum_core.views.log_lines import check_downtime
from factorum_saves.store.campaign import Snapshot
from factorum_saves.store.errors import explained
from factorum_saves.store.side_files import SideFile

Scope = int | Literal["new", "again", "all"]
"""A downtime's number, the play since the last recap, that recap once more, or the whole campaign."""


class Told(msgspec.Struct):
    fingerprints: list[int]
    start: int  # how many of those came before the last recap


def place_file(folder: Path) -> SideFile[Told]:
    return SideFile(folder, "recap.json", Told, lambda: Told([], 0))


def _fingerprint(entry: Entry) -> int:
    return zlib.crc32(f"{entry.downtime}/{entry.day}/{entry.text}".encode())


class Recaps:
    """The recaps that one snapshot can give. Stretches count public entries only, so no secret can shift them."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._folder, self._state = snapshot.folder, snapshot.state
        self._log = list(snapshot.log())
        self._public = [entry for entry in self._log if not entry.secret]
        self._last = self._read_last()

    def _read_last(self) -> range:
        """As much of the last recap's stretch as is still in the log."""
        told, stop = place_file(self._folder).read(), 0
        for entry, fingerprint in zip(self._public, told.fingerprints, strict=False):
            if _fingerprint(entry) != fingerprint:
                break
            stop += 1
        return range(max(0, min(told.start, stop)), stop)

    @property
    def has_last(self) -> bool:
        return bool(self._last)

    @property
    def has_news(self) -> bool:
        """Whether there has been more than bookkeeping since the last recap."""
        return any(map(recap.wording, self._public[self._last.stop :]))

    def downtimes(self) -> list[int]:
        """Those that players know of, newest first."""
        return sorted({self._state.downtime, *(entry.downtime for entry in self._public)}, reverse=True)

    def _stretch(self, scope: Scope) -> range:
        end = len(self._public)
        if isinstance(scope, int):
            check_downtime(self._state, self._public, scope)
            before = sum(entry.downtime < scope for entry in self._public)
            return range(before, before + sum(entry.downtime == scope for entry in self._public))
        if scope == "all":
            return range(end)
        if scope == "again" and not self.has_last:
            raise Refusal("there is no earlier recap to give again")
        return range(self._last.stop, end) if scope == "new" and self.has_news else self._last

    def view(self, scope: Scope = "new") -> recap.Recap:
        """With nothing new, `new` gives the last recap again."""
        current = scope in ("new", "all", self._state.downtime) or (scope == "again" and not self.has_news)
        return recap.compose(self._state, self._log, self._stretch(scope), current=current)

    def secret_entries(self, scope: Scope) -> list[Entry]:
        """Those that fall in the same stretch, for the GM's copy."""
        if isinstance(scope, int):
            return [entry for entry in self._log if entry.secret and entry.downtime == scope]
        stretch, public, found = self._stretch(scope), 0, []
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
            told = Told([_fingerprint(entry) for entry in self._public], self._last.stop)
            with explained("note where this recap ends, so the next will repeat it"):
                place_file(self._folder).write(told)
