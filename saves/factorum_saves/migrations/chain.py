"""Each kind of file, taken from the format that it was saved in to the current one.

A migration is imported only when an old file is met, which saves every command and launch 3 ms.
"""

from importlib import import_module
from types import ModuleType
from typing import Any

from factorum_saves.migrations.plain import Json, Upgraded

OLD_FORMATS = (1, 2)
SIDE_FILES = ("inbox.json", "rolls.json", "recap.json")


def _migration(version: int, kind: str) -> ModuleType:
    return import_module(f"factorum_saves.migrations.format_{version}.{kind}")


def head(version: int, old: Json) -> Json:
    return head(version + 1, _migration(version, "head").head(old)) if version in OLD_FORMATS else old


def entries(version: int, old: list[Json], ids: dict[str, dict[str, str]]) -> list[Json]:
    """The entries of a closed log file. One in format 1 takes `ids`, and winds them back for the file before it."""
    if version == 1:
        log_1 = _migration(1, "log")
        old = log_1.entries(old, **(ids or log_1.no_ids()))
    return list(map(_migration(2, "log").entry, old))


def side_file(name: str, old: Json, campaign: Upgraded) -> Any:
    """A side file of format 1 or 2, which did not say which they were."""
    kind = name.removesuffix(".json")
    return getattr(_migration(2, kind), kind)(old, campaign)
