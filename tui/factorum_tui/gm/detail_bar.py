"""The box at the foot of the dashboard: a peek, a notice, or the details of a row."""

from factorum_tui.drawing.spans import BORDERS, MARGINS, FrameContents, Line, Role, headed, paragraphs, styled
from factorum_tui.gm import pages
from factorum_tui.gm.notices import Notice
from factorum_tui.gm.state import DashboardState
from factorum_tui.widgets.frame import Frame


def _notice(notice: Notice, width: int, room: int) -> FrameContents:
    lines: list[Line] = [line for text, role in notice.lines for line in paragraphs([text], width, role)]
    if len(lines) > room:
        lines = [styled("… and more before this, in the log", "dim"), *lines[len(lines) - room + 1 :]]
    return FrameContents(notice.title, lines)


class DetailBar(Frame):
    def show_details(self, dash: DashboardState, width: int, least: int, most: int) -> None:
        """Show the peek, the notice or the row's details, in from `least` to `most` lines."""
        if dash.peeking:
            secrets = headed(pages.secrets(dash.visible, dash.subject), width - MARGINS, most - BORDERS)
            self._show(FrameContents("Behind the veil", secrets, "until the next key"), "secret", least)
        elif dash.notice:
            self._show(_notice(dash.notice, width - MARGINS, most - BORDERS), dash.notice.role, least)
        else:
            details = pages.details(dash.visible, dash.subject)
            lines = headed(details.facts, width - MARGINS, least - BORDERS)
            self._show(FrameContents(details.title, lines), None, least)

    def show_above_prompt(self, notice: Notice, width: int, most: int) -> int:
        """Show a notice above the open prompt in at most so many lines, and return the height that it takes."""
        return self._show(_notice(notice, width - MARGINS, most - BORDERS), notice.role, 0)

    def _show(self, card: FrameContents, role: Role | None, least: int) -> int:
        self.styles.height = height = max(least, len(card.lines) + BORDERS)
        if self.classes != ({role} if role else set()):
            self.set_classes(role or "")
        self.show_card(lambda width, height: card)
        return height
