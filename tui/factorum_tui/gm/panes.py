"""The roster, endeavours and misfortunes panes. Each takes a visible, and keeps only its cursor and filter."""

from factorum_core import misfortunes, sheets
from factorum_core.model.log import Entry
from factorum_core.model.state import Character, Endeavour, Misfortune
from factorum_core.model.text import count
from factorum_saves.store.inbox import Proposal
from factorum_tui.drawing import gauges, rows
from factorum_tui.drawing.rows import Row
from factorum_tui.drawing.spans import Line, box, paragraphs, plain, styled
from factorum_tui.gm.visible import VisibleCampaign

PARTY, DYNASTY, FINISHED = sheets.PARTY, sheets.DYNASTY, "finished"
Subject = Character | Endeavour | Misfortune | Proposal | Entry | str | None
"""What a row stands for. The rows for the party, the dynasty and the fold are their names above."""


class Pane:
    title: str
    when_empty: str

    def __init__(self) -> None:
        self.filter = ""

    def subject(self, visible: VisibleCampaign) -> Subject:
        raise NotImplementedError

    def move(self, visible: VisibleCampaign, by: int) -> None:
        raise NotImplementedError

    def lines(self, visible: VisibleCampaign, width: int, height: int, focused: bool) -> tuple[list[Line], str]:
        """What is inside the frame, and a word on the place in it."""
        raise NotImplementedError

    def draw(self, visible: VisibleCampaign, number: int, keys: str | None, width: int, height: int) -> list[Line]:
        """`keys` is given only to the pane in focus, and stands at its foot."""
        focused = keys is not None
        lines, place = self.lines(visible, width - 2, height - 2, focused)
        hint = "Nothing matches; Esc clears the filter." if self.filter else self.when_empty
        lines = lines or [styled(" ") + line for line in paragraphs([hint], width - 4, "dim")]
        note = " · ".join(filter(None, (self.filter and f"/{self.filter}", place)))
        return box(
            lines,
            width,
            height,
            f"{number} {self.title}",
            note=note,
            foot=keys or "",
            bold="brass" if focused else None,
            margin=0,
        )


class ListPane(Pane):
    def __init__(self) -> None:
        super().__init__()
        self.cursor = ""  # a row's id, so that it stays on its row as others come and go
        self._index = self._top = 0
        self._built: tuple[VisibleCampaign, object, list[tuple[Row, Subject]]] | None = None

    def build(self, visible: VisibleCampaign) -> list[tuple[Row, Subject]]:
        raise NotImplementedError

    def _variant(self) -> object:
        """Whatever of its own the pane's rows depend on."""
        return self.filter

    def rows(self, visible: VisibleCampaign) -> list[tuple[Row, Subject]]:
        if self._built is None or self._built[0] is not visible or self._built[1] != self._variant():
            words = self.filter.casefold().split()
            found = [pair for pair in self.build(visible) if all(word in _text(pair[0]) for word in words)]
            self._built = visible, self._variant(), found
        return self._built[2]

    def _place(self, visible: VisibleCampaign) -> int:
        """Where the cursor is; on the nearest row, if its own has gone."""
        ids = [row.id for row, _ in self.rows(visible)]
        self._index = ids.index(self.cursor) if self.cursor in ids else max(min(self._index, len(ids) - 1), 0)
        self.cursor = ids[self._index] if ids else ""
        return self._index

    def subject(self, visible: VisibleCampaign) -> Subject:
        return self.rows(visible)[self._place(visible)][1] if self.rows(visible) else None

    def move(self, visible: VisibleCampaign, by: int) -> None:
        self._index, self.cursor = max(self._place(visible) + by, 0), ""
        self._place(visible)

    def wants(self, visible: VisibleCampaign, depth: int) -> int:
        return rows.boxed_height([row for row, _ in self.rows(visible)], depth)

    def lines(self, visible: VisibleCampaign, width: int, height: int, focused: bool) -> tuple[list[Line], str]:
        place, listed = self._place(visible), [row for row, _ in self.rows(visible)]
        self._top = max(min(self._top, place, len(listed) - height), place - height + 1, 0)
        shown = listed[self._top : self._top + height]
        blocks = rows.lay_out(shown, width, rows.depth_for(listed, height), self.cursor, focused)
        foot = f"{place + 1} of {len(listed)}" if len(listed) > height else ""
        return [line for block in blocks for line in block], foot


def _text(row: Row) -> str:
    return " ".join(map(plain, [row.name, *row.columns, *row.more])).casefold()


class Roster(ListPane):
    title = "Roster"
    when_empty = "Press n to add a character, or i to import the party."
    LEAST_PLOT = 3

    def build(self, visible: VisibleCampaign) -> list[tuple[Row, Subject]]:
        state = visible.state
        found: list[tuple[Row, Subject]] = [(rows.character(state, who), who) for who in state.characters]
        if state.characters or state.base or state.patron.name:
            found.append((rows.party(state), PARTY))
        return [*found, (rows.dynasty(state), DYNASTY)] if sheets.uses_profit(state) else found

    def lines(self, visible: VisibleCampaign, width: int, height: int, focused: bool) -> tuple[list[Line], str]:
        """Any room that is left shows Profit Factor over time."""
        lines, foot = super().lines(visible, width, height, focused)
        trail, room = visible.state.profit_trail, min(height - len(lines), 7)
        if trail[1:] and room >= self.LEAST_PLOT and not self.filter:
            lines += [styled("   ") + line for line in gauges.plot(trail, width - 5, room)]
        return lines, foot


class Endeavours(ListPane):
    title = "Endeavours"
    when_empty = "a declares one; b gives an order."

    def build(self, visible: VisibleCampaign) -> list[tuple[Row, Subject]]:
        state = visible.state
        proposed = [(rows.proposal(each.id, each.label, each.who), each) for each in visible.proposals]
        this_week_first = sorted(state.endeavours, key=lambda e: e.long)
        return [*((rows.endeavour(state, e), e) for e in this_week_first), *proposed]


class Misfortunes(ListPane):
    title = "Misfortunes"
    when_empty = "None yet. 3, then n, starts one."

    def __init__(self) -> None:
        super().__init__()
        self.unfolded = False

    def _variant(self) -> object:
        return self.filter, self.unfolded

    def build(self, visible: VisibleCampaign) -> list[tuple[Row, Subject]]:
        state = visible.state
        live = [each for each in state.misfortunes if not misfortunes.finished(each)]
        over = [each for each in state.misfortunes if misfortunes.finished(each)]
        found: list[tuple[Row, Subject]] = [(rows.misfortune(state, each), each) for each in live]
        if over and not self.filter:
            fold = f"{'−' if self.unfolded else '+'} {count(len(over), 'finished', 'finished')}"
            found.append((Row(FINISHED, styled(fold + ("" if self.unfolded else " · Enter unfolds"), "dim")), FINISHED))
        return found + [(rows.misfortune(state, each), each) for each in (over if self.unfolded or self.filter else ())]
