"""The files that a folder stands for in an import."""

import os
from collections.abc import Sequence
from pathlib import Path

from factorum_core.model.errors import Refusal
from factorum_core.model.text import listing, printable

SUFFIXES = (".json", ".csv", ".tsv", ".xlsx", ".toml")
UNSEEN = (".", "~$")  # how the names of hidden files and of Excel's lock files begin
NAMED = 5


def opened(paths: Sequence[Path]) -> tuple[list[Path], list[str]]:
    """The paths with each folder replaced by the readable files in it, and notes of what else folders hold."""
    files, notes = [], []
    for path in paths:
        if not os.path.isdir(path):  # noqa: PTH112 (a Path raises for an impossible name)
            files.append(path)
            continue
        name = printable(path.name or str(path))
        try:
            inside = sorted(file for file in path.iterdir() if not file.name.startswith(UNSEEN))
            readable = [file for file in inside if file.suffix.casefold() in SUFFIXES and file.is_file()]
        except OSError as error:
            raise Refusal(f"{name}: it cannot be read: {error.strerror}") from None
        if not readable:
            raise Refusal(f"{name}: this folder has no {listing(SUFFIXES, 'or')} file")
        files += readable
        if others := [file.name for file in inside if file not in readable]:
            more = [f"{len(others) - NAMED:,} more"] if len(others) > NAMED else []
            notes.append(f"{name}: {listing([*others[:NAMED], *more])}, not of a kind that is imported")
    return files, notes
