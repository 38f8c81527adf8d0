"""The headings of a blank spreadsheet."""

from collections.abc import Iterable

from factorum_core.engine.rulebook import game


def headings(games: Iterable[str]) -> list[str]:
    return ["Name", *dict.fromkeys(heading for key in games for heading in game(key).roster.template)]
