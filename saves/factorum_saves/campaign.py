"""One campaign on disk. Reading takes no lock; every change goes through `Campaign.editing`."""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from factorum_core.errors import Refusal
from factorum_core.log import Entry
from factorum_core.state import State
from factorum_core.turn import Roller
from factorum_saves import files, format
from factorum_saves.errors import explained
from factorum_saves.history import Editor, History, Result

MAX_SCRIPT_LINES = 200_000

Stamp = tuple[int, int, int] | None
"""Differs whenever a file has been replaced."""


def roll(sides: int) -> int:
    return random.SystemRandom().randint(1, sides)


def stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


class Snapshot:
    """A campaign at one moment. Closed log files never change, so they can be read later, as they are wanted."""

    def __init__(self, folder: Path, head: format.Head) -> None:
        self.folder = folder
        self.head = head

    @property
    def history(self) -> History:
        return self.head.history

    @property
    def state(self) -> State:
        return self.head.history.state

    def _closed(self, name: str) -> list[Entry]:
        with explained("read the log"):
            return format.read_log(self.folder / format.LOG / name)

    def log(self) -> Iterator[Entry]:
        for name in self.head.closed:
            yield from self._closed(name)
        yield from self.history.entries()

    def newest_first(self) -> Iterator[Entry]:
        yield from reversed(self.history.entries())
        for name in reversed(self.head.closed):
            yield from reversed(self._closed(name))


class Campaign:
    def __init__(self, folder: Path, by: str = "", roller: Roller = roll) -> None:
        self.folder = folder
        self.by = by  # whose steps these are, where several GMs share a campaign
        self.roller = roller

    @property
    def name(self) -> str:
        return self.folder.name

    def stamp(self) -> Stamp:
        return stamp(self.folder / format.HEAD)

    def read(self) -> Snapshot:
        with explained("open the campaign"):
            return Snapshot(self.folder, format.read_head(self.folder / format.HEAD))

    @contextmanager
    def editing(self) -> Iterator[Editor]:
        """The one write path: lock, read the campaign as it now is, edit, save. An exception saves nothing."""
        with explained("save the campaign"), files.locked(self.folder):
            head = format.read_head(self.folder / format.HEAD)
            yield Editor(head.history, self.roller, self.by)
            format.save(self.folder, head)

    def run(self, line: str) -> Result:
        with self.editing() as editor:
            return editor.run(line)

    def batch(self, lines: Sequence[str], summary: str = "") -> Result:
        """Several commands as one undo step, all or nothing."""
        with self.editing() as editor:
            return editor.batch(lines, summary)

    def script(self, lines: Sequence[str]) -> list[Result]:
        """Each line as its own undo step, all or nothing."""
        if len(lines) > MAX_SCRIPT_LINES:
            raise Refusal(f"a script can have at most {MAX_SCRIPT_LINES:,} lines")
        with self.editing() as editor:
            return list(editor.script(lines))
