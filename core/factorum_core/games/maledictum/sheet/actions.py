"""A whole sheet from nine numbers, and what follows a death or a retirement."""

from factorum_core.common import characters
from factorum_core.engine import sheets
from factorum_core.engine.commands import Command
from factorum_core.forms.action import ANYWHERE, CHARACTER, Action
from factorum_core.forms.editables import Editable, is_of_the_party
from factorum_core.forms.fill import fill, given, log_preview, question_for
from factorum_core.forms.form import Commit, Flow, Form, Open, Option, Result
from factorum_core.forms.hooks import PromptHooks
from factorum_core.games.maledictum import boons, characteristics
from factorum_core.games.maledictum.advances import rules as advances
from factorum_core.games.maledictum.data import Sheet
from factorum_core.games.maledictum.market import handing
from factorum_core.games.maledictum.sheet import editables
from factorum_core.games.maledictum.sheet import rules as sheet
from factorum_core.model.records import Id
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import Character, State
from factorum_core.model.text import find
from factorum_core.views.types import Cursor


def _ask_nine(form: Form, who: Character) -> None:
    """Ask for the nine characteristics. A blank leaves one as it is."""
    held, told = dict(Sheet.of(who).characteristics), list[str]()
    for name, short in characteristics.SHORT.items():
        start = advances.characteristic(WHO(who.name), advances.NAME(name))
        question = question_for(form.state, advances.VALUE.but(required=False), start, f"+{short}")
        question.label, question.help, question.blank = (
            name,
            "",
            f"keep {held[name]}" if name in held else "leave it out",
        )
        question.context = [" · ".join(told) or "Any skill that is not on the sheet tests at its characteristic."]
        if value := form.ask(question):
            form.add(given(start, advances.VALUE, value))
            told.append(f"{short} {value}")


def _enter_character(form: Form) -> str:
    whole = fill(form, characters.character(), new=True)
    form.add(whole)
    _ask_nine(form, sheets.character(form.state, whole[characters.NAME]))
    return whole[characters.NAME]


def succession(character: Id, successor_name: str = "") -> Flow:
    """Offer a successor, and heirs to the estate. A successor who has been entered is the first heir offered."""

    def flow(form: Form) -> Result:
        state, gone = form.state, sheets.character_by_id(form.state, character)
        form.title, has_estate = f"After {gone.name}", handing.has_an_estate(state, gone)

        def estate(heir: str) -> Commit:
            return form.commit(handing.hand(WHO(gone.name), handing.TO(heir), handing.ALL(True)))

        def leaving_to(who: Character) -> Option:
            gift = log_preview(state, handing.hand(WHO(gone.name), handing.TO(who.name), handing.ALL(True)))
            return Option(who.id, f"The estate goes to {who.name}", about=" ".join(gift))

        heirs = sorted(sheets.party(state), key=lambda who: who.name != successor_name) if has_estate else []
        successor = Option("+successor", "Enter a successor", "who can then inherit" if has_estate else "")
        later = Option("+later", "Nothing more for now", "S hands an estate over at any time" if has_estate else "")
        choices: list[tuple[Option, Character | str]] = [(leaving_to(who), who) for who in heirs]
        if successor_name:
            choices.append((later, ""))
        else:
            choices = [(later, ""), (successor, successor.value), *choices]
        chosen = form.pick("+next", "then", choices)
        if isinstance(chosen, Character):
            return estate(chosen.name)
        if not chosen:
            return Commit()
        form.title = f"The successor of {gone.name}"
        entered = _enter_character(form)
        return form.commit(then=Open(succession(character, entered)) if has_estate else None)

    return flow


def _all_nine(form: Form, start: Command) -> Result:
    form.title = f"Characteristics · {start[WHO]}"
    _ask_nine(form, sheets.character(form.state, start[WHO]))
    return form.commit()


def _new_sheet(form: Form, _: Command) -> Result:
    form.title = "New sheet"
    _enter_character(form)
    return form.commit()


class SheetPrompts(PromptHooks):
    def after(self, form: Form, command: Command) -> Open | None:
        gone = command.verb is characters.character and command.get(characters.STATUS) in ("dead", "retired")
        who = find(form.state.characters, command[characters.NAME]) if gone else None
        return Open(succession(who.id)) if who else None

    def editables(self, state: State, cursor: Cursor, so_far: list[Editable], *, veiled: bool) -> list[Editable]:
        if cursor.character:
            return editables.of_character(state, sheets.character_by_id(state, cursor.character), so_far)
        if not is_of_the_party(cursor):
            return so_far
        slots = Editable(
            "slots", "Slots this downtime", "for everyone", sheet.slots(WHO(sheets.PARTY)), (sheet.EXTRA(0),)
        )
        return [*editables.boon_editables(state, boons.holder(state, None)), *so_far, slots]


PARTS = (
    Action(start=sheet.injury(characters.ANOTHER(True)), menu=CHARACTER),
    Action(start=sheet.influence(), menu=CHARACTER),
    Action(start=sheet.augmetic(characters.ANOTHER(True)), menu=CHARACTER),
    Action(start=sheet.fumbles(), menu=CHARACTER),
    Action(
        start=advances.characteristic(),
        alias="characteristics",
        about="Enter all nine",
        prompt=_all_nine,
        menu=CHARACTER,
    ),
    Action(
        start=characters.character(),
        alias="sheet",
        about="A character from nine characteristics",
        prompt=_new_sheet,
        menu=ANYWHERE,
    ),
    SheetPrompts(),
)
