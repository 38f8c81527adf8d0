"""Sheet commands for a character. Each creates its subject, or changes only the keys given."""

from factorum_core import boons, effects, house, sheets
from factorum_core.engine import offers
from factorum_core.engine.commands import Command, Verb, assign, with_details
from factorum_core.engine.turn import Turn
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import FACTION, SKILL, WHO, AnyField, Choice, Flag, Name, Names, Number, Offer, Ref
from factorum_core.model.log import Topic
from factorum_core.model.state import Boon, Character, Contact, Filled, Item, Skill, State
from factorum_core.model.text import capital, count, find, listing, quoted, same, signed, spelling
from factorum_core.verbs.timekeeping import BOON, HOLDER, SUBJECT

RESERVED = (sheets.PARTY, sheets.PATRON, sheets.DYNASTY)
STATUS = {"present": "is with the party", "absent": "is away", "dead": "is dead. The Emperor protects"}


def _influential(state: State, _: Filled) -> list[Offer]:
    return [*(Offer(each.name) for each in state.characters), Offer(sheets.PATRON, "secret")]


NAME = Name("name", "the character's name", ref=Ref.CHARACTER, required=True)
SOLARS = Number("solars", "the money in the purse", ask=True, default=0)
INVESTED = Number("invested", "money that lies invested")
FATE = Number("fate", "the Fate total", high=99, ask=True, default=0)
TECH_PRIEST = Flag("tech_priest", "whether they can craft")
STATE = Choice("status", "only those present are in the party", among=tuple(STATUS))
TOTAL = Number("total", "the number to roll under", high=999, ask=True, insist=True)
ADVANCES = Number("advances", "advances bought in it", high=99, default=0, ask=True)
ITEM = Name("name", "the item", ref=Ref.ITEM, required=True)
QUALITIES = Names("qualities", "its qualities")
FLAWS = Names("flaws", "its flaws")
ANOTHER = Flag("another", "add one more, though the sheet has one of that name")
NTH = Number("nth", "which one, if several share the name", low=1, high=9_999, default=1)
INJURY = Name("name", "the injury", ref=Ref.INJURY, required=True)
AUGMETIC = Name("name", "the augmetic", ref=Ref.AUGMETIC, required=True)
CONTACT = Name("name", "the contact", ref=Ref.CONTACT, required=True)
INFLUENCE = Number(
    "influence", "their own Influence", low=-sheets.MAX_INFLUENCE, high=sheets.MAX_INFLUENCE, default=0, ask=True
)
VALUE = INFLUENCE.but(key="value", help="the lasting Influence", required=True, default=None)
FUMBLES = Number("count", "fumbles so far at Garner Reputation", high=99, required=True)
USES = Number("uses", "how many of it are held; left out, one more", high=99)
BY = Number("extra", "slots more than the house rule, or fewer if negative", low=-20, high=20, required=True)
ALWAYS = Flag("always", "in every downtime, not only this one")


def check_name(name: str) -> None:
    if spelling(RESERVED, name):
        raise Refusal(f"{quoted(name)} is not a name for a character: commands use it for the {name.lower()}")


def character(turn: Turn, command: Command) -> None:
    check_name(command[NAME])
    who = find(turn.state.characters, command[NAME])
    new = who is None
    if who is None:
        turn.state.characters.append(who := Character(command[NAME]))
    before = who.status
    who.status = command.get(STATE) or before
    if SOLARS in command:
        effects.money(turn, who, command[SOLARS] - who.solars)
    assign(who, command, INVESTED, FATE, TECH_PRIEST)
    wordings: dict[AnyField, str] = {
        SOLARS: house.money(turn.state, who.solars),
        INVESTED: f"{who.invested:,} invested",
        FATE: f"Fate {who.fate}",
        TECH_PRIEST: "a tech-priest" if who.tech_priest else "no tech-priest",
    }
    told = [wording for field, wording in wordings.items() if field in command]
    if new or told:
        turn.say(
            Topic.SHEET,
            with_details(f"{who.name} enters the rolls" if new else f"{who.name}'s record is amended", told),
            who=[who.name],
        )
    if who.status != before:
        turn.say(Topic.NOTE, f"{who.name} {STATUS[who.status]}", who=[who.name])


