"""The nine characteristics, and the skills that rest on each."""

from factorum_core.engine import sheets
from factorum_core.games.maledictum.data import Sheet
from factorum_core.model.categories import base_skill
from factorum_core.model.errors import MissingSkill, Refusal
from factorum_core.model.state import Character, Skill
from factorum_core.model.text import spelling, unknown

SKILLS = {
    "Weapon Skill": ("Melee",),
    "Ballistic Skill": ("Ranged",),
    "Strength": ("Athletics",),
    "Toughness": ("Fortitude",),
    "Agility": ("Dexterity", "Piloting", "Reflexes", "Stealth"),
    "Intelligence": ("Linguistics", "Logic", "Lore", "Medicae", "Navigation", "Tech"),
    "Perception": ("Awareness", "Intuition"),
    "Willpower": ("Discipline", "Presence", "Psychic Mastery"),
    "Fellowship": ("Rapport",),
}
SHORT = dict(zip(SKILLS, ("WS", "BS", "Str", "Tgh", "Ag", "Int", "Per", "Wil", "Fel"), strict=True))
NAMES = (
    {name: name for name in SKILLS}
    | {short: name for name, short in SHORT.items()}
    | {"S": "Strength", "T": "Toughness", "Agi": "Agility", "WP": "Willpower"}
)
RESTS_ON = {skill: name for name, skills in SKILLS.items() for skill in skills}


def full_name(typed: str) -> str:
    known = spelling(NAMES, " ".join(typed.replace("-", " ").replace("_", " ").split()))
    if known is None:
        raise Refusal(unknown("characteristic", typed, SKILLS))
    return NAMES[known]


def resting_on(skill: str) -> str | None:
    return RESTS_ON.get(spelling(RESTS_ON, base_skill(skill)) or "")


def in_order(who: Character) -> dict[str, int]:
    values = Sheet.of(who).characteristics
    return {name: values[name] for name in SKILLS if name in values}


def skill_used(who: Character, name: str) -> Skill:
    """The skill that a test uses. One that is not on the sheet tests at its characteristic."""
    try:
        return sheets.skill_used(who, name)
    except MissingSkill:
        value = Sheet.of(who).characteristics.get(resting_on(name) or "")
        if value is None:
            raise
        return Skill("", spelling(RESTS_ON, base_skill(name)) or name, value)


def set_value(who: Character, name: str, value: int) -> list[Skill]:
    """Set a characteristic. If it was already set, move the totals that rest on it, and return those skills."""
    values = Sheet.of(who).characteristics
    change = value - values.get(name, value)
    values[name] = value
    moved = [skill for skill in who.skills if change and resting_on(skill.name) == name]
    for skill in moved:
        skill.total = max(skill.total + change, 0)
    return moved
