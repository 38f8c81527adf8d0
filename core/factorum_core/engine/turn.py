"""One command in progress: the state being changed, its dice and new ids, and the log entries written so far."""

import hashlib
from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec import structs

from factorum_core.model.categories import CHARACTERS, AnyCategory, Category
from factorum_core.model.checks import Test
from factorum_core.model.fields import Die
from factorum_core.model.log import Balance, Entry, Topic
from factorum_core.model.records import Filled, Id, Link, Thing
from factorum_core.model.state import Character, Endeavour, State
from factorum_core.model.text import fold, sentence
from factorum_core.model.wording import Clause, Narrator

T = TypeVar("T", bound=Thing)
Roller = Callable[[int], int]
"""Rolls one die of so many sides."""

ReservedIds = dict[tuple[str, str], list[Id]]
"""By category and folded name, the ids that a step gave out, for it to give again when it is replayed."""


class Turn:
    def __init__(self, state: State, roller: Roller, reserved: ReservedIds | None = None) -> None:
        self.state = state
        self.roller = roller
        self.entries: list[Entry] = []
        self.rolled = Filled()  # the open dice that were used, so that the command can be run again exactly
        self.endeavour = 0  # the one that is being dealt with
        self._reserved = {} if reserved is None else reserved
        self._balances: dict[tuple[str, Id], Balance] = {}
        self._filed: State | None = None

    def die(self, field: Die, command: Filled) -> int:
        self.rolled[field] = command.get(field) or self.roller(field.high)
        return self.rolled[field]

    def new_id(self, category: AnyCategory, name: str, *, hidden: bool = False) -> Id:
        """An id for a new thing. A count alone would go back with an undo, and pass an invitation to someone else.

        Hidden things are counted apart, under the secret seed, so that no id tells how many there are.
        """
        if reserved := self._reserved.get((category.key, fold(name))):
            return reserved.pop(0)
        key, salt = (f"hidden {category.key}", self.state.seed) if hidden else (category.key, "")
        made = self.state.made[key] = self.state.made.get(key, 0) + 1
        return hashlib.sha256(f"{salt}{key}/{made}/{name}".encode()).hexdigest()[:12]

    def add(self, category: Category[T], make: Callable[[Id, str], T], name: str, who: Character | None = None) -> T:
        """Add a new thing to its category, on a character's sheet if that is where such things are kept."""
        category.held(self.state, who).append(thing := make(self.new_id(category, name), name))
        return thing

    def note_balance(self, account: str, value: int, change: int, owner: Character | None = None) -> None:
        """Note that an account has moved by `change` to `value`, for the next entry to carry."""
        owner_id, name = (owner.id, owner.name) if owner else ("", "")
        if earlier := self._balances.get((account, owner_id)):
            change += earlier.change
        self._balances[account, owner_id] = Balance(account, value, owner_id, name, change)

    def file(self, category: AnyCategory, thing: Thing) -> None:
        """Take a thing out of the state, for the next entry to carry."""
        if self._filed is None:
            self._filed = State(list(self.state.games), data={key: {} for key in self.state.data})
        category.held(self.state).remove(thing)
        category.held(self._filed).append(thing)

    def _named(self, test: Test) -> Test:
        """The test, under the name that its maker has now."""
        return structs.replace(test, who=CHARACTERS.current(self.state, Link(test.who, test.who_id)))

    def say(
        self,
        topic: Topic,
        what: Clause | str,
        by: Thing | None = None,
        *,
        who: Iterable[Character] = (),
        about: Thing | None = None,
        tests: Iterable[Test] = (),
        secret: bool = False,
        day: int | None = None,
    ) -> None:
        """Write a log entry. Plain text will do for bookkeeping and secrets, which no recap or headline words again.

        `by` is the subject, whose name goes in front. `who` lists the characters involved, if not the subject alone.
        """
        state, people = self.state, list(who) or ([by] if isinstance(by, Character) else [])
        subject, tests = Link(by.name, by.id) if by else None, [self._named(test) for test in tests]
        if isinstance(what, str):
            text = sentence(f"{by.name} {what}" if by else what)
        else:
            text = Narrator(subject=subject, tests=tests).sentence(what)
        entry = Entry(
            state.day if day is None else day,
            state.downtime,
            topic,
            text,
            subject,
            what if isinstance(what, Clause) else None,
            who=[character.name for character in people],
            ids=[thing.id for thing in (*people, about) if thing],
            tests=tests,
            balances=list(self._balances.values()),
            secret=secret,
            era=state.era,
            endeavour=self.endeavour,
            filed=self._filed,
        )
        self._balances, self._filed = {}, None
        self.entries.append(entry)


def seeded_die(state: State, occasion: int | str, die: Die) -> int:
    """A die that is fixed by the campaign's secret seed, so that no undo or correction can reroll it."""
    digest = hashlib.sha256(f"{state.seed}/{occasion}/{die.key}".encode()).digest()
    return int.from_bytes(digest) % die.high + 1


def sealed_die(state: State, endeavour: Endeavour, die: Die) -> int:
    """The GM's own die if one was typed, or else the seed's."""
    return endeavour.typed_dice.get(die.key) or seeded_die(state, endeavour.number, die)
