"""A seat's form, with nothing kept on the server.

Each request carries every answer so far. They are given to the flow again, one by one, and each is checked against the
question that it answers, so an answer that was forged, or that the campaign has outdated, is only asked for again.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from urllib.parse import urlencode

from starlette.datastructures import QueryParams

from factorum_core.forms.form import Consequence, Option, Question, Result
from factorum_core.forms.seats.proposing import MENUS, NEXT_DOWNTIME
from factorum_core.forms.seats.seat import Entrance
from factorum_core.forms.seats.sending import Sending
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import LIST_COMMA
from factorum_web import limits

ANSWER = "a."  # begins the name of a parameter that holds an earlier answer
MOST_PREVIEWED = 8  # options that each show their own consequence

Ask = Callable[[dict[str, str]], Question | Result]


class Given(NamedTuple):
    key: str
    value: str
    label: str = ""  # of its question
    shown: str = ""  # the answer in words


def detours(question: Question) -> list[Option]:
    return [each for each in (*question.options, *question.extras) if each.detour]


def _detour(question: Question, key: str | None) -> Question | None:
    return next((each.detour for each in detours(question) if each.detour and each.detour.key == key), None)


def _checked(question: Question, text: str) -> Given:
    question.check(text, question.offered(text))
    chosen = next((option for option in question.offered(text) if option.value == text), None)
    shown = chosen.label if chosen else text or question.blank or ""
    return Given(question.key, text, question.label, "(set)" if question.masked else shown)


def consequence(question: Question, text: str) -> Consequence:
    """What an answer would lead to, or why it would be refused."""
    if not text and question.blank is None:
        return Consequence()
    try:
        _checked(question, text)
        return Consequence(question.preview(text) if question.preview else ())
    except Refusal as refusal:
        return Consequence([str(refusal)], refused=True)


def fields(given: Sequence[Given]) -> list[tuple[str, str]]:
    return [(ANSWER + each.key, each.value) for each in given]


def way_in(entrance: Entrance) -> str:
    """The query that opens the form there."""
    return urlencode(fields([Given(entrance.key, entrance.answer)]))


@dataclass(frozen=True)
class Step:
    """Where a form stands: at a question, or, once it has a `sending`, ready to be sent."""

    question: Question  # when it is ready, the last that was asked
    title: str
    given: tuple[Given, ...] = ()
    sending: Sending | None = None
    aside: bool = False  # the question is an optional extra
    draft: str | None = None  # what is typed or chosen, but not yet given
    waiting: str = ""  # while an extra is asked, the draft of the question beneath it
    error: str = ""
    answers: dict[str, str] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return self.answers.get(self.question.key, self.question.initial) if self.draft is None else self.draft

    @property
    def options(self) -> list[Option]:
        return self.question.offered(self.text)

    @property
    def ticked(self) -> list[str]:
        """The items of a list."""
        return [item for each in LIST_COMMA.split(self.text) if (item := each.strip())]

    @property
    def typed(self) -> str:
        """What goes in the text box: whatever the options do not already show."""
        values = [each.value for each in self.options]
        if self.question.several:
            return ", ".join(each for each in self.ticked if each not in values)
        if self.question.numeric:  # a browser's number box drops a figure that has any of these
            return self.text.replace("−", "-").replace("+", "").replace(",", "")
        return "" if self.text in values else self.text

    @property
    def marked(self) -> str:
        """The option that stands if nothing else is chosen or typed."""
        wanted = self.text or self.question.default
        return next((each.value for each in self.options if each.value == wanted and not self.question.several), "")

    @property
    def consequence(self) -> Consequence:
        return consequence(self.question, self.text)

    @property
    def previews(self) -> dict[str, Consequence]:
        """For each option, where there are few and it makes a difference which is chosen."""
        likely = [each.value for each in self.options if not each.unlikely]
        if self.question.several or len(likely) > MOST_PREVIEWED:
            return {}
        found = {value: consequence(self.question, value) for value in likely}
        return found if len({tuple(each.lines) for each in found.values()}) > 1 else {}

    @property
    def summary(self) -> list[Given]:
        """The latest answer to each question. The choice from the menu is left out, since the title gives it."""
        latest = {each.key: each for each in self.given if each.label}
        return [given for given in latest.values() if given.key not in MENUS or given.value == NEXT_DOWNTIME]

    @property
    def back(self) -> str | None:
        """The query that leads to the step before, with its answer still in place."""
        if self.aside:
            return urlencode([*fields(self.given), *([("text", self.waiting)] if self.waiting else [])])
        if not self.given:
            return None
        *earlier, last = self.given
        return urlencode([*fields(earlier), ("extra", last.key), ("draft", last.value)])


def _step(ask: Ask, given: tuple[Given, ...], asked: Question | None) -> Step:
    """The step that follows these answers. `asked` is the question that the step before put."""
    answers: dict[str, str] = {}
    for each in given:  # flows take the last key for the latest answer
        answers.pop(each.key, None)
        answers[each.key] = each.value
    result = ask(dict(answers))
    if isinstance(result, Question):
        following = None if result.takes_text else ask(answers | {result.key: ""})
        sending = following if isinstance(following, Sending) else None
        return Step(result, result.title, given, sending, answers=answers)  # sending it is confirmation enough
    if not (asked and isinstance(result, Sending)):
        raise Refusal("that leaves nothing to propose")
    with suppress(Refusal):  # asked again, its preview takes in the extras that were added since
        again = ask({key: value for key, value in answers.items() if key != asked.key})
        asked = again if isinstance(again, Question) and again.key == asked.key else asked
    return Step(asked, asked.title, given, result, answers=answers)


def _answer(ask: Ask, step: Step, key: str, text: str) -> Step:
    """After a refusal the step is as it was, and says why."""
    extra = _detour(step.question, key)
    question = step.question if key == step.question.key else extra
    if question is None:
        return replace(step, error="the campaign has changed, so go on from here")
    try:
        return _step(ask, (*step.given, _checked(question, text)), step.question)
    except Refusal as refusal:
        return replace(step, question=question, aside=bool(extra), sending=None, draft=text, error=str(refusal))


def follow(ask: Ask, query: QueryParams) -> Step:
    """The step that a request leads to. Raises a Refusal if the flow cannot begin.

    `q` names the question that `pick` and `text`, or else `marked`, answer; without it they are only a draft. `extra`
    turns to an optional question, whose own draft is `draft`, while `waiting` holds that of the question beneath.
    """
    earlier = [(name.removeprefix(ANSWER), value) for name, value in query.multi_items() if name.startswith(ANSWER)]
    if len(earlier) > limits.ANSWERS:
        raise Refusal(f"a form can hold at most {limits.ANSWERS} answers")
    step = _step(ask, (), None)
    for key, value in earlier:
        if (step := _answer(ask, step, key, value)).error:
            return step
    text = ", ".join(filter(None, (each.strip() for each in (*query.getlist("pick"), query.get("text", "")))))
    if extra := _detour(step.question, query.get("extra")):
        waiting = query.get("waiting", text)
        return replace(step, question=extra, aside=True, sending=None, draft=query.get("draft"), waiting=waiting)
    if "q" not in query:
        return step if step.sending else replace(step, draft=query.get("draft", text or None))
    question = _detour(step.question, query["q"]) or step.question
    if text and question.suggest and question.suggest(text) and "pick" not in query:
        return replace(step, question=question, aside=question is not step.question, sending=None, draft=text)
    step, waiting = _answer(ask, step, query["q"], text or query.get("marked", "")), query.get("waiting", "")
    if step.error:
        return replace(step, waiting=waiting)
    return replace(step, draft=waiting) if waiting and not step.sending else step
