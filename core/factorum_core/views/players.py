"""Every view that players are given. Each is built from the redacted copy, which itself never leaves core."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from factorum_core.engine import misfortunes, phases
from factorum_core.engine.rulebook import rulebook, worded
from factorum_core.model.log import Entry
from factorum_core.model.records import Id
from factorum_core.model.state import Phase, State
from factorum_core.model.text import capital, listing
from factorum_core.views import (
    chronicle,
    clocks,
    document,
    endeavours,
    headlines,
    log_lines,
    overview,
    plain_words,
    redaction,
    results,
    roster,
)
from factorum_core.views.game_views import Json, feature_views
from factorum_core.views.results import OwnResult
from factorum_core.views.types import Board, Checklist, GroupRow, Header, LogLine, Section

LATEST_PERMANENT = 3
SERVING = ("present", "absent")


def _holdings(groups: Iterable[GroupRow], checklist: Checklist | None) -> Iterator[Section]:
    """The groups' prominent facts, for the display. What is on the checklist is not listed twice."""
    for group in groups:
        if listed := tuple(
            fact for fact in group.facts if fact.is_prominent and not (checklist and fact.sort == "boons")
        ):
            # A leading group has already given its name to the roster.
            title = capital(listing(fact.heading.lower() for fact in listed)) if group.leads else group.name
            yield Section(title, listed)


class PlayersViews:
    def __init__(self, state: State, log: Iterable[Entry], serial: int = 0) -> None:
        """`serial` is that of the campaign's latest public step."""
        self._serial = serial
        self._state = redaction.for_players(state)
        # A command's number would count the secret ones before it, so only which entries share one is kept.
        commands = groupby((entry for entry in log if not entry.secret), key=lambda entry: entry.number)
        self._batches = [list(redaction.open_entries(state, entries)) for _, entries in commands]
        self._log = [entry for batch in self._batches for entry in batch]

    def header(self) -> Header:
        return roster.header(self._state)

    def sections(self) -> list[Section]:
        return list(overview.sections(self._state, secrets=False))

    def log(self) -> list[LogLine]:
        return [log_lines.line(self._state, entry) for entry in self._log]

    def results(self, character: Id) -> tuple[OwnResult, ...]:
        return results.latest(self._state, self._log, character)

    def document(self) -> Json:
        return document.document(self._state, self._log, secrets=False)

    def chronicle(self, downtime: int | None = None) -> chronicle.Chronicle:
        return chronicle.compose(self._state, self._log, downtime, secrets=False)

    def table(self, downtime: int | None = None) -> log_lines.Table:
        return log_lines.table(self._state, self._log, downtime, secrets=False)

    def board(self) -> Board:
        state, book = self._state, rulebook(self._state)
        in_mission = state.phase is Phase.MISSION
        checklists = (views.checklist(state) for views in feature_views(state) if in_mission)
        checklist, groups = next(filter(None, checklists), None), roster.groups(state)
        live = misfortunes.unfinished(state)
        permanent = misfortunes.permanent(state)[-LATEST_PERMANENT:]
        serving = (who for who in state.characters if who.status in SERVING)
        newsroom = headlines.Newsroom(state, self._batches)
        return Board(
            self.header(),
            at_rest=worded(state, "{mission}") if in_mission else "under way" if phases.journey(state) else "at ease",
            latest=newsroom.latest(),
            headline=newsroom.headline(),
            bulletins=newsroom.bulletins(),
            serial=self._serial,
            roster_title=book.lead.first_pane,
            groups=tuple(groups),
            holdings=tuple(_holdings(groups, checklist)),
            characters=tuple(plain_words.character(roster.character_row(state, who)) for who in serving),
            checklist=checklist,
            endeavours=tuple(plain_words.endeavour(row) for row, _ in endeavours.rows(state, state.endeavours)),
            clocks_title=book.clocks.title,
            clocks=(
                *(clocks.misfortune_clock(state, misfortune) for misfortune in live),
                *(clock for clock, _ in clocks.work(state)),
                *(clocks.misfortune_clock(state, misfortune) for misfortune in permanent),
            ),
            log=tuple(self.log()),
        )
