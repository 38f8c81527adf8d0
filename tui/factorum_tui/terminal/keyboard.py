"""Noticing a keyboard layout that cannot type the keys of a screen."""

import unicodedata

LAYOUT_HINT = "The keys are Latin letters: switch the keyboard's layout."


def is_foreign_letter(key: str) -> bool:
    """Whether it is a letter of a script other than Latin."""
    return len(key) == 1 and key.isalpha() and not unicodedata.name(key, "").startswith("LATIN")
