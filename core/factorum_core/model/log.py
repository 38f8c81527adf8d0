"""The record of what happened. An entry keeps names as they were then, beside the ids that outlast a rename."""

from enum import StrEnum

from msgspec import Struct

from factorum_core.model.checks import Test
from factorum_core.model.records import Id, Record
from factorum_core.model.state import State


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
    """What one of a game's accounts stood at afterwards."""

    account: str
    value: int
    owner_id: Id = ""  # for an account that each character has
    owner: str = ""


class News(Struct, array_like=True, frozen=True):
    """An entry in a word or two, for a display to set in large type."""

    word: str
    good: bool
    detail: str = ""  # a figure to follow it, as `+3 PF`


class Entry(Record):
    day: int
    downtime: int
    topic: Topic
    text: str
    who: list[str] = []
    ids: list[Id] = []  # of those characters, and of anything else that it is about
    tests: list[Test] = []
    balances: list[Balance] = []
    news: News | None = None
    secret: bool = False
    era: int = 0  # which of the state's `eras` dates it
    endeavour: int = 0  # that it tells of, if any
    number: int = 0  # of the command that wrote it, for `amend`
    brief: str | None = None  # as a recap tells it, with no dice; empty to leave it out; None to go by its topic
    heading: str = ""  # the name of the mission that it starts or ends, or what its several dice were rolled for
    former_name: str = ""  # of the character whose rename it tells
    filed: State | None = None  # holds only the finished things that left the state with this entry

    def balance(self, account: str, owner_id: Id = "") -> int | None:
        found = (each.value for each in self.balances if each.account == account and each.owner_id == owner_id)
        return next(found, None)
