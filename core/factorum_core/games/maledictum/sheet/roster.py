"""The columns that an imported roster can have in Imperium Maledictum."""

import re
from collections.abc import Sequence

from factorum_core.common.characters import CONTACT
from factorum_core.common.merging.parts import TOTALS, number
from factorum_core.engine.roster_format import Belongings, Column, FactionColumn, RosterFormat
from factorum_core.games.maledictum import characteristics
from factorum_core.games.maledictum.advances.rules import TALENT, VALUE
from factorum_core.games.maledictum.data import PATRON
from factorum_core.games.maledictum.sheet import parts
from factorum_core.games.maledictum.sheet import rules as sheet
from factorum_core.model.categories import base_skill
from factorum_core.model.sheet_records import Figure
from factorum_core.model.state import Skill
from factorum_core.model.text import fold

# Each with the key of the characteristic that it usually rests on.
SKILLS = {skill: characteristics.SHORT[name].lower() for skill, name in sorted(characteristics.RESTS_ON.items())}


def _beside_spent_xp(headings: Sequence[str]) -> str | None:
    spent = any(re.search(r"(\b|xp|_)(spent|used)", heading, re.IGNORECASE) for heading in headings)
    return "beside what is spent, it could be all the XP earned; if it is not, head it Unspent XP" if spent else None


def _advanced(figures: Sequence[Figure], skills: Sequence[Skill]) -> list[str]:
    """The skills above their characteristic, and the specialisations that are not known to equal their skill."""
    totals = {figure.name: number(figure.value) for figure in figures if figure.part == TOTALS.key}
    values = {figure.name: number(figure.value) for figure in figures if figure.part == parts.CHARACTERISTICS.key}
    known = {fold(skill.name): skill.total for skill in skills} | {fold(name): total for name, total in totals.items()}

    def is_advanced(name: str) -> bool:
        characteristic, total, parent = characteristics.resting_on(name), totals[name], base_skill(name)
        if characteristic is None:
            return False
        if parent == name:
            return total > values.get(characteristic, total)
        return total > known.get(fold(parent), values.get(characteristic, 0))

    return list(filter(is_advanced, totals))


MONEY = ("solar", "askels", "askel", "money", "thrones", "throne gelt", "gelt", "cash", "purse", "funds")
UNSPENT = ("unspent", "available", "current", "remaining", "left")
UNSPENT_XP = tuple(heading for word in UNSPENT for heading in (f"{word} XP", f"XP {word}", f"{word} experience"))
COLUMNS = (
    Column("Solars", sheet.SOLARS, parts.SOLARS, MONEY),
    Column("Fate", sheet.FATE, parts.FATE, ("fate points", "fate total", "total fate", "fate max", "max fate", "FP")),
    Column("XP", sheet.XP, parts.XP, ("exp", "experience", "experience points"), doubt=_beside_spent_xp),
    Column("Unspent XP", sheet.XP, parts.XP, UNSPENT_XP),
    Column("Corruption", sheet.CORRUPTION, parts.CORRUPTION, ("corruption points",)),
    Column("Characteristic", VALUE, parts.CHARACTERISTICS, subjects=characteristics.NAMES),
    Column("Tech-priest", sheet.TECH_PRIEST, parts.TECH_PRIEST, ("is tech-priest",)),
    Belongings("Talents", TALENT, parts.TALENTS, ("talent", "psychic powers", "psychic power")),
    Belongings("Contacts", CONTACT, parts.CONTACTS),
    Belongings("Injuries", sheet.INJURY, parts.INJURIES, ("injury",)),
    Belongings("Augmetics", sheet.AUGMETIC, parts.AUGMETICS, ("augmetic",)),
    FactionColumn("Influence", sheet.VALUE, parts.INFLUENCE),
)
ROSTER = RosterFormat(
    columns=COLUMNS,
    parts=parts.CHARACTER,
    roles={PATRON: parts.PATRON},
    terms=parts.terms,
    advanced=_advanced,
    skills=tuple(SKILLS),
    template=(
        "Solars",
        "Fate",
        "Tech-priest",
        "Items",
        "Injuries",
        "Influence (Administratum)",
        *(heading for skill in SKILLS for heading in (skill, f"{skill} advances")),
        "Rapport (Charm)",
        "Rapport (Inquiry)",
        "Tech (Engineering)",
    ),
    name_headings=("agent",),
    groups=("acolytes", "agents", "familiars"),
    not_skills=("Solars", *MONEY, "Fate", "Influence", "slots", "invested", "corruption", "fatigue", "wound", "wounds"),
    characteristics=tuple(name for name, full in characteristics.NAMES.items() if name != full),
    not_characters=(PATRON,),
    other_files=("a Foundry actor",),
)
PARTS = (ROSTER,)
