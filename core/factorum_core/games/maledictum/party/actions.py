"""Entering and editing the party's base and its experts."""

from collections.abc import Iterator

from factorum_core.engine import sheets
from factorum_core.forms.action import Action
from factorum_core.forms.editables import Editable, edited_by, is_of_the_party
from factorum_core.forms.hooks import PromptHooks
from factorum_core.games.maledictum.data import EXPERTS, Party
from factorum_core.games.maledictum.endeavours import expert
from factorum_core.games.maledictum.party import rules as party
from factorum_core.model.state import Character, State
from factorum_core.model.text import signed
from factorum_core.views.types import Cursor


def _base(state: State, *, veiled: bool) -> Iterator[Editable]:
    if base := Party.of(state).base:
        note = f"base {signed(base.defences)}" + (" as the party believes; the truth is veiled" if veiled else "")
        edit, defences = party.base(party.BASE_NAME(base.name)), party.DEFENCES(None if veiled else base.defences)
        yield Editable("base", base.name, note, edit, (defences,), renamed_by_edit=True)


def _no_base(state: State, _: Character | None) -> str | None:
    return None if Party.of(state).base else "the party has no base"


class PartyPrompts(PromptHooks):
    def editables(self, state: State, cursor: Cursor, so_far: list[Editable], *, veiled: bool) -> list[Editable]:
        experts = edited_by(state, EXPERTS, party.expert, expert.KIND, expert.SKILLS, party.TOTAL)
        return [*_base(state, veiled=veiled), *experts, *so_far] if is_of_the_party(cursor) else so_far


PARTS = (
    Action(start=party.base(), menu=sheets.PARTY),
    Action(start=party.expert(), menu=sheets.PARTY, several=True),
    Action(start=party.degrade(), menu=sheets.PARTY, unavailable=_no_base),
    Action(
        start=party.visit(), about="Show the party its base's true defences", menu=sheets.PARTY, unavailable=_no_base
    ),
    PartyPrompts(),
)
