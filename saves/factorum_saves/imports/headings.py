"""What a roster's headings mean."""

import re
import string
import unicodedata
from collections.abc import Hashable, Iterable
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from factorum_core.engine.roster_format import Column, FactionColumn
from factorum_core.engine.rulebook import full_rulebook, other_games, rulebook
from factorum_core.model.fields import MAX_NAME
from factorum_core.model.state import State
from factorum_core.model.text import fold, listing
from factorum_saves.imports import columns


class Heading(NamedTuple):
    column: Column
    subject: str = ""  # the skill, characteristic or faction
    known: bool = True  # if not, it is a skill only if its cells look like one's


def simplify(text: str) -> str:
    """Keep only letters and digits, so that `Char-name`, `char name` and `CharName?` are one word."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


def phrases(name: str) -> set[str]:
    """Each word of a sheet's or a file's name, and each pair of words."""
    parts = re.findall(r"[^\W\d_]+", name.casefold())
    return {*parts, *map("".join, pairwise(parts))}


def words(text: str) -> frozenset[str]:
    """The simplified entries of a list with commas."""
    return frozenset(map(simplify, text.split(",")))


NOT_SKILLS = (
    r"\b(xp|exp|experience|hp|age|rank|level|armou?r|move|movement|speed|initiative"
    r"|height|weight|encumbrance|player|notes?|id|no|number|index|row|session|date|year|total|sum|bonus|adv|advances?"
    r"|column|spent|unspent)\b|^\W*\d*$"
)
NOT_CHARACTERS = words(
    "total, totals, grand total, subtotal, party total, sum, average, note, notes, comment, comments, remarks, "
    "description, example, unit, units, value, values, page, source, party"
)
GROUPS = (
    r"\b(characters|pcs|npcs|players|party|crew|team|squad|group|retinue|officers|allies|followers|hirelings|guests"
    r"|reserves?|others|members|roster|session)\b|^(the )?(active|inactive|present|absent|away|retired|dead|deceased"
    r"|fallen)$"
)
FACTION_HEADING = r"{title}(?: with)?[ :(–—-]+(?P<after>.+?)\)?|(?P<before>.+?)[ :(–—-]+{title}\)?"
ADVANCES = re.compile(r"(.+?)[ :(–—-]+(?:advances?|advs?\.?)\)?", re.IGNORECASE)
UNIT = r"( ?\(?%\)?| \(?total\)?|:| ?\(({characteristics})\))$"
SPECIALISED = re.compile(r"(.+?) ?(?:\((.+)\)|(?::| [–—-]) ?(.+))")


def _or_words(pattern: str, more: Iterable[str]) -> re.Pattern[str]:
    """A pattern that also matches each of `more` as a whole word."""
    return re.compile("|".join([pattern, *(rf"\b{re.escape(word)}\b" for word in more)]), re.IGNORECASE)


class Vocabulary:
    """The headings that one campaign knows, its own currency and skills among them.

    The headings of a game that it does not play are known too, so that they can be left out and not taken for skills.
    """

    def __init__(self, state: State) -> None:
        rosters = [game.roster for game in full_rulebook().games]
        played = [column for game in rulebook(state).games for column in game.roster.columns]
        self.not_played = {column: game for game in other_games(state) for column in game.roster.columns}
        self.examples = listing(["Name", *(column.title for column in played[:2]), "a skill"], "or")
        self.characters = {fold(character.name) for character in state.characters}
        self.items_with_commas = {item.name for who in state.owners for item in who.items if "," in item.name}
        self.not_characters = NOT_CHARACTERS | {simplify(word) for roster in rosters for word in roster.not_characters}
        self.groups = _or_words(GROUPS, (word for roster in rosters for word in roster.groups))
        self._not_skills = _or_words(NOT_SKILLS, (word for roster in rosters for word in roster.not_skills))
        self._names = words(columns.NAME_HEADINGS) | {simplify(it) for roster in rosters for it in roster.name_headings}
        characteristics = "|".join(re.escape(name) for roster in rosters for name in roster.characteristics)
        self._unit = re.compile(UNIT.format(characteristics=characteristics), re.IGNORECASE)
        self._faction_columns: dict[Column, re.Pattern[str]] = {}
        self._columns: dict[str, Column] = {}
        for column in (columns.STATUS, columns.ITEMS, *(column for roster in rosters for column in roster.columns)):
            if isinstance(column, FactionColumn):
                self._faction_columns[column] = re.compile(
                    FACTION_HEADING.format(title=re.escape(column.title)), re.IGNORECASE
                )
            elif not column.subjects:
                if column.part.currency:
                    self._columns.setdefault(simplify(column.part.currency(state)), column)
                self._columns |= {simplify(word): column for word in (column.title, *column.aliases)}
        # Where no game that is played keeps characteristics, they are tested as skills.
        self._subjects = {simplify(word): Heading(it, name) for it in played for word, name in it.subjects.items()}
        usual = (*(skill for roster in rosters for skill in roster.skills), *columns.SKILLS)
        own = (skill.name for character in state.characters for skill in character.skills)
        self._skills = {simplify(name): name for name in (*usual, *own)}
        self.meaning = cache(self._meaning)

    def heads_names(self, text: str) -> bool:
        return simplify(text) in self._names

    def known(self, text: str) -> Hashable | None:
        """The meaning of a known heading, the name's included, or else None."""
        heading = self.meaning(text)
        return "name" if self.heads_names(text) else heading if heading and heading.known else None

    def is_unread(self, text: str) -> bool:
        """Whether this is a usual heading that a sheet has no place for, such as Wounds."""
        return text.isalpha() and bool(self._not_skills.fullmatch(text)) and simplify(text) not in self.not_characters

    def is_unit(self, word: str, column: Column) -> bool:
        """Whether the word can follow a figure in this column, as in `250 solars`."""
        return self._columns.get(simplify(word)) is column

    def _meaning(self, text: str) -> Heading | None:
        """The meaning of a heading over figures, or None if a sheet has no place for them."""
        if len(text) > MAX_NAME or not simplify(text) or self.heads_names(text):
            return None
        if column := self._columns.get(simplify(text)):
            return Heading(column)
        text = self._unit.sub("", " ".join(unicodedata.normalize("NFKC", text).replace("_", " ").split()))
        if heading := self._subjects.get(simplify(text)):
            return heading
        named = {self._columns.get(simplify(word)) for word in re.findall(r"[^ ()/]+", text)}
        if len(named) == 1 and (column := named.pop()) and column.part.currency:  # as in Money (solars)
            return Heading(column)
        for column, pattern in self._faction_columns.items():
            match = pattern.fullmatch(text)
            if match and not self._not_skills.search(faction := match["after"] or match["before"]):
                return Heading(column, _titled(faction))
        if match := ADVANCES.fullmatch(text):
            return None if simplify(match[1]) in self._subjects else self._skill(columns.ADVANCES, match[1])
        return self._skill(columns.TOTAL, text)

    def _skill(self, column: Column, text: str) -> Heading | None:
        if name := self._skills.get(simplify(text)):
            return Heading(column, name)
        if (match := SPECIALISED.fullmatch(text)) and (name := self._skills.get(simplify(match[1]))):
            return Heading(column, f"{name} ({_titled((match[2] or match[3]).strip())})")
        return None if self._not_skills.search(text) else Heading(column, _titled(text), known=False)


def _titled(text: str) -> str:
    """Give capitals to a heading that is all in one letter case."""
    return string.capwords(text) if text.isupper() or text.islower() else text
