"""Running an Endeavour at the table: beginning it, awarding points, finishing objectives and concluding it."""

from collections.abc import Iterator
from functools import partial

from factorum_core.common import notes
from factorum_core.engine.commands import Command
from factorum_core.forms import editing
from factorum_core.forms.action import Action, Key
from factorum_core.forms.editables import Editable, placed, values_of
from factorum_core.forms.fill import (
    answered,
    ask_what_follows,
    detour,
    fill,
    given,
    log_preview,
    no_preview,
    overruled,
    question_for,
)
from factorum_core.forms.form import Flow, Form, Open, Option, Question, Result
from factorum_core.forms.hooks import GroupEditables, PromptHooks
from factorum_core.games.rogue_trader import namesakes
from factorum_core.games.rogue_trader.assets.actions import one_after_another
from factorum_core.games.rogue_trader.data import DONE, DYNASTY, OBJECTIVES, OPEN, RUNNING, VENTURES, Objective, Venture
from factorum_core.games.rogue_trader.dynasty.actions import open_ledger
from factorum_core.games.rogue_trader.themes import THEMES
from factorum_core.games.rogue_trader.ventures import rules as ventures
from factorum_core.games.rogue_trader.ventures.rules import ABANDON, FROM, OBJECTIVE, POINTS, STATE, VENTURE
from factorum_core.model.errors import Refusal
from factorum_core.model.records import Id
from factorum_core.model.state import State
from factorum_core.model.text import figure, signed

CONCLUDE, NEW_OBJECTIVE, ANOTHER = "+conclude", "+objective", "+another"


def _find(state: State, wanted: Id) -> Venture:
    venture = VENTURES.by_id(state, wanted)
    if venture is None:
        raise Refusal("that Endeavour is no longer there")
    return ventures.still_running(state, venture.name)


def _about(state: State, venture: Venture, objective: Objective) -> Command:
    which = namesakes.nth(ventures.objectives(state, venture), objective)
    return ventures.objective(VENTURE(venture.name), OBJECTIVE(objective.name), which)


def add_objectives(name: str) -> Flow:
    return one_after_another(f"Objectives · {name}", ventures.objective(VENTURE(name)), new=True)


def _ask_size(form: Form, named: Command) -> Command:
    """Ask in one question for an Endeavour's size and what it pays. Other figures are one key away."""
    state, others = form.state, (ventures.NEEDED, ventures.PROFIT)
    options, commands = [], {}
    for name, size in ventures.SIZES.items():
        for profit in size.profits:
            option = Option(f"{name} {signed(profit)}", note=f"{figure(size.points)} points")
            options.append(option)
            commands[option.value] = answered(form, named.but(ventures.SIZE(name), ventures.PROFIT(profit)), others)
    question = Question("+size", "size", "and the Profit Factor that it pays", options)
    question.preview = lambda answer: log_preview(state, commands[answer])
    question.extras = [detour(state, field, answered(form, named, others)) for field in others]
    return commands[form.ask(question)]


def begin(form: Form, *, under_way: bool = False) -> Result:
    """Begin an Endeavour. One that is `under_way` was begun before the record was, and already has points."""
    form.title = "New Endeavour"
    open_ledger(form)
    terms = (ventures.SIZE, ventures.NEEDED, ventures.PROFIT)
    whole = _ask_size(form, fill(form, ventures.venture(), new=True, leave_out=terms, preview=no_preview))
    form.add(whole)
    name = whole[ventures.NAME]
    if under_way:
        award = ventures.award(VENTURE(name), notes.WHY("earned before this record began"))
        so_far = POINTS.but(help="so far, apart from what components add", required=False, offers=None, low=1)
        if points := form.ask(question_for(form.state, so_far, award, "+so far")):
            form.add(given(award, so_far, points))
    return form.commit(then=Open(add_objectives(name)))


def _concluding(form: Form, venture: Venture) -> Result:
    command = ventures.conclude(VENTURE(venture.name))
    if ventures.earned(form.state, venture) >= venture.needed:
        form.confirm("concludes it", log_preview(form.state, command))
    return form.commit(overruled(form, command))


