"""The record of what happened."""

from enum import StrEnum

from factorum_core.model.checks import Test
from factorum_core.model.state import Record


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


class Entry(Record):
    day: int
    downtime: int
    topic: Topic
    text: str
    who: list[str] = []
    tests: list[Test] = []
    profit: int | None = None  # Profit Factor afterwards, if this changed it
    purses: dict[str, int] = {}  # likewise each purse
    secret: bool = False
    endeavour: int = 0  # that it tells of, if any
    number: int = 0  # of the command that wrote it, for `amend`
