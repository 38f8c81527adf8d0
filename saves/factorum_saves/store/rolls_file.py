"""The file of handed rolls, which lies outside undo."""

from pathlib import Path

from factorum_core.common.handed_rolls import HandedRoll
from factorum_saves.store.side_files import SideFile


def rolls_file(folder: Path) -> SideFile[list[HandedRoll]]:
    return SideFile(folder, "rolls.json", list[HandedRoll], list)
