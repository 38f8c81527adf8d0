"""A patron actor. Its Influence and liabilities are secret, and so is every note on them."""

from factorum_core.common.merging.merge import Incoming
from factorum_core.games.maledictum import data
from factorum_core.games.maledictum.patron import rules as patron
from factorum_core.games.maledictum.sheet import parts as sheet_parts
from factorum_core.model.sheet_records import Figure
from factorum_core.model.state import State
from factorum_core.model.text import figure, find, listing
from factorum_saves.contents import Contents, Role
from factorum_saves.foundry import belongings, influence
from factorum_saves.foundry.effects import Effects
from factorum_saves.foundry.nodes import Node, items

TYPE = "patron"
BOON_OR_LIABILITY = "boonLiability"


def read(actor: Node, state: State, effects: Effects, sheet: Incoming, contents: Contents) -> None:
    secret = Contents("")
    sheet.figures.append(Figure(sheet_parts.PATRON_NAME.key, "", sheet.name))
    _pay(actor["system"]["payment"], effects, sheet, contents)
    influence.read(actor, TYPE, state, effects, sheet, secret)
    _boons_and_liabilities(actor, sheet, secret)
    belongings.note_others(actor, [BOON_OR_LIABILITY], secret)
    contacts = [f"the contact {found.name}" for found in sheet.figures if found.part == sheet_parts.CONTACTS.key]
    contents.role = Role("Patron", data.PATRON, sheet_parts.PATRON, sheet)
    contents.secret_title = "The Patron's Influence and liabilities"
    contents.secret += secret.remarks
    contents.secret += [f"Left out: {line}" for line in (*secret.left_out, *contacts, *effects.left_out())]
    contents.left_out.append("the Patron's faction, duty, motivation, demeanour and notes")


def _pay(payment: Node, effects: Effects, sheet: Incoming, contents: Contents) -> None:
    grades, grade = list(patron.GRADES), payment["grade"].text()
    if grade in grades:
        moved = grades.index(grade) + payment["gradeModifier"].amount() + effects.added("payment")
        grade = grades[max(0, min(moved, len(grades) - 1))]
        sheet.figures.append(Figure(sheet_parts.PAY.key, "", grade))
        effects.note_total(f"{grade} pay", "payment")
    if override := payment["payOverride"].amount():
        contents.left_out.append(f"the Patron's own rate of pay, {figure(override)}: only the grade is kept")


def _boons_and_liabilities(actor: Node, sheet: Incoming, secret: Contents) -> None:
    """Read liabilities as hidden. Boons are public in a campaign, so one that Foundry hides is left out."""
    boons: list[Figure] = []
    liabilities: list[Figure] = []
    hidden, shown, used = [], [], []
    for item in items(actor, BOON_OR_LIABILITY):
        system, name, ref = item["system"], item["name"].name(patron.BOON, secret.remarks), item.id
        is_boon, visible = system["category"].text() == "boon", system["visible"].flag()
        if find(boons if is_boon else liabilities, name):
            secret.left_out.append(f"a second {name}")
        elif not is_boon:
            liabilities.append(Figure(sheet_parts.LIABILITIES.key, name, [], ref=ref))
            if visible:
                shown.append(name)
        elif visible:
            once: list[str | int] = [sheet_parts.ONCE] if system["oneUse"].flag() else []
            boons.append(Figure(sheet_parts.PATRON_BOONS.key, name, once, ref=ref))
            if system["used"].flag():
                used.append(name)
        else:
            hidden.append(name)
    sheet.figures += [*boons, *liabilities]
    sheet.whole |= {sheet_parts.PATRON_BOONS.key, sheet_parts.LIABILITIES.key}
    notes = {
        "boons that Foundry hides from players": hidden,
        "that players know of these liabilities (`liability NAME shown=yes` shows one)": shown,
        "that these boons are used (`patron-boon NAME used=yes` ticks one off)": used,
    }
    secret.left_out += [f"{note}: {listing(names)}" for note, names in notes.items() if names]
