"""The dashboard's screen. This class only puts its widgets together: it holds no rule and no write path."""

from functools import partial
from importlib import import_module

from textual.app import ComposeResult
from textual.geometry import Size

from factorum_tui.app import ONE_FRAME, TerminalApp
from factorum_tui.drawing.spans import BORDERS, MARGINS
from factorum_tui.gm import bindings, layout
from factorum_tui.gm.detail_bar import DetailBar
from factorum_tui.gm.invitations import InvitationPage
from factorum_tui.gm.router import Router
from factorum_tui.gm.widgets import InvitationView, KeyHints, PageView, PaneView, Ribbon, title_banner
from factorum_tui.prompt import prompt_box
from factorum_tui.prompt.page import BarePage, Page
from factorum_tui.prompt.prompt import Prompt
from factorum_tui.terminal.progress import ProgressLine
from factorum_tui.widgets.alerts import Alerts
from factorum_tui.widgets.panel import Panel
from factorum_tui.widgets.stack import Stack

# Loaded just after the first frame, so that the first prompt and the first save are as quick as the rest.
LOADED_LATER = ("factorum_tui.gm.flows.for_keys", "filelock")


class Dashboard(TerminalApp):
    def __init__(self, dash: Router) -> None:
        super().__init__(dash)
        self.dash = dash
        dash.progress = ProgressLine(self)
        dash.greet()

    def compose_screen(self) -> ComposeResult:
        self.ribbon, self.page, self.invitation = Ribbon(), PageView(), InvitationView()
        self.board = Panel(id="board")  # the display's preview, a bare page, or the title before a campaign is open
        self.views = [PaneView(id=name) for name in ("roster", "endeavours", "misfortunes", "log")]
        roster, endeavours, misfortunes, log = self.views
        self.columns = Stack(roster, misfortunes, id="left"), Stack(endeavours, log, id="right")
        self.panes = Stack(*self.columns, id="panes")
        self.details, self.field, self.alerts, self.footer = DetailBar(), Panel(id="field"), Alerts(), KeyHints()
        self.foot = Stack(self.details, self.field, self.alerts, self.footer, id="foot")
        yield from (self.ribbon, self.panes, self.page, self.invitation, self.board, self.foot)

    def on_ready(self) -> None:
        for module in LOADED_LATER:
            self.set_timer(ONE_FRAME, partial(import_module, module))

    def on_unmount(self) -> None:
        self.dash.stop_sharing()

    def update_screen(self, size: Size) -> None:
        dash = self.dash
        if dash.clipboard is not None:
            self.copy_to_clipboard(dash.clipboard)
            dash.clipboard = None
        alerts = dash.alerts()
        self.alerts.show_alerts(alerts, size.width)
        previewing, page = dash.preview is not None, dash.layer if isinstance(dash.layer, Page) else None
        covered = previewing or page is not None
        whole_screen = previewing or isinstance(page, BarePage | InvitationPage)
        self.invitation.display = isinstance(page, InvitationPage)
        self.footer.display = not whole_screen
        self.page.display = covered and not whole_screen
        self.ribbon.display = self.panes.display = not covered and dash.opened is not None
        self.board.display = not (self.page.display or self.panes.display or self.invitation.display)
        self.foot.set_class(not self.panes.display, "beside-page")
        if covered:
            self.details.display = self.field.display = False
        if dash.preview is not None:
            self._show_preview(dash.preview)
        elif isinstance(page, InvitationPage):
            self.invitation.show(page.draw)
        elif isinstance(page, BarePage):
            self.board.show(page.draw)
        elif page:
            self.page.show_card(page.card)
            self.footer.show_keys(page.hints(size.width - MARGINS, size.height - BORDERS - layout.FOOTER - len(alerts)))
        else:
            if dash.opened is None:
                self.board.show(title_banner)
            else:
                self.ribbon.show_campaign(dash)
                self._update_panes(layout.panes_height(size.height))
            least, most = layout.bar_height(size.height), layout.tallest_bar(size.height)
            self._update_foot(size.width, least - len(alerts), most)

    def _show_preview(self, turn: int) -> None:
        from factorum_saves import players  # these bring all that a seat needs, which would add 7 ms to launch
        from factorum_tui.players import board

        self.board.show(partial(board.draw, players.recent(self.dash.visible.snapshot).board(), turn=turn))

    def _update_panes(self, room: int) -> None:
        dash = self.dash
        self.panes.styles.height = room
        self.panes.set_class(dash.zoomed, "zoomed")
        for upper, height in zip(self.views, layout.upper_heights(dash, room), strict=False):
            upper.styles.height = room if dash.zoomed else height
        for view, pane in zip(self.views, dash.panes, strict=True):
            view.display = pane is dash.pane or not dash.zoomed
            if view.display:
                view.show_pane(dash, pane)
        for column in self.columns:
            column.display = any(view.display for view in column.children)

    def _update_foot(self, width: int, least: int, most: int) -> None:
        dash, layer = self.dash, self.dash.layer
        if layer is None or isinstance(layer, Page):
            self.details.display, self.field.display = True, False
            self.details.show_details(dash, width, least, most)
            self.footer.show_keys(bindings.footer(dash, width))
        elif isinstance(layer, Prompt):
            self.details.display = dash.notice is not None
            above = self.details.show_above_prompt(dash.notice, width, most - least) if dash.notice else 0
            self.field.show_lines(prompt_box.draw(layer, width, least, most - above))
            self.footer.show_keys(prompt_box.key_hints(layer))
        else:
            self.details.display = False
            self.field.show_lines(layer.draw(width, least, most))
            self.footer.show_keys(layer.hints())
