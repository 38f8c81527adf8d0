"""The screen of the players: opening and closing the week, hearing proposals and handing over rolls."""

from functools import partial

from factorum_core.common.proposals import Waiting
from factorum_core.common.week import chat_message
from factorum_core.engine.rulebook import kind_of, label
from factorum_core.forms.fill import learn_skills
from factorum_core.forms.form import Flow, Form, Open, Option, Result
from factorum_core.forms.seats import closing, week_screen
from factorum_core.model.state import Endeavour
from factorum_core.model.text import listing
from factorum_saves.history import steps
from factorum_saves.store import week
from factorum_saves.store.handed_rolls import HandedRolls
from factorum_tui.gm.flows import proposals
from factorum_tui.gm.notices import Notice
from factorum_tui.gm.state import DashboardState, SavedBy


def _copy_message(dash: DashboardState, *, reminder: bool = False) -> None:
    from factorum_saves.exports import discord  # the libraries that write exports would delay the first frame

    message = chat_message(dash.state, reminder=reminder)
    dash.clipboard = discord.escape(message)
    earlier = dash.notice.lines if dash.notice and not reminder else []  # what opening the week did
    dash.notice = Notice("Copied for the chat; if nothing pastes, select it here", [*earlier, (message, "strong")])


def _open(dash: DashboardState, form: Form) -> Result:
    keys, lines = week_screen.open_week(form, proposals.waiting(dash))

    def carry_out() -> None:
        dash.carry_out(SavedBy(lines, save=lambda seen: dash.inbox.accept_all(dash.campaign, keys, lines, seen=seen)))
        _copy_message(dash)

    return carry_out


def _recap(dash: DashboardState, form: Form) -> Result:
    from factorum_tui.gm.flows import exporting

    return exporting.export(dash, form, title="The recap is ready")


def _close(dash: DashboardState, form: Form) -> Result:
    keys, lines = closing.close_week(form, proposals.waiting(dash))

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
        match week_screen.choose(form, proposals.waiting(dash)):
            case Waiting(key=key):
                proposal = next(proposal for proposal in dash.visible.proposals if proposal.key == key)
                return Open(proposals.hear(dash, proposal, Open(flow) if form.state.week.is_open else None))
            case week_screen.OPENING:
                return _open(dash, form)
            case week_screen.CLOSING:
                return _close(dash, form)
            case Option():
                return partial(_copy_message, dash, reminder=True)
            case endeavours:
                return _hand_over(dash, form, endeavours)

    return flow


def next_thing(dash: DashboardState) -> Flow:
    """The screen of the players; or, with no week open, the only proposal."""
    waiting = dash.visible.proposals
    return proposals.hear(dash, waiting[0]) if len(waiting) == 1 and not dash.state.week.is_open else screen(dash)
