"""The log pane. It shows the tail, and reads the older files only when the GM scrolls or searches that far."""

from collections.abc import Sequence

from factorum_core.model import dates
from factorum_core.model.log import Entry
from factorum_tui.drawing import rows
from factorum_tui.drawing.spans import Line, fit, lit, styled
from factorum_tui.gm.panes import Pane, Subject
from factorum_tui.gm.visible import VisibleCampaign


class Log(Pane):
    title = "Log"
    when_empty = "All that happens is written here. 4, then n, adds a note."

    def __init__(self) -> None:
        super().__init__()
        self.back = 0  # the cursor, in entries from the newest
        self._pinned: tuple[VisibleCampaign, Entry] | None = None  # under the cursor, unless that follows the newest
        self._bottom = 0  # the lowest entry shown, counted like the cursor
        self._search: tuple[object, Sequence[Entry]] = None, []

    def to_end(self) -> None:
        self.back, self._pinned = 0, None

    def _follow_pin(self, visible: VisibleCampaign) -> Sequence[Entry]:
        """Keep the cursor on its entry while others are written after it."""
        entries = self.entries(visible)
        if self._pinned and self._pinned[0] is not visible:
            newest_first = enumerate(reversed(entries))
            self.back = next((at for at, entry in newest_first if entry == self._pinned[1]), self.back)
            self._pinned = visible, self._pinned[1]
        return entries

    def entries(self, visible: VisibleCampaign) -> Sequence[Entry]:
        if not self.filter:
            return visible.recent if self.back + 40 < len(visible.recent) else visible.log
        if self._search[0] != (visible, self.filter):
            self._search = (visible, self.filter), visible.search(self.filter)
        return self._search[1]

    def subject(self, visible: VisibleCampaign) -> Subject:
        entries = self._follow_pin(visible)
        return entries[-1 - min(self.back, len(entries) - 1)] if entries else None

    def move(self, visible: VisibleCampaign, by: int) -> None:
        self._follow_pin(visible)
        self.back = max(self.back - by, 0)
        entries = self.entries(visible)
        self.back = max(min(self.back, len(entries) - 1), 0)
        self._pinned = (visible, entries[-1 - self.back]) if self.back else None

    def lines(self, visible: VisibleCampaign, width: int, height: int, focused: bool) -> tuple[list[Line], str]:
        entries = self._follow_pin(visible)
        back = max(min(self.back, len(entries) - 1), 0)
        margin = len(dates.date(visible.state, short=True))

        def block(distance: int) -> list[Line]:
            entry = entries[-1 - distance]
            lines = rows.entry(visible.line(entry), width - 2, margin, secret=entry.secret)
            here = focused and distance == back
            lines = [
                styled("▸" if here and not at else " ", "title") + fit(line, width - 1) for at, line in enumerate(lines)
            ]
            return [lit(line) for line in lines] if here else lines

        self._bottom = max(min(self._bottom, back), back - height + 1)
        while self._bottom < back and sum(len(block(distance)) for distance in range(self._bottom, back + 1)) > height:
            self._bottom += 1
        lines: list[Line] = []
        for distance in range(self._bottom, len(entries)):
            lines = block(distance) + lines
            if len(lines) >= height:
                lines = lines[:height] if distance == self._bottom else lines[-height:]
                break
        return lines, f"{len(entries):,} found" if self.filter else f"{back:,} newer" if back else ""
