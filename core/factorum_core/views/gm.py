"""What the GM sees: everything, or everything that can safely be read over a shoulder."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from msgspec import Struct

from factorum_core.engine import agenda, calendar, misfortunes
from factorum_core.engine.game import Account
from factorum_core.engine.hooks import Task
from factorum_core.engine.projects import PROJECTS
from factorum_core.engine.rulebook import kind_of, label, rulebook
from factorum_core.model import dates
from factorum_core.model.categories import CHARACTERS, MISFORTUNES
from factorum_core.model.log import Entry
from factorum_core.model.records import Id, Link
from factorum_core.model.state import Endeavour, Misfortune, State
from factorum_core.model.text import figure
from factorum_core.views import clocks, endeavours, log_lines, overview, redaction, roster
from factorum_core.views.game_views import feature_views
from factorum_core.views.types import (
    CharacterRow,
    Clock,
    Cursor,
    EndeavourRow,
    Facts,
    GroupRow,
    Header,
    LogLine,
    Section,
    facts,
)

MOST_HISTORY = 300


class GmClock(Struct, frozen=True):
    clock: Clock
    cursor: Cursor
    hidden: bool = False


class Explanation(Struct, frozen=True):
    """Why the numbers of one row are what they are."""

    plot: Sequence[int] = ()
    sections: Sequence[Section] = ()


class GmView:
    """The campaign with the veil lifted, or down."""

    def __init__(self, state: State, *, secrets: bool, proposals: int = 0, handed: tuple[int, ...] = ()) -> None:
        self.unveiled = state
        self.secrets = secrets
        self._proposals, self._handed = proposals, handed

    @cached_property
    def state(self) -> State:
        return self.unveiled if self.secrets else redaction.veiled(self.unveiled)

    @cached_property
    def header(self) -> Header:
        return roster.header(self.state)

    @cached_property
    def next_task(self) -> Task:
        return agenda.next_task(self.unveiled, self._proposals, self._handed)

    @cached_property
    def owed(self) -> list[agenda.Owed]:
        return agenda.owed(self.state, self._proposals, self._handed)

    @cached_property
    def characters(self) -> list[CharacterRow]:
        return [roster.character_row(self.state, who) for who in self.state.characters]

    @cached_property
    def groups(self) -> list[GroupRow]:
        return [group for group in roster.groups(self.state) if group.facts or self.state.characters]

    @cached_property
    def endeavours(self) -> list[tuple[EndeavourRow, Cursor]]:
        """The endeavours' rows, with those of this downtime first."""
        return endeavours.rows(self.state, sorted(self.state.endeavours, key=lambda e: e.long))

    @cached_property
    def finished(self) -> list[Misfortune]:
        return [misfortune for misfortune in self.state.misfortunes if _can_be_folded_away(misfortune)]

    def clock(self, misfortune: Misfortune) -> GmClock:
        clock = clocks.misfortune_clock(self.state, misfortune)
        return GmClock(clock, Cursor(misfortune=misfortune.id), misfortune.hidden)

    @cached_property
    def clocks(self) -> list[GmClock]:
        live = [self.clock(misfortune) for misfortune in self.state.misfortunes if not _can_be_folded_away(misfortune)]
        return live + [GmClock(*pair) for pair in clocks.work(self.state)]

    def line(self, entry: Entry) -> LogLine:
        return log_lines.line(self.state, entry)

    def _reminders(self, state: State) -> Facts:
        soonest_first = sorted(state.reminders, key=lambda reminder: reminder.day)
        listed: Facts = ()
        for due in soonest_first:
            repeats = [f"every {dates.span(due.every)}"] if due.every else []
            listed += facts((dates.date(state, due.day, short=True), [f"reminder: {due.name}", *repeats]))
        return listed

    def _endeavour(self, cursor: Cursor) -> Endeavour | None:
        return next((e for e in self.state.endeavours if e.number == cursor.endeavour), None)

    def details(self, cursor: Cursor) -> Section | None:
        state = self.state
        if who := CHARACTERS.by_id(state, cursor.character):
            return Section(who.name, roster.sheet(state, who))
        if e := self._endeavour(cursor):
            section, sealed = endeavours.details(state, e), overview.sealed(state, e) if self.secrets else ()
            return Section(f"{e.number} {section.title}", sealed + section.facts)
        if misfortune := MISFORTUNES.by_id(state, cursor.misfortune):
            return clocks.misfortune_details(state, misfortune)
        if project := PROJECTS.by_id(state, cursor.project):
            return clocks.project_details(state, project)
        if cursor.own:
            return next(filter(None, (views.details(state, cursor.own) for views in feature_views(state))), None)
        group = next((row for row in self.groups if row.key == cursor.group), None)
        if group and (thing := next((thing for thing in group.things if thing.id == cursor.thing), None)):
            return Section(thing.name, facts((thing.heading, list(thing.notes))))
        return Section(group.name, group.facts or facts(("Empty", [group.hint]))) if group else None

    def entry_details(self, entry: Entry) -> Section:
        state = self.state
        title = [dates.date_of(state, entry), f"downtime {entry.downtime}", log_lines.topic_name(state, entry)]
        title += [f"command {entry.number}"] if entry.number else []
        dice = (("Dice", [f"{test.who}: {test.working()}; {test.told()}"]) for test in entry.tests)
        text = facts(("Sealed", [entry.text], "sealed") if entry.secret else ("Entry", [entry.text]))
        return Section(" · ".join(title), text + facts(*dice))

    def behind_the_veil(self, cursor: Cursor, recent: Iterable[Entry]) -> Facts:
        """Every secret on one card. In case it overflows, the endeavour under the cursor comes first."""
        state = self.unveiled
        sealed = {
            e.number: facts((f"{e.number} {label(state, e)}", [secret]))
            for e in state.endeavours
            if (secret := kind_of(e).secret(state, e))
        }
        secrets = sealed.pop(cursor.endeavour, ())
        for views in feature_views(state):
            secrets += views.secrets(state)
        for misfortune in state.misfortunes:
            if misfortune.hidden:
                status = f"hidden, {misfortunes.toll(state, misfortune)}, {clocks.pace(state, misfortune)}"
                secrets += facts((clocks.title(state, misfortune), [status]))
        secrets += sum(sealed.values(), ()) + self._reminders(state)
        for entry in [entry for entry in recent if entry.secret][-2:]:
            secrets += facts((dates.date_of(state, entry, short=True), [entry.text]))
        return secrets or facts(("Nothing", ["There are no secrets yet."]))

    def _history(self, title: str, steps: list[tuple[Entry, str]]) -> Section:
        newest = steps[::-1][:MOST_HISTORY]
        rows = (
            (f"{dates.date_of(self.state, entry, short=True):<8} {value:>7}", [entry.text]) for entry, value in newest
        )
        return Section(f"{title}, newest first", facts(*rows))

    def _balances(self, account: Account, log: Sequence[Entry], owner: Id = "") -> tuple[list[int], Section]:
        moves = [(entry, value) for entry in log if (value := entry.balance(account.key, owner)) is not None]
        history = self._history(account.title, [(entry, figure(value)) for entry, value in moves])
        return [value for _, value in moves], history

    def explanation(self, cursor: Cursor, log: Sequence[Entry]) -> Explanation:
        state, book = self.state, rulebook(self.state)
        if cursor.character:
            own = (account for account in book.accounts if not account.group)
            return Explanation(sections=[self._balances(account, log, cursor.character)[1] for account in own])
        if e := self._endeavour(cursor):
            return Explanation(sections=[Section("", endeavours.working(state, e))])
        if cursor.misfortune:
            course = [(entry, "") for entry in log if cursor.misfortune in entry.ids]
            return Explanation(sections=[self._history("Its course", course)])
        own_sections = [section for views in feature_views(state) for section in views.explanation(state, cursor.group)]
        for account in book.accounts:
            if cursor.group and account.group == cursor.group:
                values, history = self._balances(account, log)
                ahead = ((f"in {moment.wait} d", [moment.text]) for moment in calendar.ahead(state, dates.MAX_DAYS))
                return Explanation(values, [*own_sections, Section("Ahead", facts(*ahead)), history])
        return Explanation(sections=own_sections)

    def name_of(self, character: Id, otherwise: str) -> str:
        return CHARACTERS.current(self.state, Link(otherwise, character))

    def ran_out_unseen(self, entries: Iterable[Entry]) -> bool:
        """Whether these entries tell of a hidden misfortune that has run its course."""
        about = {thing_id for entry in entries for thing_id in entry.ids}
        return any(clock.id in about and misfortunes.needs_the_gm(clock) for clock in self.unveiled.misfortunes)

    def promises(self, numbers: set[int]) -> list[str]:
        """What these endeavours, just rolled, will bring. If there are several, each says for whom."""
        rolled = [e for e in self.state.endeavours if e.number in numbers]
        whose = {e.number: f" for {kind_of(e).doer(self.state, e).name}" if len(rolled) > 1 else "" for e in rolled}
        return [f"Outcome{whose[e.number]}: {text}" for e in rolled if (text := endeavours.promise(self.state, e))]


def _can_be_folded_away(misfortune: Misfortune) -> bool:
    return misfortune.finished and not misfortunes.needs_the_gm(misfortune)
