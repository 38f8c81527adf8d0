"""The GM hearing a player's proposal: accept it, change it, or decline it with a word."""

from typing import NamedTuple

from msgspec.structs import replace

from factorum_core.common.declare import KIND
from factorum_core.common.proposals import ANSWER, Waiting, as_it_stands, yet_to_agree
from factorum_core.engine.commands import Command
from factorum_core.engine.rulebook import kind_named
from factorum_core.forms.declaring import completed
from factorum_core.forms.fill import answered, detour, question_for
from factorum_core.forms.form import Commit, Form, Option
from factorum_core.forms.game_forms import kind_forms
from factorum_core.forms.seats import prospects
from factorum_core.model.errors import Refusal
from factorum_core.model.records import Filled
from factorum_core.model.text import listing

ACCEPT, DECLINE = "accept", "decline"
VERDICT, WORD = "+verdict", "+word"


class Accepted(NamedTuple):
    commit: Commit
    changed: bool


class Declined(NamedTuple):
    word: str


def _decline(form: Form) -> Declined:
    return Declined(form.ask(question_for(form.state, ANSWER, Filled(), WORD)))


def _accept(form: Form, command: Command) -> Commit:
    """Only the GM's terms are asked for: whatever the player left blank stays so."""
    if request := prospects.request_for(form.state, command):
        return form.commit(request.complete(form, request.to_run(form.state, command)))
    blanks = {field.key: "" for field in prospects.changeable(form.state, command) if field not in command}
    terms, kind = replace(form, answers=blanks | form.answers), kind_named(form.state, command[KIND])
    own = kind_forms(kind.rules.game, kind.key)
    return terms.commit(completed(terms, own.accept(terms, command)), then=own.accepted(terms))


def hear(form: Form, waiting: Waiting, roll_call: str) -> Accepted | Declined:
    """`roll_call` says who at the table has answered."""
    state, decline = form.state, Option(DECLINE, "Decline", "with a word")
    try:
        original = as_it_stands(state, waiting.proposed)
        fields = prospects.changeable(state, original)
        command = answered(form, original, fields)
        context = [roll_call, *prospects.foresee(state, command)]
    except Refusal as refusal:
        if form.answers.keys() - {VERDICT, WORD}:
            raise
        form.pick(VERDICT, "answer", [(decline, None)], [f"It cannot be done now: {refusal}. Esc leaves it waiting."])
        return _decline(form)
    if others := yet_to_agree(state, waiting):
        context.append(f"Yet to agree: {listing(who.name for who in others)}.")
    changes = [detour(state, field, command) for field in fields]
    for each in changes:
        each.label = f"Change {each.label}"
    if form.choose(VERDICT, "answer", [Option(ACCEPT, "Accept"), decline, *changes], context) == DECLINE:
        return _decline(form)
    return Accepted(_accept(form, command), changed=command != original)
