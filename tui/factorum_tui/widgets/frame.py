"""A panel in a border, which the stylesheet draws."""

from collections.abc import Callable

from rich.cells import cell_len
from textual.content import Content
from textual.geometry import Region
from textual.style import Style

from factorum_core.model.text import printable
from factorum_tui.drawing.spans import FrameContents, Line, clip, plain, styled
from factorum_tui.terminal import internals
from factorum_tui.widgets.panel import Panel

CORNERS = 6  # cells of an edge that no label can have: at each end a corner, a rule and a space
LEAST_GAP = 2


def _label(text: str, width: int) -> str:
    return plain(clip(styled(printable(text)), width))


class Frame(Panel):
    """A bordered panel. Its labels reach Textual as Content, since users' text in a string would be read as markup."""

    _card = FrameContents("", [])

    def show_card(self, make_card: Callable[[int, int], FrameContents]) -> None:
        """Show what `make_card` makes of the room inside the border."""

        def paint(width: int, height: int) -> list[Line]:
            self._card = make_card(width, height)
            return self._card.lines

        old = self._card
        self.show(paint)
        edge = Region(-self.gutter.left, -self.gutter.top, self.outer_size.width, 1)
        if (old.title, old.note) != (self._card.title, self._card.note):
            self.refresh(edge)
        if old.foot != self._card.foot:
            self.refresh(edge.translate((0, self.outer_size.height - 1)))

    def _prepare(self) -> None:
        super()._prepare()
        room = self.region.width - CORNERS
        internals.label_border(self, self._top_label(room), Content(_label(self._card.foot, room)))

    def _top_label(self, room: int) -> Content:
        """The title and the note, joined by a length of the border, since Textual gives an edge only one label."""
        note = _label(self._card.note, room - LEAST_GAP - min(cell_len(self._card.title), room // 2))
        if not note:
            return Content(_label(self._card.title, room))
        title = _label(self._card.title, room - LEAST_GAP - cell_len(note))
        kind, colour = self.styles.border_top
        rule = ("━" if kind == "heavy" else "─") * (room - LEAST_GAP - cell_len(title) - cell_len(note))
        return Content.assemble(
            f"{title} ",
            (rule, Style(foreground=colour, bold=False)),
            (f" {note}", Style(foreground=self.styles.border_subtitle_color, bold=False)),
        )
