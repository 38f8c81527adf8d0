"""Every view that players are given. Each is built from the redacted copy, which itself never leaves core."""

from collections.abc import Iterable

from factorum_core.engine import misfortunes
from factorum_core.engine.rulebook import rulebook, worded
from factorum_core.model.log import Entry
from factorum_core.model.state import Phase, Spiral, State
from factorum_core.views import chronicle, clocks, document, endeavours, log_lines, overview, redaction, roster
from factorum_core.views.game_views import Json
from factorum_core.views.types import Board, Header, LogLine, Section

LATEST_PERMANENT = 3
SERVING = ("present", "absent")


class PlayersViews:
    def __init__(self, state: State, log: Iterable[Entry]) -> None:
        self._state = redaction.for_players(state)
        self._log = list(redaction.open_entries(state, log))

    def header(self) -> Header:
        return roster.header(self._state)

    def sections(self) -> list[Section]:
        return list(overview.sections(self._state, secrets=False))

    def log(self) -> list[LogLine]:
        return [log_lines.line(self._state, entry) for entry in self._log]

    def document(self) -> Json:
        return document.document(self._state, self._log, secrets=False)

    def chronicle(self, downtime: int | None = None) -> chronicle.Chronicle:
        return chronicle.compose(self._state, self._log, downtime, secrets=False)

    def table(self, downtime: int | None = None) -> log_lines.Table:
        return log_lines.table(self._state, self._log, downtime, secrets=False)

    def board(self) -> Board:
        state, book = self._state, rulebook(self._state)
        in_mission = state.phase is Phase.MISSION
        checklists = (game.views.checklist(state) for game in book.games if in_mission)
        live = [each for each in state.misfortunes if not misfortunes.finished(each)]
        permanent = [each for each in state.misfortunes if each.state is Spiral.PERMANENT][-LATEST_PERMANENT:]
        return Board(
            self.header(),
            at_rest=worded(state, "{mission}") if in_mission else "at ease",
            roster_title=book.lead.first_pane,
            groups=tuple(roster.groups(state)),
            characters=tuple(roster.character_row(state, who) for who in state.characters if who.status in SERVING),
            checklist=next(filter(None, checklists), None),
            endeavours=tuple(row for row, _ in endeavours.rows(state, state.endeavours)),
            clocks_title=book.clocks.title,
            clocks=(
                *(clocks.misfortune_clock(state, each) for each in live),
                *(clock for clock, _ in clocks.work(state)),
                *(clocks.misfortune_clock(state, each) for each in permanent),
            ),
            log=tuple(self.log()),
        )
