"""Which flow each of the dashboard's keys opens. It is imported after the first frame, which needs no flow.

Those that read or write files are slow to import, and wait for their own keys.
"""

from collections.abc import Callable
from functools import partial

from factorum_core.engine.hooks import Job
from factorum_core.forms import choosing, clock_forms, declaring, editing, rolling, running, set_up, timekeeping
from factorum_core.forms.form import Flow
from factorum_core.model.log import Entry
from factorum_core.views.types import Cursor
from factorum_saves.store.inbox import Proposal
from factorum_tui.gm.flows import amending, handing_rolls, proposals
from factorum_tui.gm.state import DashboardState


class Flows:
    def __init__(self, dash: DashboardState) -> None:
        self._dash = dash
        self.declare_for_anyone = declaring.for_whom
        self.roll_all = rolling.roll_all
        self.pass_time = timekeeping.pass_time
        self.new_clock = clock_forms.new_misfortune
        self.note = choosing.write_note
        self.any_command = choosing.any_command
        self.settings = set_up.change_settings

    def next_thing(self) -> Flow:
        dash, task = self._dash, self._dash.visible.next_task
        if task.job is Job.PROPOSAL:
            return proposals.hear_next(dash)
        if task.endeavour:
            dash.endeavours.cursor = str(task.endeavour)
        if task.who:
            dash.roster.cursor = task.who
        return choosing.for_task(dash.state, task)

    def declare(self) -> Flow:
        return declaring.declare_here(self._dash.state, self._dash.cursor)

    def hand_over(self) -> Flow:
        return handing_rolls.hand_over(self._dash)

    def mission(self) -> Flow:
        return timekeeping.mission_flow(self._dash.state)

    def give(self) -> Flow:
        return choosing.give_here(self._dash.cursor)

    # For the row under the cursor

    def hear(self, proposal: Proposal) -> Flow:
        return proposals.hear(self._dash, proposal)

    def _here(self, choose: Callable[[Cursor], Flow]) -> Flow:
        """A proposal can only be heard."""
        subject = self._dash.subject
        return self.hear(subject) if isinstance(subject, Proposal) else choose(self._dash.cursor)

    def roll(self) -> Flow:
        return self._here(lambda cursor: rolling.roll_here(self._dash.state, cursor.endeavour))

    def add(self) -> Flow:
        return self._here(choosing.add_here)

    def edit(self) -> Flow:
        return self._here(editing.edit_here)

    def remove(self) -> Flow:
        return self._here(editing.remove_here)

    def act(self, *, ending: bool) -> Flow:
        return self._here(lambda cursor: running.act_here(self._dash.state, cursor, ending=ending))

    def edit_clock(self) -> Flow:
        cursor = self._dash.cursor
        if cursor.misfortune:
            return clock_forms.edit_misfortune(cursor.misfortune)
        return running.act_on(cursor.endeavour) if cursor.endeavour else editing.edit_here(cursor)

    def end_clock(self) -> Flow:
        cursor = self._dash.cursor
        if cursor.misfortune:
            return clock_forms.end_misfortune(cursor.misfortune)
        return running.cancel(cursor.endeavour) if cursor.endeavour else editing.remove_here(cursor)

    def amend(self) -> Flow:
        dash = self._dash
        assert isinstance(dash.subject, Entry)
        return amending.amend(dash, amending.cause(dash.subject, dash.visible.recent))

    # Files

    def import_files(self) -> Flow:
        from factorum_tui.gm.flows import importing

        return partial(importing.import_files, self._dash)

    def export(self) -> Flow:
        from factorum_tui.gm.flows import exporting

        return partial(exporting.export, self._dash)

    def choose_campaign(self) -> Flow:
        from factorum_tui.gm.flows import campaigns

        return partial(campaigns.campaigns, self._dash)
