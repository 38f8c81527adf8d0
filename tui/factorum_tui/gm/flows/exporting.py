"""Exporting from the dashboard: to a file, to the clipboard, or to a page from which text can be selected."""

import os
from functools import partial
from itertools import count
from pathlib import Path

from factorum_core.forms.form import Form, Open, Option, Question, Result
from factorum_core.model.log import Topic
from factorum_core.model.text import printable
from factorum_saves.store import files
from factorum_saves.store.campaign import Snapshot
from factorum_saves.store.errors import explained
from factorum_tui.drawing.spans import paragraphs
from factorum_tui.gm.flows import sheet_changes
from factorum_tui.gm.notices import Notice
from factorum_tui.gm.state import DashboardState
from factorum_tui.prompt.page import BarePage

RECAP, SHOW = "recap", "show"
EXPORTS = {
    "html": "a printable chronicle",
    "md": "the chronicle in Markdown",
    "discord": "the recap, in pieces",
    "csv": "the log, for a spreadsheet",
    "changes": "what to change on each sheet",
    "foundry": "the same, as a macro",
    "backup": "the whole campaign, secrets included",
}
BOOKKEEPING = (Topic.SHEET, Topic.MONEY)


def _clipboard_trouble() -> str | None:
    """Why this terminal is likely to ignore a request to copy (OSC 52). Over SSH only TERM tells of tmux."""
    if os.environ.get("TMUX") or os.environ.get("TERM", "").startswith(("tmux", "screen")):
        return "tmux copies nothing unless set-clipboard is on"
    if os.environ.get("TERM_PROGRAM") == "Apple_Terminal":
        return "macOS Terminal copies nothing"
    return None


def _formats(dash: DashboardState) -> list[Option]:
    from factorum_saves.exports import FORMATS, for_sheets

    trouble = _clipboard_trouble()
    copy = Option(RECAP, "copy the recap", trouble or "for Discord; works over SSH")
    show = Option(SHOW, "show the recap", "to select with the mouse")
    formats = [name for name in FORMATS if for_sheets.offered(dash.visible.unveiled, name)]
    to_files = [] if dash.guest else [Option(name, note=EXPORTS.get(name, "")) for name in formats]
    to_files.append(sheet_changes.OPTION)
    return [show, copy, *to_files] if trouble else [copy, show, *to_files]


def _downtimes(snapshot: Snapshot) -> tuple[list[int], int]:
    """Those that players know of, newest first, and the latest in which there was more than bookkeeping."""
    known, played = {snapshot.state.downtime}, snapshot.state.downtime
    for entry in snapshot.log():
        if not entry.secret:
            known.add(entry.downtime)
            if entry.topic not in BOOKKEEPING:
                played = entry.downtime
    return sorted(known, reverse=True), played


def _ask_downtime(form: Form, snapshot: Snapshot, *, recap: bool) -> int | None:
    known, played = form.once("downtimes", lambda: _downtimes(snapshot))
    downtimes = [Option(str(number), f"Downtime {number}") for number in known]
    whole = Option("all", "The whole campaign")
    if recap:
        part = form.ask(Question("part", "of", options=[*downtimes, whole], default=str(played)))
    else:
        part = form.choose("part", "of", [whole, *downtimes])
    return None if part == whole.value else int(part)


def export(dash: DashboardState, form: Form) -> Result:
    from factorum_saves import exports

    form.title, snapshot = "Export", dash.visible.snapshot.watched(dash.progress)
    chosen = form.choose("format", "as", _formats(dash))
    if chosen == sheet_changes.OPTION.value:
        return sheet_changes.hand_over(dash, form)
    gm = chosen == "backup"
    plain = chosen in exports.for_sheets.FORMATS
    downtime = None if gm or plain else _ask_downtime(form, snapshot, recap=chosen in (RECAP, SHOW, "discord"))
    if chosen == RECAP:
        return _copy(dash, form, exports.recap(snapshot, downtime))
    if chosen == SHOW:
        return _show(dash, exports.recap(snapshot, downtime))
    audiences = [Option("players", note="no secrets"), Option("the GM", note="with the secrets")]
    gm = gm or (not plain and form.ask(Question("for", "for", options=audiences, slow="Writing")) != "players")

    def action() -> None:
        data = exports.export(snapshot, chosen, gm=gm, downtime=downtime).encode()
        stem = "-".join([dash.campaign.name, *([f"downtime-{downtime}"] if downtime else []), *(["gm"] if gm else [])])
        path, replaced = _write(dash, stem, exports.FORMATS[chosen], data, secrets=gm)
        dash.notice = Notice("Exported", [(printable(str(path)), "strong")])
        if replaced:
            dash.notice.lines.append(("It replaces the earlier export of that name.", "text"))

    return action


def _write(dash: DashboardState, stem: str, ending: str, data: bytes, *, secrets: bool) -> tuple[Path, bool]:
    """Gives the file, and whether it replaced one. The name is numbered if it holds a backup that must be kept."""
    from factorum_saves.exports import destination

    with explained("write the export"):
        files.make_folder(dash.home.exports)
    path, numbers = dash.home.exports / f"{stem}{ending}", count(2)
    while True:
        existed = path.is_file()
        try:
            destination.write(dash.home, path, data, secrets=secrets)
            return path, existed
        except destination.HoldsBackup:
            path = path.with_name(f"{stem}-{next(numbers)}{ending}")


def _show(dash: DashboardState, pieces: list[str]) -> Result:
    texts = [printable(line) for line in "\n\n".join(pieces).split("\n")]

    def action() -> None:
        dash.layer = BarePage("The recap", lambda width: paragraphs(texts, width))

    return action


def _copy(dash: DashboardState, form: Form, pieces: list[str]) -> Result:
    """Discord takes one piece a message, so the prompt stays on the next piece until all are copied."""
    options = [
        Option(str(at), f"Piece {at + 1} of {len(pieces)}", printable(piece[:70].replace("\n", " ")))
        for at, piece in enumerate(pieces)
    ]
    following = form.answers.get("next", "0")
    at = int(form.ask(Question("piece", "copy", options=options, default=following))) if len(pieces) > 1 else 0

    def action() -> None:
        dash.clipboard = pieces[at]
        piece, instead = f"Piece {at + 1} of {len(pieces)}", 'If nothing pastes, x has "show the recap".'
        if trouble := _clipboard_trouble():
            dash.notice = Notice("Not sure to copy", [(f"{piece} was sent, but {trouble}. {instead}", "text")], "brass")
        else:
            dash.notice = Notice("Copied", [(f"{piece} is on the clipboard. {instead}", "text")])
        if at + 1 < len(pieces):
            answers = {"format": RECAP, "part": form.answers["part"], "next": str(at + 1)}
            dash.go_on(Open(partial(export, dash), answers))

    return action
