"""How a feature declares that its things can be imported from a table, whose columns are the keys of their verb."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec import Struct

from factorum_core.engine.commands import Command, Verb
from factorum_core.model.fields import AnyField, Argument, Fields, Flag
from factorum_core.model.records import Value
from factorum_core.model.state import State

Reader = Callable[[State, Any], Value | None]
UNREAD = object()  # the present value of a key that only serves to enter a new thing


class ThingTable(Struct, frozen=True, eq=False):
    """A table with a row for each thing, named by the verb's word. For a verb with no word it has a single row.

    A key's present value is the thing's attribute of that name. A key with neither that nor a reader only serves to
    enter a new thing.
    """

    title: str  # its sheet's name
    verb: Verb
    things: Callable[[State], Iterable[Any]]
    names: str = ""  # what one of its things is called, and other words for that or for its sheet, with commas
    headings: Mapping[str, str] = {}  # by key: the usual heading and others, with commas; these columns come first
    readers: Mapping[str, Reader] = {}
    implied: Mapping[str, Argument] = {}  # by a word in a sheet's name: what that says of a row that does not say
    amount: AnyField | None = None  # what a column headed only Amount means
    out_of: Fields = ()  # figures that people write with their maximum, as in 52/60
    without: Fields = ()  # keys that no table has
    rare: Fields = ()  # keys that a blank table leaves out
    kept: Fields = ()  # keys that the verb may reset when others change, and so are given again
    earned: Fields = ()  # figures that play gives and takes, so that two changes to one can both count
    # The commands for a row, given the thing if it is there and the verb with those of the row's cells that apply.
    commands: Callable[[State, Any, Command], Iterable[Command]] = lambda state, thing, command: [command]
    other_verbs: tuple[Verb, ...] = ()  # that those commands may use to set the same keys
    hidden: Flag | None = None  # the key that keeps a thing from players; with one, the whole table is the GM's alone
    total: AnyField | None = None  # the key of a figure that the things of other tables add to or take from
    counted: Callable[[State, Any, Command], Iterable[Argument]] = lambda *_: ()  # says that a row is in that total
    is_reference: bool = False  # it only lists facts, so it outranks what was there before, and may come in parts

    @property
    def key(self) -> str:
        return self.title.casefold()

    def read(self, state: State, thing: Any, key: str) -> Any:
        """A thing's present value under one key."""
        reader = self.readers.get(key)
        value = reader(state, thing) if reader else getattr(thing, key, UNREAD)
        return None if value == "" else value
