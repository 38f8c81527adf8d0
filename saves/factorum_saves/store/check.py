"""Reading every file of a campaign to find the damaged ones. It takes no lock and writes nothing."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from factorum_saves.store import backups, files, format
from factorum_saves.store.errors import Damaged, explained
from factorum_saves.store.inbox import Inbox

T = TypeVar("T")


class Report(NamedTuple):
    sound: list[Path]
    damaged: list[Damaged]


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
        inbox = Inbox(folder)
        if inbox.path.exists():
            tried(lambda _: inbox.load(), inbox.path)
    return report