def _progress(form: Form, venture: Venture) -> Result:
    """Ask how an Endeavour moves on: a number awards points, and letters find an objective."""
    state, whose = form.state, VENTURE(venture.name)
    form.title = f"{venture.name} · {ventures.standing(state, venture)}"
    award = answered(form, ventures.award(whose), (notes.WHY, FROM))
    unfinished = [goal for goal in ventures.objectives(state, venture) if goal.state == OPEN]
    commands = {f"done/{goal.id}": _about(state, venture, goal).but(STATE(DONE)) for goal in unfinished}
    commands[CONCLUDE] = ventures.conclude(whose)
    finishing = [Option(f"done/{goal.id}", goal.name, "mark it achieved") for goal in unfinished]
    conclude = [Option(CONCLUDE, "Conclude it")] if ventures.earned(state, venture) >= venture.needed else []
    others = [Option(NEW_OBJECTIVE, "New objective"), Option(ANOTHER, "Another Endeavour")]

    def meant(answer: str) -> Command:
        return commands.get(answer) or given(award, POINTS, answer)

    question = question_for(state, POINTS, award)
    question.label, question.help = "award", "points, or an objective that is achieved"
    awards = question.options
    question.options = [*finishing, *awards, *conclude, *others] if unfinished else [*conclude, *awards, *others]
    question.preview = lambda answer: [] if answer in (NEW_OBJECTIVE, ANOTHER) else log_preview(state, meant(answer))
    question.extras = [detour(state, field, award) for field in (notes.WHY, FROM)]
    answer = form.ask(question)
    if answer == CONCLUDE:
        return _concluding(form, venture)
    if answer in (NEW_OBJECTIVE, ANOTHER):
        return Open(add_objectives(venture.name) if answer == NEW_OBJECTIVE else begin)
    return form.commit(ask_what_follows(form, meant(answer), meant(answer).but(STATE(None))))


def _editables(state: State) -> Iterator[Editable]:
    """The Endeavours, to be edited. Of one that is over, only the name can be changed."""
    for venture, editable in placed(state, VENTURES):
        editable = editable._replace(note=f"Endeavour, {venture.state}")
        now = (ventures.SIZE(venture.size), ventures.NEEDED(venture.needed), ventures.PROFIT(venture.profit))
        edit = ventures.venture(ventures.NAME(venture.name))
        yield editable._replace(edit=edit, now=now) if venture.state == RUNNING else editable


def _edit(wanted: Id, form: Form) -> Result:
    state, venture = form.state, _find(form.state, wanted)

    def of_objective(editable: Editable) -> Flow:
        return lambda form: editing.edit(form, editable, key="+of objective")

    more: list[tuple[Option, Flow]] = []
    for goal, editable in placed(state, OBJECTIVES):
        if goal.venture == venture.id:
            command = _about(state, venture, goal)
            editable = editable._replace(edit=command, now=values_of(goal, STATE, THEMES))
            more.append((Option(goal.id, goal.name, f"objective, {goal.state}"), of_objective(editable)))
    more.append((Option(NEW_OBJECTIVE, "new objective"), lambda _: Open(add_objectives(venture.name))))
    itself = next(editable for editable in _editables(state) if editable.key == f"{VENTURES.key}/{venture.id}")
    return editing.edit(form, itself, more)


def _end(wanted: Id, form: Form) -> Result:
    venture = _find(form.state, wanted)
    form.title = f"End · {venture.name}"
    choices = [
        (Option("Conclude it", note=ventures.standing(form.state, venture)), True),
        (Option("Abandon it", note="it pays nothing"), False),
    ]
    if form.pick("how", "how", choices):
        return _concluding(form, venture)
    return form.commit(ventures.conclude(VENTURE(venture.name), ABANDON(True)))


def _award(form: Form, _: Command) -> Result:
    """Move on the Endeavour under the cursor, or the only one. With none running, begin one."""
    state, running = form.state, ventures.running(form.state)
    if not running:
        return begin(form)
    form.title = "Endeavour"
    pointed = [venture for venture in running if venture.id == form.cursor.own] or running
    choices = [(Option(venture.id, venture.name, ventures.standing(state, venture)), venture) for venture in pointed]
    return _progress(form, pointed[0] if len(pointed) == 1 else form.pick("+which", "which", choices))


class VenturePrompts(PromptHooks):
    def act_on(self, state: State, row: Id, *, ending: bool) -> Flow | None:
        return partial(_end if ending else _edit, row) if VENTURES.by_id(state, row) else None


PARTS = (
    Action(start=ventures.venture(), prompt=lambda form, _: begin(form)),
    Action(
        start=ventures.award(),
        alias="progress",
        prompt=_award,
        key=Key(
            "w",
            "Award an Endeavour points, finish an objective, or begin one",
            "award",
            essential=True,
            begins="begins an Endeavour",
        ),
    ),
    VenturePrompts(),
    GroupEditables(DYNASTY, _editables),
)
