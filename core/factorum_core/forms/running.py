"""What can be done to an endeavour that is already declared."""

from factorum_core.common import declare
from factorum_core.engine import phases, sheets
from factorum_core.engine.rulebook import label
from factorum_core.forms import resolving, rolling
from factorum_core.forms.fill import foretell
from factorum_core.forms.form import Commit, Flow, Form, Open, Option, Result
from factorum_core.forms.game_forms import kind_forms
from factorum_core.model.state import Stage


def cancel(number: int) -> Flow:
    def flow(form: Form) -> Result:
        e, command = sheets.endeavour(form.state, number), declare.cancel(declare.ID(number))
        phases.CANCEL.check(form.state, e)
        form.title = f"Cancel · {label(form.state, e)}"
        too_late = ["Time has passed, so nothing comes back."] if e.aged else []
        form.confirm("cancels it", [*foretell(form.state, command), *too_late])
        return form.commit(command)

    return flow


def act_on(number: int) -> Flow:
    def flow(form: Form) -> Result:
        state, e = form.state, sheets.endeavour(form.state, number)
        form.title = f"{number} {label(state, e)}"
        choices: list[tuple[Option, Result]] = []
        if e.stage is Stage.DUE:
            choices.append((Option("Settle it", note="it is due"), Open(resolving.settle(number))))
        if not phases.ROLL.obstacle(state, e):
            choices.append((Option("Roll again" if e.tests else "Roll"), Open(rolling.roll_for(number, e.stage))))
        choices += kind_forms(e.game, e.kind).actions(state, e)
        if not phases.CANCEL.obstacle(state, e):
            choices.append((Option("Cancel"), Open(cancel(number))))
        wait = Option("Wait", note="it needs only time; u undoes, and e in the log amends")
        return form.pick("action", "do", choices or [(wait, Commit())])

    return flow