def skill(turn: Turn, command: Command) -> None:
    who = sheets.character(turn.state, command[WHO])
    found = find(who.skills, command[SKILL])
    if found is None:
        who.skills.append(found := Skill(command[SKILL], command[TOTAL]))
    assign(found, command, TOTAL, ADVANCES)
    trained = f", with {count(found.advances, 'advance')}" if found.advances else ""
    turn.say(Topic.SHEET, f"{who.name} has {found.name} at {found.total}{trained}", who=[who.name])


def nth_item(who: Character, name: str, nth: int) -> Item:
    namesakes = [each for each in who.items if same(each.name, name)] or [sheets.known(who.items, name, "item")]
    if nth > len(namesakes):
        raise Refusal(f"{who.name} has only {len(namesakes)} of {namesakes[0].name}")
    return namesakes[nth - 1]


def item(turn: Turn, command: Command) -> None:
    who = sheets.character(turn.state, command[WHO])
    held = find(who.items, command[ITEM])
    if held is None or command[ANOTHER]:
        assign(new := Item(held.name if held else command[ITEM]), command, QUALITIES, FLAWS)
        turn.say(Topic.SHEET, f"{who.name} {effects.item(who, new)}", who=[who.name])
    elif assign(held := nth_item(who, held.name, command[NTH]), command, QUALITIES, FLAWS):
        turn.say(Topic.SHEET, f"{who.name} now carries {effects.describe_item(held)}", who=[who.name])


def injury(turn: Turn, command: Command) -> None:
    who = sheets.character(turn.state, command[WHO])
    held = spelling(who.injuries, command[INJURY])
    if held is None or command[ANOTHER]:
        turn.say(Topic.NOTE, f"{who.name} {effects.injury(who, held or command[INJURY])}", who=[who.name])


def augmetic(turn: Turn, command: Command) -> None:
    who = sheets.character(turn.state, command[WHO])
    held = spelling(who.augmetics, command[AUGMETIC])
    if held is None or command[ANOTHER]:
        who.augmetics.append(held or command[AUGMETIC])
        turn.say(Topic.SHEET, f"{who.name} is fitted with {who.augmetics[-1]}", who=[who.name])


def influence(turn: Turn, command: Command) -> None:
    state, faction, value = turn.state, command[FACTION], command[VALUE]
    if same(command[WHO], sheets.PATRON):
        change = value - sheets.tally(state.patron.influence, faction)
        turn.say(Topic.SHEET, effects.patron_influence(state, faction, change), secret=True)
        return
    who = sheets.character(state, command[WHO])
    change = value - sheets.tally(who.influence, faction)
    turn.say(Topic.SHEET, f"{who.name} {effects.influence(state, who, faction, change)}", who=[who.name])


def contact(turn: Turn, command: Command) -> None:
    who = sheets.character(turn.state, command[WHO])
    found = find(who.contacts, command[CONTACT])
    if found is None:
        who.contacts.append(found := Contact(command[CONTACT]))
    if FACTION in command:
        found.faction = effects.encounter(turn.state, command[FACTION])
    assign(found, command, INFLUENCE)
    of = f" of {found.faction}" if found.faction else ""
    turn.say(Topic.SHEET, f"{who.name} knows {found.name}{of}, at {signed(found.influence)}", who=[who.name])


def fumbles(turn: Turn, command: Command) -> None:
    who, faction = sheets.character(turn.state, command[WHO]), effects.encounter(turn.state, command[FACTION])
    who.fumbles[faction] = command[FUMBLES]
    turn.say(Topic.SHEET, f"{faction} remembers {count(command[FUMBLES], 'blunder')} by {who.name}", who=[who.name])


