"""The GM hearing a player's proposal: accept it, change it, or decline it with a word."""

from typing import NamedTuple

from factorum_core.common import handed_rolls
from factorum_core.common.declare import declare
from factorum_core.common.proposals import (
    ANSWER,
    Proposed,
    Waiting,
    as_it_stands,
    changeable,
    renamed,
    tied_to_ids,
    yet_to_agree,
)
from factorum_core.engine import sheets
from factorum_core.engine.apply import suppose
from factorum_core.engine.commands import Command
from factorum_core.engine.rulebook import fields_of
from factorum_core.forms.choosing import action_for
from factorum_core.forms.dice import needs_die
from factorum_core.forms.fill import answered, detour, learn_skills, question_for
from factorum_core.forms.form import Commit, Form, Option, Question
from factorum_core.forms.seats.sifting import checks_once_declared
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import UNROLLED
from factorum_core.model.records import Filled
from factorum_core.model.text import listing

ACCEPT, DECLINE = "accept", "decline"
VERDICT, WORD, HAND_OVER = "+verdict", "+word", "+hand over"


class Accepted(NamedTuple):
    commit: Commit
    changed: bool


class Handed(NamedTuple):
    """A proposal that is accepted but for its die, which its player is to throw."""

    first: Commit  # whatever the GM had to enter for it
    ruled: Proposed
    changed: bool


class Declined(NamedTuple):
    word: str


def _decline(form: Form) -> Declined:
    return Declined(form.ask(question_for(form.state, ANSWER, Filled(), WORD)))


def _accept(form: Form, waiting: Waiting, command: Command, *, changed: bool) -> Accepted | Handed:
    """Ask for the GM's part. In an open week its dice are its player's; at the table, they are the GM's to ask for."""
    action, who = action_for(form.state, command), sheets.character_by_id(form.state, waiting.proposed.character)
    ruled = action.revised(form.state, command, answered(form, action.rule(form, command), action.extras))
    whole, in_week = action.as_run(form.state, ruled), form.state.week.is_open
    roll = handed_rolls.for_proposal(form.handed, waiting.key)
    thrown = roll.dice[0] if roll and roll.dice else UNROLLED
    if not thrown and (HAND_OVER in form.answers or in_week) and needs_die(form.state, whole):
        return Handed(form.commit(), tied_to_ids(form.state, who.id, ruled), changed)
    if in_week and whole.verb is declare:
        learn_skills(form, lambda: checks_once_declared(suppose(form.state, whole).state))
        return Accepted(form.commit(whole), changed)
    handing = Question(HAND_OVER, "", blank=f"accepts it, and lets {who.name} roll")
    more = [] if thrown else [Option(HAND_OVER, "hand it over", f"{who.name} rolls it, at their seat", detour=handing)]
    whole = action.with_die(form, whole, more=more, thrown=thrown)
    return Accepted(form.commit(whole, then=action.then(form, whole)), changed)


def hear(form: Form, waiting: Waiting) -> Accepted | Handed | Declined:
    """Ask for the GM's verdict on one proposal."""
    state, decline = form.state, Option(DECLINE, "Decline", "with a word")
    try:
        original = as_it_stands(state, waiting.proposed)
        roll = handed_rolls.for_proposal(form.handed, waiting.key)
        ruled = renamed(state, roll.ruled) if roll and roll.ruled else original
        terms = [field.key for field in changeable(state, ruled)]
        fields, action = [field for field in fields_of(state, ruled) if field.key in terms], action_for(state, ruled)
        if state.week.is_open:  # no question of the die follows, behind which these would be
            fields += [field for field in action.extras if field.key not in terms]
        command = action.revised(state, ruled, answered(form, ruled, fields))
        context = list(action.preview(state, command))
    except Refusal as refusal:
        if form.answers.keys() - {VERDICT, WORD}:
            raise
        form.pick(VERDICT, "answer", [(decline, None)], [f"It cannot be done now: {refusal}. Esc leaves it waiting."])
        return _decline(form)
    if others := yet_to_agree(state, waiting):
        context.append(f"Yet to agree: {listing(who.name for who in others)}.")
    if dice := handed_rolls.thrown_for(form.handed, waiting.key):
        context.append(
            f"Already thrown: {listing(f'{die:02}' for die in dice)}. Accepting keeps it; declining drops it."
        )
    changes = [detour(state, field, command) for field in fields]
    for change in changes:
        change.label = f"Change {change.label}"
    if form.choose(VERDICT, "answer", [Option(ACCEPT, "Accept"), decline, *changes], context) == DECLINE:
        return _decline(form)
    return _accept(form, waiting, command, changed=command != ruled or bool(roll and roll.changed))
