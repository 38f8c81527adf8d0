"""A campaign with its recent past, and the way back and forth through it."""

from collections.abc import Sequence
from itertools import chain

import msgspec
from msgspec import Raw, Struct

from factorum_core.common.characters import ANOTHER
from factorum_core.engine.apply import suppose
from factorum_core.engine.rulebook import full_rulebook
from factorum_core.language.parsing import parse
from factorum_core.model.log import Entry, Topic
from factorum_core.model.records import Id
from factorum_core.model.state import State
from factorum_core.model.text import count, spelling
from factorum_saves.history import patches

UNDO_DEPTH = 200
ORDERED = frozenset({"values", "fields", "typed_dice"})  # the mappings whose order of entry is shown
NOTHING_NEW = "Nothing changed: that is already on the sheet."
NO_CHANGE = Raw(b"[]")
ANSWERS = (Topic.DECLARATION, Topic.OUTCOME, Topic.ROLL)  # the entries that tell a player what came of a proposal


class Receipt(Struct, omit_defaults=True):
    """The record that one of a step's commands accepted a player's proposal."""

    place: int = 0  # among the step's lines
    changed: bool = False  # the GM altered its terms


class Acceptance(Struct, omit_defaults=True):
    """What came of an accepted proposal."""

    changed: bool = False
    downtime: int = 0
    entry: Entry | None = None  # the open one that answers it


class Step(Struct, omit_defaults=True):
    """What one `undo` takes back. It owns its log entries, so they go and return with it."""

    number: int  # of its first command; the others follow on
    lines: list[str]  # with every open die filled in
    entries: list[Entry]
    by: str = ""
    player: Id = ""  # the character whose player made it, if no GM did
    patch: Raw = NO_CHANGE  # a list of `patches.Change`, decoded only when it is used
    summary: str = ""  # if set, the one entry that stands for all its commands
    replaced: list["Step"] = []  # for an amendment: the steps before it, as they were until then
    receipts: dict[str, Receipt] = {}  # by each proposal's key
    old_rules: bool = False  # it was played by an earlier release, whose rules may have differed

    def acceptance(self, receipt: Receipt) -> Acceptance:
        written = [entry for entry in self.entries if entry.number == self.number + receipt.place]
        answer = next((entry for entry in written if entry.topic in ANSWERS and not entry.secret), None)
        return Acceptance(receipt.changed, written[0].downtime if written else 0, answer)

    def acceptances(self) -> dict[str, Acceptance]:
        return {key: self.acceptance(receipt) for key, receipt in self.receipts.items()}

    def description(self) -> str:
        """A description that is safe to show with players watching."""
        public = [entry for entry in self.entries if not entry.secret]
        if self.replaced:
            return "a correction of the record."
        if not public:
            return "a step behind the veil." if self.entries else "a step that changed nothing."
        first = min(public, key=lambda entry: (entry.topic is not Topic.TIME, entry.topic is Topic.SHEET)).text
        return f"{first} (And {count(len(public) - 1, 'more entry', 'more entries')}.)" if len(public) > 1 else first


class Result(Struct, frozen=True):
    """What a line did."""

    verb: str
    entries: list[Entry]
    notice: str = ""  # for those that write no entry of their own, and for trouble that came after the save

    def nothing_new(self) -> str:
        """The notice for a line that changed nothing. `another` is suggested only for a verb that takes it."""
        book = full_rulebook()
        if self.verb in book.verbs and ANOTHER in book.keys(book.verbs[self.verb]):
            return f"{NOTHING_NEW} A second {self.verb} of one name takes another=yes."
        return NOTHING_NEW

    def noting(self, trouble: str) -> "Result":
        return msgspec.structs.replace(self, notice=f"{self.notice} {trouble}".lstrip())


class History(Struct):
    state: State
    settled: list[Entry] = []  # entries too old to undo, and not yet in a closed log file
    done: list[Step] = []
    undone: list[Step] = []
    next_number: int = 1
    serial: int = 0  # of the latest step that players could see: see `serials.py`
    fixed: int = 0  # so many of the oldest done steps are past undoing, and kept only for an amendment's sake
    settled_acceptances: dict[str, Acceptance] = {}  # of steps past correcting, while the inbox keeps their proposals
    undone_for: list[tuple[int, Id]] = []  # the week and the player of each undone step that a player made
    old_names: dict[str, Id] = {}  # whom each name stood for in format 1, whose invitations and proposals hold names

    def entries(self) -> list[Entry]:
        return [*self.settled, *(entry for step in self.done for entry in step.entries)]

    def acceptances(self) -> dict[str, Acceptance]:
        """What came of each accepted proposal, by its key."""
        recent = (step.acceptances().items() for step in self.done if step.receipts)
        return self.settled_acceptances | dict(chain.from_iterable(recent))

    def is_held(self, character: Id) -> bool:
        """Whether a step of this character's player has been undone in the open week."""
        return self.state.week.is_open and (self.state.week.number, character) in self.undone_for

    def once_named(self, name: str) -> Id | None:
        """The character whom this name stood for in format 1."""
        known = spelling(self.old_names, name)
        return None if known is None else self.old_names[known]

    def settle(self, steps: int) -> None:
        """Put the oldest steps beyond the reach of undo."""
        for step in self.done[:steps]:
            self.settled += step.entries
            self.settled_acceptances |= step.acceptances()
        del self.done[:steps]

    @property
    def last_step(self) -> Step | None:
        """The step that `undo` would take back."""
        return self.done[-1] if len(self.done) > self.fixed else None

    def line(self, number: int) -> str | None:
        """The text of a command, if it is recent enough to amend."""
        step = self.step_of(number)
        return None if step is None else self.done[step].lines[number - self.done[step].number]

    def state_before(self, number: int) -> State:
        """The campaign as a recent command found it."""
        index = self.step_of(number)
        assert index is not None
        state, step = travel(self.state, back=self.done[index:]), self.done[index]
        for line in step.lines[: number - step.number]:
            state = suppose(state, parse(state, line)).state
        return state

    def step_of(self, number: int) -> int | None:
        within_reach = enumerate(self.done[self.fixed :], self.fixed)
        return next((index for index, step in within_reach if 0 <= number - step.number < len(step.lines)), None)


def travel(state: State, back: Sequence[Step] = (), forth: Sequence[Step] = ()) -> State:
    """The state with some steps taken back, and then others put on."""
    document: dict[str, object] = dict(msgspec.msgpack.decode(packed(state), type=dict[str, Raw]))  # decoded as needed
    for step, backwards in [*((step, True) for step in reversed(back)), *((step, False) for step in forth)]:
        changes = msgspec.json.decode(step.patch, type=list[patches.Change])
        for key in {str(change.path[0]) for change in changes}:
            if isinstance(part := document.get(key), Raw):
                document[key] = msgspec.msgpack.decode(part)
        patches.apply(document, changes, backwards=backwards)
    return msgspec.msgpack.decode(msgspec.msgpack.encode(document), type=State)


def packed(state: State) -> Raw:
    """The state as it is now, for a later patch to start from."""
    return Raw(msgspec.msgpack.encode(state))


def patch_between(before: Raw, after: Raw) -> Raw:
    return Raw(msgspec.json.encode(patches.difference(before, after, ORDERED)))
