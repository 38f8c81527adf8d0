"""Stories, and the keys that play them on a dashboard or at a seat.

A story is a string in which each character is a key: ⏎ Enter, ␣ Space, ⇥ Tab, ⌫ Backspace, ⎋ Esc, and the arrows. Plain
spaces are only for the eye. What stands in «guillemets» is typed as it is, and is free text or an amount, which the
keystroke budgets do not count.

Unless a story is about the keys themselves, it answers questions by the names that the screen gives them:

    [risk]           go to that question, taking the usual answer to any before it
    [risk: 5]        go to it, type the answer or choose the option that starts so, and press Enter
    [⇥ helpers: Orl] the same for a question behind Tab; the answer can be left out here too
    ✓                take the usual answers until the step is saved or the prompt closes

The first words of a name are enough, and the name of a question with no field starts with Enter.
"""

import re

NAMED = {"⏎": "enter", "␣": "space", "⇥": "tab", "⌫": "backspace", "⎋": "escape", "↑": "up", "↓": "down", "→": "right"}
FREE_TEXT = re.compile("«(.*?)»")
PARTS = re.compile(r"\[(?P<tab>⇥ )?(?P<name>[^]\[:]+)(?:: (?P<answer>[^]]+))?]|✓|(?:«.*?»|[^[✓])+|\[", re.DOTALL)
MOST_QUESTIONS = 40  # that are passed on the way to one, before the prompt is taken to be going round in a circle


class Stuck(AssertionError):
    """The screen does not ask what the story expects."""


def counted(story):
    return len(FREE_TEXT.sub("", story).replace(" ", ""))


def signs(keys):
    """One character for each key, in a story that names no question."""
    return [
        sign for at, part in enumerate(FREE_TEXT.split(keys)) for sign in (part if at % 2 else part.replace(" ", ""))
    ]


def starts_with_words(label, words):
    return re.match(rf"{re.escape(words)}(?!\w)", label, re.IGNORECASE) is not None


def name_of(question):
    return question.label or f"Enter {question.blank}"


def open_prompt(controller):
    layer = getattr(controller, "layer", None)
    return layer if hasattr(layer, "question") else None


class Typist:
    """Turns a story into bursts of plain keys. It reads the open prompt, so press each burst before taking the next."""

    def __init__(self, controller):
        self.controller = controller
        self.stamp = None  # of the save, before the answers now being given

    @property
    def prompt(self):
        return open_prompt(self.controller)

    @property
    def saved(self):
        return self.controller.stamp() != self.stamp

    def bursts(self, story):
        answered = False
        for part in PARTS.finditer(story):
            if part[0] == "✓":
                yield from self._finish(answered)
            elif part["name"]:
                yield from self._go_to(part["name"], behind_tab=bool(part["tab"]))
                if part["answer"]:
                    yield from self._answer(part["answer"])
            elif part[0].strip(" "):
                yield part[0]
            else:
                continue
            answered = bool(part["answer"] or part["tab"])

    def _usual_answers(self, wanted, is_there):
        passed = []
        while not is_there():
            trouble = f"Wanted {wanted}" + (f" and passed {passed}" if passed else "")
            if self.saved or not self.prompt:
                raise Stuck(f"{trouble}, but {'the step was saved' if self.saved else 'no question is open'}")
            passed.append(name_of(self.prompt.question))
            yield "⏎"
            if self.prompt and (self.prompt.error or self.prompt.warning or len(passed) > MOST_QUESTIONS):
                raise Stuck(f"{trouble}, but met {passed[-1]!r}, and Enter does not get past it")

    def _go_to(self, name, *, behind_tab):
        def is_there():
            if not self.prompt or self.saved:
                return False
            question = self.prompt.question
            names = [extra.label for extra in question.extras] if behind_tab else [name_of(question)]
            return any(starts_with_words(label, name) for label in names)

        self.stamp = self.controller.stamp()
        yield from self._usual_answers(f"the question {name!r}", is_there)
        if behind_tab:
            yield "⇥"
            yield from self._answer(name)

    def _answer(self, text):
        """An option is typed only until it is the one chosen. Where free text will do, the option must be spelt out."""
        prompt, question = self.prompt, self.prompt.question
        labels = [option.label for option in question.options]
        is_free = question.parse or question.suggest
        if is_free and (text not in labels or text.isdigit()):
            yield f"«{text}» ⏎"
            return
        label = text if text in labels else next((each for each in labels if starts_with_words(each, text)), "")
        letters = list(label)
        while not (prompt.chosen() and prompt.chosen().label == label):
            if not letters:
                raise Stuck(f"The question {name_of(question)!r} does not offer {text!r}, but {labels}")
            yield f"«{letters.pop(0)}»"
        yield "⏎"

    def _finish(self, answered):
        """The answer just before may have been the last. With no such answer, there must be a question open."""
        if not answered:
            self.stamp = self.controller.stamp()
            if not self.prompt:
                raise Stuck("Wanted a prompt to finish, but no question is open")
        yield from self._usual_answers("the prompt's end", lambda: self.saved or not self.prompt)
