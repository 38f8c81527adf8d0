"""A table of downtime events as plain data, and the one that Factorum comes with."""

from typing import Annotated

from msgspec import Meta

from factorum_core.model.definitions import Data, Effect, Effects, Words

MOST_FACES = 1_000
Face = Annotated[int, Meta(ge=1, le=MOST_FACES)]


class TableEvent(Data):
    low: Face
    high: Face
    name: Words
    words: Annotated[str, Meta(max_length=600)] = ""
    sl: Annotated[int, Meta(ge=-20, le=20)] = 0
    income: Annotated[int, Meta(ge=0, le=1_000)] = 100
    slots: Annotated[int, Meta(ge=-20, le=20)] = 0
    party: bool = False  # it bends the whole party's downtime, not only the roller's
    effects: Effects = []


class EventTable(Data):
    title: Words
    events: Annotated[list[TableEvent], Meta(min_length=1, max_length=100)]
    die: Face = 100  # how many faces it has


FACTORUMS = EventTable(
    "Factorum's own events",
    [
        TableEvent(1, 4, "Hab-block lockdown", "Enforcers seal the stairwells for days on end.", slots=-1),
        TableEvent(5, 9, "Lumen failure", "The whole level works by candle and by touch.", sl=-1, party=True),
        TableEvent(
            10,
            15,
            "A clerk's error",
            "The rolls list them as dead, and mending that is not free.",
            effects=[Effect("money", amount=-50)],
        ),
        TableEvent(16, 21, "Short rations", "Nobody has coin to spare for hired hands.", income=50),
        TableEvent(22, 26, "Sump cough", "It is not serious, but it makes every task longer.", sl=-1),
        TableEvent(27, 31, "A bad step", "A rusted gantry gives way.", effects=[Effect("injury", "Wrenched knee")]),
        TableEvent(
            32,
            36,
            "An old marker",
            "Someone remembers a promise made long ago.",
            effects=[Effect("debt", "An old promise, called in")],
        ),
        TableEvent(37, 62, "Quiet days", "The bells ring, the shifts change, and nobody comes knocking."),
        TableEvent(
            63,
            68,
            "A talkative neighbour",
            "One who sees everything takes a liking to them.",
            effects=[Effect("contact", "A watchful neighbour")],
        ),
        TableEvent(69, 75, "Back pay", "A forgotten chit turns out to be good.", effects=[Effect("money", amount=100)]),
        TableEvent(
            76,
            82,
            "A tithe fleet in orbit",
            "Every trade is short of hands, and pays for them.",
            income=150,
            party=True,
        ),
        TableEvent(83, 88, "A clear head", "For once, they sleep the whole night through.", sl=1),
        TableEvent(
            89,
            93,
            "Left behind",
            "The last tenant hid something under the floor.",
            effects=[Effect("item", "Sealed strongbox")],
        ),
        TableEvent(94, 97, "Orders delayed", "The Patron's summons goes astray, and leaves time to spare.", slots=1),
        TableEvent(
            98,
            100,
            "An omen",
            "A statue weeps as they pass, and a crowd sees it.",
            effects=[Effect("boon", boon="fate")],
        ),
    ],
)
