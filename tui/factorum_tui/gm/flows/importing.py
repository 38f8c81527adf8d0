"""Bringing files in, after showing what was read."""

import glob
import os
import shlex
import textwrap
from pathlib import Path

from factorum_core.engine.rulebook import full_rulebook, rulebook
from factorum_core.forms import set_up
from factorum_core.forms.form import CONFIRM, Form, Option, Question, Result
from factorum_core.model.errors import Refusal
from factorum_core.model.text import capital, count, listing, printable
from factorum_saves.history.editor import Editor
from factorum_saves.patterns import matching
from factorum_saves.store.campaign import roll
from factorum_saves.store.home import check_name, new_history
from factorum_tui.gm.state import DashboardState, SavedBy

READABLE = (".json", ".csv", ".tsv", ".xlsx", ".toml", ".txt")


def _paths(typed: str) -> list[Path]:
    """One path or pattern as it stands, or else several as a shell would read them."""
    try:
        words = [typed] if matching(typed) else shlex.split(typed.replace(os.sep, "/"))
        return [path for word in words for path in matching(word) or [Path(word)]]
    except (ValueError, OSError, RuntimeError):
        return [Path(typed)]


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


def new_name(dash: DashboardState, form: Form) -> str:
    def unused(name: str) -> None:
        if dash.home.find(check_name(name)):
            raise Refusal("there is already a campaign of that name")

    return form.ask(Question("campaign", "name", "what the campaign is called", parse=unused))


def import_files(dash: DashboardState, form: Form, *, afresh: bool = False) -> Result:
    from factorum_saves import imports

    form.title = "Import"
    games = (full_rulebook() if afresh else rulebook(form.state)).games
    others = [each for game in games for each in game.roster.other_files]
    kinds = listing([*others, "a spreadsheet (CSV, TSV, XLSX)", "homebrew (TOML)", "a backup"], "or")
    what = [f"{capital(kinds)}. Use * for several."]
    question = Question("path", "file", "its path", suggest=_files_like, context=what, completes=True)
    question.parse, question.initial, question.slow = str, dash.import_folder, "Reading"
    typed = form.ask(question)
    paths, chosen = _paths(typed), None
    if afresh and not form.once(f"is a backup: {typed}", lambda: imports.holds_backup(paths)):
        chosen = set_up.choose_games(form)
    fresh = new_history("", chosen)
    state, log = (fresh.state, ()) if afresh else (form.unveiled, dash.visible.snapshot.log())
    reading = form.once(f"read for {chosen}: {typed}", lambda: imports.read(paths, state, log=log))
    dash.import_folder = printable(f"{paths[0].parent}{os.sep}") if paths else ""
    name = new_name(dash, form) if afresh or reading.backup else None
    veiled = [f"{reading.secret_title}, veiled here"] if reading.secret else []
    secret = reading.secret if dash.visible.secrets else veiled
    told = [*reading.read, *secret, *(f"Left out: {each}" for each in reading.left_out)]
    lines = [line for text in told or [reading.summary] for line in textwrap.wrap(text, 74, subsequent_indent="      ")]
    rows = [Option(str(at), line) for at, line in enumerate(lines)]
    form.ask(Question(CONFIRM, "Enter imports all this", options=rows, slow="Importing"))

    def start() -> None:
        """A new campaign is filled before it is created, so that a failure leaves none."""
        assert name
        fresh.state.title = name
        if not reading.backup:
            Editor(fresh, roll).batch(reading.lines, reading.summary)
        dash.take_up(dash.home.create(name, reading.backup or fresh))

    if name:
        return start
    return SavedBy(
        tuple(reading.lines), save=lambda seen: dash.campaign.batch(reading.lines, reading.summary, seen=seen)
    )
