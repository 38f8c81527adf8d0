"""Entering and editing the dynasty's holdings."""

from collections.abc import Iterator

from factorum_core.engine.commands import Command
from factorum_core.forms.action import Action
from factorum_core.forms.editables import Editable, edited_by
from factorum_core.forms.fill import fill, given, question_for
from factorum_core.forms.form import Form, Option, Result
from factorum_core.forms.hooks import GroupEditables
from factorum_core.games.rogue_trader.data import DYNASTY, HOLDINGS
from factorum_core.games.rogue_trader.dynasty.actions import open_ledger
from factorum_core.games.rogue_trader.holdings.rules import COUNTED, FROM, NAME, NOTE, PLACE, PROFIT, gifts, holding
from factorum_core.model.state import State
from factorum_core.model.text import spelling


def _prompt(form: Form, start: Command) -> Result:
    """Ask for a new holding. A name that the ledger already has turns that line into one, and moves nothing."""
    form.title = "New holding"
    open_ledger(form)
    question, offers = question_for(form.state, NAME, start, new=True), gifts(form.state, start)
    question.options = [Option(offer.value, note=offer.note) for offer in offers]
    named = given(start, NAME, form.ask(question))
    if gift := spelling((offer.value for offer in offers), named[NAME]):
        return form.commit(fill(form, named.but(FROM(gift)), leave_out=(COUNTED, FROM), confirm="makes it a holding"))
    return form.commit(fill(form, named, leave_out=(FROM,)))


def _editables(state: State) -> Iterator[Editable]:
    return edited_by(state, HOLDINGS, holding, PROFIT, PLACE, NOTE, note="holding, +{0.profit}")


ENTER = Action(
    start=holding(), about="A colony, a mine or a contract, with its Profit Factor", prompt=_prompt, menu=DYNASTY
)
PARTS = (ENTER, GroupEditables(DYNASTY, _editables))
