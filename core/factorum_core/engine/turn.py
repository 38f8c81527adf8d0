"""One command in progress: the state being changed, its dice and new ids, and the log entries written so far."""

import hashlib
from collections.abc import Callable, Iterable

from msgspec import structs

from factorum_core.model.categories import CHARACTERS, AnyCategory
from factorum_core.model.checks import Test
from factorum_core.model.fields import Die
from factorum_core.model.log import Balance, Entry, News, Topic
from factorum_core.model.records import Filled, Id, Link, Thing
from factorum_core.model.state import Character, Endeavour, State
from factorum_core.model.text import fold, sentence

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

    def new_id(self, category: AnyCategory, name: str) -> Id:
        """A count alone would go back with an undo, and hand one character's invitation to the next who is added."""
        if reserved := self._reserved.get((category.key, fold(name))):
            return reserved.pop(0)
        made = self.state.made[category.key] = self.state.made.get(category.key, 0) + 1
        return hashlib.sha256(f"{category.key}/{made}/{name}".encode()).hexdigest()[:12]

    def note_balance(self, account: str, value: int, owner: Character | None = None) -> None:
        """For the next entry to carry."""
        balance = Balance(account, value, owner.id, owner.name) if owner else Balance(account, value)
        self._balances[account, balance.owner_id] = balance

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
        text: str,
        *,
        who: Iterable[Character] = (),
        about: Thing | None = None,
        tests: Iterable[Test] = (),
        news: News | None = None,
        secret: bool = False,
        day: int | None = None,
        brief: str | None = None,
        heading: str = "",
        former_name: str = "",
    ) -> None:
        state, people = self.state, list(who)
        entry = Entry(
            state.day if day is None else day,
            state.downtime,
            topic,
            sentence(text),
            who=[each.name for each in people],
            ids=[each.id for each in (*people, about) if each],
            tests=[self._named(test) for test in tests],
            balances=list(self._balances.values()),
            news=news,
            secret=secret,
            era=state.era,
            endeavour=self.endeavour,
            brief=sentence(brief) if brief else brief,
            heading=heading,
            former_name=former_name,
            filed=self._filed,
        )
        self._balances, self._filed = {}, None
        self.entries.append(entry)


def seeded_die(state: State, occasion: int | str, die: Die) -> int:
    """Fixed by the campaign's secret seed, so that no undo or correction can reroll it."""
    digest = hashlib.sha256(f"{state.seed}/{occasion}/{die.key}".encode()).digest()
    return int.from_bytes(digest) % die.high + 1


def sealed_die(state: State, endeavour: Endeavour, die: Die) -> int:
    """The GM's own die if one was typed, or else the seed's."""
    return endeavour.typed_dice.get(die.key) or seeded_die(state, endeavour.number, die)
