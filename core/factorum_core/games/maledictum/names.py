"""The names that prompts offer. Any other is allowed too."""

from factorum_core.games.maledictum.characteristics import RESTS_ON
from factorum_core.model.categories import FACTIONS, SKILLS

SPECIALISATIONS = {
    "Athletics": "Climbing, Might, Riding, Running, Swimming",
    "Awareness": "Sight, Smell, Sound, Taste, Touch, Psyniscience",
    "Dexterity": "Lock Picking, Pickpocket, Sleight of Hand, Defuse",
    "Discipline": "Composure, Fear, Psychic",
    "Fortitude": "Endurance, Pain, Poison",
    "Intuition": "Group, People, Surroundings",
    "Linguistics": "Cipher, High Gothic, Forbidden",
    "Logic": "Evaluation, Investigation",
    "Lore": "Academics, Adeptus Terra, Planet, Sector, Theology, Forbidden",
    "Medicae": "Animal, Human",
    "Melee": "Brawling, One-handed, Two-handed",
    "Navigation": "Surface, Tracking, Void, Warp",
    "Piloting": "Aeronautica, Civilian, Military, Minor Voidship, Major Voidship",
    "Presence": "Interrogation, Intimidation, Leadership",
    "Psychic Mastery": "Biomancy, Divination, Pyromancy, Telekinesis, Telepathy",
    "Ranged": "Long Guns, Ordnance, Pistols, Thrown",
    "Rapport": "Animals, Charm, Deception, Haggle, Inquiry",
    "Reflexes": "Acrobatics, Balance, Dodge",
    "Stealth": "Conceal, Hide, Move Silently",
    "Tech": "Augmetics, Engineering, Security",
}
SKILL_NAMES = (
    *sorted(RESTS_ON),
    *(f"{skill} ({field})" for skill, listed in SPECIALISATIONS.items() for field in listed.split(", ")),
)
FACTION_NAMES = (
    "Adeptus Administratum",
    "Adeptus Astra Telepathica",
    "Adeptus Mechanicus",
    "Adeptus Ministorum",
    "Astra Militarum",
    "Navis Imperialis",
    "Inquisition",
    "Rogue Trader Dynasties",
    "Infractionists",
)
QUALITIES = ("Durable", "Lightweight", "Master-crafted", "Ornamental")
FLAWS = ("Bulky", "Shoddy", "Ugly", "Unreliable")

SUGGESTIONS = {
    SKILLS.key: SKILL_NAMES,
    "skills": SKILL_NAMES,
    FACTIONS.key: FACTION_NAMES,
    "qualities": QUALITIES,
    "quality": QUALITIES,
    "flaws": FLAWS,
    "flaw": FLAWS,
}
