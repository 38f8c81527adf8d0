"""`factorum display`: the board, following the save. It takes no key but the one that closes it."""

from functools import partial

from textual.app import ComposeResult
from textual.geometry import Size

from factorum_core.model.errors import Refusal
from factorum_saves.players import Feed
from factorum_tui.app import TerminalApp
from factorum_tui.players import board
from factorum_tui.terminal.keyboard import LAYOUT_HINT, WORD_GAP, is_foreign_letter
from factorum_tui.widgets.alerts import Alert, Alerts
from factorum_tui.widgets.panel import Painter, Panel

SECONDS_A_PAGE = 8
SECONDS_A_HINT = 4
OUT_OF_DATE = "Out of date: the campaign cannot be read just now. Tell the GM."


class Onlooker:
    """The display's state, on which a seat builds."""

    may_suspend = True

    def __init__(self, feed: Feed, *, light: bool = False) -> None:
        self.feed = feed
        self.load()
        self.light = light
        self.finished = False
        self.turn = 0
        self.out_of_date = False
        self._wrong_layout = False
        self._leaving = False  # q waits a moment, or the rest of a word that starts with it would reach the shell

    def load(self) -> None:
        self.view = self.feed.board()

    def stamp(self) -> object:
        return self.feed.stamp()

    def follow(self) -> None:
        """Read the save again. While it cannot be read, as during a restore, the last view stays up and is marked."""
        try:
            self.load()
            self.out_of_date = False
        except Refusal:
            self.out_of_date = True

    def alerts(self) -> list[Alert]:
        alerts = [Alert(OUT_OF_DATE)] if self.out_of_date else []
        return [*alerts, Alert(LAYOUT_HINT)] if self._wrong_layout else alerts

    @property
    def patience(self) -> float | None:
        if self._leaving:
            return WORD_GAP
        return SECONDS_A_HINT if self._wrong_layout else None

    def pause(self) -> None:
        self.finished = self.finished or self._leaving
        self._wrong_layout = False

    def announce(self, key: str) -> bool:
        return False

    def press(self, key: str) -> None:
        self._leaving = key == "q"
        self._wrong_layout = is_foreign_letter(key)

    def press_unseen(self, key: str) -> None:
        self._leaving = key == "q"

    def paste(self, text: str) -> None:
        """There is no field to paste into."""


class Display(TerminalApp):
    def __init__(self, onlooker: Onlooker) -> None:
        super().__init__(onlooker)
        self.onlooker = onlooker

    def compose_screen(self) -> ComposeResult:
        yield Panel(id="board")
        yield Alerts()

    def update_screen(self, size: Size) -> None:
        self.query_one("#board", Panel).show(self.draw(size))
        self.query_one(Alerts).show_alerts(self.onlooker.alerts(), size.width)

    def on_mount(self) -> None:
        self.set_interval(SECONDS_A_PAGE, self.turn_page)

    def turn_page(self) -> None:
        self.onlooker.turn += 1
        self.redraw()

    def draw(self, size: Size) -> Painter:
        return partial(board.draw, self.onlooker.view, turn=self.onlooker.turn)
