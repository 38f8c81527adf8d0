"""Fitting the name of a faction or an item into a sentence."""

import re

NEEDS_NO_ARTICLE = r"(?i)(the|an?|house|clan)\s|\S+['’]s\s|\d"


def the(name: str) -> str:
    """`the Ecclesiarchy`, but `House Voll` and `Kael's Reavers`."""
    return name if re.match(NEEDS_NO_ARTICLE, name) else f"the {name}"
