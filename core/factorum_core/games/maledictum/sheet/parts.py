"""This game's parts of a character's sheet and of the Patron's, as an import reads and enters them."""

from msgspec.structs import replace

from factorum_core.common import characters
from factorum_core.common.merging.parts import ADVANCES, detail, number, things
from factorum_core.engine.commands import Command
from factorum_core.engine.sheet_parts import Part, Term
from factorum_core.games.maledictum import boons, characteristics, data, money
from factorum_core.games.maledictum.advances import rules as advances
from factorum_core.games.maledictum.data import Party, Rating, Sheet
from factorum_core.games.maledictum.patron import rules as patron
from factorum_core.games.maledictum.sheet import rules as sheet
from factorum_core.model import categories
from factorum_core.model.categories import FACTIONS, base_skill, faction_of
from factorum_core.model.shared_fields import FACTION, WHO
from factorum_core.model.sheet_records import Figure
from factorum_core.model.state import Character, State

ONCE = "once a mission"  # the one trait of a Patron's boon
ANOTHER = characters.ANOTHER(True)


def terms(skill: str) -> list[Term]:
    """A total moves with its characteristic and its advances, and a specialisation's with its skill's as well."""
    trained = dict.fromkeys([skill, base_skill(skill)])
    found = [(ADVANCES.key, name, advances.PER_ADVANCE) for name in trained]
    rests_on = characteristics.resting_on(skill)
    return [*found, (CHARACTERISTICS.key, rests_on, 1)] if rests_on else []


def _ratings(state: State, ratings: list[Rating]) -> list[Figure]:
    return [Figure("influence", FACTIONS.current(state, it.faction), it.value, it.faction.id) for it in ratings]


def _enter_influence(_: State, who: Character, figure: Figure) -> Command:
    return sheet.influence(WHO(who.name), FACTION(figure.name), sheet.VALUE(number(figure.value)))


def _contacts(state: State, who: Character) -> list[Figure]:
    return [Figure("contact", it.name, it.regard, it.id, faction=faction_of(state, it) or "") for it in who.contacts]


def _enter_contact(_: State, who: Character, figure: Figure) -> Command:
    given = (characters.CONTACT(figure.name), FACTION(figure.faction or None), sheet.INFLUENCE(number(figure.value)))
    return characters.contact(WHO(who.name), *given)


SOLARS = detail("Solars", sheet.SOLARS, lambda who: Sheet.of(who).solars, earned=True, currency=money.currency)
FATE = detail("Fate", sheet.FATE, lambda who: Sheet.of(who).fate, earned=True)
XP = detail("XP", sheet.XP, lambda who: Sheet.of(who).xp, earned=True)
CORRUPTION = detail("Corruption", sheet.CORRUPTION, lambda who: Sheet.of(who).corruption, earned=True)
TECH_PRIEST = detail("Tech-priest", sheet.TECH_PRIEST, lambda who: Sheet.of(who).tech_priest, blank=False)
CHARACTERISTICS = Part(
    key="characteristic",
    title="Characteristics",
    read=lambda _, who: [Figure("characteristic", *pair) for pair in characteristics.in_order(who).items()],
    enter=lambda _, who, it: advances.characteristic(
        WHO(who.name), advances.NAME(it.name), advances.VALUE(number(it.value))
    ),
    number=advances.VALUE,
)
INFLUENCE = Part(
    key="influence",
    title="Influence",
    read=lambda state, who: _ratings(state, Sheet.of(who).influence),
    enter=_enter_influence,
    number=sheet.VALUE,
    blank=0,
    earned=True,
    of_factions=True,
)
CONTACTS = Part(
    key="contact",
    title="Contacts",
    read=_contacts,
    enter=_enter_contact,
    category=categories.CONTACTS,
    number=sheet.INFLUENCE,
    earned=True,
)
TALENTS = things(
    "Talents", data.TALENTS, lambda who, name: advances.talent(WHO(who.name), advances.TALENT_NAME(name), ANOTHER)
)
INJURIES = things(
    "Injuries", data.INJURIES, lambda who, name: sheet.injury(WHO(who.name), sheet.INJURY(name), ANOTHER), located=True
)
AUGMETICS = things(
    "Augmetics", data.AUGMETICS, lambda who, name: sheet.augmetic(WHO(who.name), sheet.AUGMETIC(name), ANOTHER)
)
BOONS = Part(
    key="boon",
    title="Boons",
    read=lambda state, who: [Figure("boon", boons.word(state, it), []) for it in boons.unspent(Sheet.of(who).boons)],
)
CHARACTER = (
    SOLARS,
    FATE,
    XP,
    CORRUPTION,
    TECH_PRIEST,
    CHARACTERISTICS,
    INFLUENCE,
    CONTACTS,
    TALENTS,
    INJURIES,
    AUGMETICS,
    BOONS,
)

PATRON_NAME = Part(
    key="name",
    title="Name",
    read=lambda state, _: [Figure("name", "", Party.of(state).patron.name or "")],
    enter=lambda _, __, figure: patron.patron(patron.NAME(str(figure.value))),
    blank="",
)
PAY = Part(
    key="pay",
    title="Pay",
    read=lambda state, _: [Figure("pay", "", Party.of(state).patron.pay)],
    enter=lambda state, _, it: patron.patron(patron.NAME(Party.of(state).patron.name), patron.PAY(str(it.value))),
    blank="",
)
PATRON_INFLUENCE = replace(
    INFLUENCE, read=lambda state, _: _ratings(state, Party.of(state).patron.influence), secret=True
)
PATRON_BOONS = Part(
    key="patron-boon",
    title="Boons",
    read=lambda state, _: [
        Figure("patron-boon", it.name, [ONCE] if it.once else [], it.id) for it in data.PATRON_BOONS.held(state)
    ],
    enter=lambda _, __, figure: patron.patron_boon(patron.BOON(figure.name), patron.ONCE(bool(figure.value))),
    category=data.PATRON_BOONS,
)
LIABILITIES = things(
    "Liabilities", data.LIABILITIES, lambda _, name: patron.liability(patron.LIABILITY(name)), secret=True
)
PATRON = (PATRON_NAME, PAY, PATRON_INFLUENCE, PATRON_BOONS, LIABILITIES)
