"""The files of a campaign, in format 1. `docs/saves.md` describes them."""

from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec import Raw, Struct

from factorum_core.log import Entry
from factorum_saves import files
from factorum_saves.errors import Damaged, SaveError
from factorum_saves.history import History

FORMAT = 1
HEAD = "campaign.json"
LOG = "log"
ENTRIES_PER_FILE = 250


class Head(Struct):
    """All that can still change. It lands in one rename."""

    history: History
    closed: list[str] = []  # the log files, oldest first, each named for the digest of its entries


def read_head(path: Path) -> Head:
    documents = files.read_table(path, "campaign")
    try:
        (document,) = documents
        version = msgspec.json.decode(document["format"], type=int)
        if version > FORMAT:
            raise SaveError(
                f"{path} was saved by a newer Factorum (format {version}; this one reads {FORMAT}); upgrade to open it"
            )
        if version != FORMAT or files.digest(document["body"]) != msgspec.json.decode(document["sha256"]):
            raise Damaged(path, "is altered")
        return msgspec.json.decode(document["body"], type=Head)
    except (ValueError, KeyError, msgspec.MsgspecError):
        raise Damaged(path, "is altered") from None


def write_head(path: Path, head: Head) -> None:
    body = msgspec.json.encode(head)
    files.write_table(path, "campaign", [{"format": FORMAT, "sha256": files.digest(body), "body": Raw(body)}])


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


def save(folder: Path, head: Head) -> None:
    """Close any full log files, and only then write the head that refers to them."""
    settled = head.history.settled
    full = len(settled) - len(settled) % ENTRIES_PER_FILE
    for start in range(0, full, ENTRIES_PER_FILE):
        entries = [Raw(msgspec.json.encode(entry)) for entry in settled[start : start + ENTRIES_PER_FILE]]
        head.closed.append(_log_name(entries))
        files.make_folder(folder / LOG)
        files.write_table(folder / LOG / head.closed[-1], "log", [{"entry": entry} for entry in entries])
    del settled[:full]
    write_head(folder / HEAD, head)
