"""A character's sheet as a flat list of figures, which is the form in which two copies of it are compared."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from factorum_core.engine.commands import Command
from factorum_core.model.categories import AnyCategory
from factorum_core.model.fields import Number
from factorum_core.model.records import Value
from factorum_core.model.sheet_records import Figure
from factorum_core.model.state import Character, State

Term = tuple[str, str, int]
"""The part and name of a figure that goes into a total, and what each point of it adds."""


class Part(Struct, frozen=True, eq=False, kw_only=True):
    """One kind of figure: how to read it from a campaign, and how to enter it."""

    key: str
    title: str
    read: Callable[[State, Character], Iterable[Figure]]
    enter: Callable[[State, Character, Figure], Command] | None = None  # a figure with no id is a new thing
    category: AnyCategory | None = None  # of its things, if they can be renamed and removed
    number: Number | None = None  # the limits of its values, if they are numbers
    signed: bool = True  # its values are written with a sign, if they can be negative
    blank: Value | None = None  # the value of a figure that was never entered
    earned: bool = False  # play both gives and takes it, so an old value may have come round again
    of_factions: bool = False  # its figures are named after factions
    located: bool = False  # a file may add a place to a name, in brackets
    secret: bool = False
    currency: Callable[[State], str] | None = None  # for money: what the campaign calls it

    @property
    def counted(self) -> bool:
        """Whether the part's things are merged by how many there are of each name."""
        return self.category is not None and self.number is None

    def heading(self, state: State) -> str:
        return self.currency(state) if self.currency else self.title
