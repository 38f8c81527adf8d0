"""What an imported roster can hold for Rogue Trader, which keeps only skills and items on an explorer."""

from factorum_core.engine.roster_format import RosterFormat
from factorum_core.games.rogue_trader.data import DYNASTY

SKILL_NAMES = """Command, Acrobatics, Awareness, Barter, Blather, Carouse, Charm, Chem-Use, Ciphers, Climb, Commerce,
    Common Lore, Concealment, Contortionist, Deceive, Demolition, Disguise, Dodge, Drive, Evaluate, Forbidden Lore,
    Gamble, Inquiry, Interrogation, Intimidate, Invocation, Literacy, Logic, Medicae, Navigation, Performer, Pilot,
    Psyniscience, Scholastic Lore, Scrutiny, Search, Secret Tongue, Security, Shadowing, Silent Move, Sleight of Hand,
    Speak Language, Survival, Swim, Tech-Use, Tracking, Trade, Wrangling"""
SKILLS = tuple(name.strip() for name in SKILL_NAMES.split(","))

ROSTER = RosterFormat(
    skills=SKILLS,
    template=SKILLS,
    name_headings=("explorer",),
    groups=("explorers",),
    not_skills=("profit", "PF", "achievement", "corruption", "insanity", "fatigue", "wound", "wounds"),
    characteristics=("WS", "BS", "S", "T", "Ag", "Int", "Per", "WP", "Fel"),
    not_characters=(DYNASTY, "Profit Factor"),
)
PARTS = (ROSTER,)
