"""Random names, numbers and dice, and what a game can add to random play."""

import shlex

from factorum_core.engine import sheets
from factorum_core.engine.rulebook import rulebook
from factorum_core.model.fields import Choice, Flag, Names, Number

NEEDED_SKILLS = ["Command", "Rapport", "Lore", "Tech", "Stealth"]
NAMES = {
    "character": ["Vex", "Mira", "Oda", "Dane O'Neil", "Æsa [the] Bold"],
    "skill": [*NEEDED_SKILLS, "Persuasion", "Rapport (Charm)", "Stealth (Hide)", "Tech (Engineering)"],
    "item": ["Lasgun", "Auspex", "Knife, rusty"],
    "contact": ["Hale", "Ives", "Juno", "Captain Rhee"],
    "faction": ["Administratum", "Ecclesiarchy", "House Orn"],
    "project": ["Auspex", "Servo-skull"],
    "debt": ["Back pay", "A relic for the Magos"],
    "misfortune": ["Tithe audit", "Pirates", "Cult", "Blight", "Mutiny", "Feud"],
    "template": ["Survey"],
    "homebrew": ["carouse"],
    None: ["Survey", "Lower docks", "The Den", "Trade run"],
}
LARGEST = {"days": 90, "months": 4, "needed": 6, "missions": 2, "ago": 40, "assists": 2, "profit": 4, "amount": 200}


def _text(value):
    if isinstance(value, list):
        return ",".join(str(each).replace(",", "\\,") for each in value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


def line(verb, /, **values):
    """A command line, without the values that are None."""
    pairs = (f"{key}={shlex.quote(_text(value))}" for key, value in values.items() if value is not None)
    return " ".join([verb, *pairs])


class Player:
    def __init__(self, rng, state):
        self.rng, self.state, self.games = rng, state, []
        self.party = sheets.party(state)
        self.someone = rng.choice(self.party or state.characters or [None])
        self.who = self.someone.name if self.someone else "Nobody"

    def maybe(self, value, chance=0.5):
        return value if self.rng.random() < chance else None

    def die(self):
        """Doubles and the ends of the scale come up more often than on a fair die."""
        return self.maybe(self.rng.choice([1, 5, 11, 33, 66, 88, 96, 100]), 0.2) or self.rng.randint(1, 100)

    def fresh(self, category=None):
        names = NAMES | {key: each for game in self.games for key, each in game.names.items()}
        name = self.rng.choice(names.get(category, names[None]))
        return self.maybe(name.upper(), 0.05) or name

    def known(self, category):
        offers = rulebook(self.state).categories[category].offers(self.state, self.someone) if category else []
        return self.rng.choice(offers).value if offers and self.rng.random() < 0.9 else self.fresh(category)

    def value(self, field):
        category = field.category.key if field.category else None
        if isinstance(field, Flag):
            return self.rng.random() < 0.5
        if isinstance(field, Choice):
            return self.rng.choice(field.among)
        if isinstance(field, Number):
            largest = LARGEST.get(field.key, 20 if field.low < 0 else 100)
            return self.rng.randint(max(field.low, -largest), min(field.high, largest))
        if isinstance(field, Names):
            return list(dict.fromkeys(self.known(category) for _ in range(self.rng.randint(1, 3))))
        return self.known(category)

    def some(self, fields, chance=0.3):
        return {field.key: self.value(field) for field in fields if field.required or self.rng.random() < chance}


class GameMoves:
    """What one game adds. Each method that gives lines gives those that one is then picked from."""

    names = {}  # for its own categories

    def __init__(self, player):
        self.player, self.rng, self.state = player, player.rng, player.state

    def newcomer(self):
        """Keys for a new character."""
        return {}

    def declaration(self, kind, values):
        """Make the random values of a declaration more plausible."""

    def dice(self, e):
        """How many an endeavour's roll takes, if not one for each member."""

    def wants_to_declare(self):
        return False

    def before_the_roll(self, e):
        return []

    def in_a_mission(self):
        return []

    def second_thoughts(self, e):
        return []

    def sheet(self):
        return []

    def world(self):
        return []
