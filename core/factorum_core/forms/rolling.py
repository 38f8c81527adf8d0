"""Rolling: digits are the real die on the table, and a blank lets the program roll."""

from functools import partial

from factorum_core.common import handed_rolls
from factorum_core.common.declare import ID
from factorum_core.common.roll import adjust, roll, rollers
from factorum_core.engine import phases, sheets
from factorum_core.engine.apply import suppose
from factorum_core.engine.commands import Command
from factorum_core.engine.obstacles import roll_obstacle
from factorum_core.engine.rulebook import kind_of
from factorum_core.forms.dice import ask_die
from factorum_core.forms.fill import answered, detour, learn_skills
from factorum_core.forms.form import Flow, Form, Option, Question, Result
from factorum_core.model.checks import Check, Test
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import UNROLLED
from factorum_core.model.shared_fields import DICE, MEMBER
from factorum_core.model.state import Endeavour, Stage, State
from factorum_core.model.text import listing
from factorum_core.views import endeavours
from factorum_core.views.types import Cursor

EVERYONE, ALL_THE_REST = "everyone", "all the rest"


def _adjusted(state: State, command: Command) -> tuple[State, Endeavour]:
    """A copy in which the endeavour has the command's modifiers."""
    draft = state.copy()
    e = sheets.endeavour(draft, command[ID])
    adjust(draft, e, command)
    return draft, e


def _needed_checks(state: State, command: Command) -> list[Check]:
    draft, e = _adjusted(state, command)
    return [kind_of(e).check(draft, e, member) for member in rollers(draft, e, command)]


def _preview(state: State, command: Command, check: Check, earlier: list[int] | None, die: int) -> list[str]:
    """What the die being typed would mean. `earlier` holds the other dice, if all are known and this is the last."""
    lines = [check.roll(die).told()] if die else []
    if die and earlier is not None:
        after = suppose(state, command.but(DICE([*earlier, die]))).state
        e = sheets.endeavour(after, command[ID])
        lines += filter(None, [endeavours.wording(e).after_roll(after, e)])
    return lines


def _ask_dice(form: Form, command: Command, extras: list[Option]) -> list[int]:
    state, e = _adjusted(form.state, command)
    kind, members, before = kind_of(e), rollers(state, e, command), endeavours.tests(state, e)
    e.tests = []  # for the odds of the roll to come, not of the one that it replaces
    made: list[Test] = []
    dice: list[int] = []
    thrown = handed_rolls.thrown(form.handed, e)
    waited_for = sheets.characters_by_id(state, handed_rolls.yet_to_roll(form.handed, e) if not before else [])

    def following(tests: list[Test]) -> Check | None:
        if MEMBER in command:
            return None if tests else kind.check(state, e, members[0])
        return kind.next_check(state, e, tests)

    while check := following(made):
        key, theirs = f"d100/{len(made)}", thrown[len(made)] if len(made) < len(thrown) else UNROLLED
        name = f"d100 for {check.who}" if len(e.members) > 1 else f"d100, test {len(made) + 1}" if made else ""
        context = [f"{check.who}: {check.working()}", " · ".join(endeavours.outlook(state, e))]
        context += filter(None, [kind.roll_hint(state, e)])
        context += [f"Now: {test.who} {test.told()}" for test in before if test.who == check.who][:1]
        if waited_for and not theirs:
            context.append(f"Handed to {listing(who.name for who in waited_for)}; a roll here takes it back.")
        all_known = following([*made, check.roll(100)]) is None and UNROLLED not in dice
        preview = partial(_preview, form.state, command, check, list(dice) if all_known else None)
        if ALL_THE_REST in form.answers and key not in form.answers:
            dice.append(theirs)
        else:
            dice.append(ask_die(form, key, preview, label=name, context=context, extras=extras, thrown=theirs))
        made.append(check.roll(dice[-1] or 100))  # a die left to the program may fail, so the next is still asked
    if not dice and ALL_THE_REST not in form.answers:
        form.confirm("goes on: there is nothing to test")
    return dice


def roll_for(number: int, stage: Stage = Stage.DECLARED) -> Flow:
    """The prompt for an endeavour's roll. `stage` is the one at which the GM saw it."""

    def flow(form: Form) -> Result:
        e = sheets.endeavour(form.state, number)
        phases.ROLL.check(form.state, e)
        if stage is Stage.DECLARED and e.stage is not stage:
            raise Refusal("someone else has just rolled this; Esc, then r, rolls it again")
        kind, command = kind_of(e), roll(ID(number))
        form.title = f"{'Roll again' if e.tests else 'Roll'} · {kind.label(form.state, e)}"
        if e.tests and MEMBER in kind.roll_fields:
            members = [
                (Option(test.who_id, test.who, test.told()), test.who) for test in endeavours.tests(form.state, e)
            ]
            command = command.but(MEMBER(form.pick("member", "whose test", [*members, (Option(EVERYONE), None)])))
        optional = [field for field in kind.roll_fields if field not in (DICE, MEMBER)]
        command = answered(form, command, optional)
        learn_skills(form, lambda: _needed_checks(form.state, command))
        whose = command if MEMBER in command else command.but(MEMBER(sheets.actor(form.state, e).name))
        extras = [detour(form.state, field, whose) for field in optional]
        if len(phases.waiting_rolls(form.state)) > 1 and not e.tests:
            everything = Question(ALL_THE_REST, "", blank="lets the program roll all that wait")
            extras.append(Option(ALL_THE_REST, "roll all the rest", "also the key R", detour=everything))
        dice = _ask_dice(form, command, extras)
        command = command.but(DICE(dice if any(dice) else None))
        return _roll_all(form, command) if ALL_THE_REST in form.answers else form.commit(command)

    return flow


def _roll_all(form: Form, begun: Command | None = None) -> Result:
    """Roll all that wait, keeping the dice that players have thrown and those typed for the roll `begun`."""
    waiting = phases.waiting_rolls(form.state)
    learn_skills(form, lambda: [kind_of(e).checks(form.state, e) for e in waiting])
    commands = {e.number: handed_rolls.with_thrown(form.state, form.handed, roll(ID(e.number))) for e in waiting}
    if begun is not None:
        commands[begun[ID]] = begun
    return form.commit(*commands.values())


def roll_all(form: Form) -> Result:
    state, form.title = form.state, "Roll all the rest"
    if reason := roll_obstacle(state):
        raise Refusal(reason)
    waiting = [
        f"{endeavours.heading(state, e)} · {endeavours.status(state, e).text}" for e in phases.waiting_rolls(state)
    ]
    if any(handed_rolls.thrown(form.handed, e) for e in phases.waiting_rolls(state)):
        waiting.append("The dice that players have thrown are kept.")
    form.confirm("lets the program roll them all", waiting)
    return _roll_all(form)


def roll_here(state: State, cursor: Cursor) -> Flow:
    """Roll the endeavour under the cursor; with none, the first that waits, else the last that was rolled."""
    number = cursor.endeavour
    open_to_it = [e for e in reversed(state.endeavours) if not phases.ROLL.obstacle(state, e)]
    candidates = [sheets.endeavour(state, number)] if number else phases.waiting_rolls(state) or open_to_it
    if not candidates:
        raise Refusal("there is nothing to roll; a declares an endeavour, and e on a roll in the log corrects it")
    return roll_for(candidates[0].number, candidates[0].stage)
