"""Hearing a player's proposal: accept it, change it, or decline it with a word."""

from factorum_core import language, sheets
from factorum_core.commands import Command
from factorum_core.endeavours import kind_named
from factorum_core.errors import Refusal
from factorum_core.fields import WHO
from factorum_core.state import Filled, State
from factorum_core.verbs.declaring import HELPERS, KIND
from factorum_saves.inbox import ANSWER, Proposal
from factorum_tui.dashboard.desk import Desk, DeskFlow, Notice
from factorum_tui.dashboard.flows.declaring import settle_needs
from factorum_tui.prompt.declaring import foresee
from factorum_tui.prompt.filling import answered, detour, question_for
from factorum_tui.prompt.form import Deed, Form, Option

ACCEPT, DECLINE = "accept", "decline"


def _declaration(state: State, proposal: Proposal) -> Command:
    """Whatever the inbox holds, accepting it can only declare, and only for the one who proposed it."""
    declaration = language.parse(state, proposal.line)
    if declaration.verb != "declare":
        raise Refusal("this is not a declaration")
    declaration[WHO] = sheets.once_called(state, proposal.who).name
    return declaration


def hear(proposal: Proposal) -> DeskFlow:
    def flow(desk: Desk, form: Form) -> Deed:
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
            return _decline(desk, form, proposal)
        if len(options) == 1:
            raise Refusal(context[0])
        changed = declaration != proposed
        lines = settle_needs(form, declaration)
        return lambda: desk.acknowledge(desk.inbox.accept(desk.campaign, proposal.id, lines, changed=changed))

    return flow


def _decline(desk: Desk, form: Form, proposal: Proposal) -> Deed:
    word = form.ask(question_for(form.state, ANSWER, Filled(), "+word"))

    def deed() -> None:
        desk.inbox.decline(proposal.id, word, desk.state.downtime)
        desk.follow()
        desk.notice = Notice("Done", [(f"{proposal.who}'s proposal is declined.", "text")])

    return deed
