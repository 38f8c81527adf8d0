"""Reading the files that a GM hands in: rosters, homebrew endeavours and backups. Nothing is saved here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from factorum_core.model.errors import Refusal
from factorum_core.model.state import State
from factorum_core.model.text import count, printable
from factorum_saves.history.steps import History
from factorum_saves.imports.contents import Contents, at
from factorum_saves.imports.plan import ImportPlan
from factorum_saves.store import archive

MAX_BYTES = 20_000_000  # for any file but a backup
MAX_ENTRIES = 100_000  # skills, items and the like, in one import


@dataclass
class Reading:
    """An import, ready for `campaign.batch(lines, summary)`; or a backup, ready for `Home.create`."""

    lines: list[str]
    summary: str
    read: list[str]
    left_out: list[str] = field(default_factory=list)
    secret: list[str] = field(default_factory=list)  # for the GM's eyes alone
    backup: History | None = None


def read(paths: Sequence[Path], state: State, progress: Callable[[str], None] = lambda _: None) -> Reading:
    """What these files would add to `state`. Whatever the campaign would refuse is refused here, with its place."""
    if not paths:
        raise Refusal("name a file to import")
    files: list[tuple[str, Contents]] = []
    for path in paths:
        name = printable(path.name or str(path))
        progress(f"Reading {name}")
        with at(name):
            data = _bytes(path)
            if archive.is_backup(data):
                if paths[1:]:
                    raise Refusal("a backup is a whole campaign, so it must be the only file")
                return _backup(name, archive.load(data))
            files.append((name, _contents(data, path.suffix.casefold(), state)))
            if sum(sheet.size for _, contents in files for sheet in contents.sheets) > MAX_ENTRIES:
                raise Refusal(f"one import can hold at most {MAX_ENTRIES:,} skills, items and other entries")
    plan = ImportPlan(state, progress)
    for name, contents in files:
        with at(name):
            plan.enter(name, contents)
    return Reading(
        plan.lines,
        plan.summary(),
        [printable(line) for line in plan.read],
        [printable(line) for line in plan.left_out],
        [printable(line) for line in plan.secret],
    )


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


def _contents(data: bytes, suffix: str, state: State) -> Contents:
    from factorum_saves.decoding import decode
    from factorum_saves.foundry import actors
    from factorum_saves.imports import grids, homebrew_files, spreadsheet
    from factorum_saves.imports.headings import Vocabulary

    if len(data) > MAX_BYTES:
        raise Refusal(f"it is larger than {MAX_BYTES // 1_000_000} MB, and is not a backup")
    if data.startswith(grids.OLD_EXCEL) or suffix in (".ods", ".numbers"):
        raise Refusal("this kind of workbook cannot be read; save it as XLSX or CSV, with no password")
    vocabulary = Vocabulary(state)
    if data.startswith(grids.ZIP):
        return spreadsheet.read(grids.from_workbook(data), vocabulary)
    text = decode(data)
    if not text.strip():
        raise Refusal("it is empty")
    if suffix == ".toml":
        return homebrew_files.read(text)
    if suffix == ".json" or text.lstrip().startswith("{"):
        return actors.read(text)
    return spreadsheet.read([grids.from_text(text, vocabulary.knows)], vocabulary)
