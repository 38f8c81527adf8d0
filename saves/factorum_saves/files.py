"""The only code that puts a campaign's bytes on disk: private, atomic and durable, under a TinyDB storage."""

import hashlib
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec
from tinydb import Storage, TinyDB

from factorum_saves.errors import Damaged, SaveError

PRIVATE_FILE, PRIVATE_FOLDER = 0o600, 0o700
LOCK_PATIENCE = 60
WINDOWS = os.name == "nt"

Document = dict[str, msgspec.Raw]
"""A TinyDB document whose values are left as JSON, to be decoded straight into their types."""


def digest(data: bytes | msgspec.Raw) -> str:
    return hashlib.sha256(data).hexdigest()


def make_folder(path: Path) -> None:
    """Make one private folder. Its parent must exist, so a campaign removed underfoot is never half remade."""
    if not path.is_dir():
        path.mkdir(PRIVATE_FOLDER, exist_ok=True)
        sync_folder(path.parent)


def sync_folder(path: Path) -> None:
    if not WINDOWS:  # which cannot open a folder
        handle = os.open(path, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _replace(source: Path, target: Path) -> None:
    """Windows refuses a rename while a reader has the target open, which is never for long."""
    for _ in range(50 if WINDOWS else 0):
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(0.02)
    source.replace(target)


def write(path: Path, data: bytes) -> None:
    """Whoever reads `path`, even after a power cut, finds the old bytes or the new, whole."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, PRIVATE_FILE)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        raise
    sync_folder(path.parent)


class AtomicStorage(Storage):
    """TinyDB's own storage writes in place, and so loses the file to a crash or a second writer."""

    def __init__(self, path: Path, fresh: bool = False) -> None:
        self.path = path
        self.fresh = fresh  # start from nothing, whatever the file holds

    def read(self) -> dict[str, dict[str, Any]] | None:
        if self.fresh:
            return None
        try:
            return msgspec.json.decode(self.path.read_bytes(), type=dict[str, dict[str, Document]])
        except FileNotFoundError:
            raise Damaged(self.path, "is missing") from None
        except (msgspec.MsgspecError, RecursionError, UnicodeDecodeError):
            raise Damaged(self.path, "is cut short or altered") from None

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        write(self.path, msgspec.json.encode(data))


def read_table(path: Path, table: str) -> list[Document]:
    """A table's documents. Each call opens the database anew, since a long-lived one caches what others change."""
    try:
        return list(TinyDB(path, storage=AtomicStorage).table(table).all())
    except ValueError:  # a document id that is not a number
        raise Damaged(path, "is altered") from None


def write_table(path: Path, table: str, documents: list[dict[str, Any]]) -> None:
    """Make a database hold these documents and nothing else, in one rename."""
    TinyDB(path, storage=AtomicStorage, fresh=True).table(table).insert_multiple(documents)


@contextmanager
def locked(folder: Path, name: str = "lock") -> Iterator[None]:
    """Be a campaign's only writer. The system frees the lock when its holder dies; readers never take it."""
    from filelock import FileLock, Timeout  # a slow import that only writers need

    if not folder.is_dir():
        raise SaveError(f"the campaign's folder {folder} is gone; nothing was saved")
    try:
        with FileLock(folder / name, mode=PRIVATE_FILE).acquire(LOCK_PATIENCE, poll_interval=0.003):
            yield
    except Timeout:
        raise SaveError(
            f"another program has been writing to this campaign for {LOCK_PATIENCE} seconds; try again"
        ) from None
