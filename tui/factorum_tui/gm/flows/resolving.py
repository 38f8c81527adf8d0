"""Handing out rewards, settling long endeavours, and staging the High Factorum's reports."""

from collections.abc import Callable
from functools import partial

from factorum_core import sheets
from factorum_core.endeavours import kind_of
from factorum_core.endeavours.background import WORDS, order_of, stock_words
from factorum_core.engine import apply as engine
from factorum_core.engine import phases
from factorum_core.engine.commands import Command, command
from factorum_core.forms.filling import answered, detour, given, learn_skills, question_for
from factorum_core.forms.form import CONFIRM, Action, Form, Option
from factorum_core.language import syntax as language
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import AnyField, Die
from factorum_core.model.state import Endeavour, Stage
from factorum_core.views import facts
from factorum_tui.gm.state import DashboardState

READ, REVEAL, HOLD = "read", "reveal", "hold"


def _decide(form: Form, e: Endeavour) -> Command:
    """Ask for whatever the outcome leaves to the GM or the player."""
    kind, scope = kind_of(e), f"{e.id}/"
    resolve = answered(form, command("resolve", id=e.id), kind.resolve_fields, scope)
    learn_skills(form, lambda: kind.choices(form.state, e, resolve))
    state = form.state

    def preview(field: AnyField, text: str) -> list[str]:
        """Nothing while the die is left blank, for that would give it away."""
        if isinstance(field, Die) and not text:
            return []
        return [entry.text for entry in engine.suppose(state, given(resolve, field, text)).entries if not entry.secret]

    for field in kind.choices(form.state, e, resolve):
        question = question_for(form.state, field, resolve, scope + field.key)
        question.context = [f"{kind.label(e)} · {facts.doers(e)}", *filter(None, [kind.stakes(state, e)])]
        question.preview = partial(preview, field)
        question.extras = [
            detour(form.state, each, resolve, scope + each.key) for each in kind.resolve_fields if each.key != field.key
        ]
        form.ask(question)
    return resolve


def rewards(dash: DashboardState, form: Form) -> Action:
    seen = form.state
    if reason := phases.obstacle(seen, "resolve"):
        raise Refusal(reason)
    form.title, form.state = "Rewards", dash.unveiled.state  # a final test's die comes from the seed
    due = phases.short(form.state, Stage.DUE)
    for number in [e.id for e in due]:
        form.add(_decide(form, sheets.endeavour(form.state, number)))
    decided = bool(form.answers.keys() - {CONFIRM})
    if due[1:] or not decided:
        coming = (
            facts.promise(seen, sheets.endeavour(seen, e.id)) or f"{kind_of(e).label(e)} · {facts.doers(e)}"
            for e in due
        )
        form.confirm("hands out the rewards", list(coming))
    return dash.commit(form.lines if decided else ["resolve"])


def settle(number: int) -> Callable[[DashboardState, Form], Action]:
    """One endeavour that is due, of any kind."""

    def flow(dash: DashboardState, form: Form) -> Action:
        form.state = dash.unveiled.state
        e = sheets.endeavour(form.state, number)
        if reason := phases.obstacle(form.state, "resolve", e):
            raise Refusal(reason)
        if e.order:
            return _report(dash, form, e)
        form.title = f"Settle · {kind_of(e).label(e)}"
        resolve = _decide(form, e)
        if not form.answers.keys() - {CONFIRM}:
            form.confirm("settles it", [f"{kind_of(e).label(e)} · {facts.doers(e)}"])
        return dash.commit(form.finish(resolve))

    return flow


def _report(dash: DashboardState, form: Form, e: Endeavour) -> Action:
    """Nothing sealed is drawn until the GM chooses to read it."""
    kind, hold = kind_of(e), Option(HOLD, "Hold it", "players go on seeing it as underway")
    form.title = f"The High Factorum's report · {kind.label(e)}"
    read = Option(READ, "Read it first", "shows the sealed outcome: for your eyes only")
    choice = form.choose("report", "a report waits", [read, Option(REVEAL, "Reveal it unread"), hold])
    draft = Command("resolve", values={"id": e.id, **order_of(e).draft.values})
    if choice == READ:
        form.secret = True
        draft = answered(form, draft, kind.resolve_fields)
        told = [entry.text for entry in engine.suppose(form.state, draft).entries]
        sealed = order_of(e).sealed
        assert sealed
        worded = given(draft, WORDS, draft.get(WORDS) or stock_words(e, sealed))
        edits = [detour(form.state, field, worded) for field in kind.choices(form.state, e, draft)]
        choice = form.choose("staged", "then", [Option(REVEAL, "Reveal it"), *edits, hold], told)
    if choice == REVEAL:
        return dash.commit([language.spell(draft)])
    redrafted = [language.spell(Command("report", values=draft.values))] if len(draft.values) > 1 else []
    return dash.commit([*redrafted, language.line("hold", id=e.id)])
