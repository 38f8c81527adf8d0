"""Wording log entries again, with today's names, for recaps and headlines."""

from collections.abc import Iterable, Mapping
from contextlib import suppress

from factorum_core.common.rename import renaming
from factorum_core.engine.rulebook import full_rulebook, label, rulebook
from factorum_core.model.log import Entry
from factorum_core.model.records import Id, Thing
from factorum_core.model.state import State
from factorum_core.model.wording import WORDINGS, Clause, Narrator, News, Wording

# The migration of formats 1 and 2 keeps the few words that an entry had beside its sentence as these. They are given no
# `text`, so the sentence itself is shown as it was written.
OLD_BRIEF = Wording("old-brief", "{text}", recap="{brief}")
OLD_ROLL = Wording("old-roll", "{text}", recap="")
OLD_GOOD_NEWS = Wording("old-good-news", "{text}", news=News("{word}", good=True))
OLD_BAD_NEWS = Wording("old-bad-news", "{text}", news=News("{word}"))


def todays_names(state: State, log: Iterable[Entry]) -> dict[Id, str]:
    """By id. A thing that has left the campaign keeps the name that it was last given in the log."""
    names = {thing.id: thing.name for _, thing in filter(None, map(renaming, log))}
    for category in rulebook(state).categories.values():
        names |= {thing.id: thing.name for thing in category.everywhere(state) if isinstance(thing, Thing)}
    return names | {e.id: label(state, e) for e in state.endeavours}


def narrator_of(entry: Entry, names: Mapping[Id, str], *, recap: bool = False) -> Narrator:
    return Narrator(names, recap, entry.subject, entry.tests)


def known(entry: Entry) -> tuple[Clause, Wording] | None:
    """An entry's facts and their wording, if it has facts and this release can still word them."""
    full_rulebook()  # a dropped game's wordings are declared when its rules are imported
    return (entry.what, WORDINGS[entry.what.key]) if entry.what and entry.what.key in WORDINGS else None


def retold(entry: Entry, names: Mapping[Id, str], *, recap: bool = False) -> str:
    """An entry's sentence with these names. One that cannot be worded again is given as it was written."""
    if entry.what and known(entry):
        with suppress(KeyError):
            has_recap = recap and bool(narrator_of(entry, names, recap=True).words(entry.what))
            return narrator_of(entry, names, recap=has_recap).sentence(entry.what)
    return entry.text


def in_brief(entry: Entry) -> str:
    """What a fresh entry tells, in the few words of a preview, and without its subject."""
    narrator = Narrator(subject=entry.subject, tests=entry.tests, brief=True)
    return (narrator.words(entry.what) if entry.what else entry.text).removesuffix(".")
