"""The files of a campaign, in format 1. `docs/saves.md` describes them."""

import errno
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from factorum_core.model.log import Entry
from factorum_saves.history.steps import History
from factorum_saves.store import files
from factorum_saves.store.errors import Damaged, SaveError

FORMAT = 2
HEAD = "campaign.json"
LOG = "log"
ENTRIES_PER_FILE = 250

LogName = Annotated[str, Meta(pattern=r"\A[0-9a-f]{24}\.json\Z")]


class Head(Struct):
    """All that can still change. It lands in one rename."""

    history: History
    closed: list[LogName] = []  # the log files, oldest first, each named for the digest of its entries


def read_head(path: Path) -> Head:
    return read_versioned_head(path)[0]


def read_versioned_head(path: Path) -> tuple[Head, str]:
    """With its checksum, which tells it from any other."""
    documents = files.read_table(path, "campaign")
    try:
        document, *others = documents
        version = msgspec.json.decode(document["format"], type=int)
        if version > FORMAT:
            raise SaveError(
                f"{path} was saved by a newer Factorum (format {version}; this one reads {FORMAT}); upgrade to open it"
            )
        checksum = files.digest(document["body"])
        if others or version != FORMAT or checksum != msgspec.json.decode(document["sha256"]):
            raise Damaged(path, "is altered")
        return msgspec.json.decode(document["body"], type=Head), checksum
    except (ValueError, KeyError, msgspec.MsgspecError):
        raise Damaged(path, "is altered") from None


def put_head(path: Path, head: Head) -> None:
    body = msgspec.json.encode(head)
    files.put_table(path, "campaign", [{"format": FORMAT, "sha256": files.digest(body), "body": Raw(body)}])


def _log_name(entries: Sequence[Raw]) -> str:
    return f"{files.digest(b''.join(map(bytes, entries)))[:24]}.json"


def read_log(path: Path) -> list[Entry]:
    try:
        entries = [document["entry"] for document in files.read_table(path, "log")]
        if _log_name(entries) != path.name:
            raise Damaged(path, "is altered")
        return [msgspec.json.decode(entry, type=Entry) for entry in entries]
    except (KeyError, msgspec.MsgspecError):
        raise Damaged(path, "is altered") from None


def put_log(folder: Path, entries: Sequence[Entry]) -> str:
    """Write a closed log file, and give its name."""
    encoded = [Raw(msgspec.json.encode(entry)) for entry in entries]
    name = _log_name(encoded)
    files.make_folder(folder / LOG)
    files.put_table(folder / LOG / name, "log", [{"entry": entry} for entry in encoded])
    return name


def save(folder: Path, head: Head) -> None:
    """Close any full log files, then put the head that refers to them. An error means that the old head stands.

    The caller syncs the folder.
    """
    settled, known = head.history.settled, set(files.names_in(folder / LOG))
    full = len(settled) - len(settled) % ENTRIES_PER_FILE
    try:
        for start in range(0, full, ENTRIES_PER_FILE):
            head.closed.append(put_log(folder, settled[start : start + ENTRIES_PER_FILE]))
        if full:
            files.sync_folder(folder / LOG)
            del settled[:full]
        put_head(folder / HEAD, head)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):  # give back the room, so that a smaller command may fit
            for name in set(files.names_in(folder / LOG)) - known:
                with suppress(OSError):
                    (folder / LOG / name).unlink()
        raise
