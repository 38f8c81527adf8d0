"""Renaming and removing anything that has a name."""

from typing import Any

from factorum_core import links, misfortunes, sheets
from factorum_core.endeavours import craft
from factorum_core.engine import offers
from factorum_core.engine.commands import Command, Verb
from factorum_core.engine.turn import Turn
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import MAX_NAME, MAX_TEXT, WHO, AnyField, Choice, Name, Offer, Ref, Text
from factorum_core.model.log import Topic
from factorum_core.model.state import Character, Filled, Misfortune, Project, State
from factorum_core.model.text import listing, quoted, same, spelling, unknown
from factorum_core.verbs.characters import NTH, check_name
from factorum_core.verbs.homebrew import forget

ON_A_SHEET = {
    Ref.SKILL: "skills",
    Ref.ITEM: "items",
    Ref.INJURY: "injuries",
    Ref.AUGMETIC: "augmetics",
    Ref.CONTACT: "contacts",
}
SHARED = {
    Ref.CHARACTER: "characters",
    Ref.FACTION: "factions",
    Ref.EXPERT: "experts",
    Ref.PROJECT: "projects",
    Ref.ASSET: "assets",
    Ref.DEBT: "debts",
    Ref.MISFORTUNE: "misfortunes",
    Ref.TEMPLATE: "templates",
    Ref.HOMEBREW: "recipes",
}
MAY_REPEAT = (Ref.ITEM, Ref.INJURY, Ref.AUGMETIC, Ref.DEBT)


def _names(state: State, given: Filled) -> list[Offer]:
    if WHAT not in given:
        return []
    ref, who = Ref(given[WHAT]), offers.owner(state, given)
    sheets_searched = state.characters if ref in ON_A_SHEET and who is None else [who]
    return list(dict.fromkeys(offer for each in sheets_searched for offer in offers.known(state, ref, each)))


WHAT = Choice("what", "what sort of thing", among=tuple(ref.value for ref in Ref), required=True)
NAME = Text("name", "its name", required=True, offers=_names)
TO = Text("to", "its new name", required=True)
OWNER = WHO.but(help="whose sheet it is on")


def _keys(*more: AnyField) -> Any:
    return lambda _, command: (*([OWNER] if command[WHAT] in ON_A_SHEET else []), *more, NTH)


def _name(thing: Any) -> str:
    return thing if isinstance(thing, str) else str(thing.name)


def _locate(state: State, command: Command) -> tuple[Ref, Character | None, list[Any], int]:
    """The sort of thing, the sheet that it is on if any, the list that holds it and its place there."""
    ref = Ref(command[WHAT])
    owner = sheets.character(state, command[OWNER]) if ref in ON_A_SHEET else None
    things: list[Any] = getattr(owner, ON_A_SHEET[ref]) if owner else getattr(state, SHARED[ref])
    name = misfortunes.named(state, command[NAME]).name if ref is Ref.MISFORTUNE else command[NAME]
    places = [place for place, thing in enumerate(things) if same(_name(thing), name)]
    if not places:
        raise Refusal(unknown(ref, name, map(_name, things)))
    if command[NTH] > len(places):
        raise Refusal(f"there is no {ref} {quoted(name)} number {command[NTH]}: there are {len(places)}")
    return ref, owner, things, places[command[NTH] - 1]


def _title(ref: Ref, owner: Character | None, name: str) -> str:
    return name if ref is Ref.CHARACTER else f"{owner.name}'s {ref} {name}" if owner else f"The {ref} {name}"


def _log(turn: Turn, thing: object, owner: Character | None, text: str) -> None:
    who = thing if isinstance(thing, Character) else owner
    secret = isinstance(thing, Misfortune) and thing.hidden
    turn.say(Topic.SHEET, text, who=[who.name] if who else [], secret=secret)


def rename(turn: Turn, command: Command) -> None:
    ref, owner, things, place = _locate(turn.state, command)
    thing, old = things[place], _name(things[place])
    new = Name(TO.key, TO.help, ref=ref, longest=MAX_TEXT if ref is Ref.DEBT else MAX_NAME).parse(command[TO])
    others = [_name(each) for index, each in enumerate(things) if index != place]
    if ref is Ref.HOMEBREW or (isinstance(thing, Project) and thing.kind != craft.KEY):
        raise Refusal(f"{old} takes its name from its {'file' if ref is Ref.HOMEBREW else 'subject'}; rename that")
    if ref not in MAY_REPEAT and spelling(others, new):
        raise Refusal(f"another {ref} is already called {quoted(new)}")
    courted = turn.state.patron.influence
    if ref is Ref.FACTION and not same(old, new) and spelling(courted, old) and spelling(courted, new):
        raise Refusal(f"{quoted(new)} is already in use as a faction; choose another name")
    if isinstance(thing, Character):
        check_name(new)
        thing.former_names.append(old)
    if isinstance(thing, str):
        things[place] = new
    else:
        thing.name = new
    if ref not in MAY_REPEAT or not spelling(others, old):
        links.relink(turn.state, ref, old, new, owner)
    _log(turn, thing, owner, f"{_title(ref, owner, old)} is now called {new}")


def remove(turn: Turn, command: Command) -> None:
    state = turn.state
    ref, owner, things, place = _locate(state, command)
    thing, name, clause = things[place], _name(things[place]), ""
    if ref in (Ref.CHARACTER, Ref.FACTION, Ref.MISFORTUNE) and (busy := links.depending_on(state, ref, name)):
        raise Refusal(
            f"{name} has a part in endeavour {listing(str(e.id) for e in busy)}; resolve or cancel that first"
        )
    if isinstance(thing, Misfortune):
        clause = misfortunes.set_loss(turn, thing, 0)
    elif ref is Ref.FACTION:
        _forget_faction(state, name)
    elif ref is Ref.HOMEBREW:
        forget(state, name)
    elif ref is Ref.CHARACTER:
        for project in state.projects:
            if project.payer == name:
                project.payer, project.materials = None, 0
    del things[place]
    _log(turn, thing, owner, f"{_title(ref, owner, name)} is struck from the record{clause}")


def _forget_faction(state: State, name: str) -> None:
    state.projects = [each for each in state.projects if each.kind == craft.KEY or each.name != name]
    state.patron.influence = {
        faction: value for faction, value in state.patron.influence.items() if not same(faction, name)
    }
    for who in state.characters:
        who.influence.pop(name, None)
        who.fumbles.pop(name, None)
        who.boons = [boon for boon in who.boons if (boon.kind, boon.subject) != ("influence", name)]
        for contact in who.contacts:
            contact.faction = None if contact.faction == name else contact.faction


VERBS = (
    Verb(
        "rename",
        "Rename anything, keeping every link to it",
        rename,
        'rename item Lasgun who=Vex to="Old Faithful"',
        (WHAT, NAME),
        (OWNER.but(required=False), TO, NTH),
        _keys(TO),
    ),
    Verb(
        "remove",
        "Remove anything; a misfortune gives its loss back",
        remove,
        'remove injury "Broken arm" who=Vex',
        (WHAT, NAME),
        (OWNER.but(required=False), NTH),
        _keys(),
    ),
)
