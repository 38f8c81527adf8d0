"""A whole sheet from nine numbers, and what follows a death or a retirement."""

from factorum_core.common import characters
from factorum_core.engine import sheets
from factorum_core.forms.fill import fill, foretell, given, question_for
from factorum_core.forms.form import Commit, Flow, Form, Open, Option, Result
from factorum_core.games.maledictum import characteristics
from factorum_core.games.maledictum.data import Sheet
from factorum_core.games.maledictum.verbs import advances, handing
from factorum_core.model.records import Id
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import Character


def _ask_nine(form: Form, who: Character) -> None:
    """A blank leaves one as it is."""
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


def all_nine(character: Id) -> Flow:
    def flow(form: Form) -> Result:
        who = sheets.character_by_id(form.state, character)
        form.title = f"Characteristics · {who.name}"
        _ask_nine(form, who)
        return form.commit()

    return flow


def _enter_character(form: Form) -> str:
    whole = fill(form, characters.character(), new=True)
    form.add(whole)
    _ask_nine(form, sheets.character(form.state, whole[characters.NAME]))
    return whole[characters.NAME]


def new_sheet(form: Form) -> Result:
    form.title = "New sheet"
    _enter_character(form)
    return form.commit()


def succession(character: Id, successor_name: str = "") -> Flow:
    """Once a successor has been entered, they are the first heir offered."""

    def flow(form: Form) -> Result:
        state, gone = form.state, sheets.character_by_id(form.state, character)
        form.title, has_estate = f"After {gone.name}", handing.has_an_estate(state, gone)

        def estate(heir: str) -> Commit:
            return form.commit(handing.hand(WHO(gone.name), handing.TO(heir), handing.ALL(True)))

        def leaving_to(who: Character) -> Option:
            gift = foretell(state, handing.hand(WHO(gone.name), handing.TO(who.name), handing.ALL(True)))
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
