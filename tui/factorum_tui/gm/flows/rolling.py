"""Rolling: digits are the real die on the table, and a blank lets the program roll."""

from collections.abc import Callable

from factorum_core import sheets
from factorum_core.endeavours import kind_of
from factorum_core.endeavours.kind import DICE
from factorum_core.engine import apply as engine
from factorum_core.engine import phases
from factorum_core.engine.commands import Command, command
from factorum_core.forms.filling import answered, detour, learn_skills, question_for
from factorum_core.forms.form import Action, Form, Option, Question
from factorum_core.model.checks import Check, Test
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import D100, UNROLLED, WHO
from factorum_core.model.state import Endeavour, Stage, State
from factorum_core.verbs import rolling
from factorum_core.verbs.declaring import ID
from factorum_core.views import facts
from factorum_tui.gm.state import DashboardState

EVERYONE, ALL_THE_REST = "everyone", "all the rest"


def _tweaked(state: State, roll: Command, number: int) -> tuple[State, Endeavour]:
    draft = state.copy()
    e = sheets.endeavour(draft, number)
    rolling.tweak(draft, e, roll)
    return draft, e


def _result(state: State, roll: Command, check: Check, earlier: list[int], text: str, last: bool) -> list[str]:
    """What the die being typed would mean."""
    if not text:
        return []
    die = D100.parse(text)
    told = check.roll(die).told()
    if not last or UNROLLED in earlier:
        return [told]
    whole = Command(roll.verb, values=dict(roll.values))
    whole[DICE] = [*earlier, die]
    after = engine.suppose(state, whole).state
    e = sheets.endeavour(after, roll[ID])
    brings = f"The order's chance will be {e.order.chance}%" if e.order else facts.promise(after, e)
    return [told, brings] if brings else [told]


def _ask_dice(form: Form, roll: Command, number: int, extras: list[Option]) -> list[int]:
    state, e = _tweaked(form.state, roll, number)
    kind, members = kind_of(e), rolling.rollers(state, e, roll)
    made: list[Test] = []
    dice: list[int] = []

    def following(tests: list[Test]) -> Check | None:
        if WHO in roll:
            return None if tests else kind.check(state, e, members[0])
        return kind.next_check(state, e, tests)

    while check := following(made):
        question = question_for(state, D100, roll, f"d100/{len(made)}")
        question.label = (
            f"d100 for {check.who}" if len(e.members) > 1 else f"d100, test {len(made) + 1}" if made else "d100"
        )
        question.help, question.extras = "", extras
        if e.order:
            e.order.chance = None  # the odds of the roll to come, not of the one that it replaces
        question.context = [f"{check.who}: {check.working()}", " · ".join(facts.outlook(state, e))]
        question.context += [f"Now: {test.who} {test.told()}" for test in e.tests if test.who == check.who][:1]
        last = following([*made, check.roll(100)]) is None
        question.preview = lambda text, check=check, last=last: _result(form.state, roll, check, dice, text, last)
        text = form.ask(question)
        dice.append(D100.parse(text) if text else UNROLLED)
        made.append(check.roll(dice[-1] or 100))  # a die left to the program may fail, so the next is still asked
    if not dice:
        form.confirm("goes on: there is nothing to test")
    return dice


def roll_for(number: int, stage: Stage) -> Callable[[DashboardState, Form], Action]:
    def flow(dash: DashboardState, form: Form) -> Action:
        e = sheets.endeavour(form.state, number)
        if reason := phases.obstacle(form.state, "roll", e):
            raise Refusal(reason)
        if stage is Stage.DECLARED and e.stage is not stage:
            raise Refusal("someone else has just rolled this; Esc, then r, rolls it again")
        if form.answers.get(ALL_THE_REST) is not None:
            return _roll_all(dash, form)
        kind, roll = kind_of(e), command("roll", id=number)
        form.title = f"{'Roll again' if e.tests else 'Roll'} · {kind.label(e)}"
        if e.tests and WHO.key in (field.key for field in kind.roll_fields):
            members = [Option(test.who, note=test.told()) for test in e.tests]
            if (who := form.choose("member", "whose test", [*members, Option(EVERYONE)])) != EVERYONE:
                roll[WHO] = who
        optional = [field for field in kind.roll_fields if field.key not in (DICE.key, WHO.key)]
        roll = answered(form, roll, optional)
        learn_skills(form, lambda: _needed_checks(form.state, roll, number))
        offered = Command("roll", values={WHO.key: e.who} | roll.values)
        extras = [detour(form.state, field, offered) for field in optional]
        if len(phases.waiting_rolls(form.state)) > 1 and not e.tests:
            everything = Question(ALL_THE_REST, "", blank="lets the program roll all that wait")
            extras.append(Option(ALL_THE_REST, "roll all the rest", "also the key R", detour=everything))
        if any(dice := _ask_dice(form, roll, number, extras)):
            roll[DICE] = dice
        return dash.commit(form.finish(roll))

    return flow


def _needed_checks(state: State, roll: Command, number: int) -> list[Check]:
    draft, e = _tweaked(state, roll, number)
    return [kind_of(e).check(draft, e, member) for member in rolling.rollers(draft, e, roll)]


def _roll_all(dash: DashboardState, form: Form) -> Action:
    waiting = phases.waiting_rolls(form.state)
    learn_skills(form, lambda: [kind_of(e).checks(form.state, e) for e in waiting])
    for e in waiting:
        form.finish(command("roll", id=e.id))
    return dash.commit(form.lines)


def roll_all(dash: DashboardState, form: Form) -> Action:
    waiting = phases.waiting_rolls(form.state)
    if not waiting:
        raise Refusal("no roll is waiting")
    form.title = "Roll all the rest"
    form.confirm(
        "lets the program roll them all",
        [f"{kind_of(e).label(e)} · {facts.doers(e)} · {facts.status(form.state, e)}" for e in waiting],
    )
    return _roll_all(dash, form)
