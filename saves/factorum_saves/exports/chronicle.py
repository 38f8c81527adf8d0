"""The log arranged as a story, in plain text that each format escapes in its own way."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from factorum_core import boons, misfortunes, sheets
from factorum_core.endeavours import background, kind_of
from factorum_core.model import dates
from factorum_core.model.errors import Refusal
from factorum_core.model.log import Entry, Topic
from factorum_core.model.state import Endeavour, Phase, Stage, State
from factorum_core.model.text import capital, count, listing, sentence
from factorum_core.views import briefing, facts


class Line(NamedTuple):
    date: str
    text: str
    topic: Topic
    secret: bool
    working: list[str]  # how the targets of its rolls were reached
    change: int  # in Profit Factor


class Chapter(Struct):
    """A downtime, and the mission that followed it."""

    number: int
    period: str = ""
    story: list[Line] = []
    briefing: list[str] = []
    mission: list[Line] = []
    bookkeeping: list[Line] = []  # changes to the sheets, set aside so that they do not drown the story


class Reading(NamedTuple):
    """Profit Factor on one day."""

    day: int
    date: str
    downtime: int
    profit: int


class Matter(NamedTuple):
    """Something unfinished."""

    name: str
    status: str
    sealed: str | None = None


class Chronicle(NamedTuple):
    title: str
    scope: str
    period: str
    secrets: bool
    chapters: list[Chapter]
    profit: list[Reading]  # from the first day covered to the last; empty where the game has no Profit Factor
    company: list[str]  # this and `unfinished` speak of today, so a past downtime has neither
    unfinished: list[Matter]


def check_downtime(state: State, log: Sequence[Entry], downtime: int | None) -> None:
    known = {entry.downtime for entry in log} | {state.downtime}
    if downtime is not None and downtime not in known:
        extent = f"from downtime {min(known)} to {max(known)}" if len(known) > 1 else f"only to downtime {min(known)}"
        raise Refusal(f"there is no downtime {downtime} in the log, which runs {extent}")


def _period(state: State, first: int, last: int) -> str:
    start, end = dates.date(state, first), dates.date(state, last)
    return start if start == end else f"{start} to {end}"


def _line(state: State, entry: Entry, before: int | None) -> Line:
    rolls = entry.tests if entry.topic is Topic.ROLL else []
    working = [f"{test.who}: {test.working()}" for test in rolls if len(test.parts) > 1 or test.advantage]
    change = 0 if entry.profit is None or before is None else entry.profit - before
    return Line(dates.date(state, entry.day), entry.text, entry.topic, entry.secret, working, change)


def _file(chapter: Chapter, line: Line) -> None:
    if line.topic is Topic.SHEET:
        chapter.bookkeeping.append(line)
    elif line.topic is Topic.BRIEFING:
        chapter.briefing.append(line.text)
    elif line.topic is Topic.MISSION or chapter.mission:
        chapter.mission.append(line)
    else:
        chapter.story.append(line)


def _coming_briefing(state: State) -> list[str]:
    """What the party would carry in if the mission began now."""
    pages = (page for page in briefing.briefing(state) if page.boons)
    return [sentence(f"{page.title} will go in with {listing(boons.words(page.boons))}") for page in pages]


def _standing(state: State, e: Endeavour) -> str:
    """An order is measured against its standard time only, which tells nothing of its true length."""
    if e.order and e.order.chance is not None:
        standard = e[background.DAYS]
        overdue = ", now overdue" * (state.day - e.order.began > standard)
        sent = dates.date(state, e.order.began)
        return f"sent {sent} with a chance of {e.order.chance}%, reckoned at {dates.span(standard)}{overdue}"
    if e.stage is Stage.DECLARED:
        return "yet to be rolled"
    return f"due in {count(e.missions, 'mission')}" if e.missions else e.stage.value


def _unfinished(state: State, secrets: bool) -> list[Matter]:
    endeavours = [
        Matter(
            capital(kind_of(e).label(e)),
            f"{facts.doers(e)}, {_standing(state, e)}",
            kind_of(e).secret(state, e) if secrets else None,
        )
        for e in state.endeavours
    ]
    troubles = [
        Matter(
            each.name,
            f"misfortune, {misfortunes.toll(each)}"
            + (f" of at most −{each.limit}" if each.limit is not None else "")
            + f", {facts.pace(state, each)}{', hidden' * each.hidden}",
        )
        for each in state.misfortunes
        if each.hidden or not misfortunes.finished(each)
    ]
    return endeavours + troubles


def compose(state: State, log: Sequence[Entry], *, secrets: bool, downtime: int | None) -> Chronicle:
    """Tells only what `state` and `log` hold. With `secrets` they are the GM's, and the sealed dice are read too."""
    check_downtime(state, log, downtime)
    chapters: dict[int, Chapter] = {}
    days: dict[int, tuple[int, int]] = {}  # each chapter's first and last
    readings: list[Reading] = []
    today, profit = 0, None

    def read(number: int) -> None:
        if profit is not None and (not readings or (readings[-1].day, readings[-1].profit) != (today, profit)):
            readings.append(Reading(today, dates.date(state, today), number, profit))

    def turn_to(number: int) -> Chapter:
        if number not in chapters:
            chapters[number], days[number] = Chapter(number), (today, today)
            read(number)
        return chapters[number]

    for entry in log:
        chapter = turn_to(entry.downtime) if downtime in (None, entry.downtime) else None
        today = max(today, entry.day)  # a report bears the day it fell due, but counts from the day it is read
        before, profit = profit, profit if entry.profit is None else entry.profit
        if chapter is not None:
            _file(chapter, _line(state, entry, before))
            days[chapter.number] = (days[chapter.number][0], today)
            if entry.profit is not None:
                read(chapter.number)

    current = downtime in (None, state.downtime)
    if current:
        chapter = turn_to(state.downtime)
        if sheets.uses_profit(state) and profit != state.profit:  # one that never moved is in no entry
            profit = state.profit
            read(chapter.number)
        if state.phase is not Phase.MISSION:
            chapter.briefing += _coming_briefing(state)
    for number, chapter in chapters.items():
        chapter.period = _period(state, *days[number])
    first, last = min(start for start, _ in days.values()), max(end for _, end in days.values())
    if readings and readings[-1].day < last:
        readings.append(Reading(last, dates.date(state, last), downtime or state.downtime, readings[-1].profit))
    return Chronicle(
        title=state.title,
        scope="The whole campaign" if downtime is None else f"Downtime {downtime}",
        period=_period(state, first, last),
        secrets=secrets,
        chapters=list(chapters.values()),
        profit=readings,
        company=[who.name for who in sheets.party(state)] if current else [],
        unfinished=_unfinished(state, secrets) if current else [],
    )
