"""A seat's form, with nothing kept on the server.

Each request carries every answer. A menu has a page to itself, and all the questions that follow share one. To find
them, the flow is walked with the answers given and the usual ones for the rest. It is sent only if the request answers
just the questions that the walk asks, so nothing goes that the player has not seen.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from urllib.parse import urlencode

from starlette.datastructures import QueryParams

from factorum_core.forms.form import CONFIRM, Consequence, Option, Question, Result
from factorum_core.forms.seats.proposing import MENUS
from factorum_core.forms.seats.sending import Act, Sending
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import LIST_COMMA
from factorum_core.model.text import same
from factorum_web import limits

ANSWER, TYPED = "a.", "t."  # begin the names of an answer, and of the text box that goes with its options
TICKET = "ticket"
MOST_PREVIEWED = 24  # options that each show their own consequence
MOST_SHOWN = 6  # options, before the rest are folded away

Ask = Callable[[dict[str, str]], Question | Result]


def address(answers: Iterable[tuple[str, str]], ticket: str) -> str:
    """The address of the form with these answers."""
    return f"propose?{urlencode([*((ANSWER + key, value) for key, value in answers), (TICKET, ticket)])}"


def identity(query: QueryParams) -> str:
    """What one opening of a form keeps, however it is filled in and however often it is sent."""
    return urlencode([(name, query.get(name, "")) for name in (TICKET, *(ANSWER + key for key in MENUS))])


@dataclass
class Row:
    """One question on the page."""

    question: Question
    answer: str
    search: str = ""
    is_given: bool = True  # by the request; if not, the answer is the usual one
    is_extra: bool = False
    is_guessed_at: bool = False  # an answer before it was made up, so its odds would mislead
    error: str = ""

    @cached_property
    def options(self) -> list[Option]:
        """Those to choose from. Where any text will do, the unlikely ones are only suggested as it is typed."""
        if self.question.suggest and self.answer and not self.search and not self.question.suggest(self.answer):
            return []  # nothing matches what was typed
        offered = [option for option in self.question.offered(self.search) if option.value]
        return [option for option in offered if not (option.unlikely and self.question.parse)]

    @property
    def chosen(self) -> list[str]:
        if self.question.several:
            return [item for part in LIST_COMMA.split(self.answer) if (item := part.strip())]
        return [self.answer]

    @property
    def typed(self) -> str:
        """What goes in the text box: a search, or whatever the options do not already show."""
        values = [option.value for option in self.options]
        text = self.search or ", ".join(item for item in self.chosen if item not in values)
        if self.question.numeric:  # a browser's number box drops a figure that has any of these
            return text.replace("−", "-").replace("+", "").replace(",", "")
        return text

    def consequence(self, text: str) -> Consequence:
        """What an answer would lead to, or why it would be refused."""
        try:
            return Consequence(self.question.preview(text) if self.question.preview and not self.is_guessed_at else ())
        except Refusal as refusal:
            return Consequence([str(refusal)], refused=True)

    @cached_property
    def previews(self) -> dict[str, Consequence]:
        """The last line of each option's consequence, where it makes a difference which is chosen."""
        if self.question.several or self.is_extra or len(self.options) > MOST_PREVIEWED:
            return {}
        found = {option.value: self.consequence(option.value) for option in self.options}
        found = {value: Consequence(lines[-1:], refused) for value, (lines, refused) in found.items()}
        differ = len({tuple(lines) for lines, _ in found.values()}) > 1 and not self.question.suggest
        return {value: told for value, told in found.items() if told.lines and (differ or told.refused)}

    def stand_in(self) -> str | None:
        """An answer with which to learn the questions that follow. None for a search, on which they depend."""
        if self.question.suggest:
            return None
        return _usual(self.question) or ("" if self.question.blank else "1" if self.question.numeric else "…")


def _usual(question: Question) -> str:
    if question.initial or question.suggest:
        return question.initial
    options = question.offered("")
    if any(option.value == question.default for option in options):
        return question.default or ""
    likely = (option.value for option in options if not (option.unlikely or option.blocked))
    return next(likely, "") if question.blank is None else ""


def _row(question: Question, query: QueryParams, *, is_extra: bool = False) -> Row:
    """A question with its answer. Text that is typed stands before a choice, unless it is a search for one."""
    name, box = ANSWER + question.key, TYPED + question.key
    picked, typed = [text for value in query.getlist(name) if (text := value.strip())], query.get(box, "").strip()
    search = typed if question.suggest and typed and question.suggest(typed) else ""
    offered, answer = question.offered(search), picked[-1] if picked else ""
    if question.several and name in query:
        return Row(question, ", ".join(filter(None, [*picked, typed])), is_extra=is_extra)
    if typed and not search:
        return Row(question, typed, is_extra=is_extra)
    is_free_text = question.parse and box not in query
    if name in query and (is_free_text or not (answer or search) or answer in (option.value for option in offered)):
        return Row(question, answer, search, is_extra=is_extra)
    if search:
        return Row(question, offered[0].value, search, same(offered[0].label, search), is_extra)
    if is_extra:
        return Row(question, "", is_given=not answer, is_extra=True)
    usual = _usual(question)
    return Row(question, usual, is_given=not usual and (box in query or question.key.endswith(CONFIRM)))


