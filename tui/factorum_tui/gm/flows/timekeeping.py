"""Passing time, starting and ending missions, and spending boons in them."""

from collections.abc import Callable

from factorum_core import boons, house, sheets
from factorum_core.endeavours.background import DAYS
from factorum_core.engine import calendar, phases
from factorum_core.engine.commands import command
from factorum_core.forms.filling import answered, detour, given
from factorum_core.forms.form import Action, Form, Option
from factorum_core.language import syntax as language
from factorum_core.model import dates
from factorum_core.model.errors import Refusal
from factorum_core.model.state import Phase, Stage, State
from factorum_core.model.text import count, listing
from factorum_core.verbs.timekeeping import STOP, spendable
from factorum_core.views.briefing import briefing
from factorum_tui.gm import pages
from factorum_tui.gm.flows.declaring import declarer
from factorum_tui.gm.flows.lengths import length
from factorum_tui.gm.state import DashboardState

USUAL = "usual"


def _usual_lengths(state: State) -> list[Option]:
    rest = [Option(str(state.days_left), f"The other {dates.span(state.days_left)}")] if state.days_left else []
    month = [Option(str(dates.MONTH), "A month")] if state.days_left != dates.MONTH else []
    days, source = calendar.usual_days(state), house.source(state, house.DOWNTIME_DAYS)
    week = Option(USUAL, "The usual downtime", f"{count(days, 'day')} left of it ({source})")
    if phases.short(state, *Stage):
        return [
            week if days else Option(USUAL, "The same days", "this downtime has already had its time"),
            *rest,
            *month,
        ]
    return [*rest, *([week] if days and state.phase is not Phase.MISSION else []), *month]


def pass_time(dash: DashboardState, form: Form) -> Action:
    state, advance = form.state, answered(form, command("advance", stop=True), [STOP])
    if reason := phases.obstacle(state, "advance"):
        raise Refusal(reason)

    def preview(answer: str) -> list[str]:
        days = calendar.usual_days(state) if answer == USUAL else DAYS.parse(answer)
        how = "stopping early for any decision" if advance[STOP] else "without stopping"
        ahead = [f"in {count(each.wait, 'day')} {each.text}" for each in calendar.ahead(dash.state, days)]
        veiled = ["v shows what lies ahead"] if not dash.visible.secrets and sheets.uses_profit(state) else []
        return [" · ".join([f"To {dates.date(state, state.day + days)}, {how}", *ahead, *veiled])]

    form.title = "Pass time"
    question = length("length", "how long", _usual_lengths(state), ("days", "months"))
    question.preview, question.peekable, question.extras = preview, True, [detour(state, STOP, advance)]
    answer = form.ask(question)
    return dash.commit(form.finish(given(advance, DAYS, "" if answer == USUAL else answer)))


def mission(ending: bool) -> Callable[[DashboardState, Form], Action]:
    def flow(dash: DashboardState, form: Form) -> Action:
        if reason := phases.obstacle(form.state, "mission end" if ending else "mission start"):
            raise Refusal(reason)
        return _end(dash, form) if ending else _start(dash, form)

    return flow


def _briefed(dash: DashboardState, lines: list[str]) -> Action:
    def action() -> None:
        if not dash.acknowledge(dash.campaign.batch(lines)).notice:  # trouble with the disk must not be covered up
            dash.notice, dash.layer = None, pages.briefing(dash)

    return action


def _start(dash: DashboardState, form: Form) -> Action:
    state = form.state
    idle = [who.name for who in sheets.party(state) if sheets.slots_left(state, who)] if state.uses_slots else []
    form.title = f"End downtime {state.downtime}"
    form.confirm("starts the mission", [f"Slots left unspent will be lost: {listing(idle)}."] if idle else [])
    return _briefed(dash, ["mission start"])


def _end(dash: DashboardState, form: Form) -> Action:
    form.title = "End the mission"
    options = [
        Option("end", "End it, and begin downtime", "boons lapse, slots refill"),
        Option("again", "Go straight into another mission", "unspent boons are kept"),
    ]
    if form.choose("ending", "next", options) == "end":
        return dash.commit(["mission end"])
    return _briefed(dash, ["mission end keep=yes", "mission start"])


def spend(dash: DashboardState, form: Form) -> Action:
    if reason := phases.obstacle(form.state, "spend"):
        raise Refusal(f"boons are spent in a mission, and {reason}")
    first, options = declarer(dash), {}
    for page in sorted(
        briefing(form.state, everyone=True), key=lambda page: (page.who.name if page.who else None) != first
    ):
        for boon in (held := spendable(page.boons)):
            line = language.line(
                "spend", who=page.who.name if page.who else sheets.PARTY, kind=boon.kind, subject=boon.subject
            )
            options[line] = Option(line, f"{page.title}: {boons.word(boon)}", f"{held.count(boon)} left")
    if not options:
        raise Refusal("nobody has a single-use boon left to spend")
    form.title = "Spend a boon"
    return dash.commit([form.choose("boon", "boon", list(options.values()))])
