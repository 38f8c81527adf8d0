"""File patterns, for the places where no shell expands them."""

import glob
import os
from pathlib import Path


def matching(pattern: str) -> list[Path]:
    """The file of that very name, or else all that match it. Only `~`, `*` and `?` are special."""
    path = os.path.expanduser(pattern)  # noqa: PTH111 (a Path raises for an unknown user)
    if os.path.isfile(path):  # noqa: PTH113 (a Path raises for an impossible name)
        return [Path(path)]
    return [Path(each) for each in sorted(glob.glob(path.replace("[", "[[]")))]  # noqa: PTH207
