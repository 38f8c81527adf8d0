"""Consolidate Influence."""

from collections.abc import Iterable

from factorum_core import effects, sheets
from factorum_core.endeavours.kind import TEST_FIELDS, Kind, actor, come_to_nothing, tell
from factorum_core.engine import offers
from factorum_core.engine.turn import Turn
from factorum_core.model.checks import Part
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import FACTION, AnyField, Name, Names, Offer, Ref, Text, fixed
from factorum_core.model.log import Topic
from factorum_core.model.state import Character, Contact, Endeavour, Filled, State
from factorum_core.model.text import count, find, listing, same, spelling, unknown

WANTED = 3
CEILING = 3
CONTACTS = Names("contacts", "the three contacts to call on; by default the highest", ref=Ref.CONTACT, most=WANTED)
FAVOUR = Text("favour", "a favour owed if it succeeds")
OFFENDED = Name("contact", "the contact offended by a fumble", ref=Ref.CONTACT)


def _friends(who: Character, faction: str) -> list[Contact]:
    """Contacts in the faction at +1 or more, highest first."""
    found = [each for each in who.contacts if same(each.faction, faction) and each.influence >= 1]
    return sorted(found, key=lambda each: -each.influence)


def _factions(state: State, given: Filled) -> list[Offer]:
    who = offers.owner(state, given)
    friends = {faction: len(_friends(who, faction)) if who else 0 for faction in state.factions}
    return [Offer(name, count(friends[name], "contact")) for name in sorted(friends, key=lambda name: -friends[name])]


class Consolidate(Kind):
    key = "consolidate"
    title = "Consolidate Influence"
    rule = (
        "Call on three contacts at +1 or more in one faction. A Challenging Rapport test turns 1 Influence from "
        f"each into +1 with the faction, up to +{CEILING}. A fumble costs 1 with one of them."
    )
    fields = (FACTION.but(offers=_factions), CONTACTS, FAVOUR)
    roll_fields = TEST_FIELDS
    resolve_fields = (OFFENDED,)
    repeatable = False

    def prepare(self, state: State, e: Endeavour) -> None:
        who = actor(state, e)
        if CONTACTS not in e:
            e[CONTACTS] = [each.name for each in _friends(who, e[FACTION])[:WANTED]]
        e[CONTACTS] = [sheets.known(who.contacts, name, "contact").name for name in e[CONTACTS]]
        if len(set(e[CONTACTS])) < len(e[CONTACTS]):
            raise Refusal("contacts names the same person twice")

    def needs(self, state: State, e: Endeavour) -> Iterable[str]:
        who = actor(state, e)
        if sum(bool(find(_friends(who, e[FACTION]), name)) for name in e[CONTACTS]) < WANTED:
            yield "three contacts at +1 or more in one faction"
        if sheets.tally(who.influence, e[FACTION]) >= CEILING:
            yield f"Influence below +{CEILING} (beyond it they may recruit {who.name}, who might retire as a Patron)"

    def doing(self, state: State, e: Endeavour) -> str:
        return f"turn friendships into standing with {e[FACTION]}"

    def label(self, e: Endeavour) -> str:
        return f"Consolidate {e[FACTION]}"

    def test(self, state: State, e: Endeavour, who: Character) -> tuple[str, list[Part]]:
        return "Rapport", []

    def choices(self, state: State, e: Endeavour, given: Filled) -> tuple[AnyField, ...]:
        return (OFFENDED.but(offers=fixed(*map(Offer, e[CONTACTS]))),) if e.tests[0].fumble and e[CONTACTS] else ()

    def resolve(self, turn: Turn, e: Endeavour, command: Filled) -> None:
        who, test = actor(turn.state, e), e.tests[0]
        contacts = [name for name in e[CONTACTS] if find(who.contacts, name)]
        if not e.waived and (lacking := list(self.needs(turn.state, e))):
            come_to_nothing(turn, e, f"{e.who}'s overtures to {e[FACTION]} fail for want of {listing(lacking)}")
        elif test.success:
            self._succeed(turn, e, contacts)
        elif test.fumble and contacts:
            offended = spelling(contacts, command.get(OFFENDED) or contacts[0])
            if offended is None:
                raise Refusal(unknown("contact for this endeavour", command[OFFENDED], contacts))
            tell(turn, e, f"{e.who} gives grave offence and {effects.contact(who, offended, -1)}")
        else:
            tell(turn, e, f"{e.who} is heard politely by {e[FACTION]}, and nothing comes of it")

    def _succeed(self, turn: Turn, e: Endeavour, contacts: list[str]) -> None:
        state, who = turn.state, actor(turn.state, e)
        beyond = sheets.tally(who.influence, e[FACTION]) >= CEILING
        for name in contacts:
            effects.contact(who, name, -1)
        price = f", for 1 each with {listing(contacts)}" if contacts else ""
        owed = f", and {effects.debt(state, e[FAVOUR])}" if FAVOUR in e else ""
        tell(turn, e, f"{e.who} calls in favours and {effects.influence(state, who, e[FACTION], 1)}{price}{owed}")
        if beyond:
            text = f"Beyond +{CEILING}, {e[FACTION]} may recruit {e.who}, who might retire as a Patron"
            turn.say(Topic.NOTE, text, who=[e.who])
