"""The screen of the players: opening and closing the week, hearing proposals and handing over rolls."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from factorum_core.common.proposals import Waiting
from factorum_core.engine.rulebook import kind_of, label
from factorum_core.forms.fill import learn_skills
from factorum_core.forms.form import Flow, Form, Open, Option, Result
from factorum_core.forms.seats import closing, week_screen
from factorum_core.model.state import Endeavour
from factorum_core.model.text import listing
from factorum_saves import servers
from factorum_saves.history import steps
from factorum_saves.store import week
from factorum_saves.store.handed_rolls import HandedRolls
from factorum_tui.drawing.spans import Role
from factorum_tui.gm import invitations
from factorum_tui.gm.flows import proposals
from factorum_tui.gm.notices import Notice
from factorum_tui.gm.state import DashboardState, SavedBy


def _copy(dash: DashboardState, message: str, done: Sequence[tuple[str, Role]] = ()) -> None:
    """Copy a message for the chat, and show it below whatever was `done`."""
    from factorum_saves.exports import discord  # the libraries that write exports would delay the first frame

    dash.clipboard = discord.escape(message)
    dash.notice = Notice("Copied for the chat; if nothing pastes, select it here", [*done, (message, "strong")])
    if not dash.guest and not servers.serving(dash.campaign.name):
        dash.notice.lines.append((f"Phones cannot reach it yet: {invitations.KEY} shares it.", "brass"))


def _open(dash: DashboardState, form: Form) -> Result:
    keys, lines = week_screen.open_week(form, dash.visible.waiting)

    def carry_out() -> None:
        dash.carry_out(
            SavedBy(lines, save=lambda seen: dash.inbox.accept_together(dash.campaign, keys, lines, seen=seen))
        )
        accepted = dash.notice.lines[:-1] if dash.notice else []  # the last line tells of the opening
        _copy(dash, week_screen.announcement(dash.state), accepted)

    return carry_out


def _recap(dash: DashboardState, form: Form) -> Result:
    from factorum_tui.gm.flows import exporting

    form.title = "The recap is ready"
    form.confirm("copies it for the chat")
    return exporting.export(dash, replace(form, answers=form.answers | {"format": exporting.RECAP}))


def _close(dash: DashboardState, form: Form) -> Result:
    keys, lines = closing.close_week(form, dash.visible.waiting)

    def save(seen: str) -> steps.Result:
        return week.close(dash.campaign, keys, lines, seen=seen, handed=form.handed)

    return SavedBy(lines, Open(closing.time_and_rewards(partial(_recap, dash))), save=save)


def _hand_over(dash: DashboardState, form: Form, chosen: list[Endeavour]) -> Result:
    learn_skills(form, lambda: [kind_of(e).checks(form.state, e) for e in chosen])  # a player cannot enter one

    def carry_out() -> None:
        dash.carry_out(form.commit())
        HandedRolls(dash.campaign).hand_over(chosen)
        dash.report_done(f"Handed to the players: {listing(label(form.state, e) for e in chosen)}.")

    return carry_out


def screen(dash: DashboardState) -> Flow:
    def flow(form: Form) -> Result:
        match week_screen.choose(form, dash.visible.waiting):
            case Waiting(key=key):
                proposal = next(proposal for proposal in dash.visible.proposals if proposal.key == key)
                return Open(proposals.hear(dash, proposal, Open(flow) if form.state.week.is_open else None))
            case week_screen.OPENING:
                return _open(dash, form)
            case week_screen.CLOSING:
                return _close(dash, form)
            case Option():
                return partial(_copy, dash, week_screen.reminder(form, dash.visible.waiting))
            case endeavours:
                return _hand_over(dash, form, endeavours)

    return flow


def next_thing(dash: DashboardState) -> Flow:
    """The screen of the players; or, with no week open, the only proposal."""
    waiting = dash.visible.proposals
    return proposals.hear(dash, waiting[0]) if len(waiting) == 1 and not dash.state.week.is_open else screen(dash)
