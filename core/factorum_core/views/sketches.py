"""A declaration that is not finished yet, carried far enough to show its odds and what it lacks."""

from typing import NamedTuple

from factorum_core.endeavours import kind_named
from factorum_core.engine import apply as engine
from factorum_core.engine import offers
from factorum_core.engine.commands import Command
from factorum_core.model.errors import Refusal, Unmet
from factorum_core.model.fields import WHO, Name, Number, Ref
from factorum_core.model.state import Character, Endeavour, State
from factorum_core.verbs import VERBS
from factorum_core.verbs.declaring import KIND, WAIVE

PLACEHOLDER = "…"


class Sketch(NamedTuple):
    state: State  # with the endeavour declared
    endeavour: Endeavour
    lacking: list[str]
    guesses: list[str]  # the names that were taken from the likeliest offers
    realistic: bool  # False if a number had to be made up, so that the odds would mislead


def sketch(state: State, partial: Command) -> Sketch:
    """Refuses if the declaration could not be made even with its prerequisites waived."""
    whole, guesses, realistic = Command(partial.verb, values=dict(partial.values)), [], True
    for field in VERBS[whole.verb].fields(state, whole):
        if field in whole or field.default is not None or not field.asked(state, whole):
            continue
        if offered := offers.for_field(state, field, whole):
            if field.required or not isinstance(field, Name):
                whole[field] = field.parse(offered[0].value)
                guesses += [offered[0].value] if isinstance(field, Name) else []
        elif isinstance(field, Number):
            whole[field], realistic = field.low, False
        elif field.required:
            whole[field], realistic = PLACEHOLDER, realistic and field.ref in (None, Ref.EXPERT)
    lacking = []
    try:
        after = engine.suppose(state, whole).state
    except Unmet as unmet:
        lacking, whole[WAIVE] = unmet.needs, True
        after = engine.suppose(state, whole).state
    return Sketch(after, after.endeavours[-1], lacking, guesses, realistic)


def same_as_last(state: State, who: Character) -> tuple[list[Command], list[str]]:
    """Those of last downtime's declarations that can be made again now, and what they are called."""
    commands, labels = [], []
    for plan in who.last_plans:
        again = Command("declare", values={KIND.key: plan.kind, WHO.key: who.name, **plan.values})
        try:
            state = engine.suppose(state, again).state
        except Refusal:
            continue
        commands.append(again)
        labels.append(kind_named(state, plan.kind).label(state.endeavours[-1]))
    return commands, labels
