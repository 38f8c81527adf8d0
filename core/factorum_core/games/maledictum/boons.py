"""Boons, which last until the next mission ends: their kinds, their wording and who holds them."""

from collections import Counter

from msgspec import Struct

from factorum_core.common.wording import GAINS
from factorum_core.engine import sheets
from factorum_core.games.maledictum.data import EXPERTS, Boon, Party, Sheet
from factorum_core.model.categories import FACTIONS, ITEMS, SKILLS, AnyCategory
from factorum_core.model.records import Link
from factorum_core.model.state import Character, State
from factorum_core.model.text import same
from factorum_core.model.wording import Clause, Wording, placeholders


class BoonKind(Struct, frozen=True):
    wording: Wording
    about: AnyCategory | None = None
    single_use: bool = False


PARTY_BOON = "superiority"
BOONS = {
    PARTY_BOON: BoonKind(Wording("boon-superiority", "+1 Superiority in one encounter"), single_use=True),
    "expert": BoonKind(Wording("boon-expert", "+2 SL on one test, from {subject}"), EXPERTS, single_use=True),
    "advantage": BoonKind(Wording("boon-advantage", "Advantage on one {subject} test"), SKILLS, single_use=True),
    "fate": BoonKind(Wording("boon-fate", "+1 Fate")),
    "influence": BoonKind(Wording("boon-influence", "+1 Influence with {subject}"), FACTIONS),
    "drilled": BoonKind(Wording("boon-drilled", "freedom from fumbles with {subject}"), ITEMS),
    "scouted": BoonKind(Wording("boon-scouted", "Advantage on Lore and Navigation about {subject}")),
}

EXPERT_IN = Wording("boon-expert-in", "+2 SL on one {skills:or} test, from {subject}")


class Holder(Struct, frozen=True):
    """Whoever holds some boons: a character or, with None, the party as a whole."""

    who: Character | None
    boons: list[Boon]  # the list itself, to be read or changed

    @property
    def title(self) -> str:
        return self.who.name if self.who else "The party"

    @property
    def name(self) -> str:
        """The holder's name within a sentence."""
        return self.who.name if self.who else "the party"

    @property
    def word(self) -> str:
        """The holder's name in a command."""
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
    return kind in BOONS and "subject" in placeholders(BOONS[kind].wording.log)


def subject(state: State, boon: Boon) -> str | None:
    about = BOONS[boon.kind].about
    if boon.subject is None:
        return None
    return about.current(state, boon.subject) if about else boon.subject.name


def new(state: State, who: Character | None, kind: str, name: str | None = None) -> Boon:
    about = BOONS[kind].about
    return Boon(kind, (about.link(state, name, who) if about else Link(name)) if name else None)


def _clause(state: State, boon: Boon) -> Clause:
    about = boon.subject and Link(subject(state, boon) or "", boon.subject.id)
    expert = EXPERTS.by_id(state, about.id) if boon.kind == "expert" and about else None
    if expert and expert.skills:
        return EXPERT_IN(skills=expert.skills, subject=about)
    return BOONS[boon.kind].wording(subject=about)


def word(state: State, boon: Boon) -> str:
    return str(_clause(state, boon))


def words(state: State, boons: list[Boon]) -> list[str]:
    """Each different boon once, with its number of uses."""
    counted = Counter(word(state, boon) for boon in boons)
    return [text if uses == 1 else f"{text} ×{uses}" for text, uses in counted.items()]


def grant(state: State, who: Character | None, kind: str, name: str | None = None) -> Clause:
    holder(state, who).boons.append(gained := new(state, who, kind, name))
    return GAINS(what=_clause(state, gained))


def unspent(boons: list[Boon]) -> list[Boon]:
    return [boon for boon in boons if not boon.spent]


def spendable(boons: list[Boon]) -> list[Boon]:
    return [boon for boon in unspent(boons) if BOONS[boon.kind].single_use]


def fate(who: Character) -> int:
    sheet = Sheet.of(who)
    return sheet.fate + sum(boon.kind == "fate" for boon in sheet.boons)
