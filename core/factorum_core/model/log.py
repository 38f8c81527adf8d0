"""The record of what happened: each entry's sentence as it was written, and the facts that it was written from."""

from enum import StrEnum

from msgspec import Struct

from factorum_core.model.checks import Test
from factorum_core.model.records import Id, Link, Public, Record
from factorum_core.model.state import State
from factorum_core.model.wording import Clause


class Topic(StrEnum):
    SHEET = "sheet"
    DECLARATION = "declaration"
    ROLL = "roll"
    TIME = "time"
    OUTCOME = "outcome"
    REPORT = "report"
    MISFORTUNE = "misfortune"
    MISSION = "mission"
    BRIEFING = "briefing"
    BOON = "boon"
    MONEY = "money"
    NOTE = "note"


class Balance(Struct, array_like=True, frozen=True):
    """What one of a game's accounts stood at after an entry."""

    account: Public[str]
    value: Public[int]
    owner_id: Public[Id] = ""  # for an account that each character has
    owner: Public[str] = ""
    change: Public[int] = 0  # how far the entry moved it; unknown in formats 1 and 2


class Entry(Record):
    """One line of the log. Bookkeeping and secrets, which only the log tells, need no `what`."""

    day: Public[int]
    downtime: Public[int]
    topic: Public[Topic]
    text: Public[str]  # with names as they were then; any later release can show it, whatever wordings it knows
    subject: Public[Link | None] = None  # who did it: a character or, with no id, a group
    what: Public[Clause | None] = None
    who: Public[list[str]] = []  # every character with a part in it
    ids: Public[list[Id]] = []  # of those characters, and of anything else that it is about
    tests: Public[list[Test]] = []
    balances: Public[list[Balance]] = []
    secret: bool = False
    era: Public[int] = 0  # which of the state's `eras` dates it
    endeavour: Public[int] = 0  # the number of the one that it tells of, if any
    number: int = 0  # of the command that wrote it, for `amend`; it counts secret commands, so players never get it
    id: Public[Id] = ""  # of a public entry; it lasts through undo, redo and amend
    serial: Public[int] = 0  # of the step that wrote or last corrected a public entry, counting public steps alone
    filed: State | None = None  # holds only the finished things that left the state with this entry

    def balance(self, account: str, owner_id: Id = "") -> int | None:
        values = (
            balance.value for balance in self.balances if (balance.account, balance.owner_id) == (account, owner_id)
        )
        return next(values, None)

    @property
    def shared_balances(self) -> list[Balance]:
        """The balances of accounts that the whole table shares, such as Profit Factor."""
        return [balance for balance in self.balances if not balance.owner_id]
