"""The log arranged as a story, in plain text that each export escapes in its own way."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from factorum_core.engine import sheets
from factorum_core.engine.game import Account
from factorum_core.engine.rulebook import kind_of, label, rulebook, worded
from factorum_core.model import dates
from factorum_core.model.log import Entry, Topic
from factorum_core.model.state import Misfortune, Phase, Stage, State
from factorum_core.model.text import capital
from factorum_core.views import clocks, endeavours, roster
from factorum_core.views.game_views import feature_views
from factorum_core.views.log_lines import check_downtime


class Line(NamedTuple):
    date: str
    text: str
    topic: Topic
    secret: bool
    working: list[str]  # how the targets of its rolls were reached
    change: int  # in the charted figure


class Chapter(Struct):
    """A downtime, and the mission that followed it."""

    number: int
    period: str = ""
    story: list[Line] = []
    briefing: list[str] = []
    mission: list[Line] = []
    mission_name: str = ""
    bookkeeping: list[Line] = []  # changes to the sheets, set aside so that they do not drown the story

    def file(self, line: Line) -> None:
        if line.topic is Topic.SHEET:
            self.bookkeeping.append(line)
        elif line.topic is Topic.BRIEFING:
            self.briefing.append(line.text)
        elif line.topic is Topic.MISSION or self.mission:
            self.mission.append(line)
        else:
            self.story.append(line)


class Reading(NamedTuple):
    """The charted figure on one day."""

    day: int
    date: str
    downtime: int
    value: int


class Matter(NamedTuple):
    """A piece of unfinished business, such as an order or a misfortune."""

    name: str
    status: str
    sealed: str | None = None


class Chronicle(NamedTuple):
    title: str
    byline: str
    mission: str  # the campaign's word for one
    scope: str
    period: str
    secrets: bool
    chapters: list[Chapter]
    account: Account | None  # the figure that is charted, in a game that has one
    readings: list[Reading]  # from the first day covered to the last
    company: list[str]  # this and `unfinished` speak of today, so a past downtime has neither
    unfinished: list[Matter]


def _period(first: str, last: str) -> str:
    return first if first == last else f"{first} to {last}"


def _trouble(state: State, misfortune: Misfortune) -> Matter:
    status = f"misfortune, {clocks.extent(state, misfortune)}, {clocks.pace(state, misfortune)}"
    return Matter(misfortune.name, status + (", hidden" if misfortune.hidden else ""))


def _troubles(state: State) -> list[Matter]:
    return [_trouble(state, clock) for clock in state.misfortunes if clock.hidden or not clock.finished]


def _unfinished(state: State, secrets: bool) -> list[Matter]:
    found = []
    for e in state.endeavours:
        kind = kind_of(e)
        standing = "yet to be rolled" if e.stage is Stage.DECLARED else endeavours.wording(e).in_chronicle(state, e)
        status = f"{endeavours.doers(state, e)}, {standing}"
        found.append(Matter(capital(kind.label(state, e)), status, kind.secret(state, e) if secrets else None))
    return found + _troubles(state)


def sealed(state: State) -> list[str]:
    """What only the GM knows of the unfinished business."""
    rolled = ((label(state, e), kind_of(e).secret(state, e)) for e in state.endeavours)
    secrets = [*rolled, *((matter.name, matter.status) for matter in _troubles(state))]
    return [f"{name}: {secret}" for name, secret in secrets if secret]


class Composer:
    """Reads the log in order, keeping track of the date and of the charted figure."""

    def __init__(self, state: State, account: Account | None) -> None:
        self.state, self.account = state, account
        self.chapters: dict[int, Chapter] = {}
        self.periods: dict[int, tuple[str, str]] = {}  # each chapter's first and last date
        self.readings: list[Reading] = []
        self.day, self.date = 0, dates.date_of(state, Entry(0, 1, Topic.NOTE, ""))
        self.value: int | None = None

    def take_reading(self, downtime: int) -> None:
        last = self.readings[-1] if self.readings else None
        if self.value is not None and (last is None or (last.day, last.value) != (self.day, self.value)):
            self.readings.append(Reading(self.day, self.date, downtime, self.value))

    def chapter(self, number: int) -> Chapter:
        if number not in self.chapters:
            self.chapters[number], self.periods[number] = Chapter(number), (self.date, self.date)
            self.take_reading(number)
        return self.chapters[number]

    def read(self, entry: Entry, *, wanted: bool) -> None:
        chapter, date = self.chapter(entry.downtime) if wanted else None, dates.date_of(self.state, entry)
        if entry.day >= self.day:  # in an old save, a report bears the earlier day on which it fell due
            self.day, self.date = entry.day, date
        before, now = self.value, entry.balance(self.account.key) if self.account else None
        self.value = before if now is None else now
        if chapter is None:
            return
        rolls = entry.tests if entry.topic is Topic.ROLL else []
        working = [f"{test.who}: {test.working()}" for test in rolls if len(test.parts) > 1 or test.note]
        change = 0 if now is None or before is None else now - before
        chapter.file(Line(date, entry.text, entry.topic, entry.secret, working, change))
        if entry.topic is Topic.MISSION and entry.what and (name := entry.what.figures.get("mission")):
            chapter.mission_name = str(name)
        self.periods[chapter.number] = (self.periods[chapter.number][0], self.date)
        if now is not None:
            self.take_reading(chapter.number)

    def read_today(self) -> None:
        state = self.state
        chapter = self.chapter(state.downtime)
        for figure in roster.header(state).figures:  # one that never moved is in no entry
            if self.account and figure.account == self.account.key and figure.value != self.value:
                self.value = figure.value
                self.take_reading(chapter.number)
        if state.phase is not Phase.MISSION:
            chapter.briefing += [text for views in feature_views(state) for text in views.coming_briefing(state)]


def compose(state: State, log: Sequence[Entry], downtime: int | None, *, secrets: bool) -> Chronicle:
    """The chronicle of a state and its log. With `secrets` those are the GM's, and sealed dice are read too."""
    check_downtime(state, log, downtime)
    book, current = rulebook(state), downtime in (None, state.downtime)
    composer = Composer(state, next((account for account in book.accounts if account.group), None))
    last = Reading(0, "", 0, 0)
    for entry in log:
        wanted = downtime in (None, entry.downtime)
        composer.read(entry, wanted=wanted)
        if wanted:
            last = Reading(composer.day, composer.date, entry.downtime, 0)
    if current:
        composer.read_today()
    readings, periods = composer.readings, list(composer.periods.values())
    if readings and readings[-1].day < last.day:
        readings.append(last._replace(downtime=downtime or state.downtime, value=readings[-1].value))
    for number, chapter in composer.chapters.items():
        chapter.period = _period(*composer.periods[number])
    return Chronicle(
        title=state.title,
        byline=book.lead.byline,
        mission=worded(state, "{mission}"),
        scope="The whole campaign" if downtime is None else f"Downtime {downtime}",
        period=_period(periods[0][0], composer.periods[last.downtime][1] if last.date else periods[-1][1]),
        secrets=secrets,
        chapters=list(composer.chapters.values()),
        account=composer.account,
        readings=readings,
        company=[who.name for who in sheets.party(state)] if current else [],
        unfinished=_unfinished(state, secrets) if current else [],
    )
