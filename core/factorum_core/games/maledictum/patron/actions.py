"""Entering and editing the Patron, their boons and their liabilities."""

from collections.abc import Iterator

from factorum_core.engine import sheets
from factorum_core.forms.action import Action
from factorum_core.forms.editables import Editable, edited_by, placed, values_of
from factorum_core.forms.hooks import GroupEditables
from factorum_core.games.maledictum.data import LIABILITIES, PATRON, PATRON_BOONS, Party
from factorum_core.games.maledictum.patron import rules as patronage
from factorum_core.games.maledictum.sheet import rules as sheet
from factorum_core.games.maledictum.sheet.actions import rating_editables
from factorum_core.model.categories import FACTIONS
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import State


def _editables(state: State) -> Iterator[Editable]:
    patron = Party.of(state).patron
    if patron.name or patron.slander_attempts:
        name = patron.name or "The Patron"
        now = (
            patronage.THEIR_FACTION(FACTIONS.current(state, patron.faction) if patron.faction else None),
            patronage.PAY(patron.pay or None),
            *values_of(patron, patronage.ATTEMPTS, patronage.DISCOVERED),
        )
        yield Editable("patron", name, "Patron", patronage.patron(patronage.NAME(name)), now, renamed_by_edit=True)
    yield from rating_editables(state, patron.influence, sheet.influence(WHO(PATRON)), sheet.VALUE, "Patron with ")
    yield from edited_by(
        state, PATRON_BOONS, patronage.patron_boon, patronage.ONCE, patronage.USED, note="Patron's boon"
    )
    for liability, editable in placed(state, LIABILITIES):
        now = (patronage.SHOWN(False),) if liability.hidden else ()
        yield editable._replace(edit=patronage.liability(patronage.LIABILITY(liability.name)), now=now)


PARTS = (
    Action(start=patronage.patron(), menu=sheets.PARTY),
    Action(start=patronage.patron_boon(), menu=sheets.PARTY, several=True),
    Action(start=patronage.liability(), menu=sheets.PARTY, several=True),
    Action(
        start=sheet.influence(WHO(PATRON)),
        alias="patron's influence",
        about="With a faction, in secret",
        menu=sheets.PARTY,
    ),
    GroupEditables(sheets.PARTY, _editables),
)
