"""Declaring for each character who has a free slot, in turn."""

from factorum_core.engine import sheets
from factorum_core.forms.declaring import declare_for
from factorum_core.forms.endeavour_menu import CHOICE
from factorum_core.forms.form import Commit, Flow, Form, Open, Option, Result, followed_by
from factorum_core.games.maledictum import slots
from factorum_core.model.records import Id
from factorum_core.model.state import Character, State


def _waiting(state: State, skipped: tuple[Id, ...] = ()) -> list[Character]:
    return [who for who in sheets.party(state) if slots.left(state, who) and who.id not in skipped]


def _round(skipped: tuple[Id, ...]) -> Flow:
    def flow(form: Form) -> Result:
        waiting = _waiting(form.state, skipped)
        if not waiting:
            return Commit()
        who = waiting[0]
        skip = Option("+skip", "Skip", f"on to the next; {who.name} keeps the slot")
        if form.answers.get(CHOICE) == skip.value:
            return Open(_round((*skipped, who.id)))
        return followed_by(declare_for(who.id, [(skip, Commit())]), lambda _: Open(_round(skipped)))(form)

    return flow


def start() -> Flow:
    return _round(())
