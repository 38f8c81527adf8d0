"""Each kind of file, taken from the format that it was saved in to the current one."""

from typing import Any

from factorum_saves.migrations.format_1 import head as head_1
from factorum_saves.migrations.format_1 import log as log_1
from factorum_saves.migrations.format_2 import head as head_2
from factorum_saves.migrations.format_2 import inbox, recap, rolls
from factorum_saves.migrations.format_2 import log as log_2
from factorum_saves.migrations.plain import Json, Upgraded

HEADS = {1: head_1.head, 2: head_2.head}
SIDE_FILES = {"inbox.json": inbox.inbox, "rolls.json": rolls.rolls, "recap.json": recap.recap}


def head(version: int, old: Json) -> Json:
    return head(version + 1, HEADS[version](old)) if version in HEADS else old


def entries(version: int, old: list[Json], ids: dict[str, dict[str, str]]) -> list[Json]:
    """The entries of a closed log file. One in format 1 takes `ids`, and winds them back for the file before it."""
    if version == 1:
        old = log_1.entries(old, **(ids or log_1.no_ids()))
    return list(map(log_2.entry, old))


def side_file(name: str, old: Json, campaign: Upgraded) -> Any:
    """A side file of format 1 or 2, which did not say which they were."""
    return SIDE_FILES[name](old, campaign)
