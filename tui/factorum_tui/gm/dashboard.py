"""The dashboard's screen. This class only puts its parts together: it holds no rule and no write path."""

from functools import partial

from textual.geometry import Size

from factorum_core.engine import agenda
from factorum_saves import players
from factorum_tui.app import TerminalApp
from factorum_tui.drawing.big_font import banner
from factorum_tui.drawing.ribbon import ribbon
from factorum_tui.drawing.spans import Line, beside, fit, styled
from factorum_tui.gm import bindings, detail_bar, layout
from factorum_tui.gm.panes import Pane
from factorum_tui.gm.router import Router
from factorum_tui.players import board
from factorum_tui.prompt.page import Page
from factorum_tui.widgets.panel import Painter


class Dashboard(TerminalApp):
    def __init__(self, dash: Router) -> None:
        super().__init__(dash)
        self.dash = dash
        dash.greet()

    def draw(self, size: Size) -> Painter:
        dash = self.dash
        if dash.clipboard is not None:
            self.copy_to_clipboard(dash.clipboard)
            dash.clipboard = None
        if dash.preview is not None:
            return partial(board.draw, players.recent(dash.visible.snapshot), turn=dash.preview)
        if isinstance(dash.layer, Page):
            return dash.layer.draw
        return self._table

    def _table(self, width: int, height: int) -> list[Line]:
        """A dock that has grown covers the foot of the panes, which stay where they were."""
        dash, room = self.dash, layout.panes_height(height)
        foot = detail_bar.draw(dash, width, layout.dock_height(height), max(height * 2 // 3, 17))
        if dash.opened is None:
            return _title(width, height - len(foot)) + foot
        panes = self._pane(dash.pane, width, room) if dash.zoomed else self._panes(width, room)
        return (self._ribbon(width) + panes)[: height - len(foot)] + foot

    def _panes(self, width: int, room: int) -> list[Line]:
        dash, left = self.dash, layout.left_width(width)
        roster, endeavours = layout.upper_heights(dash, room)
        return beside(
            self._pane(dash.roster, left, roster) + self._pane(dash.misfortunes, left, room - roster),
            self._pane(dash.endeavours, width - left, endeavours)
            + self._pane(dash.log, width - left, room - endeavours),
        )

    def _pane(self, pane: Pane, width: int, height: int) -> list[Line]:
        dash = self.dash
        hints = bindings.pane_hints(dash) if pane is dash.pane else None
        return pane.draw(dash.visible, dash.panes.index(pane) + 1, hints, width, height)

    def _ribbon(self, width: int) -> list[Line]:
        visible = self.dash.visible
        veil = [styled("SECRETS SHOWN", "secret")] if visible.secrets else []
        owed = agenda.owed(visible.state, len(visible.proposals))
        return ribbon(
            visible.state, width, veil + [styled(text, "brass" if pressing else "dim") for text, pressing in owed]
        )


def _title(width: int, height: int) -> list[Line]:
    lines = [
        *banner([("FACTORUM", "brass")], 2),
        [],
        styled("The time between missions, for Imperium Maledictum and Rogue Trader", "text"),
        styled("An unofficial fan tool. You need the rule books.", "dim"),
    ]
    above = max((height - len(lines)) // 2, 0)
    return ([[]] * above + [fit(line, width, "centre") for line in lines] + [[]] * height)[:height]
