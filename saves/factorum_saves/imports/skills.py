"""The names of both games' skills. Any other name works too; these tell a roster's headings from its people."""

# Each with the key of the characteristic that it usually rests on.
IMPERIUM_MALEDICTUM = {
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


def _names(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(","))


ROGUE_TRADER = _names(
    """Acrobatics, Awareness, Barter, Blather, Carouse, Charm, Chem-Use, Ciphers, Climb, Command, Commerce, Common Lore,
    Concealment, Contortionist, Deceive, Demolition, Disguise, Dodge, Drive, Evaluate, Forbidden Lore, Gamble, Inquiry,
    Interrogation, Intimidate, Invocation, Literacy, Logic, Medicae, Navigation, Performer, Pilot, Psyniscience,
    Scholastic Lore, Scrutiny, Search, Secret Tongue, Security, Shadowing, Silent Move, Sleight of Hand, Speak Language,
    Survival, Swim, Tech-Use, Tracking, Trade, Wrangling"""
)
CHARACTERISTICS = _names(
    """Weapon Skill, Ballistic Skill, Strength, Toughness, Agility, Intelligence, Perception, Willpower, Fellowship,
    WS, BS, Str, Tgh, Ag, Int, Per, Wil, WP, Fel"""
)
KNOWN = (*IMPERIUM_MALEDICTUM, *ROGUE_TRADER, *CHARACTERISTICS, "Persuasion")
