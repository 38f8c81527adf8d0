"""A player's own roll, and the GM's prompt for handing it over."""

from collections.abc import Sequence
from functools import partial

from factorum_core.common import handed_rolls
from factorum_core.common.handed_rolls import HandedRoll
from factorum_core.engine import phases, sheets
from factorum_core.engine.rulebook import kind_of, label
from factorum_core.forms.fill import learn_skills, question_for
from factorum_core.forms.form import Form, Option, Question
from factorum_core.model.checks import Check, Test
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import UNROLLED
from factorum_core.model.records import Filled, Id
from factorum_core.model.shared_fields import D100
from factorum_core.model.state import Endeavour, State
from factorum_core.model.text import count, listing
from factorum_core.views import endeavours

DIE = "d100/"  # begins the key of each die's question, here and in the GM's own roll


def _meaning(check: Check, text: str) -> list[str]:
    return [check.roll(D100.parse(text)).told()] if text else []


def ask_dice(form: Form, e: Endeavour, member: Id) -> list[int]:
    """One member's open dice, with `UNROLLED` for each that is left to the program."""
    state = form.state
    kind = kind_of(e)
    made: list[Test] = []
    dice: list[int] = []

    def following() -> Check | None:
        if len(e.members) == 1:
            return kind.next_check(state, e, made)
        return None if made else kind.check(state, e, e.members.index(member))

    form.title = f"Roll · {label(state, e)}"
    while check := following():
        question = question_for(state, D100, Filled(), f"{DIE}{len(made)}")
        question.label = f"d100, test {len(made) + 1}" if made else "d100"
        question.help = "your own die; you have one go"
        question.preview = partial(_meaning, check)
        question.context = list(filter(None, [check.working(), " · ".join(endeavours.outlook(state, e))]))
        text = form.ask(question)
        dice.append(D100.parse(text) if text else UNROLLED)
        made.append(check.roll(dice[-1] or D100.high))  # a die left to the program may fail, so the next is asked
    if not dice:
        form.confirm("goes on: there is nothing to test")
    return dice


def _names(state: State, members: list[Id]) -> str:
    return listing(who.name for who in sheets.characters_by_id(state, members))


def choose_rolls(form: Form, handed: Sequence[HandedRoll]) -> list[Endeavour]:
    """Which to hand over. A skill that one of them lacks is asked for, since a player cannot enter it."""
    state = form.state
    form.title = "Hand rolls to the players"
    out = handed_rolls.with_players(state, handed)
    kept = [e for e in phases.waiting_rolls(state) if e.number not in out]
    if not kept:
        raise Refusal("the players have every roll that waits" if out else "no roll is waiting")
    choices = [(Option(str(e.number), label(state, e), _names(state, e.members)), [e]) for e in kept]
    if len(kept) > 1:
        choices.insert(0, (Option("all", f"All {count(len(kept), 'roll')}"), kept))
    chosen = form.pick(
        "+rolls", "hand over", choices, ["Each rolls once, at their seat. Rolling it here takes it back."]
    )
    learn_skills(form, lambda: [kind_of(e).checks(form.state, e) for e in chosen])
    return chosen


def thrown(form: Form, number: int) -> list[int]:
    return handed_rolls.thrown(form.state, form.handed, number)


def offer_thrown(form: Form, number: int, place: int, question: Question) -> None:
    """Fill in the GM's question for one die with the player's own, or say who still has the roll."""
    dice = thrown(form, number)
    die = dice[place] if place < len(dice) else UNROLLED
    if die != UNROLLED:
        question.initial = str(die)
        question.context = [*question.context, f"Their own die was {die}."]
        return
    for each, e in handed_rolls.still_waiting(form.state, form.handed):
        if e.number == number and (waits := _names(form.state, handed_rolls.yet_to_roll(each, e))):
            question.context = [*question.context, f"Handed to {waits}; a roll here takes it back."]
