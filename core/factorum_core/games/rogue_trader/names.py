"""The names that prompts offer. Any other is allowed too."""

SKILL_NAMES = """Command, Acrobatics, Awareness, Barter, Blather, Carouse, Charm, Chem-Use, Ciphers, Climb, Commerce,
    Common Lore, Concealment, Contortionist, Deceive, Demolition, Disguise, Dodge, Drive, Evaluate, Forbidden Lore,
    Gamble, Inquiry, Interrogation, Intimidate, Invocation, Literacy, Logic, Medicae, Navigation, Performer, Pilot,
    Psyniscience, Scholastic Lore, Scrutiny, Search, Secret Tongue, Security, Shadowing, Silent Move, Sleight of Hand,
    Speak Language, Survival, Swim, Tech-Use, Tracking, Trade, Wrangling"""
SKILLS = tuple(name.strip() for name in SKILL_NAMES.split(","))
