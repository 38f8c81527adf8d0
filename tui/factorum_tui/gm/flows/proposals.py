"""Answering the players' proposals in the inbox, one by one or all at once."""

from functools import partial

from factorum_core.common.proposals import Waiting
from factorum_core.forms.form import Flow, Form, Open, Result
from factorum_core.forms.seats import hearing, hearing_all
from factorum_core.model.errors import Refusal
from factorum_core.model.records import Id
from factorum_saves.store import inbox
from factorum_saves.store.handed_rolls import HandedRolls
from factorum_saves.store.inbox import Proposal
from factorum_tui.gm.state import DashboardState, SavedBy


def _waiting(dash: DashboardState) -> list[Waiting]:
    keys = [each.key for each in dash.visible.proposals]
    return [each for each in inbox.unanswered(dash.visible.inbox) if each.key in keys]


def _answered(dash: DashboardState) -> set[Id]:
    return inbox.who_answered(dash.visible.inbox, dash.state)


def _hand_over(dash: DashboardState, proposal: Proposal, verdict: hearing.Handed) -> None:
    dash.carry_out(verdict.first)
    HandedRolls(dash.campaign).hand_over_proposal(proposal.key, verdict.ruled, changed=verdict.changed)
    dash.report_done(f"Handed to its player: {proposal.label}.")


def hear(dash: DashboardState, proposal: Proposal) -> Flow:
    def flow(form: Form) -> Result:
        waiting = next((each for each in _waiting(dash) if each.key == proposal.key), None)
        if waiting is None:
            raise Refusal(inbox.GONE)
        who = dash.visible.name_of(proposal.proposed.character, proposal.who)
        form.title = f"{who} proposes {proposal.label}"
        verdict = hearing.hear(form, waiting, hearing_all.roll_call(form.state, _answered(dash)))
        if isinstance(verdict, hearing.Accepted):
            step, changed = verdict
            accept = partial(dash.inbox.accept, dash.campaign, proposal.key, step.lines, changed=changed)
            return SavedBy(step.lines, step.then, save=lambda seen: accept(seen=seen))

        if isinstance(verdict, hearing.Handed):
            return partial(_hand_over, dash, proposal, verdict)

        def decline() -> None:
            dash.inbox.decline(proposal.key, verdict.word)
            dash.report_done(f"{who}'s proposal is declined.")

        return decline

    return flow


def hear_next(dash: DashboardState) -> Flow:
    """The whole table's proposals, or the only one if there is nothing else to choose."""

    def flow(form: Form) -> Result:
        if not dash.visible.proposals:
            raise Refusal("no proposal waits any longer")
        chosen = hearing_all.hear_all(form, _waiting(dash), _answered(dash))
        if isinstance(chosen, Waiting):
            return Open(hear(dash, next(each for each in dash.visible.proposals if each.key == chosen.key)))
        keys, lines = chosen
        return SavedBy(lines, save=lambda seen: dash.inbox.accept_all(dash.campaign, keys, lines, seen=seen))

    several = hearing_all.has_choices(dash.state, _waiting(dash), _answered(dash))
    return flow if several else hear(dash, dash.visible.proposals[0])
