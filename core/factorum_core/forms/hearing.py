"""The GM hearing a player's proposal: accept it, change it, or decline it with a word."""

from typing import NamedTuple

from factorum_core.common.declare import HELPERS, KIND
from factorum_core.common.proposals import Proposed, as_it_stands
from factorum_core.engine.rulebook import kind_named
from factorum_core.forms.declaring import completed
from factorum_core.forms.endeavour_menu import foresee
from factorum_core.forms.fill import answered, detour, question_for
from factorum_core.forms.form import Commit, Form, Option
from factorum_core.forms.game_forms import kind_forms
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Text
from factorum_core.model.records import Filled

ACCEPT, DECLINE = "accept", "decline"
VERDICT, WORD = "+verdict", "+word"
ANSWER = Text("answer", "a word to the player", longest=200)


class Accepted(NamedTuple):
    commit: Commit
    changed: bool


class Declined(NamedTuple):
    word: str


def _decline(form: Form) -> Declined:
    return Declined(form.ask(question_for(form.state, ANSWER, Filled(), WORD)))


def hear(form: Form, proposed: Proposed) -> Accepted | Declined:
    state, decline = form.state, Option(DECLINE, "Decline", "with a word")
    try:
        original = as_it_stands(state, proposed)
        kind = kind_named(state, original[KIND])
        fields = [*(each for each in kind.fields if not each.gm_only), *([HELPERS] if kind.takes_helpers else [])]
        declaration = answered(form, original, fields)
        context = foresee(state, declaration)
    except Refusal as refusal:
        if form.answers.keys() - {VERDICT, WORD}:
            raise
        form.pick(
            VERDICT, "answer", [(decline, None)], [f"It cannot be declared now: {refusal}. Esc leaves it waiting."]
        )
        return _decline(form)
    changes = [detour(state, field, declaration) for field in fields]
    for each in changes:
        each.label = f"Change {each.label}"
    if form.choose(VERDICT, "answer", [Option(ACCEPT, "Accept"), decline, *changes], context) == DECLINE:
        return _decline(form)
    own = kind_forms(kind.rules.game, kind.key)
    whole = completed(form, own.accept(form, declaration))
    return Accepted(form.commit(whole, then=own.accepted(form)), changed=declaration != original)
