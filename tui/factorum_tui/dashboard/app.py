"""The dashboard's screen. This class only puts its parts together: it holds no rule and no write path."""

from functools import partial

from textual.geometry import Size

from factorum_core import agenda
from factorum_saves import public
from factorum_tui.dashboard import dock, keys, layout
from factorum_tui.dashboard.panes import Pane
from factorum_tui.dashboard.router import Router
from factorum_tui.drawing.banner import banner
from factorum_tui.drawing.ink import Line, beside, fit, ink
from factorum_tui.drawing.ribbon import ribbon
from factorum_tui.players import board
from factorum_tui.prompt.page import Page
from factorum_tui.terminal.app import TerminalApp
from factorum_tui.terminal.panel import Painter


class Dashboard(TerminalApp):
    def __init__(self, desk: Router) -> None:
        super().__init__(desk)
        self.desk = desk
        desk.greet()

    def draw(self, size: Size) -> Painter:
        desk = self.desk
        if desk.clipboard is not None:
            self.copy_to_clipboard(desk.clipboard)
            desk.clipboard = None
        if desk.preview is not None:
            return partial(board.draw, public.recent(desk.sight.snapshot), turn=desk.preview)
        if isinstance(desk.layer, Page):
            return desk.layer.draw
        return self._table

    def _table(self, width: int, height: int) -> list[Line]:
        """A dock that has grown covers the foot of the panes, which stay where they were."""
        desk, room = self.desk, layout.panes_height(height)
        foot = dock.draw(desk, width, layout.dock_height(height), max(height * 2 // 3, 17))
        if desk.opened is None:
            return _title(width, height - len(foot)) + foot
        panes = self._pane(desk.pane, width, room) if desk.zoomed else self._panes(width, room)
        return (self._ribbon(width) + panes)[: height - len(foot)] + foot

    def _panes(self, width: int, room: int) -> list[Line]:
        desk, left = self.desk, layout.left_width(width)
        roster, endeavours = layout.upper_heights(desk, room)
        return beside(
            self._pane(desk.roster, left, roster) + self._pane(desk.misfortunes, left, room - roster),
            self._pane(desk.endeavours, width - left, endeavours)
            + self._pane(desk.log, width - left, room - endeavours),
        )

    def _pane(self, pane: Pane, width: int, height: int) -> list[Line]:
        desk = self.desk
        hints = keys.pane_hints(desk) if pane is desk.pane else None
        return pane.draw(desk.sight, desk.panes.index(pane) + 1, hints, width, height)

    def _ribbon(self, width: int) -> list[Line]:
        sight = self.desk.sight
        veil = [ink("SECRETS SHOWN", "secret")] if sight.secrets else []
        owed = agenda.owed(sight.state, len(sight.proposals))
        return ribbon(sight.state, width, veil + [ink(text, "brass" if pressing else "dim") for text, pressing in owed])


def _title(width: int, height: int) -> list[Line]:
    lines = [
        *banner([("FACTORUM", "brass")], 2),
        [],
        ink("The time between missions, for Imperium Maledictum and Rogue Trader", "text"),
        ink("An unofficial fan tool. You need the rule books.", "dim"),
    ]
    above = max((height - len(lines)) // 2, 0)
    return ([[]] * above + [fit(line, width, "centre") for line in lines] + [[]] * height)[:height]
