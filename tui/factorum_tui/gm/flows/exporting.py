"""Exporting from the dashboard: the recap, the sheets' changes, the chronicle and a backup."""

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

RECAP, SHEETS, CHRONICLE, BACKUP = "recap", "sheets", "chronicle", "backup"
EARLIER = "+earlier"
ENTRIES = {
    RECAP: "copied for Discord, and shown",
    SHEETS: "what to change on the players' own",
    CHRONICLE: "the whole story, as a file",
    BACKUP: "the whole campaign, secrets included",
}
CHRONICLES = (
    Option("html", "A web page", "to read or print"),
    Option("md", "Markdown", "for a wiki or a notes program"),
    Option("csv", "A spreadsheet", "with a row for each entry in the log"),
)


def _clipboard_trouble() -> str | None:
    """Why this terminal is likely to ignore a request to copy (OSC 52). Over SSH only TERM tells of tmux."""
    if os.environ.get("TMUX") or os.environ.get("TERM", "").startswith(("tmux", "screen")):
        return "tmux may block copying"
    if os.environ.get("TERM_PROGRAM") == "Apple_Terminal":
        return "macOS Terminal copies nothing"
    return None


def _ask_scope(form: Form, recaps: Recaps, first: list[Option]) -> Scope:
    offered = [*first, Option("all", "The whole campaign")]
    offered += [Option(str(number), f"Downtime {number}") for number in recaps.downtimes()]
    part = form.choose("part", "of", offered)
    return int(part) if part.isdecimal() else cast("Scope", part)


def _mark_sent(dash: DashboardState, recaps: Recaps, scope: Scope) -> None:
    """Record how far the recap went. It is out by now, so trouble here is reported but is no failure."""
    try:
        if scope == "new":
            recaps.mark_told()
    except Refusal as trouble:
        dash.notice = Notice("The recap is copied", [(sentence(capital(str(trouble))), "text")], "brass")


def export(dash: DashboardState, form: Form) -> Result:
    form.title, snapshot = "Export", dash.visible.snapshot.watched(dash.progress)
    offered = (RECAP, SHEETS) if dash.guest else ENTRIES  # a guest has no files
    question = Question("format", "what", options=[Option(name, note=ENTRIES[name]) for name in offered])
    question.extras = [Option(EARLIER, "an earlier recap", detour=Question(EARLIER, "", blank="lists them"))]
    chosen = RECAP if EARLIER in form.answers else form.ask(question)
    if chosen == SHEETS:
        return _sheets(dash, form)
    if chosen == BACKUP:
        return partial(_to_file, dash, BACKUP, "all", gm=True)
    recaps = form.once(f"recaps {snapshot.version}", lambda: Recaps(snapshot))
    if chosen == RECAP:
        again = [Option("again", "The last recap again")] if recaps.has_last else []
        scope = _ask_scope(form, recaps, again) if EARLIER in form.answers else "new"
        is_repeat = scope == "new" and recaps.has_last and not recaps.has_news
        copied = "Nothing is new: the last recap is copied again." if is_repeat else "The recap is copied."
        return _copy(dash, form, discord.pieces(recaps.view(scope)), copied, partial(_mark_sent, dash, recaps, scope))
    format = form.choose("file", "as", CHRONICLES)
    scope = _ask_scope(form, recaps, [])
    audiences = [Option("players", note="no secrets"), Option("the GM", note="with the secrets")]
    gm = form.ask(Question("for", "for", options=audiences, slow="Writing")) != "players"
    return partial(_to_file, dash, format, scope, gm=gm)


def _sheets(dash: DashboardState, form: Form) -> Result:
    """The changes as a list or, where the sheets came from Foundry, as a macro."""
    ways = [Option("list", "a list", "and mark it handed over"), Option("foundry", "a Foundry macro", "as a file")]
    if (
        not dash.guest
        and exports.offered(dash.visible.unveiled, "foundry")
        and form.choose("way", "as", ways) != "list"
    ):
        return partial(_to_file, dash, "foundry", "all", gm=False)
    return sheet_changes.hand_over(dash, form)


def _to_file(dash: DashboardState, format: str, scope: Scope, *, gm: bool) -> None:
    downtime = scope if isinstance(scope, int) else None
    snapshot = dash.visible.snapshot.watched(dash.progress)
    data = exports.export(snapshot, format, gm=gm, downtime=downtime).encode()
    stem = "-".join([dash.campaign.name, *([f"downtime-{downtime}"] if downtime else []), *(["gm"] if gm else [])])
    path, replaced = _write(dash, stem, exports.FORMATS[format], data, secrets=gm)
    dash.notice = Notice("Exported", [(printable(str(path)), "strong")])
    if format == "foundry":
        dash.notice.lines.append(("Open it in a text editor, and copy it all into a script macro in Foundry.", "text"))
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


def _copy(dash: DashboardState, form: Form, pieces: list[str], copied: str, mark_sent: Callable[[], None]) -> Result:
    """Copy the recap, and show it. Discord takes one piece a message, so the prompt goes on until all are copied."""
    options = [
        Option(str(at), f"Piece {at + 1} of {len(pieces)}", printable(piece[:70].replace("\n", " ")))
        for at, piece in enumerate(pieces)
    ]
    following = form.answers.get("next", "0")
    at = int(form.ask(Question("piece", "copy", options=options, default=following))) if len(pieces) > 1 else 0
    trouble = _clipboard_trouble()

    def action() -> None:
        dash.clipboard = pieces[at]
        if at + 1 < len(pieces):
            sent = f"was sent, but {trouble}" if trouble else "is on the clipboard"
            dash.notice = Notice("Copy", [(f"Piece {at + 1} {sent}. The last one shows them all.", "text")])
            answers = {key: answer for key, answer in form.answers.items() if key != "piece"}
            dash.go_on(Open(partial(export, dash), answers | {"next": str(at + 1)}))
        else:
            texts = [printable(line) for line in "\n\n".join(pieces).split("\n")]
            page = BarePage("The recap", lambda width: paragraphs(texts, width))
            page.remark, dash.notice = f"{trouble}." if trouble else copied, None
            mark_sent()
            dash.layer = None if dash.notice else page  # trouble with the disk must not be covered up

    return action
