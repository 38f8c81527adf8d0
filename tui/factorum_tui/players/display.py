"""`factorum display`: the board, following the save. It takes no key but the one that closes it."""

from contextlib import suppress
from functools import partial

from textual.geometry import Size

from factorum_core.model.errors import Refusal
from factorum_saves.players import Feed
from factorum_tui.app import TerminalApp
from factorum_tui.players import board
from factorum_tui.widgets.panel import Painter

SECONDS_A_PAGE = 8


class Onlooker:
    def __init__(self, feed: Feed, *, light: bool = False) -> None:
        self.feed = feed
        self.view = feed.view()
        self.light = light
        self.finished = False
        self.turn = 0

    def stamp(self) -> object:
        return self.feed.stamp()

    def follow(self) -> None:
        """While the save cannot be read, as during a restore, the last view stays up."""
        with suppress(Refusal):
            self.view = self.feed.view()

    def announce(self, key: str) -> bool:
        return False

    def press(self, key: str) -> None:
        self.finished = key == "q"

    def paste(self, text: str) -> None:
        """There is no field to paste into."""


class Display(TerminalApp):
    def __init__(self, onlooker: Onlooker) -> None:
        super().__init__(onlooker)
        self.onlooker = onlooker

    def on_mount(self) -> None:
        self.set_interval(SECONDS_A_PAGE, self.turn_page)

    def turn_page(self) -> None:
        self.onlooker.turn += 1
        self.redraw()

    def draw(self, size: Size) -> Painter:
        return partial(board.draw, self.onlooker.view, turn=self.onlooker.turn)
