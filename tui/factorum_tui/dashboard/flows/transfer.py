"""Bringing files in, taking the story out, and turning to another campaign."""

import glob
import os
import shlex
import textwrap
from pathlib import Path

from factorum_core.errors import Refusal
from factorum_core.text import count, printable
from factorum_saves import files
from factorum_saves.errors import explained
from factorum_saves.home import check_name
from factorum_tui import demo
from factorum_tui.dashboard.desk import Desk, Notice
from factorum_tui.dashboard.flows.adding import enter_the_party
from factorum_tui.prompt.form import Deed, Form, Option, Question

NEW, IMPORT, DEMO, QUIT, RECAP = "+new", "+import", "+demo", "+quit", "recap"
READABLE = (".json", ".csv", ".tsv", ".xlsx", ".toml", ".txt")
EXPORTS = {
    "html": "a printable chronicle",
    "md": "the chronicle in Markdown",
    "discord": "the recap, in pieces",
    "csv": "the log, for a spreadsheet",
    "backup": "the whole campaign, secrets included",
}


def _paths(typed: str) -> list[Path]:
    """One path as it is, or several as a shell would read them, with * for many."""
    try:
        words = [typed] if Path(typed).expanduser().is_file() else shlex.split(typed)
        found = [match for word in words for match in sorted(glob.glob(str(Path(word).expanduser()))) or [word]]  # noqa: PTH207
    except (ValueError, OSError, RuntimeError):
        found = [typed]
    return [Path(each) for each in found]


def _files_like(typed: str) -> list[Option]:
    """What has been typed, if it names files, and then the files and folders whose paths begin so."""
    try:
        start = glob.escape(os.path.expanduser(typed))  # noqa: PTH111 (a Path would drop a closing slash)
        nearby = [Path(each) for each in sorted(glob.glob(f"{start}*"))[:500]]  # noqa: PTH207
        named = [path for path in _paths(typed) if path.is_file()] if typed else []
        readable = [each for each in nearby if each.suffix.lower() in READABLE and each not in named]
        folders = [f"{each}{os.sep}" for each in nearby if each.is_dir()]
    except (ValueError, OSError, RuntimeError):
        return []
    options = [Option(typed, note=count(len(named), "file"))] if named else []
    options += [Option(each, printable(each)) for each in (*map(str, readable), *folders)]
    return options or ([Option(typed, note="no such file yet")] if typed else [])


def _new_name(desk: Desk, form: Form) -> str:
    def unused(name: str) -> None:
        if desk.home.find(check_name(name)):
            raise Refusal("there is already a campaign of that name")

    return form.ask(Question("campaign", "name", "what the campaign is called", parse=unused))


def import_files(desk: Desk, form: Form, *, afresh: bool = False) -> Deed:
    from factorum_saves import importing
    from factorum_saves.home import new_history

    form.title = "Import"
    what = ["A Foundry actor, a spreadsheet (CSV, TSV, XLSX), homebrew (TOML) or a backup. Use * for several."]
    question = Question("path", "file", "its path", suggest=_files_like, context=what, completes=True)
    question.parse, question.initial = str, desk.import_folder
    paths = _paths(form.ask(question))
    reading = importing.read(paths, new_history("").state if afresh else desk.unveiled.state)
    desk.import_folder = printable(f"{paths[0].parent}{os.sep}") if paths else ""
    name = _new_name(desk, form) if afresh or reading.backup else None
    secret = reading.secret if desk.sight.secrets else ["The Patron's Influence, veiled here"] * bool(reading.secret)
    told = [*reading.read, *secret, *(f"Left out: {each}" for each in reading.left_out)]
    lines = [line for text in told or [reading.summary] for line in textwrap.wrap(text, 74, subsequent_indent="      ")]
    rows = [Option(str(at), line) for at, line in enumerate(lines)]
    form.choose("confirm", "Enter imports all this", rows)

    def deed() -> None:
        if name:
            desk.take_up(desk.home.create(name, reading.backup))
        if not reading.backup:
            desk.commit(reading.lines, summary=reading.summary)()

    return deed


def export(desk: Desk, form: Form) -> Deed:
    from factorum_saves import exporting

    form.title, snapshot = "Export", desk.sight.snapshot
    formats = [] if desk.guest else [Option(name, note=note) for name, note in EXPORTS.items()]
    chosen = form.choose("format", "as", [Option(RECAP, "copy the recap", "for Discord; works over SSH"), *formats])
    downtime, gm = None, chosen == "backup"
    if not gm:
        downtimes = [Option(str(number), f"Downtime {number}") for number in range(form.state.downtime, 0, -1)]
        whole = [Option("all", "The whole campaign")]
        part = form.choose("part", "of", downtimes + whole if chosen in (RECAP, "discord") else whole + downtimes)
        downtime = None if part == "all" else int(part)
    if chosen == RECAP:
        return _copy(desk, form, exporting.recap(snapshot, downtime))
    gm = (
        gm
        or form.choose("for", "for", [Option("players", note="no secrets"), Option("the GM", note="with the secrets")])
        != "players"
    )

    def deed() -> None:
        text, folder = exporting.export(snapshot, chosen, gm=gm, downtime=downtime), desk.home.path / "exports"
        stem = "-".join([desk.campaign.name, *([f"downtime-{downtime}"] if downtime else []), *(["gm"] if gm else [])])
        path = folder / f"{stem}.{exporting.FORMATS[chosen].lstrip('.')}"
        with explained("write the export"):
            files.make_folder(folder)
            files.write(path, text.encode())
        desk.notice = Notice("Exported", [(printable(str(path)), "strong")])

    return deed


def _copy(desk: Desk, form: Form, pieces: list[str]) -> Deed:
    """Discord takes one piece a message, so the prompt stays on the next piece until all are copied."""
    options = [
        Option(str(at), f"Piece {at + 1} of {len(pieces)}", printable(piece[:70].replace("\n", " ")))
        for at, piece in enumerate(pieces)
    ]
    following = form.answers.get("next", "0")
    at = int(form.ask(Question("piece", "copy", options=options, default=following))) if pieces[1:] else 0

    def deed() -> None:
        desk.clipboard = pieces[at]
        desk.notice = Notice(
            "Copied",
            [(f"Piece {at + 1} of {len(pieces)} is on the clipboard, if your terminal allows OSC 52.", "text")],
        )
        if at + 1 < len(pieces):
            desk.go_on(export, {"format": RECAP, "part": form.answers["part"], "next": str(at + 1)})

    return deed


def campaigns(desk: Desk, form: Form) -> Deed:
    form.title = "Campaigns"
    here = desk.opened.name if desk.opened else None
    known = [Option(name, note="open now" if name == here else "") for name in desk.home.names()]
    others = [
        Option(NEW, "Start a new campaign", "a name, then the party"),
        Option(IMPORT, "Import one", "Foundry actors, a spreadsheet or a backup"),
        Option(DEMO, "Look round the demo", "a campaign in mid-play"),
    ]
    choice = form.choose(
        "choice",
        "open",
        [*sorted(known, key=lambda each: bool(each.note)), *others, *([] if here else [Option(QUIT, "Quit")])],
    )
    if choice == IMPORT:
        return import_files(desk, form, afresh=True)
    name = _new_name(desk, form) if choice == NEW else choice

    def deed() -> None:
        if choice == QUIT:
            desk.finished = True
        elif choice == NEW:
            desk.take_up(desk.home.create(name))
            desk.go_on(enter_the_party)
        else:
            desk.take_up(demo.open_demo(desk.home) if choice == DEMO else desk.home.open(name))

    return deed
