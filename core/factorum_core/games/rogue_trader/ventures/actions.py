"""Running an Endeavour at the table: beginning it, awarding points, finishing objectives and concluding it."""

from collections.abc import Iterator
from functools import partial

from factorum_core.common import notes, rename
from factorum_core.common.characters import NTH
from factorum_core.engine.commands import Command
from factorum_core.forms import editing
from factorum_core.forms.action import Action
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
from factorum_core.forms.form import Commit, Flow, Form, Open, Option, Question, Result
from factorum_core.forms.hooks import GroupEditables, PromptHooks
from factorum_core.games.rogue_trader import namesakes
from factorum_core.games.rogue_trader.data import DONE, DYNASTY, OBJECTIVES, OPEN, RUNNING, VENTURES, Objective, Venture
from factorum_core.games.rogue_trader.dynasty.actions import open_ledger
from factorum_core.games.rogue_trader.themes import THEMES
from factorum_core.games.rogue_trader.ventures import rules as ventures
from factorum_core.games.rogue_trader.ventures.rules import (
    ABANDON,
    EARNED,
    FROM,
    HIDDEN,
    OBJECTIVE,
    POINTS,
    SHIPS,
    STATE,
    VENTURE,
)
from factorum_core.model.errors import Refusal
from factorum_core.model.records import Id
from factorum_core.model.state import State
from factorum_core.model.text import figure, find, signed

CONCLUDE, NEW_OBJECTIVE, ANOTHER = "+conclude", "+objective", "+another"
TAKEN = "that name is taken behind the veil; V shows by what"


def _find(state: State, wanted: Id) -> Venture:
    venture = VENTURES.by_id(state, wanted)
    if venture is None:
        raise Refusal("that Endeavour is no longer there")
    return ventures.still_running(state, venture.name)


def _about(state: State, venture: Venture, objective: Objective) -> Command:
    which = namesakes.nth(ventures.objectives(state, venture), objective)
    return ventures.objective(VENTURE(venture.name), OBJECTIVE(objective.name), which)


def add_objectives(name: str) -> Flow:
    """Ask for one objective after another, each as a step of its own, until a blank name."""

    def flow(form: Form) -> Result:
        form.title, start = f"Objectives · {name}", ventures.objective(VENTURE(name))
        venture = VENTURES.named(form.unveiled, name)
        if venture.hidden:  # the GM has just named it, or has lifted the veil
            form.state, form.secret = form.unveiled, True
        whole = fill(
            form, start, new=True, until_blank=True, leave_out=(NTH, STATE, SHIPS) if venture.hidden else (NTH,)
        )
        if whole is start:
            return Commit()
        if (taken := find(ventures.objectives(form.unveiled, venture), whole[OBJECTIVE])) and taken.hidden:
            raise Refusal(TAKEN)
        return form.commit(whole, then=Open(flow))

    return flow


def _ask_size(form: Form, named: Command) -> Command:
    """Ask in one question for an Endeavour's size and what it pays. Other figures are one key away."""
    state, others = form.state, (HIDDEN, ventures.NEEDED, ventures.PROFIT)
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
    terms = (ventures.SIZE, ventures.NEEDED, ventures.PROFIT, EARNED)
    whole = _ask_size(form, fill(form, ventures.venture(), new=True, leave_out=terms, preview=no_preview))
    name = whole[ventures.NAME]
    if VENTURES.find(form.unveiled, name):
        raise Refusal(TAKEN)
    if under_way and not whole[HIDDEN]:
        so_far = EARNED.but(help="points so far, apart from what components add", label="points")
        whole = given(whole, so_far, form.ask(question_for(form.state, so_far, whole)))
    return form.commit(whole, then=Open(add_objectives(name)))


def _concluding(form: Form, venture: Venture) -> Result:
    """Name what is left of an Endeavour before it pays, and ask for a ruling if it lacks points."""
    state, command = form.state, ventures.conclude(VENTURE(venture.name))
    never_shown = [f"Never shown: {goal.name}." for goal in ventures.objectives(state, venture) if goal.hidden]
    if ventures.earned(state, venture) >= venture.needed:
        form.confirm("concludes it", [*log_preview(state, command), *never_shown])
    elif left := [f"{clause}." for clause in ventures.unmet(ventures.shown_objectives(state, venture))] + never_shown:
        form.confirm("goes on", left)
    return form.commit(overruled(form, command))


def _progress(form: Form, venture: Venture) -> Result:
    """Ask how an Endeavour moves on: a number awards points, and letters find an objective."""
    state, whose = form.state, VENTURE(venture.name)
    form.title = f"{venture.name} · {ventures.standing(state, venture)}"
    award = answered(form, ventures.award(whose), (notes.WHY, FROM))
    unfinished = [goal for goal in ventures.shown_objectives(state, venture) if goal.state == OPEN]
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
        edit, hidden = ventures.venture(ventures.NAME(venture.name)), [HIDDEN(True)] if venture.hidden else []
        yield editable._replace(edit=edit, now=(*now, *hidden)) if venture.state == RUNNING else editable


def _edit(wanted: Id, form: Form) -> Result:
    state, venture = form.state, _find(form.state, wanted)

    def of_objective(editable: Editable) -> Flow:
        return lambda form: editing.edit(form, editable, key="+of objective")

    more: list[tuple[Option, Flow]] = []
    for goal, editable in placed(state, OBJECTIVES):
        if goal.venture == venture.id:
            command = _about(state, venture, goal)
            now = values_of(goal, HIDDEN if OBJECTIVES.is_hidden(state, goal) else STATE, THEMES)
            option = Option(goal.id, goal.name, f"objective, {'hidden' if goal.hidden else goal.state}")
            more.append((option, of_objective(editable._replace(edit=command, now=now))))
    more.append((Option(NEW_OBJECTIVE, "new objective"), lambda _: Open(add_objectives(venture.name))))
    itself = next(editable for editable in _editables(state) if editable.key == f"{VENTURES.key}/{venture.id}")
    return editing.edit(form, itself, more)


def _end(wanted: Id, form: Form) -> Result:
    venture = _find(form.state, wanted)
    form.title = f"End · {venture.name}"
    removal = rename.remove(rename.WHAT(VENTURES.key), rename.NAME(venture.name))
    if venture.hidden:
        form.confirm("removes it; u brings it back", ["Players have never seen it."])
        return form.commit(removal)
    choices = [
        (Option("Conclude it", note=ventures.standing(form.state, venture)), None),
        (Option("Abandon it", note="it pays nothing"), ventures.conclude(VENTURE(venture.name), ABANDON(True))),
        (Option("Remove it", note="it was entered by mistake"), removal),
    ]
    chosen = form.pick("how", "how", choices)
    return _concluding(form, venture) if chosen is None else form.commit(chosen)


def _award(form: Form, _: Command) -> Result:
    """Move on the Endeavour under the cursor, or the only one. With none running, begin one."""
    state, running = form.state, ventures.running(form.state)
    if (pointed_at := VENTURES.by_id(state, form.cursor.own)) and pointed_at.hidden:
        form.title, show = pointed_at.name, ventures.venture(ventures.NAME(pointed_at.name), HIDDEN(False))
        form.confirm("shows it to the players", log_preview(state, show))
        return form.commit(show)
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
    ),
    VenturePrompts(),
    GroupEditables(DYNASTY, _editables),
)
