"""A character's sheet as a flat list of figures, which is the form in which two copies of it are compared."""

from collections.abc import Callable, Iterable

from msgspec import Struct

from factorum_core.engine.commands import Command
from factorum_core.model.categories import AnyCategory
from factorum_core.model.fields import Number
from factorum_core.model.records import Id, Value
from factorum_core.model.state import Character, State
from factorum_core.model.text import fold


class Figure(Struct, array_like=True, omit_defaults=True):
    """One number, answer or belonging. A belonging's value is the list of its traits."""

    part: str
    name: str  # empty where the part has only one figure
    value: Value | None  # None for a thing that is not there
    id: Id = ""  # of the thing in the campaign
    ref: str = ""  # what identifies it in the file
    faction: str = ""  # that it belongs to
    listed: bool = True  # False if the file said nothing of it, and the value is the campaign's own
    handed: list[Value | None] = []  # its value at each hand-over since the import

    @property
    def key(self) -> str:
        return f"{self.part}/{self.id or fold(self.name)}"

    @property
    def latest(self) -> Value | None:
        """What the sheet should now say."""
        return self.handed[-1] if self.handed else self.value


Term = tuple[str, str, int]
"""The part and name of a figure that goes into a total, and what each point of it adds."""


class Part(Struct, frozen=True, eq=False, kw_only=True):
    """One kind of figure: how to read it from a campaign, and how to enter it."""

    key: str
    title: str
    held: Callable[[State, Character], Iterable[Figure]]
    enter: Callable[[State, Character, Figure], Command] | None = None  # a figure with no id is a new thing
    category: AnyCategory | None = None  # of its things, if they can be renamed and removed
    number: Number | None = None  # the limits of its values, if they are numbers
    blank: Value | None = None  # the value of a figure that was never entered
    earned: bool = False  # play changes it, so a first import asks before replacing it
    of_factions: bool = False  # its figures are named after factions
    located: bool = False  # a file may add a place to a name, in brackets
    buys: tuple[str, ...] = ()  # the parts that it is spent on
    secret: bool = False
    currency: Callable[[State], str] | None = None  # for money: what the campaign calls it

    def heading(self, state: State) -> str:
        return self.currency(state) if self.currency else self.title
