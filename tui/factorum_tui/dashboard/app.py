"""The dashboard's widgets. This class only wires them to the desk: it holds no rule and no write path."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Size

from factorum_core import agenda
from factorum_saves import public
from factorum_tui.dashboard import dock, keys, layout
from factorum_tui.dashboard.router import Router
from factorum_tui.drawing.banner import banner
from factorum_tui.drawing.ink import Line, fit, ink
from factorum_tui.drawing.ribbon import ribbon
from factorum_tui.players import board
from factorum_tui.prompt.page import Page
from factorum_tui.terminal.app import TerminalApp
from factorum_tui.terminal.panel import Painter, Panel

PANES = ("roster", "endeavours", "misfortunes", "log")


class Dashboard(TerminalApp):
    CSS = (
        TerminalApp.CSS
        + """
    #ribbon { height: 2; }
    #left { width: 46%; }
    #misfortunes, #log { height: 1fr; }
    """
    )

    def __init__(self, desk: Router) -> None:
        super().__init__(desk)
        self.desk = desk
        desk.greet()

    def compose(self) -> ComposeResult:
        yield Panel("ribbon")
        with Horizontal(id="panes"):
            yield Vertical(Panel("roster"), Panel("misfortunes"), id="left")
            yield Vertical(Panel("endeavours"), Panel("log"))
        yield Panel("dock")
        yield from super().compose()

    def draw(self, size: Size) -> Painter | None:
        desk, least = self.desk, layout.dock_height(size.height)
        if desk.clipboard is not None:
            self.copy_to_clipboard(desk.clipboard)
            desk.clipboard = None
        if desk.previewing:
            return partial(board.draw, public.recent(desk.sight.snapshot))
        if isinstance(desk.layer, Page):
            return desk.layer.draw
        foot = dock.draw(desk, size.width, least, max(size.height * 2 // 3, 17))
        if desk.opened is None:
            return lambda width, height: _title(width, height - len(foot)) + foot
        if desk.zoomed:
            number, room = desk.panes.index(desk.pane) + 1, size.height - least - layout.FOOTER - 2
            above = self._ribbon(size.width, 2) + desk.pane.draw(
                desk.sight, number, keys.pane_hints(desk), size.width, room
            )
            return lambda width, height: above[: height - len(foot)] + foot
        self.paint("ribbon", self._ribbon)
        self.screen.get_widget_by_id("panes").styles.height = size.height - least - layout.FOOTER - 2
        heights = layout.upper_heights(desk, size.height)
        for number, (name, pane) in enumerate(zip(PANES, desk.panes, strict=True)):
            panel = self.paint(
                name, partial(pane.draw, desk.sight, number + 1, keys.pane_hints(desk) if pane is desk.pane else None)
            )
            if number < len(heights):
                panel.styles.height = heights[number]
        self.paint("dock", lambda width, height: foot).styles.height = len(foot)
        return None

    def _ribbon(self, width: int, height: int) -> list[Line]:
        sight = self.desk.sight
        veil = [ink("SECRETS SHOWN", "secret")] if sight.secrets else []
        owed = agenda.owed(sight.state, len(sight.proposals))
        return ribbon(sight.state, width, veil + [ink(text, "dim" if "unspent" in text else "brass") for text in owed])


def _title(width: int, height: int) -> list[Line]:
    lines = [
        *banner([("FACTORUM", "brass")], 2),
        [],
        ink("The time between missions, for Imperium Maledictum and Rogue Trader", "text"),
        ink("An unofficial fan tool. You need the rule books.", "dim"),
    ]
    above = max((height - len(lines)) // 2, 0)
    return ([[]] * above + [fit(line, width, "centre") for line in lines] + [[]] * height)[:height]
