"""What one character or group did, as a paragraph of a recap."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from factorum_core.common.wording import tallied
from factorum_core.model.log import Entry
from factorum_core.model.records import Id
from factorum_core.model.text import listing, sentence
from factorum_core.model.wording import WORDINGS, Clause, Wording
from factorum_core.views.retelling import known, narrator_of, retold

CLAUSES_A_SENTENCE = 6

Names = Mapping[Id, str]


class Paragraph(NamedTuple):
    lead: str  # its first words, to be set in bold; empty for a report or a note, which stands alone
    text: str


class MissionStory(Paragraph):
    """The GM's own account of a mission."""


class Deed(NamedTuple):
    """One clause of a paragraph, without a full stop."""

    opening: str  # all of its words, unless it can share these first ones with deeds of its sort
    rest: str = ""
    about: str = ""  # a later deed with the same opening and about the same thing replaces it
    follows_name: bool = False  # it is worded to follow the name of the paragraph's subject
    closes: bool = True  # no other can run on after it
    wording: Wording | None = None


def _innermost(clause: Clause) -> Clause:
    """The clause that a recap really tells, where this one only wraps it."""
    template = WORDINGS[clause.key].recap
    for name, inner in clause.figures.items():
        if template == f"{{{name}}}" and isinstance(inner, list) and len(inner) == 1:
            return _innermost(inner[0])
    return clause


def _deed(entry: Entry, names: Names) -> Deed:
    narrator = narrator_of(entry, names, recap=True)
    if (what := known(entry)) and narrator.leads(what[0]):
        with suppress(KeyError):
            clause = _innermost(what[0])
            wording = WORDINGS[clause.key]
            about = narrator.fill(f"{{{wording.latest}}}", clause) if wording.latest else ""
            if wording.joins or about:
                opening, brace, rest = wording.recap.partition("{")
                return Deed(opening, narrator.fill(brace + rest, clause), about, True, what[1].closes, wording)
            return Deed(narrator.words(clause).removesuffix("."), follows_name=True, closes=what[1].closes)
    return Deed(retold(entry, names, recap=True).removesuffix("."))


def _lasting(deeds: Iterable[Deed]) -> list[Deed]:
    """The deeds without any that was taken back, as an advance is by its refund."""
    kept: list[Deed] = []
    for deed in deeds:
        undoes = deed.wording and deed.wording.undoes
        undone = [
            at for at, other in enumerate(kept) if undoes and (other.wording, other.about) == (undoes, deed.about)
        ]
        if undone:
            del kept[undone[-1]]
        else:
            kept.append(deed)
    return kept


def _summed_up(deeds: Iterable[Deed]) -> Iterable[tuple[str, Deed]]:
    """The words of each sort of deed, told once: "buys Knife ×2 and Lamp", or "prays (twice)"."""
    sorts: dict[str, list[Deed]] = {}
    for deed in deeds:
        earlier = sorts.get(deed.opening, [])
        sorts[deed.opening] = [*(other for other in earlier if not deed.about or other.about != deed.about), deed]
    for opening, alike in sorts.items():
        if alike[0].rest:
            yield opening + listing(tallied(deed.rest for deed in alike)), alike[0]
        else:
            yield opening + {1: "", 2: " (twice)"}.get(len(alike), f" ({len(alike)} times)"), alike[0]


def _run_on(clauses: list[str]) -> str:
    """Clauses as one sentence, parted by the lightest mark that none of them holds."""
    *most, last = clauses
    if any(", " in clause for clause in clauses):
        return sentence("; ".join(clauses))
    if len(most) > 1 or any(" and " in clause for clause in clauses):
        return sentence(", and ".join(filter(None, [", ".join(most), last])))
    return sentence(listing(clauses))


def doings(subject: str, entries: Iterable[Entry], names: Names) -> Paragraph | None:
    """One subject's entries, run on in sentences of a few clauses. None if they come to no words."""
    deeds = _lasting(deed for entry in entries if (deed := _deed(entry, names)).opening)
    sentences: list[list[str]] = []
    room = 0  # for more clauses in the last sentence
    for words, deed in _summed_up(deeds):
        if deed.follows_name and room:
            sentences[-1].append(words)
        else:
            sentences.append([f"{subject} {words}" if deed.follows_name and sentences else words])
            room = CLAUSES_A_SENTENCE
        room = 0 if deed.closes else room - 1
    if not deeds:
        return None
    return Paragraph(subject if deeds[0].follows_name else f"{subject}:", " ".join(map(_run_on, sentences)))
