"""Consolidate Influence."""

from collections.abc import Iterable

from factorum_core.common import effects
from factorum_core.engine import sheets
from factorum_core.engine.turn import Turn
from factorum_core.games.maledictum import influence, slots
from factorum_core.games.maledictum.data import Sheet
from factorum_core.games.maledictum.endeavours.slot_kind import CourtingKind
from factorum_core.model import categories
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Fields, Name, Names, Offer, Text, fixed
from factorum_core.model.log import Topic
from factorum_core.model.records import Filled, Link
from factorum_core.model.references import current, current_link, links, set_links
from factorum_core.model.shared_fields import FACTION
from factorum_core.model.state import Character, Contact, Endeavour, State
from factorum_core.model.text import count, find, same, unknown
from factorum_core.model.wording import Wording

WANTED = 3
CEILING = 3

CONTACTS = Names(
    "contacts", "the three contacts to call on; by default the highest", category=categories.CONTACTS, most=WANTED
)
FAVOUR = Text("favour", "a favour owed if it succeeds")
OFFENDED = Name("contact", "the contact offended by a fumble", category=categories.CONTACTS)

CALLS_IN = Wording("calls-in-favours", "calls in favours[{price}] and {gain}{owed}", brief="{gain}{owed}")
PRICE = Wording("favours-from", " from {contacts} (−1 with each)")
OWING = Wording("and-owing", ", and {debt}")
OFFENDS = Wording("offends", "gives grave offence among {faction:the} and {loss}", brief="{loss}")
IS_HEARD = Wording(
    "is-heard", "is heard politely by {faction:the}, and nothing comes of it", recap="", brief="nothing comes of it"
)
LACKS = Wording("overtures-fail", "{who}'s overtures to {faction:the} fail for want of {lacking}: {slots}", recap="")
RECRUITED = Wording(
    "may-recruit", "Beyond {limit:signed}, {faction:the} may recruit {who}, who might retire as a Patron"
)


def _friends(state: State, who: Character, faction: str) -> list[Contact]:
    """Contacts in the faction at +1 or more, highest first."""
    members = (contact for contact in who.contacts if same(categories.faction_of(state, contact), faction))
    return sorted((contact for contact in members if contact.regard >= 1), key=lambda contact: -contact.regard)


def _factions(state: State, given: Filled) -> list[Offer]:
    who = sheets.owner(state, given)
    friends = {faction.name: len(_friends(state, who, faction.name)) if who else 0 for faction in state.factions}
    return [Offer(name, count(friends[name], "contact")) for name in sorted(friends, key=lambda name: -friends[name])]


def _called_on(state: State, e: Endeavour) -> list[Contact]:
    """The contacts that the endeavour calls on, if they are still on the sheet."""
    found = (categories.CONTACTS.by_id(state, link.id) for link in links(e, CONTACTS))
    return [contact for contact in found if contact]


class Consolidate(CourtingKind):
    key = "consolidate"
    title = "Consolidate Influence"
    rule = (
        "Call on three contacts at +1 or more in one faction. A Challenging Rapport test turns 1 Influence from "
        f"each into +1 with the faction, up to +{CEILING}. A fumble costs 1 with one of them."
    )
    aim = "turn friendships into standing with {faction:the}"
    caption = "Consolidate {faction}"
    tested = "Rapport"
    fields = (FACTION.but(offers=_factions), CONTACTS, FAVOUR)
    routine = (FACTION, CONTACTS)
    resolve_fields = (OFFENDED,)
    repeatable = False

    def prepare(self, state: State, e: Endeavour) -> None:
        who = sheets.actor(state, e)
        if CONTACTS in e:
            chosen = [categories.CONTACTS.named(state, name, who) for name in e[CONTACTS]]
        else:
            chosen = _friends(state, who, e[FACTION])[:WANTED]
        if len({contact.id for contact in chosen}) < len(chosen):
            raise Refusal("contacts names the same person twice")
        set_links(e, CONTACTS, [Link(contact.name, contact.id) for contact in chosen])

    def needs(self, state: State, e: Endeavour) -> Iterable[str]:
        who, faction = sheets.actor(state, e), current(state, e, FACTION)
        if sum(contact in _friends(state, who, faction) for contact in _called_on(state, e)) < WANTED:
            yield "three contacts at +1 or more in one faction"
        if influence.value(state, Sheet.of(who).influence, faction) >= CEILING:
            yield f"Influence below +{CEILING} (beyond it they may recruit {who.name}, who might retire as a Patron)"

    def choices(self, state: State, e: Endeavour, given: Filled) -> Fields:
        offers = [Offer(contact.name) for contact in _called_on(state, e)]
        return (OFFENDED.but(offers=fixed(*offers)),) if e.tests[0].fumble and offers else ()

    def resolve(self, turn: Turn, e: Endeavour, command: Filled) -> None:
        state, test = turn.state, e.tests[0]
        faction, contacts = current_link(state, e, FACTION), _called_on(state, e)
        if not e.waived and (lacking := list(self.needs(state, e))):
            self.tell(turn, e, LACKS(faction=faction, lacking=lacking, slots=slots.give_back(state, e)))
        elif test.success:
            self._succeed(turn, e, faction, contacts)
        elif test.fumble and contacts:
            offended = find(contacts, command[OFFENDED]) if OFFENDED in command else contacts[0]
            if offended is None:
                names = (contact.name for contact in contacts)
                raise Refusal(unknown("contact for this endeavour", command[OFFENDED], names))
            self.tell(turn, e, OFFENDS(faction=faction, loss=effects.regard(offended, -1)))
        else:
            self.tell(turn, e, IS_HEARD(faction=faction))

    def _succeed(self, turn: Turn, e: Endeavour, faction: Link, contacts: list[Contact]) -> None:
        who = sheets.actor(turn.state, e)
        beyond = influence.value(turn.state, Sheet.of(who).influence, faction.name) >= CEILING
        for contact in contacts:
            effects.regard(contact, -1)
        price = PRICE(contacts=contacts) if contacts else None
        owed = OWING(debt=effects.debt(turn, e[FAVOUR], who)) if FAVOUR in e else None
        self.tell(turn, e, CALLS_IN(price=price, gain=influence.move(turn, who, faction.name, 1), owed=owed))
        if beyond:
            turn.say(Topic.NOTE, RECRUITED(limit=CEILING, faction=faction), who)
