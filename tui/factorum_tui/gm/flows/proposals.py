"""Hearing a player's proposal: accept it, change it, or decline it with a word."""

from factorum_core import sheets
from factorum_core.endeavours import kind_named
from factorum_core.engine.commands import Command
from factorum_core.forms.declaring import foresee
from factorum_core.forms.filling import answered, detour, question_for
from factorum_core.forms.form import Action, Form, Option
from factorum_core.language import syntax as language
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import WHO
from factorum_core.model.state import Filled, State
from factorum_core.verbs.declaring import HELPERS, KIND
from factorum_saves.store.inbox import ANSWER, Proposal
from factorum_tui.gm.flows.declaring import settle_needs
from factorum_tui.gm.state import DashboardFlow, DashboardState, Notice

ACCEPT, DECLINE = "accept", "decline"


def _declaration(state: State, proposal: Proposal) -> Command:
    """Whatever the inbox holds, accepting it can only declare, and only for the one who proposed it."""
    declaration = language.parse(state, proposal.line)
    if declaration.verb != "declare":
        raise Refusal("this is not a declaration")
    declaration[WHO] = sheets.once_called(state, proposal.who).name
    return declaration


def hear(proposal: Proposal) -> DashboardFlow:
    def flow(dash: DashboardState, form: Form) -> Action:
        state, form.title = form.state, f"{proposal.who} proposes {proposal.label}"
        decline = Option(DECLINE, "Decline", "with a word")
        try:
            proposed = _declaration(state, proposal)
            kind = kind_named(state, proposed[KIND])
            fields = [*kind.fields, *([HELPERS] if kind.takes_helpers else [])]
            declaration = answered(form, proposed, fields)
            changes = [detour(state, field, declaration) for field in fields]
            for each in changes:
                each.label = f"Change {each.label}"
            options, context = [Option(ACCEPT, "Accept"), decline, *changes], foresee(state, declaration)
        except Refusal as refusal:
            if form.answers.keys() - {"+word", "+verdict"}:
                raise
            options, context = [decline], [f"It cannot be declared now: {refusal}. Esc leaves it waiting."]
        if form.choose("+verdict", "answer", options, context) == DECLINE:
            return _decline(dash, form, proposal)
        if len(options) == 1:
            raise Refusal(context[0])
        changed = declaration != proposed
        lines = settle_needs(form, declaration)
        return lambda: dash.acknowledge(dash.inbox.accept(dash.campaign, proposal.id, lines, changed=changed))

    return flow


def _decline(dash: DashboardState, form: Form, proposal: Proposal) -> Action:
    word = form.ask(question_for(form.state, ANSWER, Filled(), "+word"))

    def action() -> None:
        dash.inbox.decline(proposal.id, word, dash.state.downtime)
        dash.follow()
        dash.notice = Notice("Done", [(f"{proposal.who}'s proposal is declined.", "text")])

    return action
