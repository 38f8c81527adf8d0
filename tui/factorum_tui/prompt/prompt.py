"""A flow in progress: the answers so far, the question now asked, and what is being typed."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from factorum_core.errors import Refusal
from factorum_core.state import State
from factorum_core.text import quoted, same
from factorum_tui.prompt.entry import TextEntry
from factorum_tui.prompt.form import Asking, Deed, Flow, Form, Option, Question

MORE = "+more"
MOVES = {"up": -1, "down": 1, "ctrl+p": -1, "ctrl+n": 1, "pageup": -5, "pagedown": 5}


class Consequence(NamedTuple):
    lines: Sequence[str]
    refused: bool = False


def matching(options: Sequence[Option], typed: str, *, loosely: bool) -> list[Option]:
    """Those that are the text come first, then those that start with it, have a word that does, or merely hold it."""
    wanted = typed.casefold().strip()

    def rank(option: Option) -> int:
        label = option.label.casefold()
        words = re.findall(r"\w+", label)
        by_words = all(any(word.startswith(part) for word in words) for part in re.findall(r"\w+", wanted) or [wanted])
        tests = (
            label == wanted,
            label.startswith(wanted),
            by_words,
            loosely and wanted in f"{label} {option.value.casefold()}",
        )
        return tests.index(True) if any(tests) else -1

    ranked = [(rank(option), option) for option in options]
    return [option for place, option in sorted(ranked, key=lambda pair: pair[0]) if place >= 0]


class Prompt:
    """Raises a Refusal when made, if its flow cannot begin."""

    def __init__(self, flow: Flow, state: Callable[[], State], answers: dict[str, str] | None = None) -> None:
        self._flow = flow
        self._state = state
        self.answers = dict(answers or {})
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

    def _run(self) -> Question | Deed:
        try:
            return self._flow(Form(self._state(), self.answers))
        except Asking as asking:
            return asking.question

    def _open(self, answer: str | None = None) -> None:
        """Show the current question, with an earlier answer to it if there is one."""
        question = self.question
        answer = self.answers.get(question.key) if answer is None else answer
        listed = question.parse is None or (
            not question.several and any(each.value == answer for each in question.options)
        )
        self.entry = TextEntry("" if listed else question.initial if answer is None else answer)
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
        found = matching(question.options, last[:200], loosely=question.parse is None) if last.strip() else []
        typed = (
            [Option(text, quoted(text), "as typed")]
            if found and question.parse and not same(found[0].label, last.strip())
            else []
        )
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
            self.entry, self._half_typed = TextEntry(self._half_typed), ""

    def _back(self) -> None:
        if self._detours:
            self._detours.pop()
            self._resume()
            return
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