@dataclass
class Step:
    """Where a form stands: at a menu, or at a page of questions."""

    title: str = ""
    path: list[tuple[str, str]] = field(default_factory=list)  # the answers to its menus
    rule: str = ""  # of what was chosen there
    menu: Question | None = None
    is_gone: bool = False  # what was chosen is no longer on its menu
    rows: list[Row] = field(default_factory=list)
    extras: list[Row] = field(default_factory=list)
    act: Act | None = None  # what its button does, once every question is known
    sending: Sending | None = None  # once every question has an answer that will do
    has_changed: bool = False  # its questions are not those that the request answers

    def context(self, row: Row) -> list[str]:
        """What a question says beyond the rule, and beyond those before it."""
        before = self.rows[: next(at for at, other in enumerate(self.rows) if other is row)]
        said = {self.rule, *(line for other in before for line in other.question.context)}
        return [line for line in row.question.context if line not in said]

    @property
    def summary(self) -> list[str]:
        """What sending it would mean."""
        last = next((row for row in reversed(self.rows) if row.question.preview), None)
        lines = last.consequence(last.answer).lines if last and self.sending else ()
        warnings = (self.context(row) for row in self.rows if not (row.question.takes_text or row.is_guessed_at))
        return list(dict.fromkeys([*lines, *(line for context in warnings for line in context)]))


def _blame(rows: Sequence[Row], refusal: Refusal) -> None:
    """Put a refusal beside the first answer that foresees it, or else beside the last."""
    foreseeing = (row for row in rows if row.consequence(row.answer) == ([str(refusal)], True))
    next(foreseeing, rows[-1]).error = str(refusal)


def _walk(ask: Ask, step: Step, query: QueryParams, *, insist: bool) -> None:
    """Fill a step with the questions that follow its menus, given the extras that it holds."""
    answers = dict(step.path) | {row.question.key: row.answer for row in step.extras if row.answer and not row.error}
    result, is_guessing = ask(dict(answers)), False
    step.rows, step.act, step.sending = [], None, None
    while isinstance(result, Question) and len(answers) < limits.ANSWERS:
        question, step.title = result, result.title
        step.rows.append(row := _row(question, query))
        row.is_guessed_at = is_guessing
        try:
            question.check(row.answer, question.offered(row.search))
            result = ask(answers := answers | {question.key: row.answer})
            continue
        except Refusal as refusal:
            if not is_guessing and (row.answer or question.blank is not None or (insist and row.is_given)):
                _blame(step.rows, refusal)
        is_guessing, stand_in = True, row.stand_in()
        if stand_in is None:
            return
        try:
            result = ask(answers := answers | {question.key: stand_in})
        except Refusal:
            return
    if not isinstance(result, Sending):
        raise Refusal("that leaves nothing to propose")
    step.act, step.sending = result.act, None if is_guessing else result


def _extras(rows: Sequence[Row], query: QueryParams) -> list[Row]:
    """The optional questions that are on offer from the last answer onwards, other than any that was asked."""
    asked, offered = {row.question.key for row in rows}, dict[str, Question]()
    for row in reversed(rows):
        detours = (option.detour for option in (*row.question.options, *row.question.extras) if option.detour)
        offered |= {question.key: question for question in detours}
        if offered and row.answer:
            break
    extras = [_row(question, query, is_extra=True) for key, question in offered.items() if key not in asked]
    for row in (row for row in extras if row.answer):
        try:
            row.question.check(row.answer, row.question.offered(row.search))
        except Refusal as refusal:
            row.error = str(refusal)
    return extras


def _fill(ask: Ask, step: Step, query: QueryParams, *, insist: bool) -> None:
    _walk(ask, step, query, insist=insist)
    step.extras, plain = _extras(step.rows, query), step.rows
    if not (given := [row for row in step.extras if row.answer and not row.error]):
        return
    try:
        _walk(ask, step, query, insist=insist)
    except Refusal as refusal:
        step.rows, step.sending, given[-1].error = plain, None, str(refusal)
    if not any(row.error for row in plain) and (refused := next((row for row in step.rows if row.error), None)):
        given[-1].error, refused.error = refused.error, ""


def follow(ask: Ask, query: QueryParams, *, insist: bool = False) -> Step:
    """The step that a request leads to. Raises a Refusal if what it chooses cannot begin.

    With `insist`, an answer that is needed and was left empty is an error.
    """
    given = [(name[len(ANSWER) :], value) for name, value in query.multi_items() if name.startswith((ANSWER, TYPED))]
    if len(given) > limits.ANSWERS:
        raise Refusal(f"a form can hold at most {limits.ANSWERS} answers")
    step = Step()
    while isinstance(menu := ask(dict(step.path)), Question) and menu.key in MENUS:
        step.title, answer = menu.title, query.get(ANSWER + menu.key)
        chosen = next((option for option in menu.options if option.value == answer), None)
        if chosen is None:
            step.menu, step.is_gone = menu, answer is not None
            return step
        step.path.append((menu.key, chosen.value))
        step.rule = chosen.about
    _fill(ask, step, query, insist=insist)
    rows = [*step.rows, *step.extras]
    asked = {*dict(step.path), *(row.question.key for row in rows)}
    step.has_changed = not all(row.is_given for row in rows) or any(text and key not in asked for key, text in given)
    if any(row.error for row in rows):
        step.sending = None
    return step
