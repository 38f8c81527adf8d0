"""Input on Windows, where Textual's own thread reads the console and hands the text to a parser."""

import time
from collections.abc import Callable, Iterator

from textual.message import Message

from factorum_tui.terminal.key_reader import SILENCE, KeyReader


class ConsoleParser:
    """A KeyReader in the shape of Textual's parser, which would read Esc and a quick Enter as Enter alone."""

    def __init__(self, debug: bool = False, clock: Callable[[], float] = time.monotonic) -> None:
        """Textual passes `debug`, which has no use here."""
        self._reader = KeyReader()
        self._clock = clock
        self._quiet_since = clock()

    def feed(self, text: str) -> Iterator[Message]:
        yield from self.tick()  # the thread waits for longer than a silence, so one may have passed unseen
        self._quiet_since = self._clock()
        yield from self._reader.feed(text.replace("\0", "").encode())  # a modifier on its own comes as NUL

    def tick(self) -> Iterator[Message]:
        if self._clock() - self._quiet_since >= SILENCE:
            self._quiet_since = self._clock()
            yield from self._reader.silence()
