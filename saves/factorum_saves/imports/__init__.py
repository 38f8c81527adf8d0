"""Reading the files that a GM hands in: rosters, homebrew endeavours and backups. Nothing is saved here."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from factorum_core.model.errors import Refusal
from factorum_core.model.log import Entry
from factorum_core.model.state import State
from factorum_core.model.text import count, printable
from factorum_saves.history.steps import History
from factorum_saves.imports.contents import Contents, at
from factorum_saves.imports.plan import ImportPlan
from factorum_saves.store import archive

MAX_ENTRIES = 100_000  # skills, items and the like, in one import


@dataclass
class Reading:
    """An import, ready for `campaign.batch(lines, summary)`; or a backup, ready for `Home.create`."""

    lines: list[str]
    summary: str
    read: list[str]
    left_out: list[str] = field(default_factory=list)
    secret: list[str] = field(default_factory=list)  # for the GM's eyes alone
    secret_title: str = ""  # what those lines are about, which anyone may know
    backup: History | None = None


def read(
    paths: Sequence[Path],
    state: State,
    progress: Callable[[str], None] = lambda _: None,
    encoding: str | None = None,
    *,
    log: Iterable[Entry] = (),
) -> Reading:
    """What these files would add to `state`. Whatever the campaign would refuse is refused here, with its place.

    `encoding` is that of any text file which is not UTF-8 or UTF-16. `log` is the campaign's, oldest first, by which
    a character is known under a former name.
    """
    from factorum_saves import decoding
    from factorum_saves.imports import formats

    if encoding is not None:
        decoding.check_encoding(encoding)
    if not paths:
        raise Refusal("name a file to import")
    files: list[tuple[str, Contents]] = []
    for path in paths:
        name = _name(path)
        progress(f"Reading {name}")
        with at(name):
            data = _bytes(path)
            if archive.is_backup(data):
                if len(paths) > 1:
                    raise Refusal("a backup is a whole campaign, so it must be the only file")
                return _backup(name, archive.load(data))
            files.append((name, formats.read(data, path.suffix.casefold(), state, encoding)))
            if sum(sheet.size for _, contents in files for sheet in contents.sheets) > MAX_ENTRIES:
                raise Refusal(f"one import can hold at most {MAX_ENTRIES:,} skills, items and other entries")
    plan = ImportPlan(state, log, progress)
    for name, contents in files:
        with at(name):
            plan.enter(name, contents)
    return Reading(
        plan.lines,
        plan.summary(),
        [printable(line) for line in plan.read],
        [printable(line) for line in plan.left_out],
        [printable(line) for line in plan.secret],
        plan.secret_title,
    )


def holds_backup(paths: Sequence[Path]) -> bool:
    for path in paths:
        with at(_name(path)):
            if archive.is_backup(_bytes(path)):
                return True
    return False


def _name(path: Path) -> str:
    return printable(path.name or str(path))


def _bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = b"" if (large := path.stat().st_size > archive.MAX_BYTES) else file.read(archive.MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise Refusal(f"it cannot be read: {getattr(error, 'strerror', None) or error}") from None
    if large or len(data) > archive.MAX_BYTES:
        raise Refusal(f"it is larger than even a backup can be, {archive.MAX_BYTES // 1_000_000} MB")
    return data


def _backup(name: str, history: History) -> Reading:
    state = history.state
    told = f"day {state.day:,}, downtime {state.downtime:,}, {count(len(state.characters), 'character')}"
    return Reading(
        [], "Restored from a backup.", [printable(f"{name}: a backup of {state.title}, {told}")], backup=history
    )
