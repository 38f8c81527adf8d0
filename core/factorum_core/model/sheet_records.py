"""What a campaign remembers of each sheet that is kept elsewhere. No view lists these records, so they are secret."""

from msgspec import Struct

from factorum_core.model.records import Id, Record, Value
from factorum_core.model.text import fold

TABLE = "table"  # the source of a sheet that is kept in a spreadsheet or on paper


class Figure(Struct, array_like=True, omit_defaults=True):
    """One number, answer or belonging on a sheet. A belonging's value is the list of its traits."""

    part: str
    name: str  # empty where the part has only one figure
    value: Value | None  # None for a thing that is not there
    id: Id = ""  # of the thing in the campaign
    ref: str = ""  # what identifies it in the file
    faction: str = ""  # that it belongs to
    listed: bool = True  # False if the file said nothing of it, and the value is the campaign's own
    handed: list[Value | None] = []  # its value at each hand-over since the import
    hand_over: str = ""  # identifies the latest of those that changed it

    @property
    def key(self) -> str:
        return f"{self.part}/{self.id or fold(self.name)}"

    def on_sheet(self, hand_overs_ago: int = 0) -> Value | None:
        """What the sheet should say now, or should have said before so many of the latest hand-overs."""
        return self.handed[-1 - hand_overs_ago] if hand_overs_ago < len(self.handed) else self.value


class Mark(Struct, array_like=True):
    """All that macros have ever done to one figure of a sheet."""

    key: str
    count: int  # things added, less those removed
    by: int  # added to its number


class Base(Record):
    """A sheet as it was last imported, against which each side's changes are told. It is replaced, never edited."""

    name: str  # the character's, as the file has it
    figures: list[Figure] = []
    whole: list[str] = []  # the parts that the file lists in full, so that what it lacks is not there
    ref: str = ""  # what identifies the character in the file
    marks: list[Mark] = []
    marked_at: int = 0  # when the latest of those macros was written
    rows: str = ""  # of a table of things, as JSON: thousands of records would slow every copy of the state


Bases = dict[str, Base]
"""One character's records, by source: there can be both a spreadsheet and a file of the game's own."""
