"""Reading every file of a campaign to find the damaged ones. It takes no lock and writes nothing."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from factorum_saves import links, recaps
from factorum_saves.store import backups, files, format
from factorum_saves.store.campaign import Campaign
from factorum_saves.store.errors import Damaged, explained
from factorum_saves.store.handed_rolls import HandedRolls
from factorum_saves.store.inbox import Inbox

T = TypeVar("T")


class Report(NamedTuple):
    sound: list[Path]
    damaged: list[Damaged]


class SideFile(NamedTuple):
    """A file outside undo and the backups. A campaign may lack it, and plays on if it is damaged."""

    read: Callable[[Path], object]
    loss: str  # what its damage costs


def side_files(folder: Path) -> dict[Path, SideFile]:
    inbox, rolls = Inbox(folder), HandedRolls(Campaign(folder))
    return {
        inbox.path: SideFile(lambda _: inbox.load(), "players must make their waiting proposals again"),
        rolls.path: SideFile(lambda _: rolls.load(), "the GM has every roll again"),
        folder / links.FILE: SideFile(partial(files.read_json, shape=links.Issued), "every browser needs a new link"),
        folder / recaps.FILE: SideFile(
            partial(files.read_json, shape=recaps.Told), "the next recap starts from the beginning"
        ),
    }


def check(folder: Path) -> Report:
    """A file in a newer format is not damaged, and cannot be judged: it is refused."""
    report = Report([], [])
    read_head = partial(format.read_head, patches=False)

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
        head = tried(read_head, folder / format.HEAD)
        spare = tried(read_head, folder / backups.SPARE)
        newest = head or spare
        for name in dict.fromkeys(newest.closed if newest else ()):
            tried(format.read_log, folder / format.LOG / name)
        copied = {name for name in files.names_in(folder / backups.LOG) if not name.startswith(".")}
        for name in sorted(copied.union(spare.closed if spare else ())):  # a kill can leave the spare a save behind
            tried(format.read_log, folder / backups.LOG / name)
        for backup in backups.listed(folder):
            tried(read_head, backup.path, needed=False)  # a writer may be thinning them
        for path, side_file in side_files(folder).items():
            if path.exists():
                tried(side_file.read, path)
    return report
