"""What an imported roster can hold for Imperium Maledictum."""

from factorum_core.engine.roster_format import Belongings, Detail, RosterFormat, Standing
from factorum_core.games.maledictum import characteristics
from factorum_core.games.maledictum.data import PATRON
from factorum_core.games.maledictum.sheet import parts
from factorum_core.games.maledictum.sheet import rules as sheet

# Each with the key of the characteristic that it usually rests on.
SKILLS = {
    "Athletics": "str",
    "Awareness": "per",
    "Dexterity": "ag",
    "Discipline": "wil",
    "Fortitude": "tgh",
    "Intuition": "per",
    "Linguistics": "int",
    "Logic": "int",
    "Lore": "int",
    "Medicae": "int",
    "Melee": "ws",
    "Navigation": "int",
    "Piloting": "ag",
    "Presence": "wil",
    "Psychic Mastery": "wil",
    "Ranged": "bs",
    "Rapport": "fel",
    "Reflexes": "ag",
    "Stealth": "ag",
    "Tech": "int",
}

SOLARS = Detail(
    title="Solars",
    aliases=("solar", "askels", "askel", "money", "thrones", "throne gelt", "gelt", "cash", "purse", "funds"),
    field=sheet.SOLARS,
    part=parts.SOLARS,
)
FATE = Detail(
    title="Fate",
    aliases=("fate points", "fate total", "total fate", "fate max", "max fate", "FP"),
    field=sheet.FATE,
    part=parts.FATE,
)
TECH_PRIEST = Detail(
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
INFLUENCE = Standing(title="Influence", field=sheet.VALUE, part=parts.INFLUENCE)

ROSTER = RosterFormat(
    columns=(SOLARS, FATE, TECH_PRIEST, INJURIES, AUGMETICS, INFLUENCE),
    parts=parts.CHARACTER,
    roles={PATRON: parts.PATRON},
    terms=parts.terms,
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
