"""The headings of a blank spreadsheet, for each game."""

from factorum_saves.imports import skills

IMPERIUM_MALEDICTUM = (
    "Name",
    "Solars",
    "Fate",
    "Tech-priest",
    "Items",
    "Injuries",
    "Influence (Administratum)",
    *(heading for skill in skills.IMPERIUM_MALEDICTUM for heading in (skill, f"{skill} advances")),
    "Rapport (Charm)",
    "Rapport (Inquiry)",
    "Tech (Engineering)",
)
ROGUE_TRADER = ("Name", "Fate", "Command", *(skill for skill in skills.ROGUE_TRADER if skill != "Command"))
