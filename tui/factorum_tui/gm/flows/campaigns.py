"""Switching, starting, renaming and deleting campaigns."""

from factorum_core.forms import set_up
from factorum_core.forms.form import Form, Open, Option, Result
from factorum_saves import demo, housekeeping
from factorum_saves.store.home import new_history
from factorum_tui.gm.flows.importing import import_files, new_name
from factorum_tui.gm.state import DashboardState

NEW, IMPORT, DEMO, TIDY, QUIT = "+new", "+import", "+demo", "+tidy", "+quit"
RENAME, DELETE, DELETED = "rename", "delete", "deleted/"


def _start(dash: DashboardState, form: Form) -> Result:
    name, games = new_name(dash, form), set_up.choose_games(form)

    def create() -> None:
        dash.take_up(dash.home.create(name, new_history(name, games)))
        dash.go_on(Open(set_up.set_up))

    return create


def _tidy(dash: DashboardState, form: Form) -> Result:
    """Rename a campaign, delete one, or bring a deleted one back."""
    home, here = dash.home, dash.opened.name if dash.opened else None
    options = [Option(name, note="open now" if name == here else "") for name in home.names()]
    options += [Option(DELETED + name, name, "deleted: bring it back") for name in home.deleted()]
    name = form.choose("which", "campaign", options)
    if name.startswith(DELETED):
        return lambda: dash.report_done(housekeeping.bring_back(home, name.removeprefix(DELETED)))
    deeds = [Option(RENAME, "Rename it", "its links go on working"), Option(DELETE, "Delete it", "C can bring it back")]
    renamed = new_name(dash, form) if form.choose("deed", "do what", deeds) == RENAME else None

    def carry_out() -> None:
        done = housekeeping.rename(home, name, renamed) if renamed else housekeeping.delete(home, name)
        if name == here:
            done += " Sharing has stopped, and @ starts it again." if renamed and dash.share else ""
            dash.take_up(home.open(renamed) if renamed else None)
        dash.report_done(done)

    return carry_out


def campaigns(dash: DashboardState, form: Form) -> Result:
    form.title = "Campaigns"
    here = dash.opened.name if dash.opened else None
    known = [Option(name, note="open now" if name == here else "") for name in dash.home.names()]
    options = [
        *sorted(known, key=lambda option: bool(option.note)),
        Option(NEW, "Start a new campaign", "a name, a game, then the party"),
        Option(IMPORT, "Import a campaign", "from a spreadsheet, Foundry VTT or a backup"),
        Option(DEMO, "Look round the demo", "a ready-made campaign to try keys on"),
        *([Option(TIDY, "Rename or delete one", "or bring one back")] if known or dash.home.deleted() else []),
        *([] if here else [Option(QUIT, "Quit")]),
    ]
    choice = form.choose("choice", "open", options)
    if choice == NEW:
        return _start(dash, form)
    if choice == IMPORT:
        return import_files(dash, form, afresh=True)
    if choice == TIDY:
        return _tidy(dash, form)
    if choice == QUIT:
        return lambda: setattr(dash, "finished", True)
    return lambda: dash.take_up(demo.open_demo(dash.home) if choice == DEMO else dash.home.open(choice))
