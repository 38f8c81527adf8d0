"""Whole characters without their ids, so that a test can write out the one that it expects."""

from dataclasses import dataclass, field
from typing import NamedTuple

from msgspec.structs import asdict

from factorum_core.games.maledictum import boons, influence
from factorum_core.games.maledictum.data import Sheet
from factorum_core.model.categories import faction_of


class Skill(NamedTuple):
    name: str
    total: int
    advances: int = 0


class Contact(NamedTuple):
    name: str
    faction: str | None = None
    influence: int = 0


class Item(NamedTuple):
    name: str
    qualities: tuple = ()
    flaws: tuple = ()


class Boon(NamedTuple):
    kind: str
    subject: str | None = None
    spent: bool = False


@dataclass
class Character:
    name: str
    status: str = "present"
    skills: list = field(default_factory=list)
    contacts: list = field(default_factory=list)
    items: list = field(default_factory=list)
    solars: int = 0
    invested: int = 0
    fate: int = 0
    tech_priest: bool = False
    slots_spent: int = 0
    slots_now: int = 0
    slots_always: int = 0
    xp: int = 0
    corruption: int = 0
    characteristics: dict = field(default_factory=dict)
    talents: list = field(default_factory=list)
    influence: dict = field(default_factory=dict)
    fumbles: list = field(default_factory=list)
    injuries: list = field(default_factory=list)
    augmetics: list = field(default_factory=list)
    boons: list = field(default_factory=list)
    plans: list = field(default_factory=list)
    last_plans: list = field(default_factory=list)
    lessons: list = field(default_factory=list)


def plain_boons(state, held):
    return [Boon(each.kind, boons.subject(state, each), each.spent) for each in held]


def plain(state, who):
    sheet = Sheet.of(who)
    named = {
        "skills": [Skill(each.name, each.total, each.advances) for each in who.skills],
        "contacts": [Contact(each.name, faction_of(state, each), each.regard) for each in who.contacts],
        "items": [Item(each.name, tuple(each.qualities), tuple(each.flaws)) for each in who.items],
        "influence": influence.figures(state, sheet.influence),
        "injuries": [each.name for each in sheet.injuries],
        "augmetics": [each.name for each in sheet.augmetics],
        "boons": plain_boons(state, sheet.boons),
    }
    return Character(who.name, who.status, **asdict(sheet) | named)


def characters(state):
    return [plain(state, who) for who in state.characters]
