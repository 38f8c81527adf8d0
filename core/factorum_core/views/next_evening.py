"""One page for the next evening: what each carries in, and what the GM can use."""

from collections.abc import Iterable, Iterator

from factorum_core.common.notes import NOTED
from factorum_core.common.time import RECOUNTED
from factorum_core.engine import calendar, misfortunes, sheets
from factorum_core.engine.rulebook import kind_of, label, rulebook
from factorum_core.model.log import Entry, Topic
from factorum_core.model.state import Debt, Phase, Stage, State
from factorum_core.model.text import count
from factorum_core.views import clocks, redaction, roster
from factorum_core.views.game_views import feature_views, game_views
from factorum_core.views.types import Facts, Section, facts

NEAR = 60  # days ahead
LATEST_CONTACTS = 3  # of each character
WORTH_A_NOTE = (NOTED, calendar.REMINDED, calendar.REMINDED_OFTEN, misfortunes.RUNS_OUT, misfortunes.PLAN_DONE)


def _notes(state: State, newest_first: Iterable[Entry]) -> Facts:
    """The last mission's story, and the notes, raised reminders and filled clocks since, oldest first.

    Whatever came about in the days that its debrief passed counts too.
    """
    story: Facts = ()
    found: Facts = ()
    debrief = 0  # the number of its command
    edges = 2 if state.phase is Phase.MISSION else 1  # the starts and ends of missions to look back through
    for entry in newest_first:
        if not edges and entry.number != debrief:
            break
        if entry.topic is Topic.MISSION:
            edges, debrief = edges - 1, entry.number
        if entry.what in RECOUNTED:
            story = facts(("Last time", [entry.text]))
        if any(entry.what in wording for wording in WORTH_A_NOTE):
            found = facts(("Note", [entry.text], "sealed" if entry.secret else "")) + found
    return story + found


def _ahead(state: State) -> Iterator[Facts]:
    """The reports that wait, and whatever else is near its day. A debt's own line says when it is due."""
    waiting = [e for e in state.endeavours if e.long and e.stage is Stage.DUE]
    yield facts(("Waiting", [f"the {kind_of(e).awaits} on {label(state, e)}" for e in waiting]))
    for moment in calendar.ahead(state, NEAR):
        if not isinstance(moment.subject, Debt):
            yield facts((f"In {count(moment.wait, 'day')}", [moment.text], "sealed" if moment.hidden else ""))


def _hidden_clocks(state: State) -> list[str]:
    return [
        f"{clocks.title(state, clock)}, {clocks.extent(state, clock)}, {clocks.pace(state, clock)}"
        for clock in state.misfortunes
        if clock.hidden and (not clock.finished or misfortunes.needs_the_gm(clock))
    ]


def _contacts(state: State) -> list[str]:
    return [
        f"{who.name} knows {', '.join(contact.name for contact in who.contacts[-LATEST_CONTACTS:])}"
        for who in sheets.party(state)
        if who.contacts
    ]


def compose(true_state: State, newest_first: Iterable[Entry], *, secrets: bool) -> list[Section]:
    """The page. It may be read to the table, so without `secrets` all of it comes from the players' copy."""
    seen = redaction.for_players(true_state)
    state = true_state if secrets else seen
    carried = sum((game_views(game).carried(seen) for game in rulebook(seen).games), ())
    of_use = _notes(state, newest_first) + sum(_ahead(state), ())
    of_use += facts(("Hidden", _hidden_clocks(state), "sealed"), ("Contacts", _contacts(state))) + roster.shared(state)
    veil = facts(("Secrets", [] if secrets else ["are hidden; v shows them, and V then Enter keeps them shown"]))
    sections = [
        Section("What they carry in", carried + clocks.standings(seen)),
        Section("For the GM", veil + of_use),
        *(section for views in feature_views(state) for section in views.preparation(state)),
    ]
    return [section for section in sections if section.facts]
