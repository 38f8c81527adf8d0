"""What a spreadsheet's headings mean."""

import re
import string
import unicodedata
from enum import StrEnum
from typing import NamedTuple

from factorum_core import house
from factorum_core.model.fields import MAX_NAME
from factorum_core.model.state import State
from factorum_saves.imports import names, skills


class Sort(StrEnum):
    """Each value is the key or the verb that such a heading fills in."""

    NAME = "name"
    SOLARS = "solars"
    FATE = "fate"
    TECH_PRIEST = "tech_priest"
    STATUS = "status"
    ITEM = "item"
    INJURY = "injury"
    AUGMETIC = "augmetic"
    TOTAL = "total"
    ADVANCES = "advances"
    INFLUENCE = "influence"


class Heading(NamedTuple):
    sort: Sort
    subject: str = ""  # the skill or the faction
    known: bool = True  # if not, it is a skill only if its cells look like one's


def fold(text: str) -> str:
    """Letters and digits alone, so that `Tech-priest`, `tech priest` and `TechPriest?` are one word."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


def words(text: str) -> frozenset[str]:
    return frozenset(map(fold, text.split(",")))


MONEY = "solars, solar, askels, askel, money, thrones, throne gelt, gelt, cash, purse, funds"
PLAIN = {
    Sort.NAME: words("name, names, character, characters, character name, char name, PC, PC name, explorer, agent"),
    Sort.SOLARS: words(MONEY),
    Sort.FATE: words("fate, fate points, fate total, total fate, fate max, max fate, FP"),
    Sort.TECH_PRIEST: words("tech-priest, is tech-priest"),
    Sort.STATUS: words("status"),
    Sort.ITEM: words("items, item, weapons, weapon, gear, equipment"),
    Sort.INJURY: words("injuries, injury"),
    Sort.AUGMETIC: words("augmetics, augmetic"),
}
NOT_SKILLS = re.compile(
    rf"\b({MONEY.replace(', ', '|')}|fate|influence|profit|pf|achievement|xp|exp|experience|wounds?|hp|age|rank|level"
    r"|corruption|insanity|fatigue|armou?r|move|movement|speed|initiative|height|weight|encumbrance|slots|player|notes?"
    r"|id|no|number|index|row|session|date|year|total|sum|bonus|adv|advances?|column)\b|^\W*\d*$",
    re.IGNORECASE,
)
INFLUENCE = re.compile(r"influence(?: with)?[ :(–—-]+(?P<after>.+?)\)?|(?P<before>.+?)[ :(–—-]+influence\)?", re.I)
ADVANCES = re.compile(r"(.+?)[ :(–—-]+(?:advances?|advs?\.?)\)?", re.IGNORECASE)
UNIT = re.compile(r"( ?\(?%\)?| \(?total\)?|:| ?\((ws|bs|s|t|str|tgh|ag|agi|int|per|wp|wil|fel)\))$", re.IGNORECASE)
SPECIALISED = re.compile(r"(.+?) ?(?:\((.+)\)|(?::| [–—-]) ?(.+))")


class Vocabulary:
    """The headings that one campaign knows: its own currency and skills are among them."""

    def __init__(self, state: State) -> None:
        currency = fold(state.house[house.CURRENCY])
        self.plain = {currency: Sort.SOLARS} | {word: sort for sort, among in PLAIN.items() for word in among}
        own = (skill.name for who in state.characters for skill in who.skills)
        self.skills = {fold(name): name for name in (*skills.KNOWN, *own)}
        self._characters = {names.key(who.name) for who in state.characters}
        self._meanings: dict[str, Heading | None] = {}

    def knows(self, text: str) -> bool:
        heading = self.meaning(text)
        return heading is not None and heading.known

    def meaning(self, text: str) -> Heading | None:
        """None for a heading that is certainly nothing on a sheet."""
        if text not in self._meanings:
            self._meanings[text] = self._meaning(text) if len(text) <= MAX_NAME else None
        return self._meanings[text]

    def is_character(self, text: str) -> bool:
        return names.key(text) in self._characters

    def is_money(self, text: str) -> bool:
        return self.plain.get(fold(text)) is Sort.SOLARS

    def _meaning(self, text: str) -> Heading | None:
        if not (word := fold(text)):
            return None
        if word in self.plain:
            return Heading(self.plain[word])
        text = UNIT.sub("", " ".join(unicodedata.normalize("NFKC", text).replace("_", " ").split()))
        if {self.plain.get(fold(part)) for part in re.findall(r"[^ ()/]+", text)} == {Sort.SOLARS}:
            return Heading(Sort.SOLARS)
        if (match := INFLUENCE.fullmatch(text)) and not NOT_SKILLS.search(faction := match["after"] or match["before"]):
            return Heading(Sort.INFLUENCE, _titled(faction))
        if match := ADVANCES.fullmatch(text):
            return self._skill(Sort.ADVANCES, match[1])
        return self._skill(Sort.TOTAL, text)

    def _skill(self, sort: Sort, text: str) -> Heading | None:
        if name := self.skills.get(fold(text)):
            return Heading(sort, name)
        if (match := SPECIALISED.fullmatch(text)) and (name := self.skills.get(fold(match[1]))):
            return Heading(sort, f"{name} ({_titled((match[2] or match[3]).strip())})")
        return None if NOT_SKILLS.search(text) else Heading(sort, _titled(text), known=False)


def _titled(text: str) -> str:
    """A heading all in capitals or all in small letters has no spelling worth keeping."""
    return string.capwords(text) if text.isupper() or text.islower() else text
