"""Looking things up in a campaign: who is in the party, and which skill a test uses."""

from collections.abc import Iterable

from factorum_core.model.categories import CHARACTERS, base_skill
from factorum_core.model.errors import MissingSkill, Refusal
from factorum_core.model.records import Filled, Id, Thing
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import Character, Endeavour, Skill, State
from factorum_core.model.text import find, same

PARTY = "party"
THE_PARTY = Thing("", "The party")  # as the subject of a log entry
STASH = "stash"
THE_STASH = "The stash"  # which still names it if a character is called Stash


def find_character(state: State, name: str) -> Character | None:
    """The character of that name, if any. The newest is tried first, since an import names each newcomer often."""
    return next((who for who in reversed(state.characters) if who.name == name), None) or find(state.characters, name)


def character(state: State, name: str) -> Character:
    return find_character(state, name) or CHARACTERS.named(state, name)


def character_by_id(state: State, wanted: Id) -> Character:
    who = CHARACTERS.by_id(state, wanted)
    if who is None:
        raise Refusal("that character is no longer in the campaign")
    return who


def characters_by_id(state: State, ids: Iterable[Id]) -> list[Character]:
    return [character_by_id(state, wanted) for wanted in ids]


def names_the_stash(state: State, name: str) -> bool:
    return (same(name, STASH) or same(name, THE_STASH)) and not find(state.characters, name)


def owner(state: State, given: Filled) -> Character | None:
    """The character whose sheet a command is about."""
    if WHO not in given:
        return None
    return state.stash if names_the_stash(state, given[WHO]) else find(state.characters, given[WHO])


def check_present(who: Character) -> Character:
    if who.status != "present":
        raise Refusal(f"{who.name} is {who.status}, and only present characters take part")
    return who


def present(state: State, name: str) -> Character:
    return check_present(character(state, name))


def party(state: State) -> list[Character]:
    return [who for who in state.characters if who.status == "present"]


def whole_party(state: State) -> list[Character]:
    """The party, for something that cannot be done without one."""
    members = party(state)
    if not members:
        raise Refusal("nobody is in the party; add a character first")
    return members


def endeavour(state: State, number: int) -> Endeavour:
    for e in state.endeavours:
        if e.number == number:
            return e
    over = 0 < number < state.next_endeavour
    raise Refusal(f"endeavour {number} is over" if over else f"there is no endeavour {number}")


def actor(state: State, e: Endeavour) -> Character:
    return character_by_id(state, e.members[0])


def members(state: State, e: Endeavour) -> list[Character]:
    return characters_by_id(state, e.members)


def everyone_in(state: State, e: Endeavour) -> list[Character]:
    """An endeavour's members, and then its helpers."""
    return characters_by_id(state, e.members + e.helpers)


def skill_used(who: Character, name: str) -> Skill:
    """The skill that a test uses: a specialisation that is not on the sheet falls back to its plain skill."""
    skill = find(who.skills, name) or find(who.skills, base_skill(name))
    if skill is None:
        raise MissingSkill(who.name, name)
    return skill
