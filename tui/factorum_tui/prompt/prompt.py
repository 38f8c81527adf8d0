"""A flow in progress: the answers so far, the question now asked, and what is being typed."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Protocol

from factorum_core.forms.form import CONFIRM, Commit, Consequence, Open, Option, Question, Result
from factorum_core.model.errors import ChangedMeanwhile, Refusal
from factorum_tui.prompt.line_editor import LineEditor
from factorum_tui.prompt.matching import options_for

MORE = "+more"
MOVES = {"up": -1, "down": 1, "ctrl+p": -1, "ctrl+n": 1, "pageup": -5, "pagedown": 5}
CHANGED = "Someone else has changed this meanwhile, so the next Enter only takes note of that."
NOTED = "Someone else changed this meanwhile, so nothing is done yet. This is how it now stands."
STRAY = "there is no field here, so what you typed is ignored; Enter again goes on, and Esc closes"
ATTEMPTS = 20  # at a commit that other writers keep getting ahead of

Ask = Callable[[dict[str, str], dict[str, Any]], Question | Result]
"""Runs the flow on the campaign as it now is, with these answers and kept results."""


class Host(Protocol):
    """The screen that a prompt is open on."""

    def carry_out(self, result: Result) -> None: ...

    def foresee(self, result: Commit) -> object:
        """Anything that differs whenever the step's outcome would."""

    def follow(self) -> None:
        """Catch up with the save, within `Prompt.following`."""


class NothingToAsk(Refusal):
    def __init__(self, result: Result) -> None:
        super().__init__("there is nothing left to ask")
        following = result.then if isinstance(result, Commit) and not result.lines else result
        self.following = following if isinstance(following, Open) else None


