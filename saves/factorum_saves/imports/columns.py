"""The columns that a roster can have in every game. Each game declares the rest in its `RosterFormat`."""

from factorum_core.common import characters
from factorum_core.common.merging import parts
from factorum_core.engine.roster_format import Belongings, Column

NAME = characters.NAME
NAME_HEADINGS = "name, names, character, characters, character name, char name, PC, PC name"
STATUS = Column(title="Status", field=characters.STATUS, part=parts.STATUS)
ITEMS = Belongings(
    title="Items",
    aliases=("item", "weapons", "weapon", "gear", "equipment"),
    field=characters.ITEM,
    part=parts.ITEMS,
)
TOTAL = Column(title="Total", field=characters.TOTAL, part=parts.TOTALS)  # these two are headed by a skill's name
ADVANCES = Column(title="Advances", field=characters.ADVANCES, part=parts.ADVANCES)

SKILL_NAMES = """Weapon Skill, Ballistic Skill, Strength, Toughness, Agility, Intelligence, Perception, Willpower,
    Fellowship, WS, BS, Str, Tgh, Ag, Int, Per, Wil, WP, Fel, Persuasion"""
SKILLS = tuple(name.strip() for name in SKILL_NAMES.split(","))
