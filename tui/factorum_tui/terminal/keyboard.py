"""How people type, as far as every screen needs to know."""

import unicodedata

WORD_GAP = 0.7  # seconds: a letter that comes sooner after another may be more of the same word
LAYOUT_HINT = "The keys are Latin letters: switch the keyboard's layout."


def is_foreign_letter(key: str) -> bool:
    """Whether it is a letter of a script other than Latin."""
    return len(key) == 1 and key.isalpha() and not unicodedata.name(key, "").startswith("LATIN")
