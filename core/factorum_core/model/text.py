"""Matching names, keeping users' text harmless, and the small change of English."""

import re
from collections.abc import Iterable
from typing import Protocol, TypeVar

# Control characters, line separators, direction overrides and lone surrogates: all can corrupt a terminal or a file.
UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


def printable(text: str) -> str:
    return UNSAFE.sub("\ufffd", text)


def same(one: str | None, other: str | None) -> bool:
    """Whether two names match, whatever their letter case."""
    return (one or "").casefold() == (other or "").casefold()


def find(things: Iterable[N], name: str) -> N | None:
    wanted = name.casefold()
    return next((thing for thing in things if thing.name.casefold() == wanted), None)


def spelling(names: Iterable[str], name: str) -> str | None:
    """The name as it was first spelt, if it is among `names`."""
    return next((known for known in names if same(known, name)), None)


def quoted(text: str) -> str:
    """A user's text for a message, cut to a readable length."""
    return f"'{text}'" if len(text) <= 40 else f"'{text[:39]}…'"


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """A message for a name that matches nothing, with the nearest that would."""
    from difflib import get_close_matches  # only a mistake pays for this import

    folded = {each.casefold(): each for each in known}
    nearest = get_close_matches(name[:80].casefold(), folded, n=1, cutoff=0.5)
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
