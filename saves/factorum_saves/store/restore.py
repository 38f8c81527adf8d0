"""Bringing back a backup and mending damaged files. Whatever is replaced is kept."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from factorum_core.model.errors import Refusal
from factorum_core.model.log import Entry, Topic
from factorum_core.model.text import count, quoted
from factorum_saves import links
from factorum_saves.history.steps import History
from factorum_saves.store import backups, check, files, format, side_files
from factorum_saves.store.campaign import secure
from factorum_saves.store.errors import Damaged, explained
from factorum_saves.store.proposals import taken_back

LATEST = "latest"
GAP = "Some entries of the log are missing here, with a file that is damaged or lost."


class Save(NamedTuple):
    """One version of a campaign that may be brought back."""

    name: str  # what the user types for it
    path: Path
    head: format.Head | None  # None if it is damaged
    backup: backups.Backup | None = None


def _head(path: Path) -> format.Head | None:
    with suppress(Damaged):
        return format.read_head(path)
    return None


def _entries(path: Path) -> list[Entry] | None:
    with suppress(Damaged):
        return format.read_log(path)
    return None


def saves(folder: Path) -> list[Save]:
    """The saves that can be brought back, newest first. The first is `latest`, the newest that is sound."""
    with explained("list the backups"):
        current = [Save(LATEST, path, _head(path)) for path in (folder / format.HEAD, folder / backups.SPARE)]
        if check.is_put_back(folder):
            current.reverse()
        older = [Save(str(backup.number), backup.path, _head(backup.path), backup) for backup in backups.listed(folder)]
    for save in current + older:
        if save.head:
            return [save._replace(name=LATEST), *older]
    raise Refusal("no sound backup is left; `factorum import` can read one made by `factorum export`")


def _choose(offered: list[Save], name: str) -> tuple[Save, format.Head]:
    for save in offered:
        if save.name == name.casefold().lstrip("0"):
            if save.head is None:
                raise Refusal(f"backup {save.name} is itself damaged; choose another")
            return save, save.head
    raise Refusal(f"there is no backup {quoted(name)}; leave it out to list them")


def _mend_log(folder: Path, head: format.Head) -> Iterator[str]:
    """Mend each damaged log file from its copy, or mark it as a gap if it has none."""
    last, head.gaps = Entry(0, 1, Topic.NOTE, ""), {}
    for name in head.closed:
        path, copy = folder / format.LOG / name, folder / backups.LOG / name
        if (entries := _entries(path)) is None:
            files.set_aside(folder, path)
            if entries := _entries(copy):
                files.make_folder(path.parent)
                files.put(path, copy.read_bytes())
                yield f"Mended {format.LOG}/{name} from its copy."
            else:
                head.gaps[name] = Entry(last.day, last.downtime, Topic.NOTE, GAP)
                yield f"{format.LOG}/{name} has no sound copy, so the log marks a gap until that file is put back."
                continue
            files.sync_folder(path.parent)
        last = entries[-1]


def _mend_side_files(folder: Path, damaged: list[Path]) -> Iterator[str]:
    """Once the damaged files have been set aside, write each side file again from whichever copy is left."""
    for side_file, loss in check.side_files(folder).items():
        if side_file.path in damaged or side_file.spare in damaged:
            if side_file.path.exists() or side_file.spare.exists():
                with suppress(OSError):  # the campaign is restored by now, and the copy that is left will be read
                    side_file.write(side_file.read())
                    yield f"Mended {side_file.path.name} from its copy."
            else:
                yield f"{side_file.path.name} has no sound copy, so {loss}."
    if folder / links.FILE in damaged:
        yield f"{links.FILE} is never copied, so every browser needs a new link."


def _keep_invitations(restored: History, latest: History) -> None:
    """Let an invitation that holds a name go on opening the same character, if the backup has them."""
    there = {who.id for who in restored.state.characters}
    restored.old_names |= {name: who for name, who in latest.old_names.items() if who in there}


def restore(folder: Path, name: str) -> list[str]:
    """Make the campaign what one of its `saves` holds, with every file sound. Gives an account of what was done."""
    _choose(saves(folder), name)  # so that a refusal adds not even a lock file
    with explained("restore the campaign"), files.locked(folder):
        offered = saves(folder)
        (chosen, head), (latest, newest) = _choose(offered, name), _choose(offered, LATEST)
        damaged = [damage.path for damage in check.check(folder).damaged if damage.path != latest.path]
        if chosen.name == LATEST and not damaged:
            return ["Nothing is damaged, so nothing was changed."]
        _keep_invitations(head.history, newest.history)
        head.history.serial = max(head.history.serial, newest.history.serial)  # so that nothing restored is news
        account = list(_mend_log(folder, head))
        revived = head.history.acceptances().keys() - newest.history.acceptances().keys()
        account += [f"The backup accepts {clause}. It stands as accepted." for clause in taken_back(folder, revived)]
        if check.is_put_back(folder):
            damaged.remove(folder / format.HEAD)
            put_back = format.read_head(folder / format.HEAD)
            kept = backups.take(folder, folder / format.HEAD, put_back.closed, backups.Occasion.RESTORE)
            account.append(f"The {format.HEAD} that had been put back is kept as backup {kept}.")
        for path in damaged:
            if path.parent != folder / format.LOG:
                files.set_aside(folder, path)
        if (stored := format.read_stored(latest.path)).is_old:
            side_files.prepare_upgrade(folder, stored)
        if chosen.path != latest.path:
            kept = backups.take(folder, latest.path, newest.closed, backups.Occasion.RESTORE)
            account.append(f"The campaign as it was is kept as backup {kept}.")
        format.put_stored(folder / format.HEAD, head)
        trouble = secure(folder, head, thorough=True)
        account += _mend_side_files(folder, damaged)
    if damaged and (folder / files.DAMAGED).is_dir():
        account.append(f"Damaged files are kept in {folder / files.DAMAGED}.")
    source = f"backup {chosen.backup.number}" if chosen.backup else "the latest save"
    commands = count(backups.mark(head.history).commands, "command")
    return [f"Restored {source}, with {commands}.", *account, *filter(None, [trouble])]
