"""The likely answers to a field, best first, for prompts and completion."""

from factorum_core.engine import sheets
from factorum_core.model.fields import AnyField, Choice, Flag, Offer
from factorum_core.model.records import Filled
from factorum_core.model.state import State


def for_field(state: State, field: AnyField, given: Filled) -> list[Offer]:
    if field.offers:
        return list(field.offers(state, given))
    if isinstance(field, Choice):
        return [Offer(word) for word in field.among]
    if isinstance(field, Flag):
        return [Offer("yes"), Offer("no")]
    return field.category.offers(state, sheets.owner(state, given)) if field.category else []
