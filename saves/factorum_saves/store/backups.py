"""A campaign's copies: a spare of the last save, numbered backups, and each closed log file once.

A backup is a copy of the head alone, which names the log files that it needs. Writers here hold the campaign's lock.
"""

import re
import time
from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from factorum_core.model.state import Phase
from factorum_saves.history.steps import UNDO_DEPTH, History, Step
from factorum_saves.store import files, format
from factorum_saves.store.errors import Damaged

FOLDER = "backups"
SPARE = Path(FOLDER, "latest.json")
LOG = Path(FOLDER, format.LOG)
ROUTINE_EVERY = 100  # commands
KEEP_NEWEST, KEEP_AT_MOST = 10, 30
PUT_BACK = "lacks play that was saved here since, as if an older copy had been put back"


class Occasion(StrEnum):
    MISSION_START = "mission-start"
    MISSION_END = "mission-end"
    ROUTINE = "routine"
    IMPORT = "before-import"
    SCRIPT = "before-script"
    RESTORE = "before-restore"
    UPGRADE = "before-upgrade"
    NEWER_PLAY = "newer-play"


BEFOREHAND = (Occasion.IMPORT, Occasion.SCRIPT)
NEVER_THINNED = (Occasion.UPGRADE, Occasion.NEWER_PLAY)


class Backup(NamedTuple):
    number: int
    taken: int  # seconds since 1970
    occasion: str
    path: Path


class Mark(Struct, frozen=True):
    """How far a campaign has come."""

    commands: int
    downtime: int
    in_mission: bool


def mark(history: History) -> Mark:
    return Mark(history.next_number - 1, history.state.downtime, history.state.phase is Phase.MISSION)


def occasion(before: Mark, after: Mark, *, importing: bool) -> Occasion | None:
    """The one backup that a change calls for, if any. Undo and redo call for none."""
    played = after.commands - before.commands
    if importing:
        return Occasion.IMPORT
    if played > UNDO_DEPTH and before.commands:  # no undo could take it all back
        return Occasion.SCRIPT
    if played and (after.downtime, after.in_mission) != (before.downtime, before.in_mission):
        return Occasion.MISSION_START if after.in_mission else Occasion.MISSION_END
    return Occasion.ROUTINE if after.commands // ROUTINE_EVERY > before.commands // ROUTINE_EVERY else None


def listed(folder: Path) -> list[Backup]:
    """The numbered backups, newest first."""
    found = (re.fullmatch(r"(\d+)-(\d{1,10})-([a-z-]+)\.json", name) for name in files.names_in(folder / FOLDER))
    backups = (Backup(int(match[1]), int(match[2]), match[3], folder / FOLDER / match[0]) for match in found if match)
    return sorted(backups, reverse=True)


def worth_keeping(numbers: Sequence[int]) -> list[int]:
    """The backups to keep, of these numbers (newest first): the latest few, then about two for each doubling of age.

    A backup lasts in proportion to the greatest power of two that divides its number.
    """
    kept = [number for number in numbers if numbers[0] - number < max(KEEP_NEWEST, 4 * (number & -number))]
    return kept[:KEEP_AT_MOST]


def _copy_log(folder: Path, closed: Sequence[str]) -> None:
    files.make_folder(folder / FOLDER)
    if wanted := set(closed).difference(files.names_in(folder / LOG)):
        files.make_folder(folder / LOG)
        files.sweep(folder / LOG)
        for name in (name for name in closed if name in wanted):
            with suppress(Damaged):  # `check` tells of it, and it must not hold up the other copies
                format.read_log(folder / format.LOG / name)
                files.put(folder / LOG / name, (folder / format.LOG / name).read_bytes())
        files.sync_folder(folder / LOG)


def refresh(folder: Path, closed: Sequence[str], *, thorough: bool = False) -> None:
    """Bring the spare up to the head, whose log files are `closed`.

    They are copied in order, so unless it is `thorough`, a copy of the last is taken to stand for all.
    """
    if thorough or not (closed and (folder / LOG / closed[-1]).exists()):
        _copy_log(folder, closed)
    files.write(folder / SPARE, (folder / format.HEAD).read_bytes())


def take(folder: Path, head: Path, closed: Sequence[str], why: Occasion) -> int:
    """Keep a head, whose log files are `closed`, as the next backup, and thin the older ones. Gives its number."""
    _copy_log(folder, closed)
    older = listed(folder)
    number = older[0].number + 1 if older else 1
    files.write(folder / FOLDER / f"{number:04}-{int(time.time())}-{why}.json", head.read_bytes())
    kept = worth_keeping([number, *(backup.number for backup in older)])
    for backup in older:
        if backup.number not in kept and backup.occasion not in NEVER_THINNED:
            with suppress(OSError):  # the next backup tries again
                backup.path.unlink()
    return number


def keep_for_good(folder: Path, head: Path, closed: Sequence[str], why: Occasion) -> int:
    """Keep a head as a backup that is never thinned out, unless a write that then failed has kept it already."""
    wanted = head.read_bytes()
    kept = (backup.number for backup in listed(folder) if backup.occasion == why and backup.path.read_bytes() == wanted)
    return next(kept, None) or take(folder, head, closed, why)


def commands(steps: Sequence[Step]) -> set[tuple[int, str]]:
    """Each line with its number, in every version that an amendment has kept."""
    own = {numbered for step in steps for numbered in enumerate(step.lines, step.number)}
    return own.union(*(commands(step.replaced) for step in steps))


def _lacks_play_of(history: History, other: History) -> bool:
    """Whether `other` has commands that came after this history's, or in their place."""
    own, latest = commands(history.done + history.undone), max(commands(other.done[-1:]), default=None)
    differs = latest is not None and latest not in own and any(number == latest[0] for number, _ in own)
    return differs or other.next_number > history.next_number or other.state.seed != history.state.seed


def spare_if_ahead(folder: Path, stored: format.Stored, head: format.Head) -> format.Head | None:
    """The spare, if it holds play that the head lacks. A killed writer leaves it behind the head, never ahead."""
    with suppress(Damaged):
        if (spare := format.read_stored(folder / SPARE)).checksum != stored.checksum:
            other = spare.head()
            return other if _lacks_play_of(head.history, other.history) else None
    return None


def sweep(folder: Path) -> None:
    """Remove the drafts of the head and its copies that killed writers left. A log file's go when the next closes."""
    files.sweep(folder, format.HEAD)
    files.sweep(folder / FOLDER)
