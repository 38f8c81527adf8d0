"""Reading every file of a campaign to find the damaged ones. It takes no lock and writes nothing."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from factorum_saves import links, recaps
from factorum_saves.store import backups, files, format
from factorum_saves.store.errors import Damaged, explained
from factorum_saves.store.proposals import proposals_file
from factorum_saves.store.side_files import SideFile, rolls_file

T = TypeVar("T")


class Report(NamedTuple):
    sound: list[Path]
    damaged: list[Damaged]


def side_files(folder: Path) -> dict[SideFile[Any], str]:
    """Each side file, and what it costs to lose both it and its spare."""
    return {
        proposals_file(folder): "players must make their waiting proposals again",
        rolls_file(folder): "the GM has every roll again",
        recaps.place_file(folder): "the next recap starts from the beginning",
    }


def is_put_back(folder: Path) -> bool:
    """Whether the head lacks play that its spare holds."""
    with suppress(Damaged):
        stored = format.read_stored(folder / format.HEAD)
        ahead = backups.spare_if_ahead(folder, stored, stored.head())
        return bool(ahead) and format.read_stored(stored.path).checksum == stored.checksum  # or a writer came between
    return False


def check(folder: Path) -> Report:
    """Sort a campaign's files into the sound and the damaged. One in a newer format is refused."""
    report = Report([], [])

    def tried(read: Callable[[Path], T], path: Path, *, needed: bool = True) -> T | None:
        try:
            content = read(path)
        except Damaged as damage:
            if needed or path.exists():
                report.damaged.append(damage)
            return None
        report.sound.append(path)
        return content

    with explained("check the campaign"):
        head = tried(format.read_head, folder / format.HEAD)
        spare = tried(format.read_head, folder / backups.SPARE)
        if is_put_back(folder):
            report.damaged.append(Damaged(folder / format.HEAD, backups.PUT_BACK))
        newest = head or spare
        gaps = newest.gaps if newest else {}
        copied = {name for name in files.names_in(folder / backups.LOG) if re.fullmatch(format.LOG_NAME, name)}
        for name in dict.fromkeys(newest.closed if newest else ()):
            tried(format.read_log, folder / format.LOG / name, needed=name in copied or name not in gaps)
        for name in sorted(copied.union(spare.closed if spare else ())):  # a kill can leave the spare a save behind
            tried(format.read_log, folder / backups.LOG / name, needed=name not in gaps)
        for backup in backups.listed(folder):
            tried(format.read_head, backup.path, needed=False)  # a writer may be thinning them
        for side_file in side_files(folder) if head else ():  # one in an older format is read with the head
            tried(side_file.load, side_file.path, needed=False)
            tried(side_file.load, side_file.spare, needed=False)
        tried(partial(files.read_json, shape=links.Issued), folder / links.FILE, needed=False)
    return report
