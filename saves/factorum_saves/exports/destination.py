"""Writing an export to a file, without harm to a campaign, to a backup or to Factorum's other files."""

import errno
import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from factorum_core.model.errors import Refusal
from factorum_core.model.log import Entry
from factorum_saves.exports import FORMATS
from factorum_saves.history.steps import History
from factorum_saves.store import archive, backups, files, format
from factorum_saves.store.errors import explained
from factorum_saves.store.home import Home

DEFAULT_FORMAT = "md"
ENDINGS = {ending: name for name, ending in FORMATS.items()} | {".htm": "html", ".markdown": "md", "": DEFAULT_FORMAT}
HEAD_START = b'{"campaign":{"1":'  # of a campaign's head, and so of each of its numbered backups

FileId = tuple[int, int]
"""A file's device and inode, which are the same by every link to a file and in every letter case."""


class HoldsBackup(Refusal):
    def __init__(self, path: Path, which: str) -> None:
        super().__init__(f"{path} holds {which}, so it was not replaced; choose another name")


def format_of(path: Path) -> str:
    if path.suffix.casefold() not in ENDINGS:
        raise Refusal(f"no format ends in {path.suffix}; use one of {' '.join(FORMATS.values())}, or give --format")
    return ENDINGS.get("".join(path.suffixes[-2:]).casefold()) or ENDINGS[path.suffix.casefold()]


def _file_id(path: Path) -> FileId | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_dev, status.st_ino
    return None


def _own_ids(home: Home) -> set[FileId]:
    """The ids of Factorum's own files and folders, including those that a link keeps elsewhere."""
    found: set[FileId] = set()
    waiting = home.own_paths()
    while waiting:
        path = waiting.pop()
        if (file_id := _file_id(path)) and file_id not in found:
            found.add(file_id)
            with suppress(OSError):  # it is not a folder
                waiting += path.iterdir()
    return found


def _is_campaign(folder: Path) -> bool:
    """Whether a folder holds a campaign, in any data folder or as a copy outside one."""
    has_spare = os.path.exists(folder / backups.SPARE)  # noqa: PTH110 (Path.exists raises where we may not look)
    return has_spare and any(_file_id(folder / mark) for mark in (format.HEAD, ".campaign.lock"))


def check_place(home: Home, path: Path) -> None:
    """Refuse a path that leads into a campaign's folder, or to another of Factorum's own files."""
    target, own = Path(os.path.realpath(path)), _own_ids(home)
    reserved = {own_path.name.casefold() for own_path in home.own_paths()}  # which need not exist yet
    if (
        any(_file_id(place) in own for place in (target, *target.parents))
        or any(_is_campaign(folder) for folder in target.parents)
        or (target.name.casefold() in reserved and _file_id(target.parent) == _file_id(home.path))
    ):
        raise Refusal(f"{path} is in a campaign's folder, or is one of Factorum's own files; export to another place")


def _without_ids(entries: Iterable[Entry]) -> list[tuple[int, int, str, bool]]:
    """Log entries in a form to compare. Two copies that were each upgraded from format 1 need not agree on ids."""
    return [(entry.number, entry.day, entry.text, entry.secret) for entry in entries]


def _continues(old: History, new: History) -> bool:
    """Whether `new` was played on from `old`. A copy that went its own way gives one number to different commands.

    Entries that are past undoing must agree, since a copy's cannot be told from those of an undo or a correction.
    """
    log = old.entries()
    before, after = (backups.commands(history.done + history.undone) for history in (old, new))
    in_both = {number for number, _ in before} & {number for number, _ in after}
    return (
        new.next_number >= old.next_number
        and len(new.settled) >= len(old.settled)
        and _without_ids(new.settled[: len(log)]) == _without_ids(log[: len(new.settled)])
        and in_both == {number for number, _ in before & after}
    )


def _check_backup(path: Path, data: bytes) -> None:
    """Refuse to replace a backup with anything but a newer backup of the same campaign."""
    with path.open("rb") as file:
        existing = file.read(archive.MAX_BYTES + 1)
    if existing.startswith(HEAD_START):
        raise HoldsBackup(path, "a copy of a campaign's save")
    if existing == data or not archive.is_backup(existing):
        return
    if not archive.is_backup(data):
        raise HoldsBackup(path, "a backup")
    try:
        old = archive.load(existing).history
    except Refusal:
        raise HoldsBackup(path, "a backup that this Factorum cannot read") from None
    new = archive.load(data).history
    if old.state.seed != new.state.seed:
        raise HoldsBackup(path, "a backup of another campaign")
    if not _continues(old, new):
        raise HoldsBackup(path, "a backup with play that this campaign lacks")


def write(home: Home, path: Path, data: bytes, *, secrets: bool) -> None:
    """Write the file whole or not at all. A new file, and any that holds secrets, is private to its owner."""
    check_place(home, path)
    with explained("write the export"):
        if path.exists() and not path.is_file():  # a device or a pipe
            path.write_bytes(data)
            return
        mode = files.PRIVATE_FILE
        if path.exists():
            _check_backup(path, data)
            if not os.access(path, os.W_OK):  # a rename would pay no heed to this
                raise PermissionError(errno.EACCES, "the file is read-only", str(path))
            if not secrets:
                mode = stat.S_IMODE(path.stat().st_mode)
        target = Path(os.path.realpath(path))
        files.put(target, data, mode)
        with suppress(OSError):  # it is written by now, and to report a failure would be false
            files.sync_folder(target.parent)
