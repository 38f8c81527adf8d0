"""Fitting the name of a faction or an item into a sentence."""

import re

NEEDS_NO_ARTICLE = re.compile(r"(the|an?|house|clan)\s|\S+['’]s\s|\d", re.IGNORECASE)


def the(name: str) -> str:
    """`the Ecclesiarchy`, but `House Voll` and `Kael's Reavers`."""
    return name if NEEDS_NO_ARTICLE.match(name) else f"the {name}"
