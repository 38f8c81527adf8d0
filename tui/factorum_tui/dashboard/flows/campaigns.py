"""Listing, switching and starting campaigns."""

from factorum_tui import demo
from factorum_tui.dashboard.desk import Desk
from factorum_tui.dashboard.flows.adding import enter_the_party
from factorum_tui.dashboard.flows.importing import import_files, new_name
from factorum_tui.prompt.form import Deed, Form, Option

NEW, IMPORT, DEMO, QUIT = "+new", "+import", "+demo", "+quit"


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
    name = new_name(desk, form) if choice == NEW else choice

    def deed() -> None:
        if choice == QUIT:
            desk.finished = True
        elif choice == NEW:
            desk.take_up(desk.home.create(name))
            desk.go_on(enter_the_party)
        else:
            desk.take_up(demo.open_demo(desk.home) if choice == DEMO else desk.home.open(name))

    return deed
