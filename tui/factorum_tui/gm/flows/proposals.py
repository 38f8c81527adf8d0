"""Answering a player's proposal in the inbox."""

from factorum_core.forms import hearing
from factorum_core.forms.form import Flow, Form, Result
from factorum_core.model.errors import Refusal
from factorum_saves.store.inbox import Proposal
from factorum_tui.gm.notices import Notice
from factorum_tui.gm.state import DashboardState, SavedBy


def hear(dash: DashboardState, proposal: Proposal) -> Flow:
    def flow(form: Form) -> Result:
        if all(each.key != proposal.key for each in dash.visible.proposals):
            raise Refusal("that proposal has already been answered")
        who = dash.visible.name_of(proposal.proposed.character, proposal.who)
        form.title = f"{who} proposes {proposal.label}"
        verdict = hearing.hear(form, proposal.proposed)
        if isinstance(verdict, hearing.Accepted):
            step, changed = verdict
            return SavedBy(
                step.lines,
                step.then,
                save=lambda seen: dash.inbox.accept(
                    dash.campaign, proposal.key, step.lines, changed=changed, seen=seen
                ),
            )

        def decline() -> None:
            dash.inbox.decline(proposal.key, verdict.word)
            dash.follow()
            dash.notice = Notice("Done", [(f"{who}'s proposal is declined.", "text")])

        return decline

    return flow
