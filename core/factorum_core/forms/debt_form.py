"""Entering a debt."""

from factorum_core.common import debts
from factorum_core.engine.commands import Command
from factorum_core.engine.sheets import PARTY
from factorum_core.forms.action import Action
from factorum_core.forms.fill import answered, detour, given, log_preview, question_for
from factorum_core.forms.form import Form, Option
from factorum_core.forms.lengths import length
from factorum_core.model.categories import DEBTS
from factorum_core.model.fields import Fields

NO_DAY = "+none"


def _ask_terms(form: Form, start: Command) -> Command:
    """Ask for a debt's name, amount and due day. Its creditor and its debtor are one key away."""
    state, optional = form.state, (debts.CREDITOR, debts.DEBTOR)
    whole = answered(form, start, optional)
    extras = [detour(state, field, whole) for field in optional]
    asked: Fields = (debts.NAME, *(unit.field for unit in debts.units(state)))
    for field in asked:
        question = question_for(state, field, whole, new=field is debts.NAME)
        question.extras = extras
        whole = given(whole, field, form.ask(question))
    whole = whole.but(debts.ANOTHER(DEBTS.find(state, whole[debts.NAME]) is not None or None))

    def due(answer: str) -> Command:
        return given(whole, debts.DUE, "" if answer == NO_DAY else answer)

    question = length("+due", "due in", [Option(NO_DAY, "No set day")], ("day", "month"), until=state)
    question.extras, question.preview = extras, lambda answer: log_preview(state, due(answer))
    return due(form.ask(question))


NEW_DEBT = Action(start=debts.debt(), about="Enter a debt or a favour owed", ask=_ask_terms, menu=PARTY)
