"""Exporting from the dashboard: to a file, to the clipboard, or to a page from which text can be selected."""

import os
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from typing import cast

from factorum_core.forms.form import Form, Open, Option, Question, Result
from factorum_core.model.errors import Refusal
from factorum_core.model.text import capital, printable, sentence
from factorum_saves import exports
from factorum_saves.exports import destination, discord
from factorum_saves.recaps import Recaps, Scope
from factorum_saves.store import files
from factorum_saves.store.errors import explained
from factorum_tui.drawing.spans import paragraphs
from factorum_tui.gm.flows import sheet_changes
from factorum_tui.gm.notices import Notice
from factorum_tui.gm.state import DashboardState
from factorum_tui.prompt.page import BarePage

RECAP, SHOW = "recap", "show"
EXPORTS = {
    "md": "the chronicle in Markdown",
    "html": "a printable chronicle",
    "discord": "the recap, as a file",
    "csv": "the log, for a spreadsheet",
    "foundry": "the sheets' changes, as a macro",
    "backup": "the whole campaign, secrets included",
}


def _clipboard_trouble() -> str | None:
    """Why this terminal is likely to ignore a request to copy (OSC 52). Over SSH only TERM tells of tmux."""
    if os.environ.get("TMUX") or os.environ.get("TERM", "").startswith(("tmux", "screen")):
        return "tmux needs set-clipboard on"
    if os.environ.get("TERM_PROGRAM") == "Apple_Terminal":
        return "macOS Terminal copies nothing"
    return None


def _formats(dash: DashboardState) -> list[Option]:
    trouble = _clipboard_trouble()
    copy = Option(RECAP, "copy the recap", trouble or "for Discord; works over SSH")
    show = Option(SHOW, "show the recap", "to select with the mouse")
    formats = [] if dash.guest else [name for name in EXPORTS if exports.offered(dash.visible.unveiled, name)]
    others = [sheet_changes.OPTION, *(Option(name, note=EXPORTS[name]) for name in formats)]
    return [show, copy, *others] if trouble else [copy, show, *others]


def _ask_scope(form: Form, recaps: Recaps, *, recap: bool) -> Scope:
    downtimes = [Option(str(number), f"Downtime {number}") for number in recaps.downtimes()]
    whole = Option("all", "The whole campaign")
    if not recap:
        offered = [whole, *downtimes]
    elif not recaps.has_last:
        offered = [Option("new", "All that no recap has told"), *downtimes]
    elif recaps.has_news:
        offered = [Option("new", "Since the last recap"), Option("again", "The last recap again"), *downtimes, whole]
    else:
        offered = [Option("new", "The last recap again", "nothing is new"), *downtimes, whole]
    part = form.ask(Question("part", "of", options=offered, default=offered[0].value))
    return int(part) if part.isdecimal() else cast("Scope", part)


def _mark_sent(dash: DashboardState, recaps: Recaps, scope: Scope) -> None:
    """Record how far the recap went. It is out by now, so trouble here is reported but is no failure."""
    try:
        if scope == "new":
            recaps.mark_told()
    except Refusal as trouble:
        dash.notice = Notice("The recap is made", [(sentence(capital(str(trouble))), "text")], "brass")


def export(dash: DashboardState, form: Form, title: str = "Export") -> Result:
    form.title, snapshot = title, dash.visible.snapshot.watched(dash.progress)
    chosen = form.choose("format", "as", _formats(dash))
    if chosen == sheet_changes.OPTION.value:
        return sheet_changes.hand_over(dash, form)
    if chosen == "backup" or chosen in exports.FOR_SHEETS:
        return partial(_to_file, dash, chosen, "all", gm=chosen == "backup")
    recaps = form.once(f"recaps {snapshot.version}", lambda: Recaps(snapshot))
    scope = _ask_scope(form, recaps, recap=chosen in (RECAP, SHOW, "discord"))
    mark_sent = partial(_mark_sent, dash, recaps, scope)
    if chosen == RECAP:
        return _copy(dash, form, discord.pieces(recaps.view(scope)), mark_sent)
    if chosen == SHOW:
        return _show(dash, discord.pieces(recaps.view(scope)), mark_sent)
    audiences = [Option("players", note="no secrets"), Option("the GM", note="with the secrets")]
    gm = form.ask(Question("for", "for", options=audiences, slow="Writing")) != "players"

    def action() -> None:
        _to_file(dash, chosen, scope, gm=gm)
        if not gm:
            mark_sent()

    return action


def _to_file(dash: DashboardState, format: str, scope: Scope, *, gm: bool) -> None:
    downtime = scope if isinstance(scope, int) else None
    snapshot = dash.visible.snapshot.watched(dash.progress)
    data = exports.export(snapshot, format, gm=gm, downtime=downtime, recap=scope).encode()
    stem = "-".join([dash.campaign.name, *([f"downtime-{downtime}"] if downtime else []), *(["gm"] if gm else [])])
    path, replaced = _write(dash, stem, exports.FORMATS[format], data, secrets=gm)
    dash.notice = Notice("Exported", [(printable(str(path)), "strong")])
    if replaced:
        dash.notice.lines.append(("It replaces the earlier export of that name.", "text"))


def _write(dash: DashboardState, stem: str, ending: str, data: bytes, *, secrets: bool) -> tuple[Path, bool]:
    """Write an export, and return its path and whether it replaced a file. A backup is never replaced."""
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


def _show(dash: DashboardState, pieces: list[str], mark_sent: Callable[[], None]) -> Result:
    texts = [printable(line) for line in "\n\n".join(pieces).split("\n")]

    def action() -> None:
        dash.layer = BarePage("The recap", lambda width: paragraphs(texts, width))
        mark_sent()

    return action


def _copy(dash: DashboardState, form: Form, pieces: list[str], mark_sent: Callable[[], None]) -> Result:
    """Copy the recap. Discord takes one piece a message, so the prompt goes on until all are copied."""
    options = [
        Option(str(at), f"Piece {at + 1} of {len(pieces)}", printable(piece[:70].replace("\n", " ")))
        for at, piece in enumerate(pieces)
    ]
    following = form.answers.get("next", "0")
    at = int(form.ask(Question("piece", "copy", options=options, default=following))) if len(pieces) > 1 else 0

    def action() -> None:
        dash.clipboard = pieces[at]
        piece = f"Piece {at + 1} of {len(pieces)}" if len(pieces) > 1 else "The recap"
        instead = 'If nothing pastes, x has "show the recap".'
        if trouble := _clipboard_trouble():
            dash.notice = Notice("Not sure to copy", [(f"{piece} was sent, but {trouble}. {instead}", "text")], "brass")
        else:
            dash.notice = Notice("Copied", [(f"{piece} is on the clipboard. {instead}", "text")])
        if at + 1 < len(pieces):
            answers = {"format": RECAP, "part": form.answers["part"], "next": str(at + 1)}
            dash.go_on(Open(partial(export, dash), answers))
        else:
            mark_sent()

    return action
