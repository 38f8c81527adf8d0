"""Which log entries a display announces, and which of them it keeps in large type."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from msgspec import structs

from factorum_core.engine.rulebook import full_rulebook
from factorum_core.model import dates
from factorum_core.model.categories import MISFORTUNES
from factorum_core.model.log import Entry, Topic
from factorum_core.model.state import State
from factorum_core.model.text import signed
from factorum_core.views.endeavours import retold as retold_test
from factorum_core.views.retelling import known, narrator_of, retold, todays_names
from factorum_core.views.types import Announcement, Banner, Headline

ANNOUNCED = (Topic.ROLL, Topic.REPORT, Topic.OUTCOME)
MOST_EVENTS = 12  # that can arrive in one save and each still be shown

Batch = Sequence[Entry]
"""The entries that one command wrote."""


class Story(NamedTuple):
    """An entry that is to be announced."""

    entry: Entry
    banner: Banner | None


def _banner(entry: Entry) -> Banner | None:
    if not (facts := known(entry)) or not (news := facts[1].news):
        return None
    what, units = facts[0], {account.key: account.abbreviation for account in full_rulebook().accounts}
    moved = next((balance for balance in entry.shared_balances if balance.change), None)
    detail = f"{signed(moved.change)} {units[moved.account]}" if moved else str(what.figures.get("old_detail", ""))
    if news.word:
        return Banner(narrator_of(entry, {}).fill(news.word, what), news.good, detail)
    return Banner("gain" if moved.change > 0 else "loss", moved.change > 0, detail) if moved else None


def _weight(story: Story) -> int:
    """How much a story matters: a report most, then news by its own weight, then dice."""
    entry = story.entry
    if entry.topic is Topic.REPORT:
        return 9
    if story.banner and (facts := known(entry)) and facts[1].news:
        return 2 + facts[1].news.weight
    return 1 if entry.tests else 0


class Newsroom:
    """The news in the latest public entries. A corrected entry counts as written when it was corrected."""

    def __init__(self, state: State, batches: Sequence[Batch]) -> None:
        self._state = state
        self._names = todays_names(state, (entry for batch in batches for entry in batch))
        serial = attrgetter("serial")
        parts = (list(part) for batch in batches for _, part in groupby(sorted(batch, key=serial), serial))
        self._batches = sorted(parts, key=lambda batch: batch[0].serial)

    def _is_gone(self, entry: Entry) -> bool:
        """Whether the entry tells of a misfortune that has since been removed."""
        return entry.topic is Topic.MISFORTUNE and not any(MISFORTUNES.by_id(self._state, id) for id in entry.ids)

    def _stories(self, batch: Batch) -> list[Story]:
        """What a batch announces. A clock that takes several steps is announced at its last, with their number."""
        stories = [Story(entry, _banner(entry)) for entry in batch if not self._is_gone(entry)]
        repeats, seen = Counter((tuple(entry.ids), banner) for entry, banner in stories), Counter[object]()
        announced = []
        for entry, banner in stories:
            if banner and entry.topic is Topic.MISFORTUNE:
                seen[key := (tuple(entry.ids), banner)] += 1
                if seen[key] == repeats[key]:
                    detail = f"{banner.detail} ×{repeats[key]}".strip() if repeats[key] > 1 else banner.detail
                    announced.append(Story(entry, structs.replace(banner, detail=detail)))
            elif banner or entry.topic in ANNOUNCED:
                announced.append(Story(entry, banner))
        return announced

    def _announcement(self, story: Story) -> Announcement:
        state, (entry, banner), heading = self._state, story, ""
        if entry.what and "title" in entry.what.figures and known(entry):
            heading = narrator_of(entry, self._names).fill("{title:capital}", entry.what)
        date, short = dates.date_of(state, entry), dates.date_of(state, entry, short=True)
        text, tests = retold(entry, self._names), tuple(retold_test(state, test) for test in entry.tests)
        return Announcement(date, short, entry.topic, text, tests, banner, heading, entry.id, entry.serial)

    def _in_brief(self, entry: Entry, banner: Banner) -> str:
        clocks = [self._names[id] for id in entry.ids if entry.topic is Topic.MISFORTUNE]
        return " ".join(filter(None, [*clocks, banner.word, banner.detail]))

    def headline(self) -> Headline | None:
        """The lead of the latest command with anything to announce. Nothing outlasts a mission's start or end."""
        for batch in reversed(self._batches):
            if stories := self._stories(batch):
                lead = max(reversed(stories), key=_weight)
                others = sorted((story for story in stories if story is not lead), key=_weight, reverse=True)
                also = tuple(self._in_brief(entry, banner) for entry, banner in others if banner)
                return Headline(self._announcement(lead), also)
            if any(entry.topic is Topic.MISSION for entry in batch):
                return None
        return None

    def events(self) -> tuple[Announcement, ...]:
        """The latest announcements, oldest first."""
        stories = [story for batch in self._batches for story in self._stories(batch)]
        return tuple(map(self._announcement, stories[-MOST_EVENTS:]))
