"""Telling a table's characters from its totals, captions and notes."""

import re

from factorum_saves.imports.headings import simplify, words

CORNERS = words(", skill, skills, stat, stats, attribute, attributes, field, characteristic, who")  # over the names
NOTES = re.compile(
    r"\b(notes?|comments?|remarks?|descriptions?|explanations?|instructions?|hints?|help|examples?|meaning|source"
    r"|reference|page|units?|format|type)\b",
    re.IGNORECASE,
)
DECORATED = re.compile(r"^(#|//|[-=*_~—–]+ |[-=*_~—–]{2}|\*)|[:.!]$|^[(\[].*[)\]]$|^(notes?|n\.?b\.?):", re.IGNORECASE)
PARTICLES = words("of, the, von, van, der, den, de, del, della, di, da, du, la, le, el, al, ibn, bin, ben, ap, af, zu")
MOST_WORDS = 6


def is_caption(text: str, others: list[str], groups: re.Pattern[str]) -> bool:
    """Whether text with no figures beside it reads as a caption. `others` are the names that do have figures."""
    if not simplify(text) or groups.search(text) or DECORATED.search(text.removesuffix("Jr.")):
        return True
    if not others:
        return False
    if text.isupper() and len(text) > 3 and text.replace(" ", "").isalpha():
        return not any(name.isupper() for name in others)
    return _is_prose(text) and not all(map(_is_prose, others))


def _is_prose(text: str) -> bool:
    parts = text.split()
    small = [word for word in parts if word.islower() and simplify(word) not in PARTICLES]
    return len(parts) > MOST_WORDS or (len(parts) > 1 and bool(small))
