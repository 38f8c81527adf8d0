"""Matching names, keeping users' text harmless, and wording numbers and lists."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import attrgetter
from typing import Protocol, TypeVar

# Control characters, line separators, direction overrides and lone surrogates: all can corrupt a terminal or a file.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
IGNORED_MARKS = re.compile("[\u0300-\u036f\ufe00-\ufe0f]")  # accents, and the selectors of a glyph's variant
LOOK_ALIKES = str.maketrans("’‘ʼʻ`´′‛øłđħı‐‑", "''''''''oldhi--")
NEEDS_NO_ARTICLE = r"(?i)(the|an?|house|clan)\s|\S+['’]s\s|\d"


class Named(Protocol):
    @property
    def name(self) -> str: ...


T = TypeVar("T")
N = TypeVar("N", bound=Named)


def printable(text: str) -> str:
    return UNSAFE.sub("\ufffd", text)


def _fold_ascii(text: str) -> str:
    return text.lower().replace("`", "'")


@lru_cache(maxsize=32_768)  # well above the longest list that is searched, or no name would ever be found here
def fold(name: str) -> str:
    """A name without its letter case, accents, kind of apostrophe or invisible characters."""
    if name.isascii():
        return _fold_ascii(name)
    letters = unicodedata.normalize("NFKD", name.casefold().translate(LOOK_ALIKES))
    visible = (letter for letter in IGNORED_MARKS.sub("", letters) if unicodedata.category(letter) != "Cf")
    return " ".join("".join(visible).casefold().split())


def same(one: str | None, other: str | None) -> bool:
    return fold(one or "") == fold(other or "")


def best_match(things: Iterable[T], name: str, name_of: Callable[[T], str]) -> T | None:
    """The thing of that name. Should several match, as in an old save, the closest spelling wins."""
    wanted = fold(name)
    found = [thing for thing in things if fold(name_of(thing)) == wanted]
    return min(found, key=lambda it: (name_of(it) != name, name_of(it).casefold() != name.casefold()), default=None)


def find(things: Iterable[N], name: str) -> N | None:
    """The thing of that name. One search of all the names together rules out a new name in half the time."""
    things = list(things)
    names = "".join([thing.name for thing in things])
    if names.isascii() and fold(name) not in _fold_ascii(names):
        return None
    return best_match(things, name, attrgetter("name"))


def spelling(names: Iterable[str], name: str) -> str | None:
    """The name as it was first spelt, if it is among `names`."""
    return best_match(names, name, str)


def quoted(text: str) -> str:
    """A user's text for a message, cut to a readable length."""
    return f"'{text}'" if len(text) <= 40 else f"'{text[:39]}…'"


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """A message for a name that matches nothing, with the nearest that would."""
    from difflib import get_close_matches  # only a mistake pays for this import

    folded = {fold(spelt): spelt for spelt in known}
    nearest = get_close_matches(fold(name[:80]), folded, n=1, cutoff=0.5)
    if nearest:
        return f"unknown {what} {quoted(name)}; did you mean {quoted(folded[nearest[0]])}?"
    hint = f"; try {listing(folded.values(), 'or')}" if 0 < len(folded) <= 12 else ""
    return f"unknown {what} {quoted(name)}{hint}"


def listing(items: Iterable[str], joiner: str = "and") -> str:
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def figure(number: int) -> str:
    return f"{number:,}".replace("-", "−")


def signed(number: int) -> str:
    return f"+{number:,}" if number >= 0 else figure(number)


def percent(chance: float) -> str:
    """A chance to the nearest point, never rounded to an impossibility or a certainty that it is not."""
    points = round(chance * 100)
    if points == 0 and chance > 1e-12:
        return "<1%"
    return ">99%" if points == 100 and chance < 1 - 1e-12 else f"{points}%"


def sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def the(name: str) -> str:
    """A name with its article: `the Ecclesiarchy`, but `House Voll` and `Kael's Reavers`."""
    return name if re.match(NEEDS_NO_ARTICLE, name) else f"the {name}"
