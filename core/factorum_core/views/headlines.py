"""Which log entries a display announces, and which of them it keeps in large type."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from math import ceil
from operator import attrgetter
from typing import NamedTuple

from msgspec import structs

from factorum_core.common.notes import NOTED
from factorum_core.engine.rulebook import full_rulebook
from factorum_core.model import dates
from factorum_core.model.categories import MISFORTUNES
from factorum_core.model.log import Entry, Topic
from factorum_core.model.records import Id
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
SENTENCE_END = re.compile(r"[.!?…][”\"]? ")

Batch = Sequence[Entry]
"""The entries that one command wrote."""


class Story(NamedTuple):
    """An entry that is to be announced."""

    entry: Entry
    banner: Banner | None
    sums_up: bool = False  # the banner has the cost of several steps, so the sentence leaves out that of its own


def plain_die(entry: Entry) -> tuple[int, int] | None:
    """A die that was no character's test, as a search's is, and the odds that it had to meet."""
    match entry.what.figures if entry.what else {}:
        case {"die": int(die), "odds": int(odds)}:
            return die, odds
    return None


def banner_of(entry: Entry, earlier: Sequence[Entry] = ()) -> Banner | None:
    """An entry's large word, with what it and the `earlier` entries that it stands for did to a shared account."""
    if thrown := plain_die(entry):
        die, odds = thrown
        return Banner("success" if die <= odds else "failure", die <= odds, f"{die:02} v {odds}")
    if not (facts := known(entry)) or not (news := facts[1].news):
        return None
    what, units = facts[0], {account.key: account.abbreviation for account in full_rulebook().accounts}
    moved = next((balance for balance in entry.shared_balances if balance.change), None)
    detail = str(what.figures.get("old_detail", ""))
    if moved:
        before = sum(old.change for step in earlier for old in step.shared_balances if old.account == moved.account)
        detail = f"{signed(before + moved.change)} {units[moved.account]}"
    if news.word:
        return Banner(narrator_of(entry, {}).fill(news.word, what), news.good, detail)
    return Banner("gain" if moved.change > 0 else "loss", moved.change > 0, detail) if moved else None


def _seconds_to_read(text: str) -> int:
    return GLANCE_SECONDS + len(text) // LETTERS_A_SECOND


def _screens(text: str) -> Iterator[str]:
    """A text in parts of like length. Each ends with a sentence if one ends near enough, and else with a word."""
    while len(text) > MOST_LETTERS:
        share = len(text) // ceil(len(text) / MOST_LETTERS)
        stops = [stop.end() for stop in SENTENCE_END.finditer(text, share // 2, MOST_LETTERS)]
        cut = min(stops, key=lambda stop: abs(stop - share), default=text.rfind(" ", 0, share) + 1 or share)
        yield text[:cut].rstrip()
        text = text[cut:]
    yield text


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

    def _stories(self, entries: Sequence[Entry]) -> list[Story]:
        """What these entries announce. A misfortune that moves several times is announced once, where it ends up."""
        stories: dict[Id, Story] = {}
        moves: dict[tuple[Id, ...], list[Entry]] = {}
        for entry in (entry for entry in entries if not self._is_gone(entry)):
            if (banner := banner_of(entry)) and entry.topic is Topic.MISFORTUNE:
                moves.setdefault(tuple(entry.ids), []).append(entry)
            if banner or entry.topic in ANNOUNCED or entry.what in NOTED:
                stories[entry.id] = Story(entry, banner)
        for *earlier, last in moves.values():
            stories[last.id] = Story(last, banner_of(last, earlier), sums_up=bool(earlier))
            for entry in earlier:
                del stories[entry.id]
        return list(stories.values())

    def _announcement(self, story: Story) -> Announcement:
        state, entry, heading = self._state, story.entry, ""
        if facts := known(entry):
            what, news = facts[0], facts[1].news
            template = "{title:capital}" if "title" in what.figures else news.caption if news else ""
            heading = narrator_of(entry, self._names).fill(template, what)
        date, short = dates.date_of(state, entry), dates.date_of(state, entry, short=True)
        text = retold(entry, self._names, recap=story.sums_up)
        tests = tuple(retold_test(state, test) for test in entry.tests)
        return Announcement(date, short, entry.topic, text, tests, story.banner, heading, entry.id)

    def _in_brief(self, entry: Entry, banner: Banner) -> str:
        clocks = [self._names[id] for id in entry.ids if entry.topic is Topic.MISFORTUNE]
        return " ".join(filter(None, [*clocks, banner.word, banner.detail]))

    def headline(self) -> Headline | None:
        """The lead of the latest command with anything to announce. None outlasts a stretch of time or a mission."""
        for batch in reversed(self._batches):
            if stories := self._stories(batch):
                lead = max(reversed(stories), key=_weight)
                others = sorted((story for story in stories if story is not lead), key=_weight, reverse=True)
                also = tuple(self._in_brief(entry, banner) for entry, banner, _ in others if banner)
                return Headline(self._announcement(lead), also)
            if any(entry.topic in (Topic.MISSION, Topic.TIME) for entry in batch):
                return None
        return None

    def latest(self) -> str:
        """The sentence with which the latest command began, for a display that has no headline."""
        return retold(self._batches[-1][0], self._names) if self._batches else "The chronicle is about to begin."

    def _prose(self, story: Story) -> Iterator[Bulletin]:
        """A report or a note, whole, a screen at a time. A verdict that can be held back comes last."""
        entry, whole = story.entry, self._announcement(story)
        text, verdict = whole.text, None
        if (facts := known(entry)) and (news := facts[1].news) and news.build_up:
            text = narrator_of(entry, self._names).fill(news.build_up, facts[0])
            verdict, whole = structs.replace(whole, text=whole.heading), structs.replace(whole, news=None)
        parts = list(_screens(text))
        for place, part in enumerate(parts, 1):
            title = f"{place} of {len(parts)}" if len(parts) > 1 else ""
            yield Bulletin(entry.serial, "prose", _seconds_to_read(part), (structs.replace(whole, text=part),), title)
        if verdict:
            yield Bulletin(entry.serial, "prose", _seconds_to_read(verdict.text), (verdict,))

    def _lists(self, serial: int, stories: Sequence[Story]) -> Iterator[Bulletin]:
        """Lesser news, on as few screens as will hold it."""
        lines = list(map(self._announcement, stories))
        screens = ceil(len(lines) / MOST_ROWS)
        for at in range(screens):
            shown = tuple(lines[at * len(lines) // screens : (at + 1) * len(lines) // screens])
            title = lines[-1].date + (f" · {at + 1} of {screens}" if screens > 1 else "")
            yield Bulletin(serial, "news", GLANCE_SECONDS + ROW_SECONDS * len(shown), shown, title)

    def _bulletins(self, serial: int, stories: Sequence[Story]) -> Iterator[Bulletin]:
        """What one step announces: its rolls, reports and notes each alone, and then the rest."""
        rest = []
        for story in stories:
            if story.entry.topic is Topic.ROLL or plain_die(story.entry):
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
        by_step = [(serial, self._stories([*chain(*batches)])) for serial, batches in steps]
        latest = [(serial, stories) for serial, stories in by_step if serial and stories][-LATEST_STEPS:]
        return tuple(bulletin for step in latest for bulletin in self._bulletins(*step))
