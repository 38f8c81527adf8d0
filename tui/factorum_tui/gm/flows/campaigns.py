"""Listing, switching and starting campaigns."""

from factorum_core.forms import set_up
from factorum_core.forms.form import Form, Open, Option, Result
from factorum_saves import demo
from factorum_saves.store.home import new_history
from factorum_tui.gm.flows.importing import import_files, new_name
from factorum_tui.gm.state import DashboardState

NEW, IMPORT, DEMO, QUIT = "+new", "+import", "+demo", "+quit"


def _start(dash: DashboardState, form: Form) -> Result:
    name, games = new_name(dash, form), set_up.choose_games(form)

    def create() -> None:
        dash.take_up(dash.home.create(name, new_history(name, games)))
        dash.go_on(Open(set_up.set_up))

    return create


def campaigns(dash: DashboardState, form: Form) -> Result:
    form.title = "Campaigns"
    here = dash.opened.name if dash.opened else None
    known = [Option(name, note="open now" if name == here else "") for name in dash.home.names()]
    options = [
        *sorted(known, key=lambda option: bool(option.note)),
        Option(NEW, "Start a new campaign", "a name, a game, then the party"),
        Option(IMPORT, "Import one", "Foundry actors, a spreadsheet or a backup"),
        Option(DEMO, "Look round the demo", "a campaign in mid-play"),
        *([] if here else [Option(QUIT, "Quit")]),
    ]
    choice = form.choose("choice", "open", options)
    if choice == NEW:
        return _start(dash, form)
    if choice == IMPORT:
        return import_files(dash, form, afresh=True)
    if choice == QUIT:
        return lambda: setattr(dash, "finished", True)
    return lambda: dash.take_up(demo.open_demo(dash.home) if choice == DEMO else dash.home.open(choice))
