"""Keys in, screen out: the real app, run without a terminal. `typist.py` says how a story is written."""

import asyncio
import re

from textual import events
from textual.geometry import Size

from factorum_core.views.document import document
from factorum_tui.gm.router import Router
from factorum_tui.terminal.key_reader import KeyReader
from factorum_tui.widgets.panel import Panel
from tests.core.test_cases import look_up
from tests.stories.typist import NAMED, Stuck, Typist, signs


def screen_strips(app):
    """The screen as it stands, line by line."""
    with app._context():
        return app.screen._compositor.render_strips()


def end_wait(app):
    """A key that waits to see whether a word follows it acts now, with no time lost."""
    if isinstance(app.controller, Router) and app.controller.typing.waiting_key:
        app.controller.pause()
        app.redraw()


async def delivered(app):
    """Until the app has dealt with every key that was sent to it, and with the redraw that they queue."""
    for _ in range(2):
        reached = asyncio.get_running_loop().create_future()
        app.call_later(reached.set_result, None)
        while not (reached.done() or app.crash or app.controller.finished):
            await asyncio.wait([reached], timeout=0.01)
    if app.crash:
        raise app.crash


async def type_story(app, story):
    """The keys arrive in bursts, but each is meant: one that waits, such as V, is given its time."""
    for burst in Typist(app.controller).bursts(story):
        for sign in signs(burst):
            app.post_message(events.Key(NAMED[sign], None) if sign in NAMED else events.Key(sign, sign))
            app.call_later(end_wait, app)
        await delivered(app)


async def play(pilot, story):
    with pilot.app.batch_update():
        await type_story(pilot.app, story)
    await settle(pilot)


async def settle(pilot):
    """Until keys, the redraw that follows them and any new layout are all done."""
    for _ in range(3):
        await pilot.pause(0)


def draw_every_step(app, size):
    """A burst is drawn once, at its end. A slow typist sees the screens on the way, so all must draw but mid-word."""
    press, redraw, in_word = app.controller.press, app.redraw, False

    def draw_and_press(key):
        nonlocal in_word
        was_in_word, in_word = in_word, len(key) == 1 and key.isalpha() and getattr(app.controller, "layer", None)
        if app._redraw_queued and not (was_in_word and was_in_word is in_word):
            app.redraw()
        press(key)

    def redraw_and_paint():
        redraw()
        for panel in panels:
            if panel._drawn_for is None and all(each.display for each in panel.ancestors_with_self):
                width, height = panel.size or (size[0] - panel.gutter.width, size[1] - 1 - panel.gutter.height)
                panel.painter(width, height)  # Textual would, once it had laid the panel out

    panels = list(app.query(Panel))
    app.controller.press, app.redraw = draw_and_press, redraw_and_paint


class Screen:
    """Textual's layout and painting cost more than all else, so they are held back until a test reads the screen."""

    def __init__(self, app, size=(80, 24)):
        self.app = app
        self._loop = asyncio.new_event_loop()
        self._started, self._stop = self._loop.create_future(), self._loop.create_future()
        self._strips = None
        app._begin_batch()
        self._task = self._loop.create_task(self._serve(size))
        self._loop.run_until_complete(asyncio.wait([self._started, self._task], return_when=asyncio.FIRST_COMPLETED))
        if self._task.done():
            self._task.result()
        draw_every_step(app, size)

    async def _serve(self, size):
        async with self.app.run_test(size=size) as self._pilot:
            self._started.set_result(None)
            await self._stop

    def _run(self, work):
        self._strips = None
        self._loop.run_until_complete(work)
        if self.app.crash:
            raise self.app.crash
        return self

    def keys(self, story):
        try:
            return self._run(type_story(self.app, story) if story else delivered(self.app))
        except Stuck as stuck:
            raise Stuck(f"{stuck}:\n{self.text}") from None

    def send(self, data):
        """Bytes, as a terminal sends them: one burst, and then a pause."""
        reader = KeyReader()
        for event in [*reader.feed(data), *reader.silence()]:
            self.app.post_message(event)
        self.app.call_later(end_wait, self.app)
        return self.keys("")

    def paste(self, text):
        self.app.post_message(events.Paste(text))
        return self.keys("")

    def follow(self):
        """What the screen does when another program has saved."""
        self.app.call_later(self.app.follow)
        return self.keys("")

    def resize(self, width, height):
        self._run(self._pilot.resize_terminal(*Size(width, height)))
        return self.keys("")

    @property
    def strips(self):
        if self._strips is None:
            self.app._end_batch()
            self._run(settle(self._pilot))
            self._strips = [strip.simplify() for strip in screen_strips(self.app)]
            self.app._begin_batch()
        return self._strips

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
