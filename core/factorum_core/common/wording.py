"""Lists that read well when their items repeat."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby

from factorum_core.model.text import listing


def tallied(texts: Iterable[str]) -> list[str]:
    """Each text once, as "Knife ×3" if it came three times."""
    return [text if times == 1 else f"{text} ×{times:,}" for text, times in Counter(texts).items()]


def deeds(clauses: list[str]) -> str:
    """Clauses that each begin with a verb, which neighbours share: "gains 5 solars and 10 XP"."""
    by_verb = groupby((clause.partition(" ") for clause in clauses), lambda parts: parts[0])
    merged = [f"{verb} {listing(rest for _, _, rest in group)}" for verb, group in by_verb]
    return listing(merged) if len(merged) == len(clauses) else ", and ".join(merged)
