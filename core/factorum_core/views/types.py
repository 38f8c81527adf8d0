"""The views that players' screens are made of. None has a field in which a secret could stand."""

from typing import Literal, NamedTuple

from msgspec import Struct

from factorum_core.model.checks import Test
from factorum_core.model.log import Topic
from factorum_core.model.records import Id

Tone = Literal["plain", "quiet", "good", "bad", "held", "waiting"]
Sort = Literal["", "sealed", "skills", "prominent", "boons", "debts"]
"""What a view needs to know of a fact. The last three go beneath a group's row, and on the display."""


class Fact(Struct, frozen=True):
    heading: str
    items: tuple[str, ...]
    sort: Sort = ""

    @property
    def is_prominent(self) -> bool:
        return self.sort in ("prominent", "boons", "debts")


Facts = tuple[Fact, ...]


def facts(*listed: tuple[str, list[str]] | tuple[str, list[str], Sort]) -> Facts:
    """Facts from headings and their items. A heading with nothing under it is left out."""
    return tuple(Fact(fact[0], tuple(fact[1]), *fact[2:]) for fact in listed if fact[1])


class Section(Struct, frozen=True):
    title: str
    facts: Facts = ()


class Badge(Struct, frozen=True):
    text: str
    tone: Tone
    words: tuple[str, ...] = ()  # for players, if `text` is shorthand: what stands in its place, then what that omits


class Gauge(Struct, frozen=True):
    full: int
    whole: int | None  # None where its size is not known


class Progress(Struct, frozen=True):
    done: int
    coming: int  # rolled, but not yet resolved
    whole: int


class Figure(Struct, frozen=True):
    """A number that the whole table watches."""

    label: str
    value: int
    trail: tuple[int, ...]  # its latest values, oldest first
    account: str = ""  # the key of the account that it shows, if any


class Header(Struct, frozen=True):
    title: str
    date: str
    downtime: int
    phases: tuple[str, ...]
    phase: str  # one of those
    figures: tuple[Figure, ...]
    mission: str = ""  # the name of the one that is underway


class Standing(Struct, frozen=True):
    """What a game shows of a character at a glance."""

    gauge: Gauge | None = None
    amount: int | None = None
    unit: str = ""
    badges: tuple[Badge, ...] = ()
    highlights: tuple[str, ...] = ()
    figures: tuple[str, ...] = ()


class CharacterRow(Struct, frozen=True):
    id: Id
    name: str
    status: str
    standing: Standing
    doing: tuple[str, ...]
    skills: tuple[str, ...]  # the best few


class ThingRow(Struct, frozen=True):
    """Something that a group holds or owes, with a row of its own in the GM's roster."""

    id: Id
    name: str
    heading: str  # of the group's fact that lists it too
    notes: tuple[str, ...]  # the most telling first


class GroupRow(Struct, frozen=True):
    """What the characters hold together, such as a party or a dynasty."""

    key: str
    name: str
    facts: Facts
    badges: tuple[Badge, ...] = ()
    notes: tuple[str, ...] = ()  # beside its name
    hint: str = ""  # what to say while it has no facts
    leads: bool = False  # it stands above the characters
    things: tuple[ThingRow, ...] = ()


class EndeavourRow(Struct, frozen=True):
    number: int  # 0 for something of a game's own that is not declared
    label: str
    who: str
    status: Badge
    progress: Progress | None
    gist: tuple[str, ...]
    long: bool


class Clock(Struct, frozen=True):
    """A misfortune, or a long piece of work."""

    name: str
    figure: str
    gauge: Gauge | None
    tone: Tone
    brief: Badge
    notes: tuple[str, ...] = ()
    finished: bool = False


class LogLine(Struct, frozen=True):
    date: str
    short_date: str
    topic: Topic
    text: str
    tests: tuple[Test, ...]


class Banner(Struct, frozen=True):
    """A piece of news in a word or two, for a display to set in large type."""

    word: str
    good: bool
    detail: str = ""  # a figure to follow it, as `+3 PF`


class Announcement(LogLine, frozen=True):
    """A log entry as a display announces it, with today's names."""

    news: Banner | None
    heading: str  # what its several dice were rolled for, or which order it reports on
    id: Id


class Bulletin(Struct, frozen=True):
    """What has a television's whole screen for a while: one announcement, part of a long one, or a list."""

    serial: int  # it is fresh if this is above the `Board.serial` that the display last saw
    sort: Literal["roll", "prose", "news"]  # a roll interrupts; prose is never hurried; other news may be
    seconds: int
    lines: tuple[Announcement, ...]
    title: str = ""  # of a list, or of a part


class Headline(Struct, frozen=True):
    """The latest thing that happened."""

    lead: Announcement
    also: tuple[str, ...]  # other news that came with it, in brief


class Tick(Struct, frozen=True):
    """One line of a checklist."""

    text: str
    done: bool | None = None  # None for what lasts, and is never ticked off


class Card(Struct, frozen=True):
    title: str
    ticks: tuple[Tick, ...]


class Checklist(Struct, frozen=True):
    title: str
    when_empty: str
    cards: tuple[Card, ...]


class Board(Struct, frozen=True):
    """All that the player display shows."""

    header: Header
    at_rest: str  # the large word, while there is no roll or report to show
    latest: str  # the sentence beneath that word
    headline: Headline | None
    bulletins: tuple[Bulletin, ...]  # of the latest steps, for a display that announces each as it comes
    serial: int  # of the latest public step, even if that has been undone
    roster_title: str
    groups: tuple[GroupRow, ...]
    holdings: tuple[Section, ...]  # the part of each group's facts that the display lists
    characters: tuple[CharacterRow, ...]
    checklist: Checklist | None  # takes the roster's place during a mission
    endeavours: tuple[EndeavourRow, ...]
    clocks_title: str
    clocks: tuple[Clock, ...]
    log: tuple[LogLine, ...]


class Cursor(NamedTuple):
    """What the GM is pointing at. At most one of the first six is set."""

    character: Id = ""
    group: str = ""
    endeavour: int = 0
    misfortune: Id = ""
    project: Id = ""
    own: Id = ""  # something of a game's own
    roster: Id = ""  # the character under the roster's own cursor, whichever pane is in focus
    thing: Id = ""  # one of the things of `group`
