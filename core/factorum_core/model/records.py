"""The building blocks of a campaign's state. Each is saved without the fields that are at their default."""

from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Protocol, Self, TypeVar, cast, overload

import msgspec
from msgspec import Struct

if TYPE_CHECKING:
    from factorum_core.model.fields import Field

T = TypeVar("T")
Id = str
PUBLIC = "public"
Public = Annotated[T, PUBLIC]
"""Marks a field that players may see. Every other field is left out of their copy of the campaign."""
Value = bool | int | str | list[str | int]


class Record(Struct, omit_defaults=True):
    pass


class Thing(Record):
    """Anything that can be renamed. Whatever refers to it holds its id, which never changes."""

    id: Public[Id]
    name: Public[str]


class Link(Record):
    """A reference to a thing. The name stands in for one that does not exist, or no longer does."""

    name: Public[str]
    id: Public[Id] = ""


class Filled(Record, kw_only=True):
    """Values read and written through their `Field`, which gives each its type and its default."""

    values: Public[dict[str, Value]] = {}
    ids: Public[dict[str, list[Id]]] = {}  # of the things that its names stood for when they were given

    @overload
    def get(self, key: "Field[T]") -> T | None: ...
    @overload
    def get(self, key: "Field[T]", otherwise: T) -> T: ...
    def get(self, key: "Field[T]", otherwise: T | None = None) -> T | None:
        """The value as given, if it was."""
        return cast("T | None", self.values.get(key.key, otherwise))

    def __getitem__(self, key: "Field[T]") -> T:
        value = self.values.get(key.key, key.default)
        if value is None:
            raise key.missing()
        return cast("T", value)

    def __setitem__(self, key: "Field[T]", value: T) -> None:
        self.values[key.key] = cast("Value", value)

    def __contains__(self, key: "Field[T]") -> bool:
        return key.key in self.values


class Holder(Protocol):
    data: dict[str, Any]


class GameData(Record):
    """What one game keeps in the `data` of the state, a character, an endeavour or a project.

    It is read from a save as plain JSON, and becomes its type when its game first asks for it. So the state needs to
    know no game, and what a dropped game stored is carried along untouched.
    """

    key: ClassVar[str]  # the game's own, or for a feature's record one such as "rogue-trader/holdings"

    @classmethod
    def of(cls, holder: Holder) -> Self:
        stored = holder.data.get(cls.key, {})
        if isinstance(stored, dict):
            stored = holder.data[cls.key] = msgspec.convert(stored, cls)
        return cast("Self", stored)

    def put_on(self, holder: Holder) -> Self:
        holder.data[self.key] = self
        return self

    def __eq__(self, other: object) -> bool:
        """Compare equal to the same record as plain JSON, so that two states compare alike whatever has been read."""
        return super().__eq__(msgspec.convert(other, type(self)) if isinstance(other, dict) else other)
