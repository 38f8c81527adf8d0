"""What can go wrong with a save. Each is a refusal: one line for the user, and nothing changed."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from factorum_core.model.errors import Refusal

LOCKED_ON_WINDOWS = (5, 32, 33)  # access denied, sharing violation, lock violation


class SaveError(Refusal):
    """A refusal for which the disk, not the command, is at fault."""


class Damaged(SaveError):
    def __init__(self, path: Path, problem: str) -> None:
        super().__init__(f"{path} {problem}; nothing was changed, and `factorum restore` can bring back a backup")
        self.path = path
        self.problem = problem


class Gone(SaveError):
    def __init__(self, folder: Path) -> None:
        super().__init__(f"the folder {folder} has been moved or removed; nothing was changed")


def reason(error: OSError) -> str:
    said = error.strerror or str(error)
    if getattr(error, "winerror", None) in LOCKED_ON_WINDOWS:
        return f"{said.rstrip('.')}; another program may have the file open"
    return said


@contextmanager
def explained(doing: str) -> Iterator[None]:
    """Turn the system's errors into one line that names what was being done."""
    try:
        yield
    except OSError as error:
        place = f" ({error.filename})" if error.filename else ""
        raise SaveError(f"could not {doing}: {reason(error)}{place}") from error
