"""Handing out rewards, and settling a long endeavour."""

from collections.abc import Callable

from factorum_core.common import handed_rolls
from factorum_core.common.declare import ID
from factorum_core.common.roll import resolve, with_final
from factorum_core.engine import phases, sheets
from factorum_core.engine.apply import open_texts, suppose
from factorum_core.engine.commands import Command
from factorum_core.engine.rulebook import kind_of, label
from factorum_core.forms.fill import answered, detour, given, learn_skills, question_for
from factorum_core.forms.form import CONFIRM, Flow, Form, Result
from factorum_core.forms.hooks import running_prompts
from factorum_core.model.fields import AnyField, Die
from factorum_core.model.state import Endeavour, Stage
from factorum_core.views import endeavours


def _decide(form: Form, e: Endeavour) -> Command:
    """Ask for whatever the outcome leaves to the GM or the player."""
    kind, scope = kind_of(e), f"{e.number}/"
    command = answered(form, with_final(e, resolve(ID(e.number))), kind.resolve_fields, scope)
    learn_skills(form, lambda: kind.choices(form.state, e, command))
    state = form.state

    def previewing(field: AnyField) -> Callable[[str], list[str]]:
        """Preview the outcome, but not while a die is left blank, for that would give the die away."""
        return lambda text: (
            []
            if isinstance(field, Die) and not text
            else open_texts(suppose(state, given(command, field, text)).entries)
        )

    for field in kind.choices(state, e, command):
        if e.final and field in e.final:
            continue
        question = question_for(state, field, command, scope + field.key)
        if isinstance(field, Die) and (thrown := handed_rolls.final_die(form.handed, e)):
            question.initial = str(thrown)
        question.context = [endeavours.heading(state, e), *filter(None, [kind.stakes(state, e)])]
        question.preview = previewing(field)
        others = (other for other in kind.resolve_fields if other.key != field.key)
        question.extras = [detour(state, other, command, scope + other.key) for other in others]
        form.ask(question)
    return command


def _anything_decided(form: Form) -> bool:
    return bool(form.answers.keys() - {CONFIRM})


def rewards(form: Form) -> Result:
    seen = form.state
    phases.RESOLVE.check(seen)
    form.title, form.state = "Rewards", form.unveiled  # a final test's die comes from the seed
    due = phases.short(seen, Stage.DUE)
    for e in due:
        form.add(_decide(form, sheets.endeavour(form.state, e.number)))
    if len(due) > 1 or not _anything_decided(form):
        outcomes = ((e, (endeavours.promise if e.rolls else endeavours.reward)(seen, e) or label(seen, e)) for e in due)
        form.confirm("hands out the rewards", [f"{kind_of(e).doer(seen, e).name}: {brings}" for e, brings in outcomes])
    if not _anything_decided(form):
        form.commands = [resolve()]
    return form.commit()


def settle(number: int) -> Flow:
    """The prompt for one endeavour that is due, of any kind."""

    def flow(form: Form) -> Result:
        state = form.state = form.unveiled
        e = sheets.endeavour(state, number)
        phases.RESOLVE.check(state, e)
        if own := running_prompts(e).settle(form, e):
            return own
        form.title = f"Settle · {label(state, e)}"
        command = _decide(form, e)
        if not _anything_decided(form):
            form.confirm("settles it", [endeavours.heading(state, e)])
        return form.commit(command)

    return flow
