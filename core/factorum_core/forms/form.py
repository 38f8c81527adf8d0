"""Questions, and the flows that ask them.

A flow is an ordinary function that asks its questions in order and returns what is to be done. It is run again from
the top after every answer: `Form.ask` returns the answers already given, and breaks off at the first that is not. So
stepping back, parking a half-filled form and checking it against the campaign as it now is all come for nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar, cast

from msgspec import Struct, field
from msgspec.structs import replace

from factorum_core.common.handed_rolls import HandedRoll
from factorum_core.engine.apply import suppose
from factorum_core.engine.commands import Command
from factorum_core.language.spelling import spell
from factorum_core.model.errors import Refusal
from factorum_core.model.state import State
from factorum_core.model.text import quoted
from factorum_core.views.types import Cursor

T = TypeVar("T")
CLOSED = "that is no longer open; your sheet shows whether it is done"  # of a choice that is not a name
CONFIRM = "+confirm"  # a key that starts with + cannot be taken for that of a field


class Option(Struct):
    value: str
    label: str = ""
    note: str = ""
    about: str = ""  # shown while it is the one chosen
    blocked: bool = False
    unlikely: bool = False  # listed only for someone who has begun to type it
    detour: Question | None = None  # choosing it asks this instead, and then comes back

    def __post_init__(self) -> None:
        self.label = self.label or self.value


class Question(Struct):
    key: str
    label: str
    help: str = ""
    options: Sequence[Option] = ()
    default: str | None = None  # the option that is offered first
    parse: Callable[[str], object] | None = None  # if set, text that it accepts is an answer too
    suggest: Callable[[str], list[Option]] | None = None  # options made from what is typed, in place of filtering
    blank: str | None = None  # what no answer means, if none is needed
    initial: str = ""
    numeric: bool = False
    several: bool = False  # a list with commas, each of which may be picked from the options
    masked: bool = False
    completes: bool = False  # Tab copies the chosen option into the text
    peekable: bool = False  # it takes no letter v, so that key can peek
    context: Sequence[str] = ()
    preview: Callable[[str], Sequence[str]] | None = None  # the consequence of an answer, before Enter
    extras: Sequence[Option] = ()  # one key away
    slow: str = ""  # what to say while its answer is being worked on, if that can take seconds
    title: str = ""
    secret: bool = False  # it shows something sealed, so it is never parked

    @property
    def takes_text(self) -> bool:
        """Whether an answer is wanted. If not, the question only waits for Enter."""
        return bool(self.parse or self.options or self.suggest)

    def offered(self, text: str) -> list[Option]:
        """The options that can be the answer, once this text is typed."""
        suggested = self.suggest(text) if self.suggest and text else []
        return suggested or [option for option in self.options if not option.detour]

    def check(self, answer: str, offered: Sequence[Option]) -> None:
        """Refuse an answer that is neither among the offered options nor text that the question takes."""
        if not answer and self.blank is None:
            raise Refusal(f"{self.label or 'this'} is needed" + (f": {self.help}" if self.help else ""))
        if answer and all(option.value != answer for option in offered):
            if not self.parse:
                raise Refusal(CLOSED if answer.startswith("+") else f"nothing here matches {quoted(answer)}")
            self.parse(answer)


class Consequence(NamedTuple):
    """What an answer would lead to, or why it would be refused."""

    lines: Sequence[str] = ()
    refused: bool = False


class Open(Struct, frozen=True):
    """Go on to another flow, perhaps with some of its answers given."""

    flow: Flow
    answers: Mapping[str, str] = field(default_factory=dict)


class Commit(Struct, frozen=True):
    """Run these lines as one undo step. With none, the prompt only closes or goes on."""

    lines: tuple[str, ...] = ()
    then: Open | None = None
    briefing: bool = False  # show the briefing afterwards


Result = Commit | Open | Callable[[], object]
"""A front end's own flows, such as an export, can return a function for it to call."""


class Asking(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


class Form(Struct):
    state: State  # as whoever is asked may see it, with `commands` already supposed
    unveiled: State  # for a GM, the whole truth; nothing from it may be shown unless the GM asks
    answers: dict[str, str]
    kept: dict[str, Any] = field(default_factory=dict)  # the results of `once`
    proposals: int = 0  # how many wait for the GM
    handed: Sequence[HandedRoll] = ()  # the rolls that players have been given, with their dice so far
    player: bool = False  # a player is asked, who may set only the players' fields
    cursor: Cursor = field(default_factory=Cursor)  # the row on which an action's key was pressed
    title: str = ""
    secret: bool = False
    commands: list[Command] = field(default_factory=list)
    veiled: bool = False  # worked out as it is made, before `add` has moved `state` on

    def __post_init__(self) -> None:
        self.veiled = self.state is not self.unveiled

    def ask(self, question: Question) -> str:
        if question.key in self.answers:
            return self.answers[question.key]
        question.title, question.secret = self.title, self.secret
        raise Asking(question)

    def once(self, key: str, work: Callable[[], T]) -> T:
        """Do something slow or random once, until the prompt is stepped back or parked, or the campaign changes."""
        if key not in self.kept:
            self.kept[key] = work()
        return cast("T", self.kept[key])

    def choose(self, key: str, label: str, options: Sequence[Option], context: Sequence[str] = ()) -> str:
        return self.ask(Question(key, label, options=options, context=context))

    def pick(
        self, key: str, label: str, choices: Sequence[tuple[Option, T]], context: Sequence[str] = (), help: str = ""
    ) -> T:
        """What the chosen option stands for. An answer that is no longer among them is asked for again."""
        meanings = {option.value: meaning for option, meaning in choices}
        if self.answers.get(key) not in meanings:
            self.answers.pop(key, None)
        return meanings[self.ask(Question(key, label, help, [option for option, _ in choices], context=context))]

    def confirm(
        self, does: str, context: Sequence[str] = (), extras: Sequence[Option] = (), key: str = CONFIRM
    ) -> None:
        self.ask(Question(key, "", blank=does, context=context, extras=extras))

    def add(self, command: Command) -> None:
        """Put a command in the step that is being built. Later questions see the campaign as it would leave it."""
        self.state = suppose(self.state, command).state
        self.commands.append(command)

    def commit(self, *last: Command, then: Open | None = None, briefing: bool = False) -> Commit:
        """The undo step: all that was added, and these."""
        return Commit(tuple(map(spell, [*self.commands, *last])), then, briefing)


Flow = Callable[[Form], Result]


def run(flow: Flow, form: Form) -> Question | Result:
    """The next question, or the flow's result if it has no more."""
    try:
        return flow(form)
    except Asking as asking:
        return asking.question


def followed_by(flow: Flow, following: Callable[[Form], Open | None]) -> Flow:
    """Run a flow and any that it leads to, and then another. `following` is handed the form that ended the last."""

    def wrapped(form: Form) -> Result:
        result = flow(form)
        if isinstance(result, Open):
            return Open(followed_by(result.flow, following), result.answers)
        if not isinstance(result, Commit):
            return result
        then = result.then
        return replace(result, then=Open(followed_by(then.flow, following), then.answers) if then else following(form))

    return wrapped
