"""Telling a table's characters from its totals, captions and notes."""

import re

from factorum_saves.imports.headings import Vocabulary, or_words, simplify, words

NOT_PEOPLE = words(
    "total, totals, grand total, subtotal, party total, sum, average, note, notes, comment, comments, remarks, "
    "description, example, unit, units, value, values, page, source, party"
)
NOTES = re.compile(
    r"\b(notes?|comments?|remarks?|descriptions?|explanations?|instructions?|hints?|help|examples?|meaning|source"
    r"|reference|page|units?|format|type)\b",
    re.IGNORECASE,
)
GROUP = (
    r"\b(characters|pcs|npcs|players|party|crew|team|squad|group|retinue|officers|allies|followers|hirelings|guests"
    r"|reserves?|others|members|roster|session)\b|^(the )?(active|inactive|present|absent|away|retired|dead|deceased"
    r"|fallen)$"
)
DECORATED = re.compile(r"^(#|//|[-=*_~—–]+ |[-=*_~—–]{2}|\*)|[:.!]$|^[(\[].*[)\]]$|^(notes?|n\.?b\.?):", re.IGNORECASE)
PARTICLES = words("of, the, von, van, der, den, de, del, della, di, da, du, la, le, el, al, ibn, bin, ben, ap, af, zu")
MOST_WORDS = 6


def is_label(name: str, vocabulary: Vocabulary) -> bool:
    """Whether this is never a character's name, even beside figures."""
    return simplify(name) in NOT_PEOPLE or simplify(name) in vocabulary.not_characters


def is_caption(text: str, others: list[str], vocabulary: Vocabulary) -> bool:
    """Whether text with no figures beside it reads as a caption. `others` are the names that do have figures."""
    if (
        not simplify(text)
        or or_words(GROUP, vocabulary.groups).search(text)
        or DECORATED.search(text.removesuffix("Jr."))
    ):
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
