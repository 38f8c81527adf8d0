"""Taking the story out: to a file, or to the clipboard."""

from factorum_core.forms.form import Action, Form, Option, Question
from factorum_core.model.text import printable
from factorum_saves.store import files
from factorum_saves.store.errors import explained
from factorum_tui.gm.state import DashboardState, Notice

RECAP = "recap"
EXPORTS = {
    "html": "a printable chronicle",
    "md": "the chronicle in Markdown",
    "discord": "the recap, in pieces",
    "csv": "the log, for a spreadsheet",
    "backup": "the whole campaign, secrets included",
}


def export(dash: DashboardState, form: Form) -> Action:
    from factorum_saves import exports

    form.title, snapshot = "Export", dash.visible.snapshot
    formats = [] if dash.guest else [Option(name, note=EXPORTS.get(name, "")) for name in exports.FORMATS]
    chosen = form.choose("format", "as", [Option(RECAP, "copy the recap", "for Discord; works over SSH"), *formats])
    downtime, gm = None, chosen == "backup"
    if not gm:
        downtimes = [Option(str(number), f"Downtime {number}") for number in range(form.state.downtime, 0, -1)]
        whole = [Option("all", "The whole campaign")]
        part = form.choose("part", "of", downtimes + whole if chosen in (RECAP, "discord") else whole + downtimes)
        downtime = None if part == "all" else int(part)
    if chosen == RECAP:
        return _copy(dash, form, exports.recap(snapshot, downtime))
    audiences = [Option("players", note="no secrets"), Option("the GM", note="with the secrets")]
    gm = gm or form.ask(Question("for", "for", options=audiences, slow="Writing")) != "players"

    def action() -> None:
        text, folder = exports.export(snapshot, chosen, gm=gm, downtime=downtime), dash.home.path / "exports"
        stem = "-".join([dash.campaign.name, *([f"downtime-{downtime}"] if downtime else []), *(["gm"] if gm else [])])
        path = folder / f"{stem}.{exports.FORMATS[chosen].lstrip('.')}"
        with explained("write the export"):
            files.make_folder(folder)
            files.write(path, text.encode())
        dash.notice = Notice("Exported", [(printable(str(path)), "strong")])

    return action


def _copy(dash: DashboardState, form: Form, pieces: list[str]) -> Action:
    """Discord takes one piece a message, so the prompt stays on the next piece until all are copied."""
    options = [
        Option(str(at), f"Piece {at + 1} of {len(pieces)}", printable(piece[:70].replace("\n", " ")))
        for at, piece in enumerate(pieces)
    ]
    following = form.answers.get("next", "0")
    at = int(form.ask(Question("piece", "copy", options=options, default=following))) if pieces[1:] else 0

    def action() -> None:
        dash.clipboard = pieces[at]
        dash.notice = Notice(
            "Copied",
            [(f"Piece {at + 1} of {len(pieces)} is on the clipboard, if your terminal allows OSC 52.", "text")],
        )
        if at + 1 < len(pieces):
            dash.go_on(export, {"format": RECAP, "part": form.answers["part"], "next": str(at + 1)})

    return action
