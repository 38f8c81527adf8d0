"""Boons, which last until the next mission ends: their kinds, their wording and who holds them."""

from collections import Counter

from msgspec import Struct

from factorum_core.engine import sheets
from factorum_core.games.maledictum.data import EXPERTS, Boon, Party, Sheet
from factorum_core.model.categories import FACTIONS, ITEMS, SKILLS, AnyCategory
from factorum_core.model.records import Link
from factorum_core.model.state import Character, State
from factorum_core.model.text import listing, same


class BoonKind(Struct, frozen=True):
    wording: str  # `{}` is its subject
    about: AnyCategory | None = None
    single_use: bool = False


PARTY_BOON = "superiority"
BOONS = {
    PARTY_BOON: BoonKind("+1 Superiority in one encounter", single_use=True),
    "expert": BoonKind("+2 SL on one test, from {}", EXPERTS, single_use=True),
    "advantage": BoonKind("Advantage on one {} test", SKILLS, single_use=True),
    "fate": BoonKind("+1 Fate"),
    "influence": BoonKind("+1 Influence with {}", FACTIONS),
    "drilled": BoonKind("freedom from fumbles with {}", ITEMS),
    "scouted": BoonKind("Advantage on Lore and Navigation about {}"),
}


class Holder(Struct, frozen=True):
    """A character, or with None the party as a whole."""

    who: Character | None
    boons: list[Boon]  # the list itself, to be read or changed

    @property
    def title(self) -> str:
        return self.who.name if self.who else "The party"

    @property
    def name(self) -> str:
        """As a sentence has it."""
        return self.who.name if self.who else "the party"

    @property
    def word(self) -> str:
        """As a command has it."""
        return self.who.name if self.who else sheets.PARTY

    @property
    def people(self) -> list[Character]:
        return [self.who] if self.who else []


def holder(state: State, who: Character | None) -> Holder:
    return Holder(who, Sheet.of(who).boons if who else Party.of(state).boons)


def holder_named(state: State, name: str) -> Holder:
    return holder(state, None if same(name, sheets.PARTY) else sheets.character(state, name))


def holders(state: State, people: list[Character]) -> list[Holder]:
    return [holder(state, who) for who in (*people, None)]


def takes_subject(kind: str) -> bool:
    return kind in BOONS and "{}" in BOONS[kind].wording


def subject(state: State, boon: Boon) -> str | None:
    about = BOONS[boon.kind].about
    if boon.subject is None:
        return None
    return about.current(state, boon.subject) if about else boon.subject.name


def new(state: State, who: Character | None, kind: str, name: str | None = None) -> Boon:
    about = BOONS[kind].about
    return Boon(kind, (about.link(state, name, who) if about else Link(name)) if name else None)


def word(state: State, boon: Boon) -> str:
    text = BOONS[boon.kind].wording.format(subject(state, boon))
    expert = EXPERTS.by_id(state, boon.subject.id) if boon.kind == "expert" and boon.subject else None
    return text.replace("one test", f"one {listing(expert.skills, 'or')} test", 1) if expert and expert.skills else text


def words(state: State, boons: list[Boon]) -> list[str]:
    """Each different boon once, with its number of uses."""
    counted = Counter(word(state, boon) for boon in boons)
    return [text if uses == 1 else f"{text} ×{uses}" for text, uses in counted.items()]


def grant(state: State, who: Character | None, kind: str, name: str | None = None) -> str:
    holder(state, who).boons.append(gained := new(state, who, kind, name))
    return f"gains {word(state, gained)}"


def unspent(boons: list[Boon]) -> list[Boon]:
    return [boon for boon in boons if not boon.spent]


def spendable(boons: list[Boon]) -> list[Boon]:
    return [boon for boon in unspent(boons) if BOONS[boon.kind].single_use]


def fate(who: Character) -> int:
    sheet = Sheet.of(who)
    return sheet.fate + sum(boon.kind == "fate" for boon in sheet.boons)
