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


def queue_pause(app):
    """A key that waits to see whether a word follows it acts now, with no time lost."""

    def pause():
        if isinstance(app.controller, Router) and app.controller.typing.waiting_key:
            app.controller.pause()
            app.redraw()

    app.call_later(pause)


async def delivered(app):
    """Until the app has dealt with every key that was sent to it."""
    reached = asyncio.Event()
    app.call_later(reached.set)
    while not (reached.is_set() or app.crash or app.controller.finished):
        await asyncio.sleep(0)
    if app.crash:
        raise app.crash


async def play(pilot, story):
    """The keys arrive in bursts, but each is meant: one that waits, such as V, is given its time."""
    app = pilot.app
    try:
        with app.batch_update():  # the screen is laid out once, at the story's end
            for burst in Typist(app.controller).bursts(story):
                for sign in signs(burst):
                    app.post_message(events.Key(NAMED[sign], None) if sign in NAMED else events.Key(sign, sign))
                    queue_pause(app)
                await delivered(app)
    except Stuck as stuck:
        await settle(pilot)
        raise Stuck("\n".join([f"{stuck}:", *(strip.text for strip in screen_strips(app))])) from None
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
        """What the screen does when another program has saved."""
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
