"""The only code that puts a campaign's bytes on disk: private, atomic and durable, under a TinyDB storage."""

import errno
import hashlib
import os
import re
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from tinydb import Storage, TinyDB

from factorum_saves.store.errors import Damaged, Gone, SaveError

T = TypeVar("T")

PRIVATE_FILE, PRIVATE_FOLDER = 0o600, 0o700
LOCK_PATIENCE, LOCK_POLL = 60, 0.002  # seconds
DAMAGED = "damaged"
WINDOWS = os.name == "nt"
MOVEFILE_REPLACE_EXISTING, MOVEFILE_WRITE_THROUGH = 0x1, 0x8
DRAFT = re.compile(r"\..+\.[0-9a-f]+\.tmp")  # a syncing service has drafts of its own, which must be left alone
DRAFT_STEM = 50  # characters of a file's name that its draft repeats, so that the draft's name is never too long

Document = dict[str, msgspec.Raw]
"""A TinyDB document whose values are left as JSON, to be decoded straight into their types."""


def digest(data: bytes | msgspec.Raw) -> str:
    return hashlib.sha256(data).hexdigest()


def _set_mode(path: Path, mode: int) -> None:
    """Set a file's permissions outright, since a umask can take away the owner's own rights too."""
    with suppress(PermissionError):  # a memory stick has no modes to set
        path.chmod(mode)


def make_folder(path: Path) -> None:
    """Make one private folder. Its parent must exist, so a campaign removed underfoot is never half remade."""
    if not path.is_dir():
        path.mkdir(PRIVATE_FOLDER, exist_ok=True)
        _set_mode(path, PRIVATE_FOLDER)
        sync_folder(path.parent)


def _sync(handle: int) -> None:
    """Wait until a file is on disk. On macOS, fsync alone leaves the bytes in the drive's own cache."""
    if sys.platform == "darwin":
        import fcntl

        try:
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            if error.errno not in (errno.EINVAL, errno.ENOTSUP, errno.ENOTTY):  # a network drive may not offer it
                raise
    os.fsync(handle)


def _move(source: Path, target: Path) -> None:
    """Rename a file. Windows cannot sync a folder, so there the rename itself must wait for the disk."""
    if sys.platform == "win32":
        import ctypes

        flags = MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH
        if not ctypes.WinDLL("kernel32", use_last_error=True).MoveFileExW(str(source), str(target), flags):
            error = ctypes.WinError(ctypes.get_last_error())
            error.filename = str(target)
            raise error
    else:
        source.replace(target)


def rename(source: Path, target: Path) -> None:
    """Rename a file or a folder in one step. It outlasts a power cut once the caller has synced the parent folder."""
    _patiently(lambda: _move(source, target))


def sync_folder(path: Path) -> None:
    """Make the renames in a folder outlast a power cut, where the system has a way to."""
    if WINDOWS:
        return
    handle = os.open(path, os.O_RDONLY)
    try:
        _sync(handle)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):
            raise
    finally:
        os.close(handle)


def names_in(folder: Path) -> list[str]:
    """What a folder holds, if it has been made yet."""
    try:
        return [path.name for path in folder.iterdir()]
    except FileNotFoundError:
        return []


def _patiently(work: Callable[[], T]) -> T:
    """Retry on Windows, which briefly refuses a rename while a file is read, and a read during a rename."""
    for _ in range(50 if WINDOWS else 0):
        with suppress(PermissionError):
            return work()
        time.sleep(0.02)
    return work()


def put(path: Path, data: bytes, mode: int = PRIVATE_FILE, *, synced: bool = True) -> None:
    """Replace a file, so that even after a power cut it has the old bytes or the new. An error leaves the old.

    The rename is the last thing done, so that the caller, who then syncs the folder, knows which side of it failed.
    A file that is not `synced` is written without waiting for the disk, and a power cut may spoil it.
    """
    draft = path.with_name(f".{path.name[:DRAFT_STEM]}.{os.urandom(4).hex()}.tmp")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, PRIVATE_FILE)) as file:
            _set_mode(draft, mode)
            file.write(data)
            file.flush()
            if synced:
                _sync(file.fileno())
        rename(draft, path)
    except BaseException as error:
        with suppress(OSError):
            draft.unlink()
        if isinstance(error, OSError) and error.filename:  # the draft's name would mean nothing to the user
            error.filename = str(path)
        raise


def write(path: Path, data: bytes) -> None:
    """Put one file, and sync its folder."""
    put(path, data)
    sync_folder(path.parent)


