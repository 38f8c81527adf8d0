"""The likely answers to a field, best first, for prompts and completion."""

from factorum_core.engine import sheets
from factorum_core.engine.rulebook import rulebook
from factorum_core.model.fields import AnyField, Choice, Flag, Offer
from factorum_core.model.records import Filled
from factorum_core.model.state import State


def for_field(state: State, field: AnyField, given: Filled) -> list[Offer]:
    if field.offers:
        own = list(field.offers(state, given))
        known_names = suggested(state, field, given) if field.category and not field.closed else []
        return own + [offer._replace(unlikely=True) for offer in known_names if offer not in own]
    if isinstance(field, Choice):
        return [Offer(word) for word in field.among]
    if isinstance(field, Flag):
        return [Offer("yes"), Offer("no")]
    known = field.category.offers(state, sheets.owner(state, given)) if field.category else []
    return known + [offer._replace(unlikely=bool(field.category)) for offer in suggested(state, field, given)]


def suggested(state: State, field: AnyField, given: Filled) -> list[Offer]:
    """The names that the campaign's games know for a field, other than those already entered."""
    category, who = field.category, sheets.owner(state, given)
    names = (name for game in rulebook(state).games for name in game.suggestions.get((category or field).key, ()))
    return [Offer(name) for name in dict.fromkeys(names) if not (category and category.find(state, name, who))]
