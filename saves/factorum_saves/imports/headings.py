"""What a spreadsheet's headings mean."""

import re
import string
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from factorum_core.engine.roster_format import Column, Detail, Standing
from factorum_core.engine.rulebook import full_rulebook, other_games, rulebook
from factorum_core.model.fields import MAX_NAME
from factorum_core.model.state import State
from factorum_core.model.text import fold
from factorum_saves.imports import columns


class Heading(NamedTuple):
    column: Column
    subject: str = ""  # the skill or the faction
    known: bool = True  # if not, it is a skill only if its cells look like one's


def simplify(text: str) -> str:
    """Letters and digits alone, so that `Char-name`, `char name` and `CharName?` are one word."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


def words(text: str) -> frozenset[str]:
    return frozenset(map(simplify, text.split(",")))


NOT_SKILLS = (
    r"\b(xp|exp|experience|hp|age|rank|level|armou?r|move|movement|speed|initiative"
    r"|height|weight|encumbrance|player|notes?|id|no|number|index|row|session|date|year|total|sum|bonus|adv|advances?"
    r"|column)\b|^\W*\d*$"
)
STANDING = r"{title}(?: with)?[ :(–—-]+(?P<after>.+?)\)?|(?P<before>.+?)[ :(–—-]+{title}\)?"
ADVANCES = re.compile(r"(.+?)[ :(–—-]+(?:advances?|advs?\.?)\)?", re.IGNORECASE)
UNIT = r"( ?\(?%\)?| \(?total\)?|:| ?\(({characteristics})\))$"
SPECIALISED = re.compile(r"(.+?) ?(?:\((.+)\)|(?::| [–—-]) ?(.+))")


def or_words(pattern: str, more: Iterable[str]) -> re.Pattern[str]:
    """Matches the pattern, or any of these as a whole word."""
    return re.compile("|".join([pattern, *(rf"\b{re.escape(word)}\b" for word in more)]), re.IGNORECASE)


class Vocabulary:
    """The headings that one campaign knows: its own currency and skills are among them.

    So are those of a game that it does not play, which must be recognised if they are to be left out.
    """

    def __init__(self, state: State) -> None:
        formats = [game.roster for game in full_rulebook().games]
        declared = [columns.NAME, columns.STATUS, columns.ITEMS, *(each for it in formats for each in it.columns)]
        details = [each for game in rulebook(state).games for each in game.roster.columns if isinstance(each, Detail)]
        self.games = state.games
        self.examples = [each.title for each in details[:2]]  # of headings, for a message
        self.not_played = {each: game for game in other_games(state) for each in game.roster.columns}
        self.not_skills = or_words(NOT_SKILLS, (word for each in formats for word in each.not_skills))
        self.not_characters = {simplify(word) for each in formats for word in each.not_characters}
        self.groups = [word for each in formats for word in each.groups]
        characteristics = "|".join(re.escape(name) for each in formats for name in each.characteristics)
        self._unit = re.compile(UNIT.format(characteristics=characteristics), re.IGNORECASE)
        self._plain: dict[str, Column] = {}
        self._standings: dict[Column, re.Pattern[str]] = {}
        for column in declared:
            if isinstance(column, Standing):
                self._standings[column] = re.compile(STANDING.format(title=re.escape(column.title)), re.IGNORECASE)
                continue
            if isinstance(column, Detail) and column.currency:
                self._plain.setdefault(simplify(column.currency(state)), column)
            self._plain |= {simplify(word): column for word in (column.title, *column.aliases)}
        self._plain |= {simplify(word): columns.NAME for each in formats for word in each.name_headings}
        usual = (*(skill for each in formats for skill in each.skills), *columns.SKILLS)
        own = (skill.name for who in state.characters for skill in who.skills)
        self._skills = {simplify(name): name for name in (*usual, *own)}
        self._characters = {fold(who.name) for who in state.characters}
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
        return fold(text) in self._characters

    def money(self, text: str) -> Column | None:
        """The column of money that this word heads, if it heads one."""
        column = self._plain.get(simplify(text))
        return column if isinstance(column, Detail) and column.currency else None

    def _meaning(self, text: str) -> Heading | None:
        if not (word := simplify(text)):
            return None
        if word in self._plain:
            return Heading(self._plain[word])
        text = self._unit.sub("", " ".join(unicodedata.normalize("NFKC", text).replace("_", " ").split()))
        purses = {self.money(part) for part in re.findall(r"[^ ()/]+", text)}
        if len(purses) == 1 and (purse := purses.pop()):
            return Heading(purse)
        for column, pattern in self._standings.items():
            match = pattern.fullmatch(text)
            if match and not self.not_skills.search(faction := match["after"] or match["before"]):
                return Heading(column, _titled(faction))
        if match := ADVANCES.fullmatch(text):
            return self._skill(columns.ADVANCES, match[1])
        return self._skill(columns.TOTAL, text)

    def _skill(self, column: Column, text: str) -> Heading | None:
        if name := self._skills.get(simplify(text)):
            return Heading(column, name)
        if (match := SPECIALISED.fullmatch(text)) and (name := self._skills.get(simplify(match[1]))):
            return Heading(column, f"{name} ({_titled((match[2] or match[3]).strip())})")
        return None if self.not_skills.search(text) else Heading(column, _titled(text), known=False)


def _titled(text: str) -> str:
    """A heading all in capitals or all in small letters has no spelling worth keeping."""
    return string.capwords(text) if text.isupper() or text.islower() else text
