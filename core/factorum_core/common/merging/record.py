"""What is remembered of a sheet from its last import: the base against which both sides' changes are told.

The state holds each record as JSON text, which costs almost nothing to copy. No view lists it, so it is secret.
"""

import msgspec
from msgspec import Struct

from factorum_core.engine.sheet_parts import Figure
from factorum_core.model.records import Id, Record
from factorum_core.model.state import State

TABLE = "table"  # the source of a sheet that is kept in a spreadsheet or on paper


class Mark(Struct, array_like=True):
    """All that macros have ever done to one figure of a sheet."""

    key: str
    count: int  # things added, less those removed
    by: int  # added to its number


class Base(Record):
    name: str  # the character's, as the file has it
    figures: list[Figure] = []
    whole: list[str] = []  # the parts that the file lists in full, so that what it lacks is not there
    ref: str = ""  # what identifies the character in the file
    marks: list[Mark] = []
    marked_at: int = 0  # when the latest of those macros was written
    hand_over: str = ""  # identifies the latest since the import


Bases = dict[str, Base]
"""By source. A character can have both a spreadsheet and a file of the game's own."""

_DECODER = msgspec.json.Decoder(Bases)


def load(state: State, owner: Id) -> Bases:
    return _DECODER.decode(state.imported.get(owner, "{}"))


def dump(bases: Bases) -> str:
    return msgspec.json.encode(bases).decode()


def main_base(bases: Bases) -> Base | None:
    """A file of the game's own is the fuller sheet."""
    return next((base for source, base in bases.items() if source != TABLE), bases.get(TABLE))