def boon(turn: Turn, command: Command) -> None:
    state, holder, kind = turn.state, sheets.boon_holder(turn.state, command[HOLDER]), command[BOON]
    subject, who = None, holder if isinstance(holder, Character) else None
    if (kind == "superiority") != (who is None):
        raise Refusal("superiority is the party's boon, and every other kind is a character's")
    if boons.takes_subject(kind):
        about = boons.BOONS[kind].about
        subject = SUBJECT.but(ref=about).parse(command[SUBJECT])
        names = [
            *(each.subject or "" for each in holder.boons),
            *(o.value for o in (offers.known(state, about, who) if about else ())),
        ]
        subject = effects.encounter(state, subject) if about is Ref.FACTION else spelling(names, subject) or subject
    wanted = Boon(kind, subject)
    uses = command[USES] if USES in command else holder.boons.count(wanted) + 1
    holder.boons = [*(each for each in holder.boons if each != wanted), *(Boon(kind, subject) for _ in range(uses))]
    name = who.name if who else "the party"
    held = f"holds {listing(boons.words([wanted] * uses))}" if uses else f"no longer holds {boons.word(wanted)}"
    turn.say(Topic.SHEET, capital(f"{name} {held}"), who=[name] if who else [])


def slots(turn: Turn, command: Command) -> None:
    state = turn.state
    for who in (
        sheets.whole_party(state) if same(command[WHO], sheets.PARTY) else [sheets.character(state, command[WHO])]
    ):
        if command[ALWAYS]:
            who.slots_always = command[BY]
        else:
            who.slots_now = command[BY]
        when = "from now on" if command[ALWAYS] else "this downtime"
        turn.say(
            Topic.SHEET,
            f"{who.name} has time for {count(sheets.slots(state, who), 'endeavour')} {when}",
            who=[who.name],
        )


VERBS = (
    Verb(
        "character",
        "Add a character, or change one",
        character,
        "character Vex solars=500 fate=3",
        (NAME,),
        (SOLARS, FATE, TECH_PRIEST, STATE, INVESTED),
    ),
    Verb(
        "skill",
        "Enter a skill or specialisation",
        skill,
        'skill Vex "Stealth (Hide)" total=50 advances=1',
        (WHO, SKILL),
        (TOTAL, ADVANCES),
    ),
    Verb(
        "item",
        "Enter a weapon or other item",
        item,
        "item Vex Lasgun flaws=Bulky",
        (WHO, ITEM),
        (QUALITIES, FLAWS, ANOTHER, NTH),
    ),
    Verb("injury", "Enter an injury", injury, 'injury Vex "Broken arm"', (WHO, INJURY), (ANOTHER,)),
    Verb(
        "augmetic",
        "Enter an augmetic already fitted",
        augmetic,
        'augmetic Vex "Bionic eye"',
        (WHO, AUGMETIC),
        (ANOTHER,),
    ),
    Verb(
        "influence",
        "Set lasting Influence with a faction; the Patron's is secret",
        influence,
        "influence Vex Administratum value=+1",
        (WHO.but(help="the character, or patron", offers=_influential), FACTION),
        (VALUE,),
    ),
    Verb(
        "contact",
        "Enter a contact",
        contact,
        'contact Vex "Scribe Hale" faction=Administratum influence=1',
        (WHO, CONTACT),
        (FACTION.but(help="their faction, if any", required=False, ask=True), INFLUENCE),
    ),
    Verb(
        "fumbles",
        "Set how often a character has fumbled with a faction",
        fumbles,
        "fumbles Vex Administratum count=1",
        (WHO, FACTION),
        (FUMBLES,),
    ),
    Verb(
        "boon",
        "Grant a boon, or set how many are held",
        boon,
        "boon Vex advantage Stealth uses=2",
        (HOLDER, BOON, SUBJECT.but(ask=lambda _, given: boons.takes_subject(given[BOON]))),
        (USES,),
    ),
    Verb(
        "slots",
        "Give a character or the party more or fewer slots",
        slots,
        "slots party extra=+1",
        (HOLDER,),
        (BY, ALWAYS),
    ),
)
