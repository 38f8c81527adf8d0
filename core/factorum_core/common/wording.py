"""The commonest clauses, and lists that read well when their items repeat."""

from collections import Counter
from collections.abc import Iterable

from factorum_core.model.wording import IT, Clause, Wording

GAINS = Wording("gains", "gains {what}", joins=True)
LOSES = Wording("loses", "loses {what}", joins=True)
PAYS = Wording("pays", "pays {what}", joins=True)
SEVERAL = Wording("several", "{deeds:clauses}")


def tallied(texts: Iterable[str]) -> list[str]:
    """Each text once, as "Knife ×3" if it came three times."""
    return [text if times == 1 else f"{text} ×{times:,}" for text, times in Counter(texts).items()]


def deeds(clauses: list[Clause]) -> Clause:
    """Clauses as one, in which neighbours that gain, lose or pay share their verb: "gains 5 solars and 10 XP"."""
    merged: list[Clause] = []
    for clause in clauses:
        verb = next((verb for verb in (GAINS, LOSES, PAYS) if merged and merged[-1] in verb and clause in verb), None)
        merged.append(verb(what=[*merged.pop().parts("what"), *clause.parts("what")]) if verb else clause)
    return IT(it=merged) if len(merged) == len(clauses) else SEVERAL(deeds=merged)
