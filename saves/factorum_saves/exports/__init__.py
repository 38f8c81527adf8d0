"""A campaign as a file to share or keep.

Only this module sees the snapshot. The writers beside it are handed the players' view, or for the GM the whole, and
each is imported when it is wanted.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from factorum_core.model.errors import Refusal
from factorum_core.model.log import Entry
from factorum_core.model.state import State
from factorum_core.model.text import unknown
from factorum_saves import players
from factorum_saves.store.campaign import Snapshot

if TYPE_CHECKING:
    from factorum_saves.exports.chronicle import Chronicle

FORMATS: dict[str, str] = {"md": ".md", "html": ".html", "discord": ".txt", "csv": ".csv", "backup": ".json"}
"""Each format, with its file's suffix."""


def _view(snapshot: Snapshot, gm: bool) -> tuple[State, Sequence[Entry]]:
    if gm:
        return snapshot.state, list(snapshot.log())
    view = players.whole(snapshot)
    return view.state, view.log


def _chronicle(snapshot: Snapshot, gm: bool, downtime: int | None) -> "Chronicle":
    from factorum_saves.exports import chronicle

    return chronicle.compose(*_view(snapshot, gm), secrets=gm, downtime=downtime)


def _backup(snapshot: Snapshot, gm: bool, downtime: int | None) -> str:
    from factorum_saves.store import archive

    if not gm:
        raise Refusal("a backup holds every secret, so it needs --gm")
    if downtime is not None:
        raise Refusal("a backup is always the whole campaign; leave out --downtime")
    return archive.dump(snapshot)


def export(snapshot: Snapshot, format: str, *, gm: bool = False, downtime: int | None = None) -> str:
    """The whole campaign, or one downtime with the mission that followed it. Every line ends in a line feed."""
    match format:
        case "md":
            from factorum_saves.exports import markdown

            return markdown.write(_chronicle(snapshot, gm, downtime))
        case "html":
            from factorum_saves.exports import html

            return html.write(_chronicle(snapshot, gm, downtime))
        case "discord":
            from factorum_saves.exports import discord

            return "\n\n".join(discord.pieces(_chronicle(snapshot, gm, downtime))) + "\n"
        case "csv":
            from factorum_saves.exports import log_table

            return log_table.write(*_view(snapshot, gm), secrets=gm, downtime=downtime)
        case "backup":
            return _backup(snapshot, gm, downtime)
    raise Refusal(unknown("format", format, FORMATS))


def recap(snapshot: Snapshot, downtime: int | None = None) -> list[str]:
    """The players' recap, in pieces that each fit one Discord message."""
    from factorum_saves.exports import discord

    return discord.pieces(_chronicle(snapshot, False, downtime))
