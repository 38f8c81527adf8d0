"""The files of a campaign, in format 3. `docs/development/saves.md` describes them."""

import errno
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct

from factorum_core.model.log import Entry
from factorum_core.model.records import Id
from factorum_saves.history.steps import History
from factorum_saves.migrations import chain
from factorum_saves.store import files
from factorum_saves.store.errors import Damaged, SaveError

FORMAT = 3
TABLE = "campaign"
HEAD = "campaign.json"
LOG = "log"
ENTRIES_PER_FILE = 250
MALFORMED = (ValueError, LookupError, TypeError, AttributeError, msgspec.MsgspecError)
"""What reading JSON of the wrong shape raises."""

LOG_NAME = r"[0-9a-f]{24}\.json"
LogName = Annotated[str, Meta(min_length=29, max_length=29)]
OldLog = dict[str, dict[str, Id]]
"""The ids of the characters and of the misfortunes by name, as of the end of a log file in format 1."""


class Head(Struct):
    """The part of a campaign that can still change. It is saved by one rename."""

    history: History
    closed: list[LogName] = []  # the log files, oldest first, each named for the digest of its entries
    old_log: OldLog = {}  # for the last of them that is in format 1
    gaps: dict[LogName, Entry] = {}  # the entry that stands for each lost log file, for as long as it stays lost

    def __post_init__(self) -> None:
        """The names become paths, so they are checked. One match for them all is ten times as quick as one for each."""
        if not re.fullmatch(f"(?:{LOG_NAME})*+", "".join([*self.closed, *self.gaps])):
            raise ValueError("a log file is misnamed")


class Stored(Struct, frozen=True):
    """A head or a side file as it is on disk, in whichever format."""

    path: Path
    version: int
    checksum: str  # which tells it from any other
    body: Raw

    @property
    def is_old(self) -> bool:
        return self.version < FORMAT

    def head(self) -> Head:
        try:
            return load(self.version, self.body)
        except MALFORMED:
            raise Damaged(self.path, "is altered") from None


def load(version: int, body: bytes | Raw) -> Head:
    """Decode a head in any format up to this one."""
    if version in chain.OLD_FORMATS:
        body = msgspec.json.encode(chain.head(version, msgspec.json.decode(body)))
    elif version != FORMAT:
        raise ValueError(f"there is no format {version}")
    return msgspec.json.decode(body, type=Head)


def _check_not_newer(path: Path, version: int) -> None:
    if version > FORMAT:
        raise SaveError(
            f"{path} was saved by a newer Factorum (format {version}; this one reads {FORMAT}); upgrade to open it"
        )


def read_stored(path: Path) -> Stored:
    documents = files.read_table(path, TABLE)
    try:
        document, *others = documents
        version = msgspec.json.decode(document["format"], type=int)
        _check_not_newer(path, version)
        checksum = files.digest(document["body"])
        if others or checksum != msgspec.json.decode(document["sha256"]):
            raise Damaged(path, "is altered")
        return Stored(path, version, checksum, document["body"])
    except MALFORMED:
        raise Damaged(path, "is altered") from None


def read_head(path: Path) -> Head:
    return read_stored(path).head()


def put_stored(path: Path, value: Any) -> str:
    """Write a head or a side file, with its format and its checksum. Gives the checksum."""
    body = msgspec.json.encode(value)
    checksum = files.digest(body)
    files.put_table(path, TABLE, [{"format": FORMAT, "sha256": checksum, "body": Raw(body)}])
    return checksum


def _log_name(entries: Sequence[Raw], version: int = FORMAT) -> str:
    """A closed log file's name: the digest of its entries and, after format 1, of its format."""
    mark = b"" if version == 1 else str(version).encode()
    return f"{files.digest(mark + b''.join(map(bytes, entries)))[:24]}.json"


def read_log(path: Path, ids: OldLog | None = None) -> list[Entry]:
    """A closed file's entries. One in format 1 takes its ids from `ids`, and winds them back for the file before it."""
    try:
        documents = files.read_table(path, "log")
        version = msgspec.json.decode(documents[0].get("format", b"1"), type=int)
        entries = [document["entry"] for document in documents]
        if _log_name(entries, version) != path.name:
            raise Damaged(path, "is altered")
        _check_not_newer(path, version)
        if version == FORMAT:
            return [msgspec.json.decode(entry, type=Entry) for entry in entries]
        upgraded = chain.entries(version, list(map(msgspec.json.decode, entries)), ids or {})
        return msgspec.convert(upgraded, list[Entry])
    except MALFORMED:
        raise Damaged(path, "is altered") from None


def read_logs(folder: Path, head: Head) -> Iterator[list[Entry]]:
    """The entries of each of a head's closed files, newest file first."""
    ids = {key: names.copy() for key, names in head.old_log.items()}
    for name in reversed(head.closed):
        try:
            yield read_log(folder / LOG / name, ids)
        except Damaged:
            if name not in head.gaps:
                raise
            yield [head.gaps[name]]


def put_log(folder: Path, entries: Sequence[Entry]) -> str:
    """Write a closed log file, and give its name."""
    encoded = [Raw(msgspec.json.encode(entry)) for entry in entries]
    name = _log_name(encoded)
    files.make_folder(folder / LOG)
    first, *rest = ({"entry": entry} for entry in encoded)
    files.put_table(folder / LOG / name, "log", [{"format": FORMAT, **first}, *rest])
    return name


def save(folder: Path, head: Head) -> str:
    """Close any full log files, then put the head that refers to them. An error means that the old head stands.

    Gives the head's checksum. The caller syncs the folder.
    """
    settled = head.history.settled
    full = len(settled) - len(settled) % ENTRIES_PER_FILE
    if not full:
        return put_stored(folder / HEAD, head)
    files.sweep(folder / LOG)
    known = set(files.names_in(folder / LOG))
    try:
        for start in range(0, full, ENTRIES_PER_FILE):
            head.closed.append(put_log(folder, settled[start : start + ENTRIES_PER_FILE]))
        files.sync_folder(folder / LOG)
        del settled[:full]
        return put_stored(folder / HEAD, head)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):  # give back the room, so that a smaller command may fit
            for name in set(files.names_in(folder / LOG)) - known:
                with suppress(OSError):
                    (folder / LOG / name).unlink()
        raise
