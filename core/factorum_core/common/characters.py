"""Commands for a character's sheet. Each creates its subject, or changes only the keys given."""

from factorum_core.common import effects
from factorum_core.common.wording import GAINS
from factorum_core.engine import sheets
from factorum_core.engine.commands import Command, assign, verb, with_details
from factorum_core.engine.rulebook import add_game_data, extend, full_rulebook, rulebook
from factorum_core.engine.turn import Turn
from factorum_core.model.categories import CHARACTERS, CONTACTS, ITEMS, SKILLS, faction_of
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Choice, Flag, Name, Names, Number
from factorum_core.model.log import Topic
from factorum_core.model.records import Filled
from factorum_core.model.shared_fields import FACTION, SKILL, WHO
from factorum_core.model.state import Character, Item, Skill, State
from factorum_core.model.text import count, find, quoted, same, signed, spelling
from factorum_core.model.wording import Wording

STATUSES = {
    "present": Wording("present", "is with the party"),
    "absent": Wording("absent", "is away"),
    "retired": Wording("retired", "retires from service"),
    "dead": Wording("dead", "is dead. The Emperor protects", closes=True),
}

NAME = Name("name", "the character's name", category=CHARACTERS, required=True)
STATUS = Choice("status", "only those present are in the party", among=tuple(STATUSES))
TOTAL = Number("total", "the number to roll under", high=999, ask=True, insist=True)
ADVANCES = Number(
    "advances",
    "advances bought in it",
    high=99,
    default=0,
    ask=lambda state, _: any(game.rules.has_advances for game in rulebook(state).games),
)
ITEM = Name("name", "the item", category=ITEMS, required=True)
QUALITIES = Names("qualities", "its qualities")
FLAWS = Names("flaws", "its flaws")
ANOTHER = Flag("another", "add one more, though the sheet has one of that name")
NTH = Number("nth", "which one, if several share the name", low=1, high=9_999, default=1, label="which")
COUNT = Number("count", "how many", low=1, high=999, default=1)
CONTACT = Name("name", "the contact", category=CONTACTS, required=True)
THEIR_FACTION = FACTION.but(help="their faction, if any", required=False, ask=True)


def check_name(name: str) -> None:
    """Refuse a name that any game reserves, for the campaign may come to play that game."""
    reserved = [sheets.PARTY, *(word for game in full_rulebook().games for word in game.reserved_names)]
    if word := spelling(reserved, name):
        raise Refusal(f"{quoted(name)} is not a name for a character: commands use it for the {word}")


@verb("Add a character, or change one", "character Vex", words=(NAME,), keys=(STATUS,))
def character(turn: Turn, command: Command) -> None:
    state, name = turn.state, command[NAME]
    who = sheets.find_character(state, name)
    new = who is None
    if who is None:
        check_name(name)
        state.characters.append(who := Character(turn.new_id(CHARACTERS, name), name))
        add_game_data(state)
    before = who.status
    who.status = command.get(STATUS, before)
    details = extend(turn, command)
    if new or details:
        text = f"{who.name} joins the party" if new else f"{who.name}'s sheet is changed"
        turn.say(Topic.SHEET, with_details(text, details), who=[who])
    if who.status != before:
        turn.say(Topic.NOTE, STATUSES[who.status](), who)


@verb(
    "Enter a skill or specialisation",
    'skill Vex "Stealth (Hide)" total=50 advances=1',
    words=(WHO, SKILL),
    keys=(TOTAL, ADVANCES),
)
def skill(turn: Turn, command: Command) -> None:
    who, name = sheets.character(turn.state, command[WHO]), command[SKILL]
    found = find(who.skills, name)
    if found is None:
        who.skills.append(found := Skill(turn.new_id(SKILLS, name), name, command[TOTAL]))
    assign(found, command, TOTAL, ADVANCES)
    trained = f", with {count(found.advances, 'advance')}" if found.advances else ""
    turn.say(Topic.SHEET, f"{who.name} has {found.name} at {found.total}{trained}", who=[who])


def holder(state: State, name: str) -> Character:
    """The character of that name or, in a game that has one, the stash. It is opened when it is first named."""
    if not (sheets.names_the_stash(state, name) and any(game.has_stash for game in rulebook(state).games)):
        return sheets.character(state, name)
    if state.stash is None:
        state.stash = Character(sheets.STASH, sheets.THE_STASH)
        add_game_data(state)
    return state.stash


def nth_item(who: Character, first: Item, given: Filled) -> Item:
    """Among the items that share a name with `first`, the one that `nth` asks for."""
    namesakes = [item for item in who.items if same(item.name, first.name)]
    if given[NTH] > len(namesakes):
        raise Refusal(f"{who.name} has only {len(namesakes)} of {first.name}")
    return namesakes[given[NTH] - 1] if NTH in given else first


def alike(who: Character, item: Item) -> list[Item]:
    """An item, and then the others on the sheet with its name, qualities and flaws."""
    namesakes = (other for other in who.items if other is not item and same(other.name, item.name))
    return [item, *(other for other in namesakes if (other.qualities, other.flaws) == (item.qualities, item.flaws))]


def lot(state: State, who: Character, name: str, given: Filled) -> list[Item]:
    """The `count` items, all alike, that a command names on a sheet."""
    items = alike(who, nth_item(who, ITEMS.named(state, name, who), given))
    if given[COUNT] > len(items):
        raise Refusal(f"{who.name} has only {len(items)} of {effects.describe_item(items[0])}")
    return items[: given[COUNT]]


@verb(
    "Enter a weapon or other item",
    "item Vex Lasgun flaws=Bulky",
    words=(WHO, ITEM),
    keys=(QUALITIES, FLAWS, COUNT.but(help="how many there are, or with another how many more"), ANOTHER, NTH),
)
def item(turn: Turn, command: Command) -> None:
    who = holder(turn.state, command[WHO])
    first = find(who.items, command[ITEM])
    if first is None or command[ANOTHER]:
        name = first.name if first else command[ITEM]
        for _ in range(command[COUNT]):
            effects.item(turn, who, name, command.get(QUALITIES), command.get(FLAWS))
        turn.say(Topic.SHEET, GAINS(what=effects.times(effects.described(who.items[-1]), command[COUNT])), who)
        return
    owned = nth_item(who, first, command)
    changed = assign(owned, command, QUALITIES, FLAWS)
    had = alike(who, owned) if COUNT in command else [owned]
    for spare in had[command[COUNT] :]:
        who.items.remove(spare)
    for _ in range(command[COUNT] - len(had)):
        effects.item(turn, who, owned.name, owned.qualities, owned.flaws)
    if changed or command[COUNT] != len(had):
        carried = effects.times(effects.described(owned), command[COUNT])
        turn.say(
            Topic.SHEET, f"{who.name} now {'holds' if who is turn.state.stash else 'carries'} {carried}", who=[who]
        )


@verb(
    "Enter a contact",
    'contact Vex "Scribe Hale" faction=Administratum',
    words=(WHO, CONTACT),
    keys=(THEIR_FACTION,),
)
def contact(turn: Turn, command: Command) -> None:
    who = sheets.character(turn.state, command[WHO])
    found = effects.meet(turn, who, command[CONTACT])
    if FACTION in command:
        found.faction = effects.encounter(turn, command[FACTION]).id
    extend(turn, command)
    of = f" of {faction_of(turn.state, found)}" if found.faction else ""
    turn.say(Topic.SHEET, f"{who.name} knows {found.name}{of}, at {signed(found.regard)}", who=[who])
