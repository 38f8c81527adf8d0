"""Hearing one of the players' proposals."""

from functools import partial

from factorum_core.forms.form import Flow, Form, Open, Result
from factorum_core.forms.seats import hearing
from factorum_core.model.errors import Refusal
from factorum_saves.history import steps
from factorum_saves.store import inbox, week
from factorum_saves.store.handed_rolls import HandedRolls
from factorum_saves.store.inbox import Proposal
from factorum_tui.gm.state import DashboardState, SavedBy


def hear(dash: DashboardState, proposal: Proposal, then: Open | None = None) -> Flow:
    """The prompt for one proposal. `then` follows its answer, unless a prompt of the proposal's own does."""
    who = dash.visible.name_of(proposal.proposed.character, proposal.who)

    def accept(verdict: hearing.Accepted, seen: str) -> steps.Result:
        saved = dash.inbox.accept(dash.campaign, proposal.key, verdict.commit.lines, changed=verdict.changed, seen=seen)
        week.catch_up(dash.campaign)
        return saved

    def answer(verdict: hearing.Handed | hearing.Declined) -> None:
        if isinstance(verdict, hearing.Handed):
            dash.carry_out(verdict.first)
            HandedRolls(dash.campaign).hand_over_proposal(proposal.key, verdict.ruled, changed=verdict.changed)
            dash.report_done(f"{who} rolls for it: {proposal.label}.")
        else:
            dash.inbox.decline(proposal.key, verdict.word)
            week.catch_up(dash.campaign)  # it may have stood in the way of another
            dash.report_done(f"{who}'s proposal is declined.")
        if then:
            dash.go_on(then)

    def flow(form: Form) -> Result:
        heard = next((other for other in dash.visible.waiting if other.key == proposal.key), None)
        if heard is None:
            raise Refusal(inbox.GONE)
        form.title = f"{who} proposes {proposal.label}"
        verdict = hearing.hear(form, heard)
        if isinstance(verdict, hearing.Accepted):
            return SavedBy(verdict.commit.lines, verdict.commit.then or then, save=partial(accept, verdict))
        return partial(answer, verdict)

    return flow
