"""The dashboard's widgets. Each draws a part of the dashboard's state, and keeps none of its own."""

from collections.abc import Sequence

from rich.segment import Segment
from rich.style import Style
from textual.filter import LineFilter
from textual.strip import Strip

from factorum_tui.drawing.big_font import banner
from factorum_tui.drawing.ribbon import ribbon
from factorum_tui.drawing.spans import FrameContents, Line, fit, hints, paragraphs, styled
from factorum_tui.gm import bindings, invitations
from factorum_tui.gm.panes import Pane
from factorum_tui.gm.sharing import Status
from factorum_tui.gm.state import DashboardState
from factorum_tui.widgets.frame import Frame
from factorum_tui.widgets.panel import Panel

BLACK_ON_WHITE = Style(color="#000000", bgcolor="#ffffff")
SHARING = {
    Status.STARTING: styled("SHARING…", "title"),
    Status.SHARED: styled("SHARED", "good"),
    Status.FAILED: styled("SHARING FAILED", "bad"),
}


class Ribbon(Panel):
    def show_campaign(self, dash: DashboardState) -> None:
        visible = dash.visible
        news = [styled("SECRETS SHOWN", "secret")] if visible.secrets else []
        news += [SHARING[dash.share.status]] if dash.share else []
        news += [styled(duty.text, "brass" if duty.pressing else "dim") for duty in visible.owed]
        self.show(lambda width, height: ribbon(visible.header, width, news))


class PaneView(Frame):
    """The roster, the endeavours, the misfortunes or the log."""

    def show_pane(self, dash: DashboardState, pane: Pane) -> None:
        focused, visible = pane is dash.pane, dash.visible
        title = f"{dash.panes.index(pane) + 1} {pane.title}"
        keys = bindings.pane_hints(dash) if focused else ""

        def card(width: int, height: int) -> FrameContents:
            lines, place = pane.lines(visible, width, height, focused)
            if not lines:
                hint = "Nothing matches; Esc clears the filter." if pane.filter else pane.hint(visible)
                lines = [styled(" ") + line for line in paragraphs([hint], width - 2, "dim")]
            notes = [f"/{pane.filter}" if pane.filter else "", place]
            return FrameContents(title, lines, " · ".join(filter(None, notes)), keys)

        self.set_class(focused, "focused")
        self.show_card(card)


class PageView(Frame):
    """A page of text that covers the panes."""


class InvitationView(Panel):
    """The sharing page. Its QR code is black on white in every theme and under NO_COLOR, for cameras to read."""

    def get_line_filters(self) -> Sequence[LineFilter]:
        return []

    def render_line(self, y: int) -> Strip:
        pairs = zip(self._lines[y], super().render_line(y), strict=True)
        return Strip(
            [Segment(span.text, BLACK_ON_WHITE) if span.role == invitations.CODE else drawn for span, drawn in pairs]
        )


class KeyHints(Panel):
    """The footer."""

    def show_keys(self, keys: list[tuple[str, str]]) -> None:
        self.show(lambda width, height: [hints(keys, width)])


def title_banner(width: int, height: int) -> list[Line]:
    """What stands in place of the panes until a campaign is open."""
    lines = [
        *banner([("FACTORUM", "brass")], 2),
        [],
        styled("The time between missions, for Imperium Maledictum and Rogue Trader", "text"),
        styled("An unofficial fan tool. You need the rule books.", "dim"),
    ]
    above = max((height - len(lines)) // 2, 0)
    return [[]] * above + [fit(line, width, "centre") for line in lines]
