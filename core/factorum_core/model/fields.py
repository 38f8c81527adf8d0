"""Field declarations. The parser, the guided prompt, completion, help and the manual all read these."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from enum import StrEnum
from typing import Any, Generic, NamedTuple, Self, TypeVar

from factorum_core.model.errors import Refusal
from factorum_core.model.state import Filled, State
from factorum_core.model.text import UNSAFE, count, figure, quoted, spelling, unknown

T = TypeVar("T")

MAX_NAME = 120
MAX_TEXT = 2_000
MAX_LIST = 100
MAX_NUMBER = 1_000_000_000
UNROLLED = 0  # in a list of dice, one left to the program; typed as `?`


class Ref(StrEnum):
    """What a name refers to. It decides what a prompt offers and what a rename follows."""

    CHARACTER = "character"
    SKILL = "skill"
    ITEM = "item"
    INJURY = "injury"
    AUGMETIC = "augmetic"
    CONTACT = "contact"
    FACTION = "faction"
    EXPERT = "expert"
    PROJECT = "project"
    ASSET = "asset"
    DEBT = "debt"
    MISFORTUNE = "misfortune"
    TEMPLATE = "template"
    HOMEBREW = "homebrew"


class Offer(NamedTuple):
    """A likely answer, as it would be typed, and a word on it."""

    value: str
    note: str = ""


@dataclass(frozen=True, eq=False, repr=False)
class Field(Generic[T]):
    key: str
    help: str
    _: KW_ONLY
    default: T | None = None
    required: bool = False
    ask: bool | Callable[[State, Filled], bool] = False  # whether a prompt asks for it although it is optional
    insist: bool = False  # and whether, once it is asked for, it must be answered
    offers: Callable[[State, Filled], Sequence[Offer]] | None = None
    ref: Ref | None = None
    secret: bool = False  # never echoed while the veil is down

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
        return replace(self, **changes)

    def asked(self, state: State, given: Filled) -> bool:
        return self.required or (self.ask if isinstance(self.ask, bool) else self.ask(state, given))

    def missing(self) -> Refusal:
        return Refusal(f"{self.key} is missing ({self.help})")


AnyField = Field[Any]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Number(Field[int]):
    """A whole number. It takes a sign only if it can be negative, so `solars=+200` never overwrites a purse."""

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


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Die(Number):
    low: int = 1
    high: int = 100

    def parse(self, text: str) -> int:
        return 100 if self.high == 100 and text.strip() == "00" else super().parse(text)


class Dice(Field[list[int]]):
    def parse(self, text: str) -> list[int]:
        die = Die(self.key, self.help)
        return [UNROLLED if each.strip() == "?" else die.parse(each) for each in text.split(",")]

    def show(self, value: list[int]) -> str:
        return ",".join("?" if die == UNROLLED else str(die) for die in value)

    @property
    def shape(self) -> str:
        return "1 to 100, one per test"


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Choice(Field[str]):
    among: tuple[str, ...]

    def parse(self, text: str) -> str:
        word = spelling(self.among, re.sub(r"[ _]", "-", text.strip()))
        if word is None:
            raise Refusal(unknown(self.key, text, self.among))
        return word

    @property
    def shape(self) -> str:
        return ", ".join(self.among)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Flag(Field[bool]):
    default: bool | None = False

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


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Name(Field[str]):
    """Users' text on one line. Every door into a campaign passes through here, so no control character gets in."""

    longest: int = MAX_NAME

    def parse(self, text: str) -> str:
        text = unicodedata.normalize("NFC", re.sub(r"[ \t\r\n\xa0]+", " ", text).strip(" "))
        if self.ref is Ref.SKILL and len(text) <= self.longest:
            text = re.sub(r"^([^(]*?) ?\( ?(.*?) ?\)$", r"\1 (\2)", text).strip(" ")
        if len(text) > self.longest:
            raise Refusal(f"{self.key} is longer than {count(self.longest, 'character')}")
        if UNSAFE.search(text):
            raise Refusal(f"{self.key} holds a control character or a byte that is not text: {quoted(text)}")
        if not text.strip():
            raise Refusal(f"{self.key} is empty ({self.help})")
        return text

    @property
    def shape(self) -> str:
        return "a name"


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Text(Name):
    longest: int = MAX_TEXT

    @property
    def shape(self) -> str:
        return "text"


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Names(Field[list[str]]):
    r"""A comma-separated list, in which `\,` is a comma within a name."""

    most: int = MAX_LIST

    def parse(self, text: str) -> list[str]:
        name = Name(self.key, self.help, ref=self.ref)
        names = [name.parse(each.replace("\\,", ",")) for each in re.split(r"(?<!\\),", text) if each.strip()]
        if len(names) > self.most:
            raise Refusal(f"{self.key} takes at most {count(self.most, 'name')}, not {len(names)}")
        return names

    def show(self, value: list[str]) -> str:
        return ",".join(name.replace(",", "\\,") + " " * name.endswith("\\") for name in value)

    @property
    def shape(self) -> str:
        return "names, with commas"


def fixed(*offers: Offer) -> Callable[[State, Filled], Sequence[Offer]]:
    return lambda state, given: offers


WHO = Name("who", "the character", ref=Ref.CHARACTER, required=True)
FACTION = Name("faction", "the faction", ref=Ref.FACTION, required=True)
SKILL = Name("skill", "a skill, or Skill (Specialisation)", ref=Ref.SKILL, required=True)
MODIFIER = Number("modifier", "the GM's bonus or penalty to the target", low=-999, high=999, default=0)
D100 = Die("d100", "the real die; left out, the program rolls")