def sweep(folder: Path, of: str = "") -> None:
    """Remove the drafts that killed writers left, of one file or of all. The caller holds those writers' lock."""
    with suppress(OSError):
        for name in names_in(folder):
            if name.startswith(f".{of}") and DRAFT.fullmatch(name):
                (folder / name).unlink()


def set_aside(folder: Path, path: Path) -> None:
    """Move one of a campaign's damaged files, unless it is missing, to where nothing overwrites or removes it."""
    if path.exists():
        make_folder(folder / DAMAGED)
        path.rename(folder / DAMAGED / f"{time.strftime('%Y%m%d')}-{os.urandom(4).hex()}-{path.name}")


def read_json(path: Path, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(_patiently(path.read_bytes), type=shape)
    except FileNotFoundError:
        raise Damaged(path, "is missing") from None
    except OSError as error:
        if error.errno not in (errno.EIO, errno.EISDIR):  # the others say nothing against the file itself
            raise
        raise Damaged(path, "cannot be read") from None
    except (msgspec.MsgspecError, RecursionError, UnicodeDecodeError):
        raise Damaged(path, "is cut short or altered") from None


class AtomicStorage(Storage):
    """A storage that replaces its file whole. TinyDB's own writes in place, and so loses the file to a crash."""

    def __init__(self, path: Path, table: str, fresh: bool = False) -> None:
        self.path = path
        self.table = table
        self.fresh = fresh  # start from nothing, whatever the file holds

    def read(self) -> dict[str, dict[str, Any]] | None:
        if self.fresh:
            return None
        tables = read_json(self.path, dict[str, dict[str, Document]])
        if self.table not in tables:  # which TinyDB would take for an empty one
            raise Damaged(self.path, "is altered")
        return tables

    def write(self, data: dict[str, dict[str, Any]]) -> None:
        put(self.path, msgspec.json.encode(data))


def read_table(path: Path, table: str) -> list[Document]:
    """A table's documents. Each call opens the database anew, since a long-lived one caches what others change."""
    try:
        documents = TinyDB(path, table, storage=AtomicStorage).table(table).all()
    except ValueError:  # a document id that is not a number
        raise Damaged(path, "is altered") from None
    if any(document.doc_id != place for place, document in enumerate(documents, 1)):
        raise Damaged(path, "is altered")
    return list(documents)


def put_table(path: Path, table: str, documents: list[dict[str, Any]]) -> None:
    """Make a database hold these documents and nothing else, by one `put`."""
    TinyDB(path, table, storage=AtomicStorage, fresh=True).table(table).insert_multiple(documents)


@contextmanager
def _lock_file(path: Path, deadline: float) -> Iterator[None]:
    """Lock a file opened here, because a `FileLock` would remake a folder that was removed underfoot."""
    from filelock import lock_descriptor, unlock_descriptor  # 30 ms, which only writers need

    try:
        handle = os.open(path, os.O_RDWR | os.O_CREAT, PRIVATE_FILE)
    except FileNotFoundError:
        raise Gone(path.parent) from None
    try:
        if os.fstat(handle).st_mode & PRIVATE_FILE != PRIVATE_FILE:
            _set_mode(path, PRIVATE_FILE)
        while not lock_descriptor(handle, blocking=False):
            if time.monotonic() > deadline:
                raise SaveError(f"another program has been writing here for {LOCK_PATIENCE} seconds; try again")
            time.sleep(LOCK_POLL)
        if not (path.exists() and os.path.samestat(os.fstat(handle), path.stat())):
            raise Gone(path.parent)  # while we waited; the lock that we hold now guards nothing
        yield
    finally:
        with suppress(OSError):  # what was saved under the lock is saved, whatever happens here
            unlock_descriptor(handle)
        with suppress(OSError):
            os.close(handle)


_locked: set[tuple[int, Path]] = set()  # each folder that is locked, with the id of the thread that holds it


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Be the only writer of a folder's files. It may be nested. The system frees the lock when its holder dies.

    Whoever is next waits holding a second lock, so a busy writer cannot take turn after turn while others poll.
    """
    holding = threading.get_ident(), folder
    if holding in _locked:
        yield
        return
    deadline = time.monotonic() + LOCK_PATIENCE
    with ExitStack() as turn:
        with _lock_file(folder / ".campaign.next", deadline):
            turn.enter_context(_lock_file(folder / ".campaign.lock", deadline))
        _locked.add(holding)
        turn.callback(_locked.remove, holding)
        yield
