"""Field declarations. The parser, the guided prompt, completion, help and the manual all read these."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Self, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from factorum_core.model.errors import MissingField, Refusal
from factorum_core.model.records import Filled, Value
from factorum_core.model.state import State
from factorum_core.model.text import UNSAFE, count, figure, fold, quoted, spelling, unknown

if TYPE_CHECKING:
    from factorum_core.model.categories import AnyCategory

T = TypeVar("T")

MAX_NAME = 120
MAX_TEXT = 2_000
MAX_LIST = 100
MAX_NUMBER = 1_000_000_000
UNROLLED = 0  # in a list of dice, one left to the program; typed as `?`
LIST_COMMA = re.compile(r"(?<!\\),")


class Offer(NamedTuple):
    """A likely answer, as it would be typed, and a word on it."""

    value: str
    note: str = ""
    unlikely: bool = False  # offered only to someone who has begun to type it


class Argument(NamedTuple):
    """One value for a command, made by calling its field: `WHO("Vex")`. None leaves the field out."""

    key: str
    value: Value | None


class Field(Struct, Generic[T], frozen=True, eq=False):
    key: str
    help: str  # may hold a term of the campaign's game in braces, as `{mission}`
    default: T | None = None
    required: bool = False
    ask: bool | Callable[[State, Filled], bool] = False  # whether a prompt asks for it although it is optional
    insist: bool = False  # and whether, once it is asked for, it must be answered
    offers: Callable[[State, Filled], Sequence[Offer]] | None = None
    search: Callable[[State, str], Sequence[Offer]] | None = None  # further offers, of too many to list, by their text
    closed: bool = False  # a prompt takes only one of its offers
    category: AnyCategory | None = None  # of the thing that it names
    refers_to: Callable[[State, Filled], AnyCategory | None] | None = None  # the same, for `amend` alone to follow
    secret: bool = False  # never echoed while the veil is down
    needs_ruling: bool = False  # a price or a grade, which the GM has to see if a player gives it
    left_out: str = ""  # what happens without it, where that is not simply its default
    label: str | Callable[[State], str] = ""  # what a prompt calls it, where its key would not do

    def __call__(self, value: T | None) -> Argument:
        return Argument(self.key, cast("Value | None", value))

    def parse(self, text: str) -> T:
        raise NotImplementedError

    def show(self, value: T) -> str:
        """The value as `parse` takes it."""
        return str(value)

    @property
    def shape(self) -> str:
        """What may be typed, for help."""
        raise NotImplementedError

    def but(self, **changes: Any) -> Self:
        return replace(self, **({"left_out": ""} if "help" in changes else {}) | changes)

    def asked(self, state: State, given: Filled) -> bool:
        return self.required or (self.ask if isinstance(self.ask, bool) else self.ask(state, given))

    @property
    def full_help(self) -> str:
        return f"{self.help}; left out, {self.left_out}" if self.left_out else self.help

    @property
    def plain_help(self) -> str:
        """The help, for a message that is written without knowing the campaign's games."""
        return self.full_help.replace("{", "").replace("}", "")

    def missing(self) -> MissingField:
        return MissingField(self.key, self.plain_help)


AnyField = Field[Any]
Fields = tuple[AnyField, ...]


class Number(Field[int], frozen=True, eq=False, kw_only=True):
    """A whole number. It takes a sign only if it can be negative, so that `+200` never overwrites a figure."""

    low: int = 0
    high: int = MAX_NUMBER

    def parse(self, text: str) -> int:
        match = re.fullmatch(r"([+-]?)([0-9]+|[0-9]{1,3}(?:,[0-9]{3})+)", text.strip().replace("−", "-"))
        if not match:
            raise Refusal(f"{self.key} must be a whole number, not {quoted(text)}")
        if match[1] and self.low >= 0:
            raise Refusal(f"{self.key} takes no sign: it sets the figure, from {self.shape}")
        if len(match[2]) > 20 or not self.low <= (number := int(match[0].replace(",", ""))) <= self.high:
            raise Refusal(f"{self.key} must be from {self.shape}, not {quoted(text)}")
        return number

    @property
    def shape(self) -> str:
        return f"{figure(self.low)} to {figure(self.high)}"


class Die(Number, frozen=True, eq=False, kw_only=True):
    low: int = 1
    high: int = 100

    def parse(self, text: str) -> int:
        return 100 if self.high == 100 and text.strip() == "00" else super().parse(text)


class Dice(Field[list[int]], frozen=True):
    def parse(self, text: str) -> list[int]:
        die = Die(self.key, self.help)
        return [UNROLLED if piece.strip() == "?" else die.parse(piece) for piece in text.split(",")]

    def show(self, value: list[int]) -> str:
        return ",".join("?" if die == UNROLLED else str(die) for die in value)

    @property
    def shape(self) -> str:
        return "1 to 100, one per test"


class Choice(Field[str], frozen=True, eq=False, kw_only=True):
    among: tuple[str, ...]
    closed: bool = True

    def parse(self, text: str) -> str:
        word = spelling(self.among, re.sub(r"[ _]", "-", text.strip()))
        if word is None:
            raise Refusal(unknown(self.key, text, self.among))
        return word

    @property
    def shape(self) -> str:
        return ", ".join(self.among)


class Flag(Field[bool], frozen=True, eq=False, kw_only=True):
    default: bool | None = False
    closed: bool = True

    def parse(self, text: str) -> bool:
        word = spelling(("yes", "no"), text.strip())
        if word is None:
            raise Refusal(f"{self.key} must be yes or no, not {quoted(text)}")
        return word == "yes"

    def show(self, value: bool) -> str:
        return "yes" if value else "no"

    @property
    def shape(self) -> str:
        return "yes, no"


class Name(Field[str], frozen=True, eq=False, kw_only=True):
    """Users' text on one line. Every door into a campaign passes through here, so no control character gets in."""

    longest: int = MAX_NAME

    def parse(self, text: str) -> str:
        text = unicodedata.normalize("NFC", re.sub(r"[ \t\r\n\xa0]+", " ", text).strip(" "))
        if self.category and len(text) <= self.longest:
            text = self.category.tidy(text)
        if len(text) > self.longest:
            raise Refusal(f"{self.key} is longer than {count(self.longest, 'character')}")
        if UNSAFE.search(text):
            raise Refusal(f"{self.key} holds a control character or a byte that is not text: {quoted(text)}")
        if not fold(text).strip():
            raise Refusal(f"{self.key} is empty ({self.plain_help})")
        return text

    @property
    def shape(self) -> str:
        return "a name"


class Text(Name, frozen=True, eq=False, kw_only=True):
    longest: int = MAX_TEXT

    @property
    def shape(self) -> str:
        return "text"


class Names(Field[list[str]], frozen=True, eq=False, kw_only=True):
    r"""A comma-separated list, in which `\,` is a comma within a name."""

    most: int = MAX_LIST

    def parse(self, text: str) -> list[str]:
        name = Name(self.key, self.help, category=self.category)
        names = [name.parse(piece.replace("\\,", ",")) for piece in LIST_COMMA.split(text) if piece.strip()]
        if len(names) > self.most:
            raise Refusal(f"{self.key} takes at most {count(self.most, 'name')}, not {len(names)}")
        return names

    def show(self, value: list[str]) -> str:
        escaped = (name.replace(",", "\\,") for name in value)
        return ",".join(f"{name} " if name.endswith("\\") else name for name in escaped)

    @property
    def shape(self) -> str:
        return "names, with commas"


def fixed(*offers: Offer) -> Callable[[State, Filled], Sequence[Offer]]:
    return lambda state, given: offers
