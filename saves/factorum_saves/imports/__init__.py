"""Reading the files that a GM hands in: rosters, tables of things, homebrew and backups. Nothing is saved here."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from factorum_core.common.merging.three_way import Take
from factorum_core.engine.rulebook import GAMES, new_state
from factorum_core.model.errors import Refusal
from factorum_core.model.log import Entry
from factorum_core.model.records import Id
from factorum_core.model.sheet_records import Bases
from factorum_core.model.state import State
from factorum_core.model.text import count, listing, printable
from factorum_saves.contents import Contents, at
from factorum_saves.decoding import check_encoding
from factorum_saves.history.editor import Editor
from factorum_saves.history.steps import Result
from factorum_saves.imports import folders, formats
from factorum_saves.imports.disputes import Answers, Dispute
from factorum_saves.imports.plan import LINES_PER_REPORT, ImportPlan
from factorum_saves.imports.sheet_kinds import KindInDoubt, SheetKinds
from factorum_saves.store import archive
from factorum_saves.store.campaign import Campaign

MAX_ENTRIES = 100_000  # skills, items and the like, in one import


@dataclass
class Reading:
    """An import, ready to be saved once it has no conflicts; or a backup, ready for `Home.create`."""

    lines: list[str]
    summary: str
    read: list[str]
    left_out: list[str] = field(default_factory=list)
    secret: list[str] = field(default_factory=list)  # for the GM's eyes alone
    secret_title: str = ""  # what those lines are about, which anyone may know
    backup: archive.Backup | None = None
    imported: dict[Id, Bases] = field(default_factory=dict)  # the new record of each sheet
    conflicts: list[Dispute] = field(default_factory=list)  # those that have no answer yet

    def enter(self, editor: Editor, progress: Callable[[str], None] = lambda _: None) -> Result:
        """Run the import as one undo step."""
        if self.conflicts:
            raise Refusal(f"the import has {count(len(self.conflicts), 'conflict')} to settle first")

        def lines() -> Iterator[str]:
            for done, line in enumerate(self.lines):
                if done % LINES_PER_REPORT == 0:
                    progress(f"Saving: {done / len(self.lines):.0%}")
                yield line

        return editor.batch(lines(), self.summary, self.imported)

    def save(self, campaign: Campaign, seen: str = "", progress: Callable[[str], None] = lambda _: None) -> Result:
        """Save the import. `seen` is the version of the campaign that it was merged with."""
        return campaign.edit(lambda editor: [self.enter(editor, progress)], importing=True, seen=seen)[0]


def read(
    paths: Sequence[Path],
    state: State,
    progress: Callable[[str], None] = lambda _: None,
    encoding: str | None = None,
    *,
    log: Iterable[Entry] = (),
    take: Take | None = None,
    answers: Answers | None = None,
    matches: Mapping[str, str] | None = None,
    kind: str | None = None,
) -> Reading:
    """What these files would add to `state`. Whatever the campaign would refuse is refused here, with its place.

    `encoding` is that of any text file which is not UTF-8 or UTF-16. `log` is the campaign's, oldest first, which
    is read only for a character with no record of an import. `answers` settle conflicts by their keys, and `take` the
    rest. `matches` says which character a name in the files means, where that is in doubt, and `kind` what a
    spreadsheet lists.
    """
    if encoding is not None:
        check_encoding(encoding)
    if not paths:
        raise Refusal("name a file to import")
    files: list[tuple[str, Contents]] = []
    kinds = SheetKinds(state, kind, answers or {})
    paths, passed_over = folders.opened(paths)
    entries = 0
    for path in paths:
        name = _name(path)
        progress(f"Reading {name}")
        with at(name):
            data = _bytes(path)
            if archive.is_backup(data):
                if len(paths) > 1:
                    raise Refusal("a backup is a whole campaign, so it must be the only file")
                return _backup(name, archive.load(data))
            try:
                contents = formats.read(data, Path(name), state, encoding, kinds)
            except KindInDoubt as doubt:
                return Reading([], "", [], conflicts=[doubt.dispute])
            files.append((name, contents))
            entries += sum(1 + len(sheet.figures) for _, sheet in contents.sheets)
            if (entries := entries + sum(len(things.rows) for things in contents.things)) > MAX_ENTRIES:
                raise Refusal(f"one import can hold at most {MAX_ENTRIES:,} skills, items and other entries")
    plan = ImportPlan(state, log, progress, take, answers or {}, matches or {})
    for name, contents in files:
        with at(name):
            plan.enter(name, contents)
    plan.enter_things(files)
    of_identity = [conflict for conflict in plan.conflicts if conflict.is_identity]
    return Reading(
        plan.lines,
        plan.summary(),
        [printable(line) for line in (*plan.read, *plan.read_without_change)],
        [printable(line) for line in (*plan.left_out, *passed_over)],
        [printable(line) for line in plan.secret],
        listing(dict.fromkeys(plan.secret_titles)),
        imported=plan.imported,
        conflicts=of_identity or plan.conflicts,  # the rest hang on those
    )


def possible_games(paths: Sequence[Path]) -> list[str]:
    """Each game whose new campaign could take these files."""
    games = []
    for game in GAMES:
        with suppress(Refusal):
            read(paths, new_state([game]))
            games.append(game)
    return games


def holds_backup(paths: Sequence[Path]) -> bool:
    for path in folders.opened(paths)[0]:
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


def _backup(name: str, backup: archive.Backup) -> Reading:
    state = backup.history.state
    facts = f"day {state.day:,}, downtime {state.downtime:,}, {count(len(state.characters), 'character')}"
    links = "A backup holds no links, so each player will need a new one."
    lines = [printable(f"{name}: a backup of {state.title}, {facts}"), links]
    return Reading([], "Restored from a backup.", lines, backup=backup)
