"""A campaign as a file to share or keep.

Only this module sees the snapshot. The writers beside it are handed a view, the players' or the GM's.
"""

from factorum_core.common.merging import record
from factorum_core.model.errors import Refusal
from factorum_core.model.state import State
from factorum_core.model.text import unknown
from factorum_core.views import chronicle, log_lines, sheet_changes
from factorum_core.views.paragraphs import Paragraph
from factorum_core.views.recap import Episode
from factorum_saves import foundry, players
from factorum_saves.exports import discord, html, log_table, markdown
from factorum_saves.foundry import macro
from factorum_saves.recaps import Recaps, Scope
from factorum_saves.store import archive
from factorum_saves.store.campaign import Snapshot

OF_THE_LOG = {"md": ".md", "html": ".html", "discord": ".txt", "csv": ".csv"}
FOR_SHEETS = {"changes": ".changes.txt", "foundry": ".js"}  # to carry a downtime back; neither holds a secret
FORMATS = OF_THE_LOG | FOR_SHEETS | {"backup": ".json"}
"""Each format, with its file's suffix."""


def offered(state: State, format: str) -> bool:
    """Whether a format is worth offering. The macro is of use only once an actor has been imported."""
    return format != "foundry" or any(foundry.SOURCE in record.load(state, who.id) for who in state.characters)


def _chronicle(snapshot: Snapshot, gm: bool, downtime: int | None) -> chronicle.Chronicle:
    if gm:
        return chronicle.compose(snapshot.state, list(snapshot.log()), downtime, secrets=True)
    return players.with_whole_log(snapshot).chronicle(downtime)


def _table(snapshot: Snapshot, gm: bool, downtime: int | None) -> log_lines.Table:
    if gm:
        return log_lines.table(snapshot.state, list(snapshot.log()), downtime, secrets=True)
    return players.with_whole_log(snapshot).table(downtime)


def _backup(snapshot: Snapshot, gm: bool, downtime: int | None) -> str:
    if not gm:
        raise Refusal("a backup holds every secret, so it needs --gm")
    if downtime is not None:
        raise Refusal("a backup is always the whole campaign; leave out --downtime")
    return archive.dump(snapshot)


def _recap(snapshot: Snapshot, gm: bool, scope: Scope) -> str:
    """The recap as Discord messages. The GM's copy has the secrets at its end."""
    recaps = Recaps(snapshot)
    view = recaps.view(scope)
    if gm:
        secrets = [entry.text for entry in recaps.secret_entries(scope)]
        if not isinstance(scope, int) or scope == snapshot.state.downtime:
            secrets += chronicle.sealed(snapshot.state)
        view.parts.append(Episode("Secrets", "", [Paragraph("", text) for text in secrets]))
    return "\n\n".join(discord.pieces(view, secrets=gm)) + "\n"


def export(
    snapshot: Snapshot, format: str, *, gm: bool = False, downtime: int | None = None, recap: Scope = "new"
) -> str:
    """The text of an export: one downtime with the mission after it, or else the whole campaign.

    A recap covers what `recap` says. Every line ends in a line feed. Nothing is written: see `Recaps.mark_told`.
    """
    if format in FOR_SHEETS and downtime is not None:
        raise Refusal("the changes are those since the last import or hand-over; leave out --downtime")
    match format:
        case "md":
            return markdown.write(_chronicle(snapshot, gm, downtime))
        case "html":
            return html.write(_chronicle(snapshot, gm, downtime))
        case "discord":
            return _recap(snapshot, gm, recap if downtime is None else downtime)
        case "csv":
            return log_table.write(_table(snapshot, gm, downtime))
        case "backup":
            return _backup(snapshot, gm, downtime)
        case "changes":
            return sheet_changes.text(snapshot.state)
        case "foundry":
            return macro.write(snapshot.state)
    raise Refusal(unknown("format", format, FORMATS))
