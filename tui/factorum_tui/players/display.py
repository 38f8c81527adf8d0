"""`factorum display`: the board, following the save. It takes no key but the one that closes it."""

from textual.app import ComposeResult
from textual.geometry import Size

from factorum_core.model.errors import Refusal
from factorum_saves.players import Feed
from factorum_tui.app import TerminalApp
from factorum_tui.drawing.spans import Line
from factorum_tui.players import board
from factorum_tui.terminal.keyboard import LAYOUT_HINT, WORD_GAP, is_foreign_letter
from factorum_tui.widgets.alerts import Alert, Alerts
from factorum_tui.widgets.panel import Panel

QUIT = "q"
SECONDS_A_PAGE = 8
SECONDS_A_HINT = 4
OUT_OF_DATE = "Out of date: the campaign cannot be read. Open it again, or tell the GM."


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
        self._last_key = ""  # until the next pause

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
        return [*alerts, Alert(LAYOUT_HINT)] if is_foreign_letter(self._last_key) else alerts

    @property
    def patience(self) -> float | None:
        if self._last_key == QUIT:  # it waits a moment, or the rest of a word that starts with it would reach the shell
            return WORD_GAP
        return SECONDS_A_HINT if is_foreign_letter(self._last_key) else None

    def pause(self) -> None:
        self.finished = self.finished or self._last_key == QUIT
        self._last_key = ""

    def announce(self, key: str) -> bool:
        return False

    def press(self, key: str) -> None:
        self._last_key = key

    def press_unseen(self, key: str) -> None:
        self._last_key = key

    def paste(self, text: str) -> None:
        """There is no field to paste into."""

    def draw(self, width: int, height: int) -> list[Line]:
        return board.draw(self.view, width, height, self.turn)


class Display(TerminalApp):
    """The screen of a display or of a seat."""

    def __init__(self, onlooker: Onlooker) -> None:
        super().__init__(onlooker)
        self.onlooker = onlooker

    def compose_screen(self) -> ComposeResult:
        yield Panel(id="board")
        yield Alerts()

    def update_screen(self, size: Size) -> None:
        self.query_one("#board", Panel).show(self.onlooker.draw)
        self.query_one(Alerts).show_alerts(self.onlooker.alerts(), size.width)

    def on_mount(self) -> None:
        self.set_interval(SECONDS_A_PAGE, self.turn_page)

    def turn_page(self) -> None:
        self.onlooker.turn += 1
        self.redraw()
