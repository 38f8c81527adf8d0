"""Which log entries a display announces, and which of them it keeps in large type."""

from collections import Counter
from collections.abc import Sequence

from msgspec import structs

from factorum_core.engine.rulebook import rulebook
from factorum_core.model.categories import MISFORTUNES
from factorum_core.model.log import Entry, Topic
from factorum_core.model.state import State
from factorum_core.views import log_lines
from factorum_core.views.types import Headline, LogLine

ANNOUNCED = (Topic.ROLL, Topic.REPORT, Topic.OUTCOME)
MOST_EVENTS = 12  # that can arrive in one save and each still be shown

Batch = Sequence[Entry]
"""The entries that one command wrote."""


def _announced(batch: Batch) -> list[Entry]:
    """A clock that takes several steps is announced once, at its last, with their number."""
    repeats = Counter((tuple(entry.ids), entry.news) for entry in batch)
    seen, found = Counter[object](), []
    for entry in batch:
        if entry.topic in ANNOUNCED or (entry.news and entry.topic is not Topic.MISFORTUNE):
            found.append(entry)
        elif news := entry.news:
            key = (tuple(entry.ids), news)
            seen[key] += 1
            if seen[key] == repeats[key]:
                detail = f"{news.detail} ×{repeats[key]}".strip() if repeats[key] > 1 else news.detail
                found.append(structs.replace(entry, news=structs.replace(news, detail=detail)))
    return found


def _weight(state: State, entry: Entry) -> int:
    """A report matters most, then a clock that has run out, then other news, then dice."""
    if entry.topic is Topic.REPORT:
        return 4
    if entry.news:
        return 3 if entry.news.word == rulebook(state).clocks.full else 2
    return 1 if entry.tests else 0


def _in_brief(state: State, entry: Entry) -> str:
    assert entry.news
    told = f"{entry.news.word} {entry.news.detail}".strip()
    clocks = (MISFORTUNES.by_id(state, each) for each in entry.ids if entry.topic is Topic.MISFORTUNE)
    clock = next(filter(None, clocks), None)
    return f"{clock.name} {told}" if clock else told


def headline(state: State, batches: Sequence[Batch]) -> Headline | None:
    """From the latest command with anything to announce. Nothing outlasts the start or end of a mission."""
    for batch in reversed(batches):
        if announced := _announced(batch):
            lead = max(reversed(announced), key=lambda entry: _weight(state, entry))
            others = [entry for entry in announced if entry.news and entry is not lead]
            others.sort(key=lambda entry: -_weight(state, entry))
            return Headline(log_lines.line(state, lead), tuple(_in_brief(state, entry) for entry in others))
        if any(entry.topic is Topic.MISSION for entry in batch):
            return None
    return None


def events(state: State, batches: Sequence[Batch]) -> tuple[LogLine, ...]:
    """The latest announcements, oldest first."""
    announced = [entry for batch in batches for entry in _announced(batch)]
    return tuple(log_lines.line(state, entry) for entry in announced[-MOST_EVENTS:])
