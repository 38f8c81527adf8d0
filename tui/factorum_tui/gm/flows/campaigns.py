"""Listing, switching and starting campaigns."""

from factorum_core.forms.form import Action, Form, Option
from factorum_saves import demo
from factorum_tui.gm.flows.adding import enter_the_party
from factorum_tui.gm.flows.importing import import_files, new_name
from factorum_tui.gm.state import DashboardState

NEW, IMPORT, DEMO, QUIT = "+new", "+import", "+demo", "+quit"


def campaigns(dash: DashboardState, form: Form) -> Action:
    form.title = "Campaigns"
    here = dash.opened.name if dash.opened else None
    known = [Option(name, note="open now" if name == here else "") for name in dash.home.names()]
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
        return import_files(dash, form, afresh=True)
    name = new_name(dash, form) if choice == NEW else choice

    def action() -> None:
        if choice == QUIT:
            dash.finished = True
        elif choice == NEW:
            dash.take_up(dash.home.create(name))
            dash.go_on(enter_the_party)
        else:
            dash.take_up(demo.open_demo(dash.home) if choice == DEMO else dash.home.open(name))

    return action
