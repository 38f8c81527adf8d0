"""A flow in progress: the answers so far, the question now asked, and what is being typed."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from factorum_core.forms.form import Action, Asking, Flow, Form, Option, Question
from factorum_core.model.errors import Refusal
from factorum_core.model.state import State
from factorum_core.model.text import quoted, same
from factorum_tui.prompt.line_editor import LineEditor

MORE = "+more"
MOVES = {"up": -1, "down": 1, "ctrl+p": -1, "ctrl+n": 1, "pageup": -5, "pagedown": 5}


class Consequence(NamedTuple):
    lines: Sequence[str]
    refused: bool = False


def _begins_words(wanted: str, text: str) -> bool:
    words = re.findall(r"\w+", text.casefold())
    return all(any(word.startswith(part) for word in words) for part in re.findall(r"\w+", wanted) or [wanted])


def matching(options: Sequence[Option], typed: str, *, loosely: bool) -> list[Option]:
    """Those that are the text come first, then those that start with it or have a word that does.

    Where only an option will do, `loosely` goes on to those that hold it anywhere or speak of it.
    """
    wanted = typed.casefold().strip()

    def rank(option: Option) -> int:
        label = option.label.casefold()
        tests = (
            label == wanted,
            label.startswith(wanted),
            _begins_words(wanted, label),
            loosely and wanted in label,
            loosely and len(wanted) > 2 and _begins_words(wanted, f"{option.note} {option.about}"),
        )
        return tests.index(True) if any(tests) else -1

    ranked = [(rank(option), option) for option in options]
    return [option for place, option in sorted(ranked, key=lambda pair: pair[0]) if place >= 0]


def resembling(options: Sequence[Option], typed: str) -> list[Option]:
    """A slip of one letter must not found a second faction."""
    from difflib import get_close_matches

    named = {option.label.casefold(): option for option in options}
    near = get_close_matches(typed.casefold().strip(), named, n=2, cutoff=0.85)
    return [
        replace(named[label], note=" · ".join(filter(None, ("did you mean this?", named[label].note))))
        for label in near
    ]


class Prompt:
    """Raises a Refusal when made, if its flow cannot begin."""

    def __init__(self, flow: Flow, state: Callable[[], State], answers: dict[str, str] | None = None) -> None:
        self._flow = flow
        self._state = state
        self.answers = dict(answers or {})
        self._kept: dict[str, Any] = {}
        self.closed = False
        self.error = self._half_typed = ""
        self._detours: list[Question] = []
        asked = self._run()
        if not isinstance(asked, Question):
            raise Refusal("there is nothing left to ask")  # only Enter commits, so a flow never ends unasked
        self._pending = asked
        self._open()

    @property
    def question(self) -> Question:
        return self._detours[-1] if self._detours else self._pending

    @property
    def title(self) -> str:
        return self._pending.title

    def reopen(self) -> None:
        """Take a parked prompt up again on the campaign as it now is, which may refuse it."""
        self._kept.clear()
        asked = self._run()
        if isinstance(asked, Question):
            moved, self._pending = asked.key != self._pending.key, asked
            if moved:
                self._open()
        self.closed = False

    @property
    def worth_parking(self) -> bool:
        return bool(self.answers) and not self._pending.secret

    def _run(self) -> Question | Action:
        try:
            return self._flow(Form(self._state(), self.answers, self._kept))
        except Asking as asking:
            return asking.question

    def _open(self, answer: str | None = None) -> None:
        """Show the current question, with an earlier answer to it if there is one."""
        question = self.question
        stepping_back = answer is not None
        answer = answer if stepping_back else self.answers.get(question.key)
        listed = question.parse is None or (
            not question.several and any(each.value == answer for each in question.options)
        )
        self.entry = LineEditor(
            "" if listed else question.initial if answer is None else answer, selected=not stepping_back
        )
        wanted = question.default if answer is None else answer
        self.cursor = next((at for at, option in enumerate(self.options()) if option.value == wanted), 0)

    def options(self) -> list[Option]:
        question, text = self.question, self.entry.text.strip()
        if question.suggest:
            return question.suggest(text)
        if not text:
            unsaid = (
                question.blank is not None
                and question.options
                and all(each.value != question.default for each in question.options)
            )
            return [*([Option("", f"({question.blank})")] if unsaid else []), *question.options]
        if question.numeric:
            return [] if text[0] in "0123456789+-−" else matching(question.options, text, loosely=False)
        before, comma, last = text.rpartition(",") if question.several else ("", "", text)
        last = last.strip()[:200]
        found = matching(question.options, last, loosely=question.parse is None) if last else []
        typed = []
        if question.parse and question.options and last and not (found and same(found[0].label, last)):
            found, typed = found or resembling(question.options, last), [Option(text, quoted(text), "new")]
        return [Option(before + comma + each.value, each.label, each.note) if comma else each for each in found] + typed

    def chosen(self) -> Option | None:
        options = self.options()
        return options[min(self.cursor, len(options) - 1)] if options else None

    def _answer(self) -> str:
        question, chosen = self.question, self.chosen()
        text = chosen.value if chosen else self.entry.text.strip()
        if not text and question.blank is None:
            raise Refusal(f"{question.label or 'this'} is needed" + (f": {question.help}" if question.help else ""))
        if text and not question.parse and not chosen:
            raise Refusal(f"nothing here matches {quoted(text)}")
        if text and question.parse and not any(each.value == text for each in question.options):
            question.parse(text)
        return text

    def consequence(self) -> Consequence:
        """What Enter would do, or why it would be refused."""
        question, chosen = self.question, self.chosen()
        if self.error:
            return Consequence([self.error], refused=True)
        about = [chosen.about] if chosen and chosen.about else []
        if (chosen and chosen.detour) or not (chosen or self.entry.text or question.blank is not None):
            return Consequence(about)
        try:
            answer = self._answer()
            return Consequence([*about, *(question.preview(answer) if question.preview else ())])
        except Refusal as refusal:
            return Consequence([str(refusal)], refused=True)

    def paste(self, text: str) -> None:
        self.entry.insert(text)
        self.cursor, self.error = 0, ""

    def press(self, key: str) -> None:
        self.error = ""
        if key == "enter":
            self._enter()
        elif key == "escape" and not self._detours:
            self.closed = True
        elif key in ("escape", "shift+tab") or (key == "backspace" and not self.entry.text):
            self._back()
        elif key == "tab" and self.question.completes and (chosen := self.chosen()):
            self.entry, self.cursor = LineEditor(chosen.value), 0
        elif key == "tab":
            self._more()
        elif key in MOVES:
            self.cursor = (self.cursor + MOVES[key]) % max(len(self.options()), 1)
        elif self.question.parse or self.question.options or self.question.suggest:
            before = self.entry.text
            self.entry.press(key)
            self.cursor = self.cursor if self.entry.text == before else 0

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
                self._pending = asked
                self._open(answer if asked.key == key else None)
                return
        self.closed = True

    def _enter(self) -> None:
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
                asked()
                self.closed = True
                return
        except Refusal as refusal:
            self.answers, self.error = before, str(refusal)
            return
        if asked.key != self._pending.key:
            self._half_typed = ""
        self._pending, self._detours = asked, []
        self._resume()
