"""Finding a component or an objective, whose name means something only within its ship or its Endeavour."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from factorum_core.common.characters import NTH
from factorum_core.model.categories import Category
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Argument, Name
from factorum_core.model.records import Filled, Thing
from factorum_core.model.state import State
from factorum_core.model.text import quoted, same

T = TypeVar("T", bound=Thing)


def within(
    category: Category[T], whole: Name, parts_of: Callable[[State, Any], list[T]]
) -> Callable[[State, Filled], Category[T]]:
    """A field's `refers_to`: the category, narrowed to the parts of whatever the command's `whole` names."""

    def narrowed(_: State, given: Filled) -> Category[T]:
        def held(state: State) -> list[T]:
            assert whole.category
            found = whole.category.find(state, given.get(whole, ""))
            return parts_of(state, found) if found else []

        return replace(category, shared=held)

    return narrowed


def named(parts: Sequence[T], name: str, given: Filled) -> T | None:
    """The part of that name. A rename can leave two with one name, and `nth` then tells them apart."""
    namesakes = [other for other in parts if same(other.name, name)]
    if NTH in given and given[NTH] > len(namesakes):
        raise Refusal(f"there is no {quoted(name)} number {given[NTH]}: there are {len(namesakes)}")
    return namesakes[given[NTH] - 1] if namesakes else None


def nth(parts: Sequence[T], part: T) -> Argument:
    """What a command needs beside a part's name to find it."""
    place = [other.id for other in parts if same(other.name, part.name)].index(part.id) + 1
    return NTH(place if place > 1 else None)
