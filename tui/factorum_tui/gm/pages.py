"""The details of the row under the cursor, and the full pages: why a number is what it is, and the next evening."""

from collections.abc import Callable

from factorum_core.engine.rulebook import worded
from factorum_core.engine.sheets import PARTY
from factorum_core.model.log import Entry
from factorum_core.model.state import Phase
from factorum_core.views.types import Cursor, Facts, Section, facts
from factorum_saves.store.inbox import Proposal
from factorum_tui.drawing import gauges
from factorum_tui.drawing.spans import Line, headed, sections, styled
from factorum_tui.gm.panes import FINISHED, Subject
from factorum_tui.gm.visible import VisibleCampaign
from factorum_tui.prompt.page import Page

LATEST_FINISHED = 40
NOTHING = Section("Details", facts(("Next", ["Space opens whatever needs you next, and ? lists the keys"])))

Looking = Callable[[], VisibleCampaign]
"""A function that gives the campaign as it now is, since a page stays open through changes and peeks."""


def details(visible: VisibleCampaign, subject: Subject) -> Section:
    if isinstance(subject, Cursor):
        return visible.details(subject) or NOTHING
    if isinstance(subject, Entry):
        return visible.entry_details(subject)
    if isinstance(subject, Proposal):
        proposer = visible.name_of(subject.proposed.character, subject.who)
        rows = ("Proposal", [subject.label]), ("As typed", [subject.proposed.line]), ("Answer", ["Enter hears it"])
        return Section(f"{proposer} proposes", facts(*rows))
    if subject == FINISHED:
        clocks = (visible.clock(misfortune).clock for misfortune in visible.finished[-LATEST_FINISHED:])
        over = [f"{clock.name} ({clock.figure}, {clock.brief.text})" for clock in clocks]
        return Section("Finished", facts(("Over", over)))
    return NOTHING


def secrets(visible: VisibleCampaign, subject: Subject) -> Facts:
    cursor = subject if isinstance(subject, Cursor) else Cursor()
    return visible.behind_the_veil(cursor, visible.snapshot.history.entries())


def _explanation(visible: VisibleCampaign, cursor: Cursor, width: int) -> list[Line]:
    explanation = visible.why(cursor)
    plot = [[], *gauges.plot(explanation.plot, width, 6)] if len(explanation.plot) > 1 else []
    return plot + sections((section for section in explanation.sections if section.facts), width)


def why(look: Looking, subject: Subject) -> Page:
    if isinstance(subject, Cursor) and subject.group == PARTY:
        return next_evening(look)

    def lines(width: int) -> list[Line]:
        summary = headed(details(look(), subject).facts, width)
        return summary + _explanation(look(), subject, width) if isinstance(subject, Cursor) else summary

    return Page(details(look(), subject).title, lines)


def next_evening(look: Looking) -> Page:
    def lines(width: int) -> list[Line]:
        return sections(look().next_evening, width)[1:] or [styled("There is nothing to prepare yet.", "dim")]

    state = look().state
    title = worded(state, "{Mission} briefing") if state.phase is Phase.MISSION else "The next evening"
    return Page(title, lines, passes_keys=True)
