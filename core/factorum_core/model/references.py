"""Names that are kept for later. Each is tied to its thing's id once, and is read back as that thing's present name."""

from collections.abc import Iterable
from typing import TypeVar, cast

from factorum_core.model.fields import AnyField, Field, Names
from factorum_core.model.records import Filled, Link, Value
from factorum_core.model.state import Character, State

T = TypeVar("T")


def links(given: Filled, field: AnyField) -> list[Link]:
    """A link for each name that a field holds."""
    if field not in given:
        return []
    names = given[field] if isinstance(field, Names) else [given[field]]
    return list(map(Link, names, given.ids.get(field.key) or [""] * len(names)))


def set_links(given: Filled, field: AnyField, chosen: list[Link]) -> None:
    given[field] = [link.name for link in chosen] if isinstance(field, Names) else chosen[0].name
    given.ids.pop(field.key, None)
    if any(link.id for link in chosen):
        given.ids[field.key] = [link.id for link in chosen]


def tie(state: State, given: Filled, fields: Iterable[AnyField], owner: Character | None) -> None:
    """Note the id of each thing that the fields name, and take its spelling."""
    for field in fields:
        if field.category and field in given:
            category = field.category
            tied = [link if link.id else category.link(state, link.name, owner) for link in links(given, field)]
            set_links(given, field, tied)


def current(state: State, given: Filled, field: Field[T]) -> T:
    """The field's value, with each thing under the name that it has now."""
    if not (field.category and field.key in given.ids):
        return given[field]
    names = [field.category.current(state, link) for link in links(given, field)]
    return cast("T", names if isinstance(field, Names) else names[0])


def current_link(state: State, given: Filled, field: Field[str]) -> Link:
    """The thing that the field names, by its id and the name that it has now."""
    return Link(current(state, given, field), links(given, field)[0].id)


def current_values(state: State, given: Filled, fields: Iterable[AnyField]) -> dict[str, Value]:
    return given.values | {field.key: current(state, given, field) for field in fields if field.key in given.ids}
