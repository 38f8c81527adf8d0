"""Entering and editing the Patron, their boons and their liabilities."""

from collections.abc import Iterator

from factorum_core.engine import sheets
from factorum_core.forms.action import Action
from factorum_core.forms.editables import Editable, is_of_the_party, placed
from factorum_core.forms.hooks import PromptHooks
from factorum_core.games.maledictum.data import LIABILITIES, PATRON, PATRON_BOONS, Party
from factorum_core.games.maledictum.patron import rules as patronage
from factorum_core.games.maledictum.sheet import rules as sheet
from factorum_core.games.maledictum.sheet.actions import rating_editables
from factorum_core.model.categories import FACTIONS
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import State
from factorum_core.views.types import Cursor


def _patron(state: State) -> Iterator[Editable]:
    patron = Party.of(state).patron
    if patron.name or patron.slander_attempts:
        name = patron.name or "The Patron"
        now = (
            patronage.THEIR_FACTION(FACTIONS.current(state, patron.faction) if patron.faction else None),
            patronage.PAY(patron.pay or None),
            patronage.ATTEMPTS(patron.slander_attempts),
            patronage.DISCOVERED(patron.betrayal_discovered),
        )
        yield Editable("patron", name, "Patron", patronage.patron(patronage.NAME(name)), now, renamed_by_edit=True)
    yield from rating_editables(state, patron.influence, sheet.influence(WHO(PATRON)), sheet.VALUE, "Patron with ")


def _patrons_gifts(state: State) -> Iterator[Editable]:
    for each, editable in placed(state, PATRON_BOONS):
        edit = patronage.patron_boon(patronage.BOON(each.name))
        yield editable._replace(
            note="Patron's boon", edit=edit, now=(patronage.ONCE(each.once), patronage.USED(each.used))
        )
    for each, editable in placed(state, LIABILITIES):
        now = (patronage.SHOWN(False),) if each.hidden else ()
        yield editable._replace(edit=patronage.liability(patronage.LIABILITY(each.name)), now=now)


class PatronPrompts(PromptHooks):
    def editables(self, state: State, cursor: Cursor, so_far: list[Editable], *, veiled: bool) -> list[Editable]:
        return [*_patron(state), *_patrons_gifts(state), *so_far] if is_of_the_party(cursor) else so_far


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
    PatronPrompts(),
)
