"""The details of the row under the cursor, and the full pages: why a number is what it is, and the briefing."""

from collections.abc import Iterable

from factorum_core import misfortunes, sheets
from factorum_core.endeavours import kind_of
from factorum_core.engine import calendar
from factorum_core.model import dates
from factorum_core.model.log import Entry
from factorum_core.model.state import Character, Endeavour, Misfortune, State
from factorum_core.model.text import figure, find, signed
from factorum_core.views import facts
from factorum_core.views.facts import Facts
from factorum_saves.store.inbox import Proposal
from factorum_tui.drawing import briefing as drawn
from factorum_tui.drawing import gauges
from factorum_tui.drawing.spans import Line, headed, styled
from factorum_tui.gm.panes import DYNASTY, FINISHED, PARTY, Subject
from factorum_tui.gm.state import DashboardState
from factorum_tui.gm.visible import VisibleCampaign
from factorum_tui.prompt.page import Page

MOST_HISTORY = 300


def details(visible: VisibleCampaign, subject: Subject) -> tuple[str, Facts]:
    state = visible.state
    match subject:
        case Character():
            return subject.name, facts.sheet(state, subject)
        case Endeavour():
            return f"{subject.id} {kind_of(subject).label(subject)}", facts.endeavour(
                state, subject, secrets=visible.secrets
            )
        case Misfortune():
            return subject.name, facts.misfortune(state, subject)
        case Proposal():
            return f"{subject.who} proposes", [
                ("Proposal", subject.label),
                ("As typed", subject.line),
                ("Answer", "Enter hears it"),
            ]
        case Entry():
            number = f" · command {subject.number}" if subject.number else ""
            tests = [("Dice", f"{test.who}: {test.working()}; {test.told()}") for test in subject.tests]
            title = f"{dates.date(state, subject.day)} · downtime {subject.downtime} · {subject.topic}{number}"
            return title, [(facts.SEALED if subject.secret else "Entry", subject.text), *tests]
    if subject == FINISHED:
        over = (
            f"{each.name} ({misfortunes.toll(each)}, {each.state})"
            for each in state.misfortunes[-40:]
            if misfortunes.finished(each)
        )
        return "Finished misfortunes", [("Over", " · ".join(over))]
    if subject == DYNASTY:
        return "The dynasty", facts.dynasty(state)
    if subject == PARTY:
        return "The party", facts.party(state) or [
            ("Empty", "n adds a Patron, a base, factions and experts; a declares for the group")
        ]
    return "Details", [("Next", "Space opens whatever needs you next, and ? lists the keys")]


def secrets(visible: VisibleCampaign, subject: Subject) -> Facts:
    """All that is behind the veil, on one card. In case it overflows, the endeavour under the cursor comes first."""
    state, told = visible.snapshot.state, Facts()
    standing = [f"{name} {signed(value)}" for name, value in state.patron.influence.items()]
    standing += ["KNOWS OF THE BETRAYAL"] * state.patron.betrayal_discovered
    told += [("The Patron", " · ".join(standing))] if standing else []
    if (base := state.base) and base.defences != base.believed:
        told.append((base.name, f"defences {signed(base.defences)}, believed {signed(base.believed)}"))
    for each in state.misfortunes:
        told += [(each.name, f"hidden, {misfortunes.toll(each)}, {facts.pace(state, each)}")] if each.hidden else []
    for e in state.endeavours:
        if secret := kind_of(e).secret(state, e):
            told.insert(0 if e == subject else len(told), (f"{e.id} {kind_of(e).label(e)}", secret))
    latest = [entry for entry in visible.snapshot.history.entries() if entry.secret][-2:]
    told += [(dates.date(state, entry.day, short=True), entry.text) for entry in latest]
    return told or [("Nothing", "There are no secrets yet.")]


def _history(state: State, title: str, steps: Iterable[tuple[Entry, str]], width: int) -> list[Line]:
    told = [(f"{dates.date(state, entry.day, short=True):<8} {value:>7}", entry.text) for entry, value in steps][::-1]
    return [[], styled(f"{title}, newest first", "brass"), *headed(told[:MOST_HISTORY], width)] if told else []


def _why(visible: VisibleCampaign, subject: Subject, width: int) -> list[Line]:
    state, log = visible.state, visible.log
    if isinstance(subject, Character):
        names = [subject.name, *subject.former_names]
        steps = ((entry, f"{entry.purses[name]:,}") for entry in log for name in names if name in entry.purses)
        return _history(state, "The purse", steps, width)
    if isinstance(subject, Endeavour):
        return [[], *headed([("Rule", kind_of(subject).rule), *facts.working(state, subject)], width)]
    if isinstance(subject, Misfortune):
        return _history(state, "Its course", ((entry, "") for entry in log if subject.name in entry.text), width)
    if subject == DYNASTY:
        moves = [entry for entry in log if entry.profit is not None]
        plot = gauges.plot([entry.profit or 0 for entry in moves], width, 6) if moves[1:] else []
        coming = [(f"in {each.wait} d", each.text) for each in calendar.ahead(state, dates.MAX_DAYS)]
        ahead = [[], styled("Ahead", "brass"), *headed(coming, width)] if coming else []
        return [
            [],
            *plot,
            *ahead,
            *_history(state, "Profit Factor", ((entry, figure(entry.profit or 0)) for entry in moves), width),
        ]
    return []


def _again(state: State, subject: Subject) -> Subject:
    """The same thing as the campaign now has it, with or without the veil."""
    if isinstance(subject, Endeavour):
        return next((e for e in state.endeavours if e.id == subject.id), None)
    if isinstance(subject, Misfortune):
        return find(state.misfortunes, subject.name)
    return find(state.characters, subject.name) if isinstance(subject, Character) else subject


def why(dash: DashboardState) -> Page:
    subject = dash.subject

    def lines(width: int) -> list[Line]:
        now = _again(dash.state, subject)
        return headed(details(dash.visible, now)[1], width) + _why(dash.visible, now, width)

    return Page(details(dash.visible, subject)[0], lines)


def briefing(dash: DashboardState) -> Page:
    def lines(width: int) -> list[Line]:
        hint = styled("s spends a single-use boon; B shows this page again.", "dim")
        return (
            [*drawn.briefing(dash.state, width), [], hint]
            if sheets.party(dash.state)
            else [styled("Nobody is in the party.", "dim")]
        )

    return Page(f"Mission briefing · after downtime {dash.state.downtime}", lines, passes_keys=True)
