"""A seat's part in the week: being done, declining an invitation, a final test and its choice."""

from collections.abc import Iterator, Sequence
from functools import partial

from factorum_core.common.handed_rolls import HandedRoll
from factorum_core.common.proposals import Waiting
from factorum_core.common.roll import final_wanted
from factorum_core.engine import odds, sheets
from factorum_core.engine.rulebook import kind_of, label, rulebook
from factorum_core.forms.dice import ask_die
from factorum_core.forms.fill import question_for
from factorum_core.forms.form import Flow, Form, Option
from factorum_core.forms.seats.pending import with_part_in
from factorum_core.forms.seats.seat_rolls import preview
from factorum_core.forms.seats.sending import Act, Sending
from factorum_core.model.checks import Check
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import AnyField
from factorum_core.model.records import Filled, Id
from factorum_core.model.shared_fields import D100
from factorum_core.model.state import Endeavour, State
from factorum_core.model.text import percent
from factorum_core.views import purse

DONE = Option("+done", Act.DONE.value, "what needs no ruling is accepted, and its dice are yours")


def _final_test(state: State, roll: HandedRoll, e: Endeavour, check: Check, form: Form) -> Sending:
    form.state, form.title = state, f"Final test · {label(state, e)}"
    die = ask_die(form, "d100/0", partial(preview, check), context=[check.working()])
    return Sending((label(state, e),), act=Act.ROLL, about=str(roll.serial), dice=(die,))


def _choice(state: State, e: Endeavour, field: AnyField, form: Form) -> Sending:
    form.title = f"Choose the {field.key} · {label(state, e)}"
    answer = form.ask(question_for(state, field.but(help="yours to choose, after that final test"), Filled()))
    return Sending((answer,), act=Act.CHOOSE, about=str(e.number))


def open_choice(state: State, e: Endeavour, character: Id) -> AnyField | None:
    """What the rules now leave to this character to choose for an endeavour."""
    wanted = final_wanted(state, e) if state.week.is_open and character in e.members else None
    return None if wanted is D100 else wanted


def final_calls(state: State, character: Id, handed: Sequence[HandedRoll]) -> Iterator[tuple[Option, Flow]]:
    """The final tests that a character has to throw, and the choices that those have given them."""
    for e in state.endeavours:
        for roll in (roll for roll in handed if roll.dice is None and roll.is_for(e, final=True)):
            if check := kind_of(e).final_check(state, e):
                title, chance = f"Roll the final test of {label(state, e)}", percent(odds.chance(check))
                yield (
                    Option(f"+roll {roll.serial}", title, f"{chance} to succeed"),
                    partial(_final_test, state, roll, e, check),
                )
        if field := open_choice(state, e, character):
            option = Option(f"+choose {e.number}", f"Choose the {field.key} for {label(state, e)}")
            yield option, partial(_choice, state, e, field)


def decline(invitation: Waiting, form: Form) -> Sending:
    form.title = f"Decline {invitation.label}"
    form.confirm("declines it", ["It cannot go ahead without you, so everyone gets their slot back."])
    return Sending((invitation.label,), act=Act.DECLINE, about=invitation.key)


def finish(left: State, invitations: Sequence[Waiting], character: Id, form: Form) -> Sending:
    """Ask about each open invitation, and then whether the player is done. `left` is what their proposals leave."""
    form.title, answers = Act.DONE.value, []
    for invitation in (invitation for invitation in invitations if not invitation.proposed.is_early(left)):
        asker = sheets.character_by_id(left, invitation.proposed.character)
        context = [f"{asker.name} asks you to take part in {invitation.label}."]
        choices: list[tuple[Option, State | None]] = [(Option("Decline", note="it ends, for everyone"), None)]
        try:
            agreed = with_part_in(left, invitation, character)
            cost = purse.cost(left, agreed, character) or "nothing"
            choices.insert(0, (Option("Agree", note=f"it costs you {cost}"), agreed))
        except Refusal as refusal:
            context.append(f"You cannot agree: {refusal}.")
        after = form.pick(f"+invitation {invitation.key}", invitation.label, choices, context)
        answers.append((invitation.key, after is not None))
        left = after or left
    allowance = rulebook(left).lead.rules.allowance(left, sheets.character_by_id(left, character))
    context = ["Whatever needs no ruling is accepted now, and its dice are yours. You can still send more."]
    form.confirm("says that you are done", [*context, *([f"You have {allowance}."] if allowance else [])])
    return Sending((Act.DONE.value,), act=Act.DONE, invitations=tuple(answers))
