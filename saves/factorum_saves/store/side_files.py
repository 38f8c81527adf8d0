"""The files that lie beside a campaign's head, outside undo: the inbox, the handed rolls and the recap's place.

Each carries its format and a checksum, as the head does, and has a spare that is read if it is damaged or missing.
"""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from factorum_core.common.handed_rolls import HandedRoll
from factorum_saves.migrations import chain
from factorum_saves.migrations.plain import Json, Upgraded
from factorum_saves.store import backups, files, format
from factorum_saves.store.errors import Damaged

T = TypeVar("T")


def _converted(folder: Path, path: Path, head: format.Head) -> bytes:
    """What a side file in an older format holds, as JSON in the current one."""

    def log() -> list[Json]:
        closed = reversed(list(format.read_logs(folder, head)))
        return [msgspec.to_builtins(entry) for entries in (*closed, head.history.entries()) for entry in entries]

    campaign = Upgraded(msgspec.json.decode(msgspec.json.encode(head.history)), log)
    return msgspec.json.encode(chain.side_file(path.name, files.read_json(path, Json), campaign))


def _is_old(path: Path) -> bool:
    return format.TABLE not in files.read_json(path, dict[str, msgspec.Raw])


def put(folder: Path, name: str, value: Any) -> None:
    """Write a side file. Its spare goes first, so as never to be behind what was acknowledged."""
    files.make_folder(folder / backups.FOLDER)
    for path in (folder / backups.FOLDER / name, folder / name):
        files.sweep(path.parent, name)
        format.put_stored(path, value)
        with suppress(OSError):  # everyone sees it by now, and to report a failure would be false
            files.sync_folder(path.parent)


def prepare_upgrade(folder: Path, old: format.Stored) -> None:
    """Before a head in an older format is replaced, back it up, and convert the side files that go with it."""
    head = old.head()
    backups.keep_for_good(folder, old.path, head.closed, backups.Occasion.UPGRADE)
    for path in (folder / name for name in chain.SIDE_FILES):
        with suppress(Damaged, *format.MALFORMED):  # it is missing, or `check` tells of it
            if _is_old(path):
                files.write(folder / backups.FOLDER / f"before-format-{format.FORMAT}-{path.name}", path.read_bytes())
                put(folder, path.name, msgspec.Raw(_converted(folder, path, head)))


class SideFile(Generic[T]):
    def __init__(self, folder: Path, name: str, shape: type[T], empty: Callable[[], T]) -> None:
        self.folder, self.shape, self.empty = folder, shape, empty
        self.path, self.spare = folder / name, folder / backups.FOLDER / name

    def load(self, path: Path) -> T:
        """What the file or its spare holds, or the error that keeps it from being read."""
        try:
            if _is_old(path):
                head = format.read_head(self.folder / format.HEAD)
                return msgspec.json.decode(_converted(self.folder, path, head), type=self.shape)
            return msgspec.json.decode(format.read_stored(path).body, type=self.shape)
        except format.MALFORMED:
            raise Damaged(path, "is altered") from None

    def read(self) -> T:
        """What the file holds, or else its spare. With both damaged it reads as empty, so that play goes on."""
        for path in (self.path, self.spare):
            with suppress(Damaged):
                return self.load(path)
        return self.empty()

    def write(self, value: T) -> None:
        """Replace the file and its spare. To change what was read, hold the campaign's lock across both calls."""
        with files.locked(self.folder):
            stored = format.read_stored(self.folder / format.HEAD)
            if stored.is_old:  # or the earlier release would open the campaign, and take this file for damaged
                prepare_upgrade(self.folder, stored)
                format.put_stored(stored.path, stored.head())
            for path in (self.path, self.spare):
                try:
                    self.load(path)
                except Damaged:
                    files.set_aside(self.folder, path)
            put(self.folder, self.path.name, value)


def rolls_file(folder: Path) -> SideFile[list[HandedRoll]]:
    return SideFile(folder, "rolls.json", list[HandedRoll], list)
