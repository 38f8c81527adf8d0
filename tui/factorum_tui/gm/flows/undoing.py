"""Undo, which is one key unless it would take back a player's step or another GM's."""

from functools import partial

from factorum_core.forms.form import Commit, Form, Option, Result
from factorum_core.language import history_verbs
from factorum_core.model.errors import Refusal
from factorum_tui.gm.state import DashboardState


def _undo_anothers(dash: DashboardState, form: Form) -> Result:
    step, form.title = dash.visible.snapshot.history.last_step, "Undo"
    if step is None:
        raise Refusal("there is nothing to undo")
    context = f"The last step, number {step.number}, is {step.by or 'the host'}'s: {step.description()}"
    held = [f"{step.by}'s proposals then wait for you this week."] if step.player and form.state.week.is_open else []
    options = [Option("no", note="leave it"), Option("yes", note="take it back")]
    if form.choose("sure", "undo it", options, [context, *held]) == "no":
        return Commit()
    return lambda: dash.run(history_verbs.undo.name, as_seen=True)


def undo(dash: DashboardState) -> None:
    step = dash.visible.snapshot.history.last_step
    if step and (step.player or step.by != dash.by):
        dash.ask(partial(_undo_anothers, dash))
    else:
        dash.run(history_verbs.undo.name, as_seen=True)