class Prompt:
    """Raises a Refusal when made, if its flow cannot begin."""

    def __init__(self, ask: Ask, host: Host, answers: Mapping[str, str] | None = None) -> None:
        self._ask, self._host = ask, host
        self.answers = dict(answers or {})
        self._kept: dict[str, Any] = {}
        self.closed = False
        self.changed = False  # what Enter would do is no longer what the GM set out to do
        self.error = self._half_typed = ""
        self._obstacle = ""  # why the campaign, as it now is, refuses the whole flow
        self._stray = False
        self._noted = False  # the last key was an Enter that was spent on a change
        self._detours: list[Question] = []
        asked = self._run()
        if not isinstance(asked, Question):
            raise NothingToAsk(asked)  # only Enter commits, so a flow never ends unasked
        self._pending = asked
        self._open()

    @property
    def question(self) -> Question:
        return self._detours[-1] if self._detours else self._pending

    @property
    def title(self) -> str:
        return self._pending.title

    @property
    def worth_parking(self) -> bool:
        return bool(self.answers) and not self._pending.secret

    @property
    def can_step_back(self) -> bool:
        return bool(self.answers or self._detours)

    def _run(self) -> Question | Result:
        return self._ask(self.answers, self._kept)

    def _open(self, answer: str | None = None) -> None:
        """Show the current question, with an earlier answer to it if there is one."""
        question, stepping_back = self.question, answer is not None
        answer = answer if stepping_back else self.answers.get(question.key)
        listed = question.parse is None or (
            not question.several and any(each.value == answer for each in question.options)
        )
        text = question.initial if answer is None else answer
        self.entry = LineEditor("" if listed else text, selected=not stepping_back)
        self._point_at(question.default if answer is None else answer)

    def _point_at(self, value: str | None) -> None:
        self.cursor = next((at for at, option in enumerate(self.options()) if option.value == value), 0)

    # Keeping up with the campaign

    def refresh(self) -> None:
        """Ask again, on the campaign as it may now be seen. What is typed and chosen stays, if it still can."""
        chosen = self.chosen()
        try:
            asked, self._obstacle = self._run(), ""
        except Refusal as refusal:
            self._obstacle = str(refusal)
            return
        if isinstance(asked, Question):
            moved, self._pending = asked.key != self._pending.key, asked
            if moved:
                self._detours = []
                self._open()
            else:
                self._point_at(chosen.value if chosen else None)

    def reopen(self) -> None:
        """Take a parked prompt up again on the campaign as it now is, which may refuse it."""
        self._kept.clear()
        self.refresh()
        if self._obstacle:
            raise Refusal(self._obstacle)
        self.closed = self.changed = False

    def _outcome(self) -> object:
        """What Enter would lead to."""
        question = self.question
        if question.slow:  # its options list all that it will do
            return question.key == CONFIRM and [each.label for each in question.options]
        try:
            following = self._ask(self.answers | {question.key: self._answer()}, self._kept)
            if isinstance(following, Question):
                return following.key, following.title
            return self._host.foresee(following) if isinstance(following, Commit) else None
        except Refusal as refusal:
            return str(refusal)

    def _outlook(self) -> object:
        question, chosen = self.question, self.chosen()
        shown = (self.title, question.key, list(question.context), chosen and (chosen.value, chosen.label))
        return shown, self.consequence(), self._outcome()

    @contextmanager
    def following(self) -> Iterator[None]:
        """Around a change of the campaign beneath it. If that alters what Enter would do, the next Enter is spent."""
        error, self.error = self.error, ""
        before = self._outlook()
        yield
        self._kept.clear()
        self.refresh()
        if self._outlook() == before:
            self.error = error
        else:
            self.changed = True

    # What is on screen

    @property
    def warning(self) -> str:
        return CHANGED if self.changed else NOTED if self._noted else ""

    def options(self) -> list[Option]:
        return options_for(self.question, self.entry.text.strip())

    def chosen(self) -> Option | None:
        options = self.options()
        return options[min(self.cursor, len(options) - 1)] if options else None

    def _answer(self) -> str:
        question, chosen = self.question, self.chosen()
        text = chosen.value if chosen else self.entry.text.strip()
        question.check(text, question.options if question.parse else self.options())
        return text

    def consequence(self) -> Consequence:
        """What Enter would do, or why it would be refused."""
        question, chosen = self.question, self.chosen()
        if self.error or self._obstacle:
            return Consequence([self.error or self._obstacle], refused=True)
        about = [chosen.about] if chosen and chosen.about else []
        if (chosen and chosen.detour) or not (chosen or self.entry.text or question.blank is not None):
            return Consequence(about)
        try:
            answer = self._answer()
            return Consequence([*about, *(question.preview(answer) if question.preview else ())])
        except Refusal as refusal:
            return Consequence([str(refusal)], refused=True)

    # Keys

    def paste(self, text: str) -> None:
        if self.question.takes_text:
            self.entry.insert(text)
            self.cursor, self.error = 0, ""

    def press(self, key: str) -> None:
        self.error, self._noted = "", False
        if key == "enter":
            self._enter()
        elif key == "escape" and not self._detours:
            self.closed = True
        elif key in ("escape", "shift+tab") or (key == "backspace" and not self.entry.text):
            if self.can_step_back:  # or one Backspace too many would turn the next answer into hotkeys
                self._back()
        elif key == "tab" and self.question.completes and (chosen := self.chosen()):
            self.entry, self.cursor = LineEditor(chosen.value), 0
        elif key == "tab":
            self._more()
        elif key in MOVES:
            self.cursor = (self.cursor + MOVES[key]) % max(len(self.options()), 1)
        elif self.question.takes_text:
            before = self.entry.text
            self.entry.press(key)
            self.cursor = self.cursor if self.entry.text == before else 0
        elif len(key) == 1 and key != " ":  # part of a word, whose Enter must not confirm anything
            self._stray = True

    def _more(self) -> None:
        if self.question.key == MORE:
            self._back()
        elif self._pending.extras and not self._detours:
            self._half_typed = self.entry.text
            self._detours.append(Question(MORE, "more", options=self._pending.extras))
            self._open()

    def _resume(self) -> None:
        """Come back from a detour to what was half typed."""
        self._open()
        if self._half_typed and not self._detours:
            self.entry, self._half_typed = LineEditor(self._half_typed), ""

    def _back(self) -> None:
        self._stray = False
        if self._detours:
            self._detours.pop()
            self._resume()
            return
        self._kept.clear()  # whoever steps back may have mended a file meanwhile
        while self.answers:
            key, answer = self.answers.popitem()
            try:
                asked = self._run()
            except Refusal:
                continue
            if isinstance(asked, Question):
                self._pending, self._obstacle = asked, ""
                self._open(answer if asked.key == key else None)
                return
        self.closed = True

    def _enter(self) -> None:
        if self._stray:
            self._stray, self.error = False, STRAY
            return
        for _ in range(ATTEMPTS):
            if self.changed:
                self.changed, self._noted = False, True
                return
            try:
                self._go_on()
                return
            except ChangedMeanwhile:
                self._host.follow()
            except Refusal as refusal:
                self.error = str(refusal)
                return
        self.error = str(ChangedMeanwhile())

    def _go_on(self) -> None:
        """Take the answer. After a refusal, the prompt is as it was."""
        question, chosen, before = self.question, self.chosen(), dict(self.answers)
        if chosen and chosen.detour:
            self._detours.append(chosen.detour)
            self._open()
            return
        try:
            answer = self._answer()
            self.answers.pop(question.key, None)
            self.answers[question.key] = answer
            asked = self._run()
            if not isinstance(asked, Question):
                self.closed = True
                self._host.carry_out(asked)
                return
        except Refusal:
            self.answers, self.closed = before, False
            raise
        if asked.key != self._pending.key:
            self._half_typed = ""
        self._pending, self._detours, self._obstacle = asked, [], ""
        self._resume()
