"""The folder that holds a user's campaigns."""

import os
import re
import shutil
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from factorum_core.engine.rulebook import new_state
from factorum_core.language.tokens import quote
from factorum_core.model.errors import Refusal
from factorum_core.model.text import UNSAFE, listing, quoted, spelling, unknown
from factorum_saves.history.steps import History
from factorum_saves.store import backups, files, format, side_files
from factorum_saves.store.campaign import Campaign
from factorum_saves.store.errors import Damaged, SaveError, explained

MAX_NAME = 60
FORMER_NAMES = "former-names.json"
RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\..*)?", re.IGNORECASE)


def check_name(name: str) -> str:
    """Refuse a campaign's name that is a path, or that could not be a folder's name on every system."""
    if not 0 < len(name) <= MAX_NAME:
        raise Refusal(f"a campaign's name must be 1 to {MAX_NAME} characters long")
    if UNSAFE.search(name) or re.search(r'[/\\:*?"<>|]|^[-. ]|[. ]$', name) or RESERVED_ON_WINDOWS.fullmatch(name):
        raise Refusal(
            f'{quoted(name)} cannot name a campaign: leave out / \\ : * ? " < > |, '
            "start with a letter or digit, and do not end with a dot or space"
        )
    return unicodedata.normalize("NFC", name)


def new_history(title: str, games: Sequence[str] | None = None) -> History:
    return History(new_state(games, title, os.urandom(16).hex()))


class Home:
    def __init__(self, path: Path | None = None) -> None:
        self.path = (path or _default()).absolute()
        self.campaigns = self.path / "campaigns"
        self.bin = self.campaigns / ".deleted"
        self.crash_log = self.path / "crash.log"
        self.preferences = self.path / "preferences.json"
        self.exports = self.path / "exports"

    def own_paths(self) -> list[Path]:
        """What Factorum keeps here for itself. The folder may hold the user's files too."""
        return [self.campaigns, self.crash_log, self.preferences]

    def names(self) -> list[str]:
        with explained("list the campaigns"):
            folders = self.campaigns.iterdir() if self.campaigns.is_dir() else ()
            return sorted(
                (folder.name for folder in folders if folder.is_dir() and folder.name[0] != "."), key=str.casefold
            )

    def deleted(self) -> dict[str, Path]:
        """The deleted campaigns' folders, by name. Of several with one name, it gives the one deleted last."""
        with explained("list the deleted campaigns"):
            return {folder.name: folder for folder in sorted(self.bin.glob("*/*")) if folder.is_dir()}

    def find(self, name: str) -> str | None:
        """The campaign that has this name now, in any letter case."""
        return spelling(self.names(), check_name(name))

    def look_up(self, name: str, *, by_title: bool = True) -> str | None:
        """The campaign that a user means: by its name, else by a name that it has had, else by its title."""
        names, name = self.names(), unicodedata.normalize("NFC", name)
        if found := spelling(names, name):
            return found
        if gone := spelling(self.deleted(), name):
            raise Refusal(f"{gone} was deleted; `factorum delete --undo {quote(gone)}` brings it back")
        for other_names in (former_names, _titles) if by_title else (former_names,):
            matches = [found for found in names if spelling(other_names(self.campaigns / found), name)]
            if len(matches) > 1:
                raise Refusal(
                    f"{quoted(name)} could mean the campaign {listing(matches, 'or')}; use one of those names"
                )
            if matches:
                return matches[0]
        check_name(name)
        return None

    def open(self, name: str, by: str = "") -> Campaign:
        found = self.look_up(name)
        if found is None:
            raise Refusal(f"{unknown('campaign', name, self.names())} (`factorum new` creates one)")
        return Campaign(self.campaigns / found, by)

    def make(self) -> None:
        for folder in (*reversed(self.campaigns.parents), self.campaigns):
            files.make_folder(folder)

    @contextmanager
    def claiming(self, name: str, renamed: str = "") -> Iterator[Path]:
        """The place for a campaign's folder, kept free while the caller renames one into it."""
        with files.locked(self.campaigns):
            if (taken := self.find(name)) and taken != renamed:
                raise Refusal(f"there is already a campaign called {quoted(taken)}")
            yield self.campaigns / check_name(name)
            with suppress(OSError):  # it is there by now, and to report a failure would be false
                files.sync_folder(self.campaigns)

    def create(self, name: str, history: History | None = None, beside: Mapping[str, object] = {}) -> Campaign:
        """Build a campaign aside and rename it into place, so that it exists whole or not at all.

        `beside` holds the contents of any side files, by their names.
        """
        name = check_name(name)
        with explained("create the campaign"):
            self.make()
            with self.claiming(name) as folder:
                draft = self.campaigns / ".draft"
                shutil.rmtree(draft, ignore_errors=True)
                try:
                    _build(draft, format.Head(history or new_history(name)), beside)
                    files.rename(draft, folder)
                except OSError:
                    shutil.rmtree(draft, ignore_errors=True)
                    raise
        return Campaign(folder)


def former_names(folder: Path) -> list[str]:
    """The names that a campaign has had. SSH invitations and scripts may still use them."""
    with suppress(Damaged, OSError):
        return files.read_json(folder / FORMER_NAMES, list[str])
    return []


def _titles(folder: Path) -> list[str]:
    with suppress(SaveError):
        return [Campaign(folder).read().state.title]
    return []


def _build(folder: Path, head: format.Head, beside: Mapping[str, object]) -> None:
    files.make_folder(folder)
    with files.locked(folder):  # which makes the lock files now, so that a refused command never adds a file
        format.save(folder, head)
        backups.refresh(folder, head.closed)
        for name, contents in beside.items():
            side_files.put(folder, name, contents)
        files.sync_folder(folder)


def _default() -> Path:
    if chosen := os.environ.get("FACTORUM_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path  # 15 ms, which FACTORUM_HOME spares

    return user_data_path("factorum", appauthor=False)
