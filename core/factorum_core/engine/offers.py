"""The likely answers to a field, best first, for prompts and completion."""

from collections.abc import Sequence
from typing import assert_never

from factorum_core import misfortunes, orders, sheets
from factorum_core.model.fields import WHO, AnyField, Choice, Flag, Offer, Ref
from factorum_core.model.state import Character, Filled, Skill, State
from factorum_core.model.text import count, find, same, signed


def owner(state: State, given: Filled) -> Character | None:
    """The character whose sheet a command is about."""
    return find(state.characters, given.get(WHO) or "")


def _skills(skills: Sequence[Skill]) -> list[Offer]:
    best_first = sorted(skills, key=lambda skill: (-skill.total, not sheets.is_specialisation(skill.name)))
    return [Offer(each.name, f"{each.total}, {count(each.advances, 'advance')}") for each in best_first]


def trained_skills(state: State, given: Filled) -> list[Offer]:
    who = owner(state, given)
    skills = who.skills if who else []
    return _skills([each for each in skills if each.advances]) + _skills([each for each in skills if not each.advances])


def crafts(state: State, _: Filled) -> list[Offer]:
    return [Offer(each.name, f"{each.progress} of {each.needed} SL") for each in state.projects if each.kind == "craft"]


def is_out(state: State, hirelings: str) -> bool:
    return any(same(str(e.values.get("hirelings", "")), hirelings) for e in state.endeavours if e.order)


def hirelings(state: State, _: Filled) -> list[Offer]:
    crews = [(each, is_out(state, each.name)) for each in state.assets if each.kind == "hirelings"]
    return [
        Offer(each.name, f"{each.quality}, {signed(orders.HIRELINGS[each.quality])}{', out on an order' * out}")
        for each, out in sorted(crews, key=lambda crew: crew[1])
    ]


def rescuable(state: State, _: Filled) -> list[Offer]:
    return [Offer(each.name, misfortunes.toll(each)) for each in misfortunes.rescuable(state)]


def _factions(state: State) -> list[Offer]:
    """Those that the party is already whispering among come first."""
    begun = {
        each.name: f"{each.kind} at {each.progress} SL" for each in state.projects if each.kind in ("praise", "slander")
    }
    return [Offer(name, begun.get(name, "")) for name in sorted(state.factions, key=lambda name: name not in begun)]


def known(state: State, ref: Ref, who: Character | None) -> list[Offer]:
    """Everything of one sort that the campaign, or this character's sheet, has."""
    who = who or Character("")
    match ref:
        case Ref.CHARACTER:
            return [Offer(each.name, "" if each.status == "present" else each.status) for each in state.characters]
        case Ref.SKILL:
            return _skills(who.skills)
        case Ref.CONTACT:
            return [Offer(each.name, f"{each.faction or ''} {signed(each.influence)}".strip()) for each in who.contacts]
        case Ref.FACTION:
            return _factions(state)
        case Ref.EXPERT:
            return [Offer(each.name, each.kind) for each in state.experts]
        case Ref.INJURY:
            names = who.injuries
        case Ref.AUGMETIC:
            names = who.augmetics
        case Ref.ITEM:
            names = [each.name for each in who.items]
        case Ref.PROJECT:
            names = [each.name for each in state.projects]
        case Ref.ASSET:
            names = [each.name for each in state.assets]
        case Ref.DEBT:
            names = [each.name for each in state.debts]
        case Ref.MISFORTUNE:
            names = [each.name for each in state.misfortunes]
        case Ref.TEMPLATE:
            names = [each.name for each in state.templates]
        case Ref.HOMEBREW:
            names = [each.name for each in state.recipes]
        case _:
            assert_never(ref)
    return [Offer(name) for name in dict.fromkeys(names)]


def for_field(state: State, field: AnyField, given: Filled) -> list[Offer]:
    if field.offers:
        return list(field.offers(state, given))
    if isinstance(field, Choice):
        return [Offer(word) for word in field.among]
    if isinstance(field, Flag):
        return [Offer("yes"), Offer("no")]
    return known(state, field.ref, owner(state, given)) if field.ref else []
