"""A declaration that is not finished yet, carried far enough to show its odds and what it lacks."""

from msgspec import Struct

from factorum_core.common.declare import WAIVE
from factorum_core.engine import offers
from factorum_core.engine.apply import suppose
from factorum_core.engine.commands import Command
from factorum_core.engine.projects import SUBJECTS
from factorum_core.engine.rulebook import fields_of
from factorum_core.model.errors import Refusal, Unmet
from factorum_core.model.fields import Name, Number
from factorum_core.model.state import Endeavour, State

PLACEHOLDER = "…"


class Sketch(Struct, frozen=True):
    state: State  # with the endeavour declared
    endeavour: Endeavour
    lacking: list[str]
    guesses: list[str]  # the names that were taken from the likeliest offers
    realistic: bool  # False if something had to be made up, so that the odds would mislead


def _sketch(state: State, partial: Command, *, cheaply: bool) -> Sketch:
    whole, guesses, realistic = partial.but(), [], True
    for field in fields_of(state, whole):
        if field in whole or field.default is not None or not field.asked(state, whole):
            continue
        offered = [offer for offer in offers.for_field(state, field, whole) if not offer.unlikely]
        if isinstance(field, Number) and (cheaply or not offered):
            whole[field], realistic = field.low, realistic and field.secret  # no odds turn on a secret
        elif offered and (field.required or field.insist):
            whole[field] = field.parse(offered[0].value)
            guesses += [offered[0].value] if isinstance(field, Name) else []
        elif field.required:
            whole[field], realistic = PLACEHOLDER, realistic and field.category not in SUBJECTS.values()
    try:
        after, lacking = suppose(state, whole).state, []
    except Unmet as unmet:
        after, lacking = suppose(state, whole.but(WAIVE(True))).state, unmet.needs
    return Sketch(after, after.endeavours[-1], lacking, guesses, realistic)


def sketch(state: State, partial: Command) -> Sketch:
    """Sketch a declaration. Refuses one that fails even with its needs waived and its open figures at their lowest."""
    try:
        return _sketch(state, partial, cheaply=False)
    except Refusal:
        return _sketch(state, partial, cheaply=True)
