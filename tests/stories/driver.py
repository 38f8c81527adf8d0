"""Keys in, screen out: the real app, run without a terminal.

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

import asyncio
import re

from textual import events
from textual.geometry import Size

from factorum_core.views.document import document
from factorum_tui.gm.router import Router
from factorum_tui.terminal.internals import screen_strips
from factorum_tui.terminal.key_reader import KeyReader
from factorum_tui.widgets.panel import Panel
from tests.core.test_cases import look_up

NAMED = {"⏎": "enter", "␣": "space", "⇥": "tab", "⌫": "backspace", "⎋": "escape", "↑": "up", "↓": "down", "→": "right"}
FREE_TEXT = re.compile("«(.*?)»")
PARTS = re.compile(r"\[(?P<tab>⇥ )?(?P<name>[^]\[:]+)(?:: (?P<answer>[^]]+))?]|✓|(?:«.*?»|[^[✓])+|\[", re.DOTALL)
MOST_QUESTIONS = 40  # that are passed on the way to one, before the prompt is taken to be going round in a circle


def counted(story):
    return len(FREE_TEXT.sub("", story).replace(" ", ""))


def key_events(story):
    for at, part in enumerate(FREE_TEXT.split(story)):
        for sign in part if at % 2 else part.replace(" ", ""):
            yield events.Key(NAMED[sign], None) if sign in NAMED else events.Key(sign, sign)


def queue_pause(app):
    """A key that waits to see whether a word follows it acts now, with no time lost."""

    def pause():
        if isinstance(app.controller, Router) and app.controller.typing.waiting_key:
            app.controller.pause()
            app.redraw()

    app.call_later(pause)


def starts_with_words(label, words):
    return re.match(rf"{re.escape(words)}(?!\w)", label) is not None


def name_of(question):
    return question.label or f"Enter {question.blank}"


class Typist:
    """Plays one story. It reads the open prompt to decide on its next key, and acts only through key presses."""

    def __init__(self, pilot):
        self.pilot, self.controller = pilot, pilot.app.controller
        self.stamp = None  # of the save, before the answers now being given

    @property
    def prompt(self):
        layer = getattr(self.controller, "layer", None)
        return layer if hasattr(layer, "question") else None

    @property
    def saved(self):
        return self.controller.stamp() != self.stamp

    async def play(self, story):
        answered = False
        for part in PARTS.finditer(story):
            if part[0] == "✓":
                await self.finish(answered)
            elif part["name"]:
                await self.go_to(part["name"], behind_tab=bool(part["tab"]))
                if part["answer"]:
                    await self.answer(part["answer"])
            elif part[0].strip(" "):
                await self.press(part[0])
            else:
                continue
            answered = bool(part["answer"] or part["tab"])

    async def press(self, keys):
        """The keys arrive in one burst, but each is meant: one that waits, such as V, is given its time."""
        for event in key_events(keys):
            self.pilot.app.post_message(event)
            queue_pause(self.pilot.app)
        await self.pilot.pause(0)
        if self.pilot.app.crash:
            raise self.pilot.app.crash

    async def fail(self, trouble):
        await settle(self.pilot)
        raise AssertionError("\n".join([trouble, *(strip.text for strip in screen_strips(self.pilot.app))]))

    async def take_usual_answers(self, wanted, is_there):
        passed = []
        while not is_there():
            trouble = f"Wanted {wanted}" + (f" and passed {passed}" if passed else "")
            if self.saved or not self.prompt:
                await self.fail(f"{trouble}, but {'the step was saved' if self.saved else 'no question is open'}:")
            passed.append(name_of(self.prompt.question))
            await self.press("⏎")
            if self.prompt and (self.prompt.error or self.prompt.warning or len(passed) > MOST_QUESTIONS):
                await self.fail(f"{trouble}, but met {passed[-1]!r}, and Enter does not get past it:")

    async def go_to(self, name, *, behind_tab):
        def is_there():
            if not self.prompt or self.saved:
                return False
            question = self.prompt.question
            names = [extra.label for extra in question.extras] if behind_tab else [name_of(question)]
            return any(starts_with_words(label, name) for label in names)

        self.stamp = self.controller.stamp()
        await self.take_usual_answers(f"the question {name!r}", is_there)
        if behind_tab:
            await self.press("⇥")
            await self.answer(name)

    async def answer(self, text):
        """An option is typed only until it is the one chosen. Where free text will do, the option must be spelt out."""
        prompt, question = self.prompt, self.prompt.question
        labels = [option.label for option in question.options]
        is_free = question.parse or question.suggest
        if is_free and (text not in labels or text.isdigit()):
            await self.press(f"«{text}» ⏎")
            return
        label = text if text in labels else next((each for each in labels if starts_with_words(each, text)), "")
        letters = list(label)
        while not (prompt.chosen() and prompt.chosen().label == label):
            if not letters:
                await self.fail(f"The question {name_of(question)!r} does not offer {text!r}, but {labels}:")
            await self.press(f"«{letters.pop(0)}»")
        await self.press("⏎")

    async def finish(self, answered):
        """The answer just before may have been the last. With no such answer, there must be a question open."""
        if not answered:
            self.stamp = self.controller.stamp()
            if not self.prompt:
                await self.fail("Wanted a prompt to finish, but no question is open:")
        await self.take_usual_answers("the prompt's end", lambda: self.saved or not self.prompt)


async def play(pilot, story):
    await Typist(pilot).play(story)
    await settle(pilot)


async def settle(pilot):
    """Until keys, the redraw that follows them and any new layout are all done."""
    for _ in range(3):
        await pilot.pause(0)


class Screen:
    def __init__(self, app, size=(80, 24)):
        self.app = app
        press = app.controller.press

        def press_and_paint(key):
            """A burst is drawn once, at its end; a slow typist sees every screen on the way, so each must draw."""
            press(key)
            app.redraw()
            for panel in app.query(Panel):
                if panel.display and not panel.size and all(each.display for each in panel.ancestors):
                    panel.painter(size[0] - panel.gutter.width, size[1] - 1 - panel.gutter.height)  # not yet laid out

        app.controller.press = press_and_paint
        self._loop = asyncio.new_event_loop()
        self._started, self._stop = self._loop.create_future(), self._loop.create_future()
        self._task = self._loop.create_task(self._serve(size))
        self._loop.run_until_complete(asyncio.wait([self._started, self._task], return_when=asyncio.FIRST_COMPLETED))
        if self._task.done():
            self._task.result()
        self._run(settle(self._pilot))

    async def _serve(self, size):
        async with self.app.run_test(size=size) as self._pilot:
            self._started.set_result(None)
            await self._stop

    def _run(self, work):
        self._loop.run_until_complete(work)
        if self.app.crash:
            raise self.app.crash
        return self

    def keys(self, story):
        return self._run(play(self._pilot, story))

    def send(self, data):
        """Bytes, as a terminal sends them: one burst, and then a pause."""
        reader = KeyReader()
        for event in [*reader.feed(data), *reader.silence()]:
            self.app.post_message(event)
        queue_pause(self.app)
        return self.keys("")

    def paste(self, text):
        self.app.post_message(events.Paste(text))
        return self.keys("")

    def follow(self):
        """What the watcher does when another program has saved."""
        self.app.call_later(self.app.follow)
        return self.keys("")

    def resize(self, width, height):
        self._run(self._pilot.resize_terminal(*Size(width, height)))
        return self.keys("")

    @property
    def strips(self):
        return [strip.simplify() for strip in screen_strips(self.app)]

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.strips)

    def shows(self, words):
        """Whether the words are on screen, even across the wrapped lines of a full-width box."""
        return words in self.text or words in " ".join(re.sub("[┃│]", " ", self.text).split())

    def close(self):
        self._stop.set_result(None)
        self._loop.run_until_complete(self._task)
        self._loop.close()


class GmScreen(Screen):
    def __getitem__(self, path):
        """A value of `show --gm --json`, read afresh from the disk."""
        snapshot = self.app.dash.campaign.read()
        return look_up(document(snapshot.state, snapshot.log(), secrets=True), path)
