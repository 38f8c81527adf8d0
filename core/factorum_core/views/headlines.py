"""Which log entries a display announces, and which of them it keeps in large type."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from textwrap import wrap
from typing import NamedTuple

from msgspec import structs

from factorum_core.common.notes import NOTED
from factorum_core.engine.rulebook import full_rulebook
from factorum_core.model import dates
from factorum_core.model.categories import MISFORTUNES
from factorum_core.model.log import Entry, Topic
from factorum_core.model.state import State
from factorum_core.model.text import signed
from factorum_core.views.endeavours import retold as retold_test
from factorum_core.views.retelling import known, narrator_of, retold, todays_names
from factorum_core.views.types import Announcement, Banner, Bulletin, Headline

ANNOUNCED = (Topic.ROLL, Topic.REPORT, Topic.OUTCOME)
LATEST_STEPS = 12  # whose news can be waiting its turn
MOST_ALONE = 2  # of a step's lesser news; any more are listed together
MOST_ROWS, MOST_LETTERS = 6, 500  # on one screen
GLANCE_SECONDS, ROLL_SECONDS, ROW_SECONDS = 3, 5, 2
LETTERS_A_SECOND = 16  # about 170 words a minute

Batch = Sequence[Entry]
"""The entries that one command wrote."""


class Story(NamedTuple):
    """An entry that is to be announced."""

    entry: Entry
    banner: Banner | None


def banner_of(entry: Entry) -> Banner | None:
    if not (facts := known(entry)) or not (news := facts[1].news):
        return None
    what, units = facts[0], {account.key: account.abbreviation for account in full_rulebook().accounts}
    moved = next((balance for balance in entry.shared_balances if balance.change), None)
    detail = f"{signed(moved.change)} {units[moved.account]}" if moved else str(what.figures.get("old_detail", ""))
    if news.word:
        return Banner(narrator_of(entry, {}).fill(news.word, what), news.good, detail)
    return Banner("gain" if moved.change > 0 else "loss", moved.change > 0, detail) if moved else None


def _seconds_to_read(text: str) -> int:
    return GLANCE_SECONDS + len(text) // LETTERS_A_SECOND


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
        stories = [Story(entry, banner_of(entry)) for entry in batch if not self._is_gone(entry)]
        repeats, seen = Counter((tuple(entry.ids), banner) for entry, banner in stories), Counter[object]()
        announced = []
        for entry, banner in stories:
            if banner and entry.topic is Topic.MISFORTUNE:
                seen[key := (tuple(entry.ids), banner)] += 1
                if seen[key] == repeats[key]:
                    detail = f"{banner.detail} ×{repeats[key]}".strip() if repeats[key] > 1 else banner.detail
                    announced.append(Story(entry, structs.replace(banner, detail=detail)))
            elif banner or entry.topic in ANNOUNCED or entry.what in NOTED:
                announced.append(Story(entry, banner))
        return announced

    def _announcement(self, story: Story) -> Announcement:
        state, (entry, banner), heading = self._state, story, ""
        if entry.what and "title" in entry.what.figures and known(entry):
            heading = narrator_of(entry, self._names).fill("{title:capital}", entry.what)
        date, short = dates.date_of(state, entry), dates.date_of(state, entry, short=True)
        text, tests = retold(entry, self._names), tuple(retold_test(state, test) for test in entry.tests)
        return Announcement(date, short, entry.topic, text, tests, banner, heading, entry.id)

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

    def _prose(self, story: Story) -> Iterator[Bulletin]:
        """A report or a note, whole, a screen at a time. A verdict that can be held back comes last."""
        entry, whole = story.entry, self._announcement(story)
        text, verdict = whole.text, None
        if (facts := known(entry)) and (news := facts[1].news) and news.build_up:
            narrator = narrator_of(entry, self._names)
            text = narrator.fill(news.build_up, facts[0])
            verdict = structs.replace(whole, text=narrator.fill(news.caption, facts[0]))
            whole = structs.replace(whole, news=None)
        screens = -(-len(text) // MOST_LETTERS) or 1
        parts = wrap(text, len(text) // screens + 40)  # of like length, with room to end on a whole word
        for place, part in enumerate(parts, 1):
            title = f"{place} of {len(parts)}" if len(parts) > 1 else ""
            yield Bulletin(entry.serial, "prose", _seconds_to_read(part), (structs.replace(whole, text=part),), title)
        if verdict:
            yield Bulletin(entry.serial, "prose", _seconds_to_read(verdict.text), (verdict,))

    def _lists(self, serial: int, stories: Sequence[Story]) -> Iterator[Bulletin]:
        """Lesser news, on as few screens as will hold it. Each misfortune has one row, for where it ended up."""
        rows: dict[object, Story] = {}
        for story in stories:
            rows[tuple(story.entry.ids) if story.entry.topic is Topic.MISFORTUNE else story.entry.id] = story
        lines = list(map(self._announcement, rows.values()))
        screens = -(-len(lines) // MOST_ROWS)
        for at in range(screens):
            shown = tuple(lines[at * len(lines) // screens : (at + 1) * len(lines) // screens])
            title = shown[-1].date + (f" · {at + 1} of {screens}" if screens > 1 else "")
            yield Bulletin(serial, "news", GLANCE_SECONDS + ROW_SECONDS * len(shown), shown, title)

    def _bulletins(self, serial: int, stories: Sequence[Story]) -> Iterator[Bulletin]:
        """What one step announces: its rolls, reports and notes each alone, and then the rest."""
        rest = []
        for story in stories:
            if story.entry.topic is Topic.ROLL:
                yield Bulletin(serial, "roll", ROLL_SECONDS, (self._announcement(story),))
            elif story.entry.topic is Topic.REPORT or story.entry.what in NOTED:
                yield from self._prose(story)
            else:
                rest.append(story)
        if len(rest) > MOST_ALONE:
            yield from self._lists(serial, rest)
        else:
            for line in map(self._announcement, rest):
                yield Bulletin(serial, "news", _seconds_to_read(line.text), (line,))

    def bulletins(self) -> tuple[Bulletin, ...]:
        """Those of the latest steps that have any, oldest first."""
        steps = groupby(self._batches, lambda batch: batch[0].serial)
        by_step = [
            (serial, [story for batch in batches for story in self._stories(batch)]) for serial, batches in steps
        ]
        latest = [(serial, stories) for serial, stories in by_step if serial and stories][-LATEST_STEPS:]
        return tuple(bulletin for step in latest for bulletin in self._bulletins(*step))
