"""One campaign on disk. Reading takes no lock; every change goes through `Campaign.edit`."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from factorum_core.common import handed_rolls
from factorum_core.common.roll import final, resolve
from factorum_core.common.roll import roll as roll_verb
from factorum_core.engine.commands import Command
from factorum_core.engine.filing import with_filed
from factorum_core.engine.turn import Roller
from factorum_core.language.tokens import quote
from factorum_core.model.errors import ChangedMeanwhile, Refusal
from factorum_core.model.log import Entry
from factorum_core.model.state import State
from factorum_saves.history.editor import Editor
from factorum_saves.history.steps import History, Result
from factorum_saves.store import backups, files, format, proposals, side_files
from factorum_saves.store.errors import Gone, explained, reason
from factorum_saves.store.side_files import rolls_file

MAX_SCRIPT_LINES = 200_000

Stamp = tuple[int, int, int] | None
"""Differs whenever a file has been replaced."""


def roll(sides: int) -> int:
    return random.SystemRandom().randint(1, sides)


def stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size


@dataclass(eq=False)
class Snapshot:
    """A campaign at one moment. Closed log files never change, so they can be read later, as they are wanted."""

    folder: Path
    head: format.Head
    version: str = ""  # differs whenever the head does
    progress: Callable[[str], None] = lambda _: None

    @property
    def history(self) -> History:
        return self.head.history

    @property
    def state(self) -> State:
        return self.history.state

    @property
    def closed(self) -> list[str]:
        return self.head.closed

    def watched(self, progress: Callable[[str], None]) -> "Snapshot":
        """A copy of the snapshot that reports how much of its log has been read."""
        return replace(self, progress=progress)

    def closed_files(self) -> Iterator[list[Entry]]:
        """The entries of each closed log file, newest file first."""
        with explained("read the log"):
            for done, entries in enumerate(format.read_logs(self.folder, self.head), 1):
                self.progress(f"Reading the log: part {done:,} of {len(self.closed):,}")
                yield entries

    def closed_log(self) -> list[Entry]:
        return [entry for entries in reversed(list(self.closed_files())) for entry in entries]

    def log(self) -> Iterator[Entry]:
        yield from self.closed_log()
        yield from self.history.entries()

    def whole(self) -> tuple[State, list[Entry]]:
        """The whole log, and the state with all that has been filed in it."""
        log = list(self.log())
        return with_filed(self.state, log), log

    def newest_first(self) -> Iterator[Entry]:
        yield from reversed(self.history.entries())
        for entries in self.closed_files():
            yield from reversed(entries)


class Campaign:
    def __init__(self, folder: Path, by: str = "", roller: Roller = roll) -> None:
        self.folder = folder
        self.by = by  # whose steps these are, where several GMs share a campaign
        self.roller = roller
        self._saved: tuple[Stamp, Snapshot] | None = None

    @property
    def name(self) -> str:
        return self.folder.name

    def stamp(self) -> Stamp:
        return stamp(self.folder / format.HEAD)

    def read(self) -> Snapshot:
        with explained("open the campaign"):
            if not self.folder.is_dir():
                raise Gone(self.folder)
            stored = format.read_stored(self.folder / format.HEAD)
        return Snapshot(self.folder, stored.head(), stored.checksum)

    def read_after_edit(self) -> Snapshot:
        """The campaign as it now is, without reading back a save of this object's own that still stands."""
        saved, self._saved = self._saved, None
        return saved[1] if saved and saved[0] == self.stamp() else self.read()

    def run(self, line: str, *, seen: str = "") -> Result:
        return self.edit(lambda editor: [editor.run(line)], seen=seen)[0]

    def batch(self, lines: Sequence[str], summary: str = "", *, seen: str = "") -> Result:
        """Run commands as one undo step, all or nothing. With a summary it is an import, which is backed up for."""
        return self.edit(lambda editor: [editor.batch(lines, summary)], importing=bool(summary), seen=seen)[0]

    def script(self, lines: Sequence[str]) -> list[Result]:
        """Run each line as its own undo step, all or nothing."""
        if len(lines) > MAX_SCRIPT_LINES:
            raise Refusal(f"a script can have at most {MAX_SCRIPT_LINES:,} lines")
        return self.edit(lambda editor: list(editor.script(lines)))

    def _with_thrown_dice(self, history: History, state: State, command: Command) -> Command:
        if command.verb not in (roll_verb, final, resolve):
            return command
        handed = proposals.following_proposals(rolls_file(self.folder).read(), history)
        return handed_rolls.with_thrown(state, handed, command) if handed else command

    def edit(self, work: Callable[[Editor], list[Result]], *, importing: bool = False, seen: str = "") -> list[Result]:
        """The one write path: lock, read the campaign as it now is, edit, save.

        `seen` is the `version` of the snapshot that the change was decided on, if it must be made on that one alone.
        It raises only if nothing was saved. Trouble after that point is added to the last result's notice.
        """
        folder = self.folder
        with explained("save, so nothing was changed"), files.locked(folder):
            stored = format.read_stored(folder / format.HEAD)
            if seen and seen != stored.checksum:
                raise ChangedMeanwhile
            head = stored.head()
            before, accepted = backups.mark(head.history), head.history.acceptances().keys()
            newer = backups.spare_if_ahead(folder, stored, head)
            results = work(Editor(head.history, self.roller, self.by, partial(self._with_thrown_dice, head.history)))
            if not results:
                return results
            proposals.check_not_taken_back(folder, head.history.acceptances().keys() - accepted)
            occasion = backups.occasion(before, backups.mark(head.history), importing=importing)
            backups.sweep(folder)
            if newer:
                kept = backups.keep_for_good(folder, folder / backups.SPARE, newer.closed, backups.Occasion.NEWER_PLAY)
                remedy = f"That play is kept, and `factorum restore {quote(self.name)} {kept}` brings it back."
                results[-1] = results[-1].noting(f"The file {format.HEAD} {backups.PUT_BACK}. {remedy}")
            if stored.is_old:
                side_files.prepare_upgrade(folder, stored)
            if occasion in backups.BEFOREHAND:
                backups.take(folder, folder / format.HEAD, head.closed, occasion)
                occasion = None
            checksum = format.save(folder, head)
            self._saved = self.stamp(), Snapshot(folder, head, checksum)
            if trouble := secure(folder, head, occasion):
                results[-1] = results[-1].noting(trouble)
        return results


def secure(folder: Path, head: format.Head, occasion: backups.Occasion | None = None, *, thorough: bool = False) -> str:
    """Sync and back up a head that has been saved. Gives a notice of any failure, since the change stands."""
    try:
        files.sync_folder(folder)
    except OSError as error:
        return f"Saved, but the disk did not confirm it ({reason(error)}), so a power cut could still lose it."
    try:
        backups.refresh(folder, head.closed, thorough=thorough or bool(head.gaps))
        if occasion:
            backups.take(folder, folder / format.HEAD, head.closed, occasion)
    except OSError as error:
        return f"Saved, but not backed up: {reason(error)}."
    return ""
