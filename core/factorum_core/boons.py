"""The kinds of boon, and how each is worded."""

from collections import Counter
from typing import NamedTuple

from factorum_core.model.fields import Ref
from factorum_core.model.state import Boon


class BoonKind(NamedTuple):
    wording: str  # `{}` is its subject
    about: Ref | None = None
    single_use: bool = False


BOONS = {
    "superiority": BoonKind("+1 Superiority in one encounter", single_use=True),
    "expert": BoonKind("+2 SL on one test, from {}", Ref.EXPERT, single_use=True),
    "advantage": BoonKind("Advantage on one {} test", Ref.SKILL, single_use=True),
    "fate": BoonKind("+1 Fate"),
    "influence": BoonKind("+1 Influence with {}", Ref.FACTION),
    "drilled": BoonKind("freedom from fumbles with {}", Ref.ITEM),
    "scouted": BoonKind("Advantage on Lore and Navigation about {}"),
}


def takes_subject(kind: str) -> bool:
    return "{}" in BOONS[kind].wording


def word(boon: Boon) -> str:
    return BOONS[boon.kind].wording.format(boon.subject)


def words(boons: list[Boon]) -> list[str]:
    """Each different boon once, with its number of uses."""
    return [text if uses == 1 else f"{text} ×{uses}" for text, uses in Counter(map(word, boons)).items()]
