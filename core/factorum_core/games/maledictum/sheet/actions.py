"""Entering a sheet from nine numbers, editing it, and what follows a death or a retirement."""

from collections import Counter
from collections.abc import Iterator

from factorum_core.common import characters
from factorum_core.engine import sheets
from factorum_core.engine.commands import Command
from factorum_core.forms.action import ANYWHERE, CHARACTER, Action
from factorum_core.forms.editables import Editable, figure, is_of_the_party, named, with_field
from factorum_core.forms.fill import fill, given, log_preview, question_for
from factorum_core.forms.form import Commit, Flow, Form, Open, Option, Result
from factorum_core.forms.hooks import PromptHooks
from factorum_core.games.maledictum import boons, characteristics, influence
from factorum_core.games.maledictum.advances import rules as advances
from factorum_core.games.maledictum.data import AUGMETICS, INJURIES, TALENTS, Rating, Sheet
from factorum_core.games.maledictum.market import handing
from factorum_core.games.maledictum.missions import rules as mission
from factorum_core.games.maledictum.sheet import rules as sheet
from factorum_core.model.fields import Argument, Number
from factorum_core.model.records import Id
from factorum_core.model.shared_fields import FACTION, WHO
from factorum_core.model.state import Character, State
from factorum_core.model.text import find, signed
from factorum_core.views.types import Cursor


def _ask_nine(form: Form, who: Character, *, optional: bool = False) -> None:
    """Ask for the nine characteristics. A blank leaves one as it is; if they are `optional`, a first one ends it."""
    before, entered = dict(Sheet.of(who).characteristics), list[str]()
    for name, short in characteristics.SHORT.items():
        start = advances.characteristic(WHO(who.name), advances.NAME(name))
        question = question_for(form.state, advances.VALUE.but(required=False), start, f"+{short}")
        question.label, question.help = name, ""
        question.blank = f"keep {before[name]}" if name in before else "leave it out"
        question.context = [" · ".join(entered) or "Any skill that is not on the sheet tests at its characteristic."]
        can_end = optional and not entered
        question.blank = "no characteristics for now" if can_end else question.blank
        if value := form.ask(question):
            form.add(given(start, advances.VALUE, value))
            entered.append(f"{short} {value}")
        elif can_end:
            return


def _enter_character(form: Form) -> str:
    whole = fill(form, characters.character(), new=True, also=[sheet.FATE])
    form.add(whole)
    _ask_nine(form, sheets.character(form.state, whole[characters.NAME]), optional=True)
    return whole[characters.NAME]


def succession(character: Id, successor_name: str = "") -> Flow:
    """Offer a successor, and heirs to the estate. A successor who has been entered is the first heir offered."""

    def flow(form: Form) -> Result:
        state, gone = form.state, sheets.character_by_id(form.state, character)
        form.title, has_estate = f"After {gone.name}", handing.has_an_estate(state, gone)

        def estate(heir: Character) -> Command:
            return handing.hand(WHO(gone.name), handing.TO(heir.name), handing.ALL(True))

        def leaving_to(who: Character) -> Option:
            return Option(who.id, f"The estate goes to {who.name}", about=" ".join(log_preview(state, estate(who))))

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
            return form.commit(estate(chosen))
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


def _new_character(form: Form, _: Command) -> Result:
    form.title = "New character"
    _enter_character(form)
    return form.commit()


def _boon_editables(state: State, holder: boons.Holder) -> Iterator[Editable]:
    unspent = boons.unspent(holder.boons)
    counted = Counter((boon.kind, boons.subject(state, boon), boons.word(state, boon)) for boon in unspent)
    for (kind, subject, words), uses in counted.items():
        edit = mission.boon(WHO(holder.word), mission.BOON(kind), mission.SUBJECT(subject))
        yield figure(f"boon/{words}", words, f"boon ×{uses}", edit, mission.USES, uses)


def rating_editables(
    state: State, ratings: list[Rating], edit: Command, field: Number, label: str
) -> Iterator[Editable]:
    for faction, value in influence.figures(state, ratings).items():
        note = f"Influence {signed(value)}" if field is sheet.VALUE else str(value)
        yield figure(f"{field.key}/{faction}", label + faction, note, edit.but(FACTION(faction)), field, value)


def _sheet_editables(state: State, who: Character, so_far: list[Editable]) -> list[Editable]:
    now, whose = Sheet.of(who), WHO(who.name)
    slots, always = sheet.slots(whose), sheet.slots(whose, sheet.ALWAYS(True))

    def own(key: str, label: str, note: str, value: Argument) -> Editable:
        return Editable(key, label, note, characters.character(characters.NAME(who.name)), (value,))

    def characteristic(name: str, value: int) -> Editable:
        edit = advances.characteristic(whose, advances.NAME(name))
        return Editable(name, name, str(value), edit, (advances.VALUE(value),))

    return [
        own("purse", "Purse", f"{now.solars:,}; $ gives or takes", sheet.SOLARS(now.solars)),
        own("fate", "Fate", str(now.fate), sheet.FATE(now.fate)),
        *with_field(so_far, {f"contact/{contact.id}": sheet.INFLUENCE(contact.regard) for contact in who.contacts}),
        own("xp", "XP", f"{now.xp:,} unspent; S spends it", sheet.XP(now.xp)),
        own("corruption", "Corruption", str(now.corruption), sheet.CORRUPTION(now.corruption)),
        *(characteristic(name, value) for name, value in characteristics.in_order(who).items()),
        *(editable for category in (TALENTS, INJURIES, AUGMETICS) for editable in named(state, category, who)),
        *rating_editables(state, now.influence, sheet.influence(whose), sheet.VALUE, ""),
        *rating_editables(state, now.fumbles, sheet.fumbles(whose), sheet.FUMBLES, "Fumbles with "),
        *_boon_editables(state, boons.holder(state, who)),
        own("priest", "Tech-priest", "yes" if now.tech_priest else "no", sheet.TECH_PRIEST(now.tech_priest)),
        own("invested", "Invested money", f"{now.invested:,}", sheet.INVESTED(now.invested)),
        Editable("slots", "Slots this downtime", signed(now.slots_now), slots, (sheet.EXTRA(now.slots_now),)),
        Editable(
            "slots always",
            "Slots in every downtime",
            signed(now.slots_always),
            always,
            (sheet.EXTRA(now.slots_always),),
        ),
    ]


class SheetPrompts(PromptHooks):
    def after(self, form: Form, command: Command) -> Open | None:
        gone = command.verb is characters.character and command.get(characters.STATUS) in ("dead", "retired")
        who = find(form.state.characters, command[characters.NAME]) if gone else None
        return Open(succession(who.id)) if who else None

    def editables(self, state: State, cursor: Cursor, so_far: list[Editable], *, veiled: bool) -> list[Editable]:
        if cursor.character:
            return _sheet_editables(state, sheets.character_by_id(state, cursor.character), so_far)
        if not is_of_the_party(cursor):
            return so_far
        everyone = sheet.slots(WHO(sheets.PARTY))
        slots = Editable("slots", "Slots this downtime", "for everyone", everyone, (sheet.EXTRA(0),))
        return [*_boon_editables(state, boons.holder(state, None)), *so_far, slots]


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
        alias=characters.character.name,
        about="Add a character",
        prompt=_new_character,
        menu=ANYWHERE,
    ),
    SheetPrompts(),
)
