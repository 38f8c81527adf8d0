"""The roster, endeavours and clocks panes. Each is handed what is visible, and keeps only its cursor and filter."""

from factorum_core.engine.keys import Key
from factorum_core.engine.obstacles import someone_is_free
from factorum_core.engine.rulebook import rulebook
from factorum_core.model.log import Entry
from factorum_core.model.text import count, fold, listing
from factorum_core.views.gm import GmClock
from factorum_core.views.types import Cursor
from factorum_saves.store.inbox import Proposal
from factorum_tui.drawing import gauges, rows, table
from factorum_tui.drawing.spans import BORDERS, Line, plain, styled, wrap
from factorum_tui.drawing.table import PaneRow
from factorum_tui.gm.visible import VisibleCampaign

FINISHED = "finished"

Subject = Cursor | Proposal | Entry | str | None
"""What a row stands for. The row of folded-away clocks stands for `FINISHED`."""
Item = tuple[PaneRow, Subject]


class Pane:
    title: str
    when_empty: str

    def __init__(self) -> None:
        self.filter = ""

    def hint(self, visible: VisibleCampaign) -> str:
        """What the pane says while it is empty."""
        return self.when_empty

    def subject(self, visible: VisibleCampaign) -> Subject:
        raise NotImplementedError

    def move(self, visible: VisibleCampaign, by: int) -> None:
        raise NotImplementedError

    def lines(self, visible: VisibleCampaign, width: int, height: int, focused: bool) -> tuple[list[Line], str]:
        """The lines inside the frame, and a note of the cursor's place among them."""
        raise NotImplementedError


class ListPane(Pane):
    def __init__(self) -> None:
        super().__init__()
        self.cursor = ""  # a row's id, so that it stays on its row as others come and go
        self._index = self._top = 0
        self.unfolded = False  # whether the finished rows are listed, in a pane that folds them away
        self._built: tuple[object, list[Item]] = None, []

    def build(self, visible: VisibleCampaign) -> list[Item]:
        raise NotImplementedError

    def rows(self, visible: VisibleCampaign) -> list[Item]:
        built_for = visible, self.filter, self.unfolded
        if self._built[0] != built_for:
            words = fold(self.filter).split()
            found = [pair for pair in self.build(visible) if all(word in _text(pair[0]) for word in words)]
            self._built = built_for, found
        return self._built[1]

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
        return table.boxed_height([row for row, _ in self.rows(visible)], depth)

    def lines(self, visible: VisibleCampaign, width: int, height: int, focused: bool) -> tuple[list[Line], str]:
        place, listed = self._place(visible), [row for row, _ in self.rows(visible)]
        self._top = max(min(self._top, place, len(listed) - height), place - height + 1, 0)
        shown = listed[self._top : self._top + height]
        if len(listed) < height and any(row.wraps for row in listed):
            shown, depth = table.filled(listed, width, height), height
        else:
            depth = table.depth_for(listed, height)
        blocks = table.lay_out(shown, width, depth, self.cursor, focused)
        foot = f"{place + 1} of {len(listed)}" if len(listed) > height else ""
        return [line for block in blocks for line in block], foot


def _text(row: PaneRow) -> str:
    return fold(" ".join(map(plain, [row.name, *row.columns, *row.more])))


class Roster(ListPane):
    title = "Roster"
    when_empty = "Press n to add a character, or i to import the party."
    LEAST_PLOT = 3

    def build(self, visible: VisibleCampaign) -> list[Item]:
        def groups(*, leading: bool) -> list[Item]:
            return [(rows.group(group), Cursor(group=group.key)) for group in visible.groups if group.leads == leading]

        people = ((row, Cursor(character=row.id)) for row in rows.characters(visible.characters))
        things = (
            (rows.thing(thing), Cursor(group=group.key, thing=thing.id))
            for group in visible.groups
            for thing in group.things
        )
        return [*groups(leading=True), *people, *groups(leading=False), *things]

    def wants_for_people(self, visible: VisibleCampaign) -> int:
        """The height that gives each character two lines, and each group one."""
        return table.boxed_height(table.without_wrapping([row for row, _ in self.rows(visible)]), 2)

    def lines(self, visible: VisibleCampaign, width: int, height: int, focused: bool) -> tuple[list[Line], str]:
        """The rows, and in any room that is left a plot of the campaign's chief figure."""
        lines, foot = super().lines(visible, width, height, focused)
        room = min(height - len(lines), 7)
        for figure in visible.header.figures[:1]:
            if len(figure.trail) > 1 and room >= self.LEAST_PLOT and not self.filter:
                lines += [styled("   ") + line for line in gauges.plot(figure.trail, width - 5, room)]
        return lines, foot


class Endeavours(ListPane):
    title = "Endeavours"
    NARROWEST = 40  # the cells for its hint in the smallest terminal

    def hint(self, visible: VisibleCampaign) -> str:
        ways = [f"{key.key} {key.begins}" for key in rulebook(visible.state).parts(Key) if key.begins]
        declares = ["a declares one"] if someone_is_free(visible.state) or not ways else []
        return f"None yet. {listing([*declares, *ways])}."

    def wants(self, visible: VisibleCampaign, depth: int) -> int:
        if self.rows(visible):
            return super().wants(visible, depth)
        return BORDERS + len(wrap(self.hint(visible), self.NARROWEST))

    def build(self, visible: VisibleCampaign) -> list[Item]:
        pairs: list[Item] = []
        drawn = rows.endeavours([row for row, _ in visible.endeavours])
        for row, (_, cursor) in zip(drawn, visible.endeavours, strict=True):
            row.id = cursor.own or row.id
            pairs.append((row, cursor))
        for proposal in visible.proposals:
            proposer = visible.name_of(proposal.proposed.character, proposal.who)
            pairs.append((rows.proposal(proposal.key, proposal.label, proposer), proposal))
        return pairs


def _clock(shown: GmClock) -> Item:
    cursor = shown.cursor
    row_id = cursor.misfortune or cursor.project or str(cursor.endeavour)
    return rows.clock(shown.clock, row_id, secret=shown.hidden), cursor


class Clocks(ListPane):
    title = "Clocks"
    when_empty = "None yet. 3, then n, starts one."

    def build(self, visible: VisibleCampaign) -> list[Item]:
        pairs = [_clock(clock) for clock in visible.clocks]
        if visible.finished and not self.filter:
            over = count(len(visible.finished), "finished", "finished")
            text = f"− {over}" if self.unfolded else f"+ {over} · Enter unfolds"
            pairs.append((PaneRow(FINISHED, styled(text, "dim")), FINISHED))
        if self.unfolded or self.filter:
            pairs += [_clock(visible.clock(misfortune)) for misfortune in visible.finished]
        return pairs
