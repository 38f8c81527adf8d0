"""What can be done to an endeavour that is already declared."""

from factorum_core.common import declare
from factorum_core.common.declare import HELPERS, KIND, LATE
from factorum_core.engine import phases, sheets
from factorum_core.engine.rulebook import kind_of, label
from factorum_core.forms import declaring, editing, endeavour_menu, resolving, rolling
from factorum_core.forms.action import find_action, game_actions
from factorum_core.forms.fill import field_label, given, log_preview, question_for
from factorum_core.forms.form import Commit, Flow, Form, Open, Option, Result
from factorum_core.forms.hooks import prompt_hooks, running_prompts
from factorum_core.model.errors import Refusal
from factorum_core.model.records import Filled
from factorum_core.model.references import current_values
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import Endeavour, Stage, State
from factorum_core.views.types import Cursor


def cancel(number: int) -> Flow:
    def flow(form: Form) -> Result:
        e, command = sheets.endeavour(form.state, number), declare.cancel(declare.ID(number))
        phases.CANCEL.check(form.state, e)
        form.title = f"Cancel · {label(form.state, e)}"
        too_late = ["Time has passed, so nothing comes back."] if e.aged else []
        form.confirm("cancels it", [*log_preview(form.state, command), *too_late])
        return form.commit(command)

    return flow


def _can_be_changed(state: State, e: Endeavour) -> bool:
    return not (e.aged or e.tests or find_action(game_actions(state), declare.declare(KIND(e.kind))))


def _change(number: int) -> Flow:
    """Change an endeavour, by calling it off and declaring it afresh in one step."""

    def flow(form: Form) -> Result:
        state, e = form.state, sheets.endeavour(form.state, number)
        if not _can_be_changed(state, e):
            raise Refusal("it has been rolled, or time has passed; e in the log amends its declaration")
        kind, form.title = kind_of(e), f"Change · {label(state, e)}"
        who = sheets.actor(state, e) if kind.scope == "individual" else None
        helpers = [who.name for who in sheets.characters_by_id(state, e.helpers)]
        was = declare.declare(
            KIND(e.kind), WHO(who.name if who else None), HELPERS(helpers or None), LATE(e.late or None)
        )
        was = was.plus(Filled(values=current_values(state, e, kind.fields)))
        form.add(declare.cancel(declare.ID(number)))
        fields = [*kind.fields, *([HELPERS] if kind.takes_helpers else [])]
        choices = [
            (Option(other.key, field_label(state, other), editing.shown(form, other, was.get(other))), other)
            for other in fields
        ]
        field = form.pick("+field", "change", [*choices, (Option("+other", "Another endeavour"), None)])
        if field is None:
            return declaring.declare_for(who.id if who else "")(form)
        question = question_for(form.state, field, was, "+value")
        question.preview = lambda text: endeavour_menu.preview(form.state, given(was, field, text))
        return form.commit(declaring.completed(form, given(was, field, form.ask(question))))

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
        if _can_be_changed(state, e):
            choices.append((Option("Change it", note="its terms, or for another endeavour"), Open(_change(number))))
        choices += running_prompts(e).choices(state, e)
        if not phases.CANCEL.obstacle(state, e):
            choices.append((Option("Cancel"), Open(cancel(number))))
        wait = Option("Wait", note="it needs only time; u undoes, and e in the log amends")
        return form.pick("action", "do", choices or [(wait, Commit())])

    return flow


def act_here(state: State, cursor: Cursor, *, ending: bool = False) -> Flow:
    """The prompt for `e`, or with `ending` for `d`, among the endeavours."""
    own = (hooks.act_on(state, cursor.own, ending=ending) for hooks in prompt_hooks(state) if cursor.own)
    return next(filter(None, own), None) or (cancel if ending else act_on)(cursor.endeavour)
