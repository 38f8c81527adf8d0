"""The headings of a blank spreadsheet."""

from collections.abc import Iterable

from factorum_core.engine.rulebook import game
from factorum_saves.imports.columns import NAME


def headings(games: Iterable[str]) -> list[str]:
    return [NAME.title, *dict.fromkeys(heading for key in games for heading in game(key).roster.template)]
