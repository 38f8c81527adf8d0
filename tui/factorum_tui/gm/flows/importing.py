"""Bringing files in, after showing what was read."""

import glob
import os
import shlex
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from factorum_core.engine.rulebook import full_rulebook, rulebook
from factorum_core.forms import set_up
from factorum_core.forms.form import CONFIRM, Form, Open, Option, Question, Result
from factorum_core.language.spelling import spell
from factorum_core.model.errors import Refusal
from factorum_core.model.text import capital, count, listing, printable
from factorum_saves.history.editor import Editor
from factorum_saves.patterns import matching
from factorum_saves.store.campaign import roll
from factorum_saves.store.home import check_name, new_history
from factorum_tui.gm.flows.sheet_changes import page
from factorum_tui.gm.state import DashboardState

if TYPE_CHECKING:
    from factorum_saves.imports import Reading

READABLE = (".json", ".csv", ".tsv", ".xlsx", ".toml", ".txt")
SECRETS = "+secrets"


def _words(typed: str) -> list[str]:
    """One path or pattern as it stands, or else several as a shell would read them."""
    try:
        return [typed] if matching(typed) else shlex.split(typed.replace(os.sep, "/"))
    except (ValueError, OSError, RuntimeError):
        return [typed]


def _paths(typed: str) -> list[Path]:
    try:
        return [path for word in _words(typed) for path in matching(word) or [Path(word)]]
    except (ValueError, OSError, RuntimeError):
        return [Path(typed)]


def _files_like(typed: str) -> list[Option]:
    """What has been typed, if it names files or a folder, and then the files and folders whose paths begin so."""
    try:
        start = glob.escape(os.path.expanduser(typed))  # noqa: PTH111 (a Path would drop a closing slash)
        nearby = [Path(name) for name in sorted(glob.glob(f"{start}*"))[:500]]  # noqa: PTH207
        named = [path for path in _paths(typed) if path.is_file()] if typed else []
        readable = [path for path in nearby if path.suffix.lower() in READABLE and path not in named]
        folders = [f"{path}{os.sep}" for path in nearby if path.is_dir() and str(path) != typed]
        is_folder = bool(typed) and any(path.is_dir() for path in _paths(typed))
    except (ValueError, OSError, RuntimeError):
        return []
    options = [Option(typed, note=count(len(named), "file"))] if named else []
    if is_folder and not named:
        options.append(Option(typed, printable(typed), "every file in this folder"))
    options += [Option(path, printable(path)) for path in (*map(str, readable), *folders)]
    return options or ([Option(typed, note="no such file yet")] if typed else [])


def new_name(dash: DashboardState, form: Form, suggested: str = "") -> str:
    def unused(name: str) -> None:
        if dash.home.find(check_name(name)):
            raise Refusal("there is already a campaign of that name")

    return form.ask(Question("campaign", "name", "what the campaign is called", parse=unused, initial=suggested))


def _ask_paths(dash: DashboardState, form: Form, *, afresh: bool) -> str:
    games = (full_rulebook() if afresh else rulebook(form.state)).games
    others = [kind for game in games for kind in game.roster.other_files]
    kinds = listing([*others, "a spreadsheet (CSV, TSV, XLSX)", "homebrew (TOML)", "a backup"], "or")
    what = [f"{capital(kinds)}. Give a folder, or use *, for several."]
    question = Question("path", "file", "its path", suggest=_files_like, context=what, completes=True)
    last = "" if afresh else dash.preferences.imported.get(dash.campaign.name, "")
    question.parse, question.initial, question.slow = str, printable(last), "Reading"
    return form.ask(question)


def _remember(dash: DashboardState, typed: str) -> None:
    """Wherever the dashboard is next started from. A pattern stays one, to match files that have come since."""
    words = [os.path.abspath(os.path.expanduser(word)) for word in _words(typed)]  # noqa: PTH100, PTH111
    again = shlex.join(words) if len(words) > 1 else words[0]
    dash.remember(lambda kept: kept.imported.update({dash.campaign.name: again}))


def _preview(form: Form, reading: "Reading", *, secrets: bool) -> None:
    """Show what is left out, which is the easiest to miss, and then what was read."""
    peeking = Question(SECRETS, "", blank="shows the secrets, to whoever can see this screen")
    is_veiled = bool(reading.secret) and not secrets and SECRETS not in form.answers
    secret = [f"{reading.secret_title}, veiled here; Tab shows them"] if is_veiled else reading.secret
    lines = [*(f"Left out: {line}" for line in reading.left_out), *reading.read, *secret]
    question = Question(CONFIRM, "Enter imports all this", options=page(lines or [reading.summary]), slow="Importing")
    question.extras = [Option(SECRETS, "secrets", detour=peeking)] if is_veiled else []
    question.secret = SECRETS in form.answers
    form.ask(question)


def import_files(dash: DashboardState, form: Form, *, afresh: bool = False) -> Result:
    from factorum_saves import imports
    from factorum_tui.gm.flows import conflicts

    form.title = "Import"
    typed = _ask_paths(dash, form, afresh=afresh)
    paths, chosen, calendar = _paths(typed), None, []
    if afresh and not form.once(f"is a backup: {typed}", lambda: imports.holds_backup(paths)):
        chosen = form.once(f"games of: {typed}", lambda: imports.possible_games(paths))
        if len(chosen) != 1:
            chosen = set_up.choose_games(form)
        blank = new_history("", chosen).state
        set_up.ask_calendar(setting := Form(blank, blank, form.answers, title=form.title))
        calendar = [spell(command) for command in setting.commands]
    fresh, snapshot = new_history("", chosen), dash.visible.snapshot
    for line in calendar:
        Editor(fresh, roll).run(line)
    answers: dict[str, str] = {}

    def read() -> imports.Reading:
        state, log = (fresh.state, ()) if afresh else (form.unveiled, snapshot.log())
        return imports.read(paths, state, dash.progress, log=log, answers=answers)

    while (reading := form.once(f"read for {chosen}, {calendar}: {typed}: {answers}", read)).conflicts:
        answers |= imports.disputes.settle(reading.conflicts, answers, partial(conflicts.ask, form))
    title = reading.backup.history.state.title if reading.backup else ""
    name = new_name(dash, form, title if afresh else "") if afresh or reading.backup else None
    _preview(form, reading, secrets=dash.visible.secrets)

    def start() -> None:
        """A new campaign is filled before it is created, so that a failure leaves none."""
        assert name
        if reading.backup:
            dash.take_up(dash.home.create(name, *reading.backup))
            return
        fresh.state.title = name
        reading.enter(Editor(fresh, roll), dash.progress)
        dash.take_up(dash.home.create(name, fresh))
        _remember(dash, typed)
        dash.go_on(Open(_set_up))

    def merge() -> None:
        dash.acknowledge(reading.save(dash.campaign, snapshot.version, dash.progress))
        _remember(dash, typed)

    return start if name else merge


def _set_up(form: Form) -> Result:
    """Whatever the leading game cannot play without, which no roster holds."""
    form.title = "Set up"
    set_up.ask_essentials(form)
    return form.commit()
