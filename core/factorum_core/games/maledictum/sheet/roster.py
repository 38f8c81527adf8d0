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


SOLARS = Column(
    title="Solars",
    aliases=("solar", "askels", "askel", "money", "thrones", "throne gelt", "gelt", "cash", "purse", "funds"),
    field=sheet.SOLARS,
    part=parts.SOLARS,
)
FATE = Column(
    title="Fate",
    aliases=("fate points", "fate total", "total fate", "fate max", "max fate", "FP"),
    field=sheet.FATE,
    part=parts.FATE,
)
XP = Column(
    title="XP",
    aliases=("exp", "experience", "experience points"),
    field=sheet.XP,
    part=parts.XP,
    doubt=_beside_spent_xp,
)
UNSPENT_XP = Column(
    title="Unspent XP",
    aliases=tuple(
        heading
        for word in ("unspent", "available", "current", "remaining", "left")
        for heading in (f"{word} XP", f"XP {word}", f"{word} experience")
    ),
    field=sheet.XP,
    part=parts.XP,
)
CORRUPTION = Column(title="Corruption", aliases=("corruption points",), field=sheet.CORRUPTION, part=parts.CORRUPTION)
CHARACTERISTIC = Column(title="Characteristic", subjects=characteristics.NAMES, field=VALUE, part=parts.CHARACTERISTICS)
TALENTS = Belongings(
    title="Talents", aliases=("talent", "psychic powers", "psychic power"), field=TALENT, part=parts.TALENTS
)
CONTACTS = Belongings(title="Contacts", field=CONTACT, part=parts.CONTACTS)
TECH_PRIEST = Column(
    title="Tech-priest",
    aliases=("is tech-priest",),
    field=sheet.TECH_PRIEST,
    part=parts.TECH_PRIEST,
)
INJURIES = Belongings(
    title="Injuries",
    aliases=("injury",),
    field=sheet.INJURY,
    part=parts.INJURIES,
)
AUGMETICS = Belongings(
    title="Augmetics",
    aliases=("augmetic",),
    field=sheet.AUGMETIC,
    part=parts.AUGMETICS,
)
INFLUENCE = FactionColumn(title="Influence", field=sheet.VALUE, part=parts.INFLUENCE)

ROSTER = RosterFormat(
    columns=(
        SOLARS,
        FATE,
        XP,
        UNSPENT_XP,
        CORRUPTION,
        CHARACTERISTIC,
        TECH_PRIEST,
        TALENTS,
        CONTACTS,
        INJURIES,
        AUGMETICS,
        INFLUENCE,
    ),
    parts=parts.CHARACTER,
    roles={PATRON: parts.PATRON},
    terms=parts.terms,
    advanced=_advanced,
    skills=tuple(SKILLS),
    template=(
        SOLARS.title,
        FATE.title,
        TECH_PRIEST.title,
        "Items",
        INJURIES.title,
        f"{INFLUENCE.title} (Administratum)",
        *(heading for skill in SKILLS for heading in (skill, f"{skill} advances")),
        "Rapport (Charm)",
        "Rapport (Inquiry)",
        "Tech (Engineering)",
    ),
    name_headings=("agent",),
    groups=("acolytes", "agents", "familiars"),
    not_skills=(
        SOLARS.title,
        *SOLARS.aliases,
        FATE.title,
        INFLUENCE.title,
        "slots",
        "invested",
        "corruption",
        "fatigue",
        "wound",
        "wounds",
    ),
    characteristics=tuple(name for name, full in characteristics.NAMES.items() if name != full),
    not_characters=(PATRON,),
    other_files=("a Foundry actor",),
)
PARTS = (ROSTER,)
