"""Reading the sheets: who is in the party, and what their figures come to."""

from collections.abc import Sequence

from factorum_core import house
from factorum_core.model.checks import Part
from factorum_core.model.errors import MissingSkill, Refusal
from factorum_core.model.state import Boon, Character, Endeavour, Project, Skill, State
from factorum_core.model.text import N, find, same, spelling, unknown

PARTY, PATRON, DYNASTY = "party", "patron", "dynasty"
MAX_INFLUENCE = 5
MAX_DEFENCES = 3


def known(things: Sequence[N], name: str, what: str) -> N:
    thing = find(things, name)
    if thing is None:
        raise Refusal(unknown(what, name, (each.name for each in things)))
    return thing


def character(state: State, name: str) -> Character:
    return known(state.characters, name, "character")


def answering_to(state: State, name: str) -> Character | None:
    """The character who has this name, or else had it before a rename."""
    renamed = (each for each in state.characters if spelling(each.former_names, name))
    return find(state.characters, name) or next(renamed, None)


def once_called(state: State, name: str) -> Character:
    return answering_to(state, name) or character(state, name)


def present(state: State, name: str) -> Character:
    who = character(state, name)
    if who.status != "present":
        raise Refusal(f"{who.name} is {who.status}, and only present characters take part")
    return who


def party(state: State) -> list[Character]:
    return [each for each in state.characters if each.status == "present"]


def whole_party(state: State) -> list[Character]:
    """The party, for something that cannot be done without one."""
    members = party(state)
    if not members:
        raise Refusal("nobody is in the party; add a character first")
    return members


def endeavour(state: State, number: int) -> Endeavour:
    for each in state.endeavours:
        if each.id == number:
            return each
    raise Refusal(f"endeavour {number} is over" if 0 < number < state.next_id else f"there is no endeavour {number}")


def project(state: State, kind: str, name: str) -> Project | None:
    return find((each for each in state.projects if each.kind == kind), name)


def slots(state: State, who: Character) -> int:
    return max(state.house[house.SLOTS] + who.slots_now + who.slots_always, 0)


def slots_left(state: State, who: Character) -> int:
    return max(slots(state, who) - who.slots_spent, 0)


def is_specialisation(skill: str) -> bool:
    return skill.endswith(")") and " (" in skill


def skill_used(who: Character, name: str) -> Skill:
    """The skill that a test uses: a specialisation that is not on the sheet falls back to its plain skill."""
    skill = find(who.skills, name) or find(who.skills, name.partition(" (")[0])
    if skill is None:
        raise MissingSkill(who.name, name)
    return skill


def skill_part(who: Character, name: str) -> Part:
    skill = skill_used(who, name)
    return Part(skill.name, skill.total)


def has_advance(who: Character, name: str) -> bool:
    skill = find(who.skills, name)
    return skill is not None and skill.advances > 0


def unspent(boons: list[Boon]) -> list[Boon]:
    return [boon for boon in boons if not boon.spent]


def fate(who: Character) -> int:
    return who.fate + sum(boon.kind == "fate" for boon in who.boons)


def tally(figures: dict[str, int], faction: str) -> int:
    return figures.get(spelling(figures, faction) or faction, 0)


def influence(who: Character) -> dict[str, int]:
    """Influence with each faction, boons included."""
    total = dict(who.influence)
    for boon in who.boons:
        if boon.kind == "influence" and boon.subject:
            total[boon.subject] = total.get(boon.subject, 0) + 1
    return total


def standing(who: Character, contact: str) -> int:
    """A contact's own Influence plus their faction's."""
    found = known(who.contacts, contact, "contact")
    return found.influence + (tally(influence(who), found.faction) if found.faction else 0)


def boon_holder(state: State, name: str) -> State | Character:
    return state if same(name, PARTY) else character(state, name)


def uses_profit(state: State) -> bool:
    """Whether this table plays Rogue Trader, as far as players could tell."""
    return bool(state.profit_trail or state.achievement or state.assets or any(e.order for e in state.endeavours))
