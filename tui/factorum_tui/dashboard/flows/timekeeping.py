"""Passing time, starting and ending missions, and spending boons in them."""

import re
from collections.abc import Callable

from factorum_core import boons, dates, house, language, passing, phases, sheets
from factorum_core.endeavours.background import DAYS
from factorum_core.errors import Refusal
from factorum_core.state import Phase, Stage, State
from factorum_core.text import count, listing
from factorum_core.verbs.timekeeping import spendable
from factorum_core.views.briefing import briefing
from factorum_tui.dashboard import pages
from factorum_tui.dashboard.desk import Desk
from factorum_tui.dashboard.flows.declaring import declarer
from factorum_tui.prompt.form import Deed, Form, Option, Question

USUAL = "usual"
UNITS = {"days": 1, "weeks": 7, "months": dates.MONTH, "years": 12 * dates.MONTH}


def lengths(typed: str, units: tuple[str, ...]) -> list[Option]:
    """What `8`, `8m` or `3 weeks` could mean, each as a number of days."""
    match = re.fullmatch(r"([0-9]{1,6}) *([a-z]*)", typed.casefold())
    if not match or not int(match[1]):
        return []
    meant = [unit for unit in (UNITS if match[2] else units) if unit.startswith(match[2])]
    days = {unit: int(match[1]) * UNITS[unit] for unit in meant}
    return [
        Option(str(days[unit]), count(int(match[1]), unit[:-1]), "" if unit == "days" else count(days[unit], "day"))
        for unit in meant
    ]


def _usual_lengths(state: State) -> list[Option]:
    rest = [Option(str(state.days_left), f"The other {dates.span(state.days_left)}")] if state.days_left else []
    days, source = passing.usual_days(state), house.source(state, house.DOWNTIME_DAYS)
    week = (
        [Option(USUAL, "The usual downtime", f"{count(days, 'day')} left of it ({source})")]
        if state.phase is not Phase.MISSION
        else []
    )
    month = [Option(str(dates.MONTH), "A month")] if state.days_left != dates.MONTH else []
    if phases.short(state, *Stage):
        return [*week, *rest, *month]
    return [*rest, *week, *month] if days else [*rest, *month, *week]


def pass_time(desk: Desk, form: Form) -> Deed:
    state = form.state
    if reason := phases.obstacle(state, "advance"):
        raise Refusal(reason)

    def preview(answer: str) -> list[str]:
        days = passing.usual_days(state) if answer == USUAL else DAYS.parse(answer)
        ahead = [f"in {count(each.wait, 'day')} {each.text}" for each in passing.ahead(desk.state, days)]
        veiled = ["v shows what lies ahead"] if not desk.sight.secrets and sheets.uses_profit(state) else []
        return [
            " · ".join([f"To {dates.date(state, state.day + days)}, stopping early for any decision", *ahead, *veiled])
        ]

    form.title = "Pass time"
    usual = _usual_lengths(state)
    question = Question("length", "how long", "or type one, as 10, 3w or 6m", usual, preview=preview, peekable=True)
    question.suggest = lambda typed: lengths(typed, ("days", "months")) if typed else usual
    answer = form.ask(question)
    return desk.commit([language.line("advance", days=None if answer == USUAL else DAYS.parse(answer), stop=True)])


def mission(ending: bool) -> Callable[[Desk, Form], Deed]:
    def flow(desk: Desk, form: Form) -> Deed:
        if reason := phases.obstacle(form.state, "mission end" if ending else "mission start"):
            raise Refusal(reason)
        return _end(desk, form) if ending else _start(desk, form)

    return flow


def _briefed(desk: Desk, lines: list[str]) -> Deed:
    def deed() -> None:
        desk.commit(lines)()
        desk.notice, desk.layer = None, pages.briefing(desk)

    return deed


def _start(desk: Desk, form: Form) -> Deed:
    state = form.state
    idle = [who.name for who in sheets.party(state) if sheets.slots_left(state, who)] if state.uses_slots else []
    form.title = f"End downtime {state.downtime}"
    form.confirm("starts the mission", [f"Slots left unspent will be lost: {listing(idle)}."] if idle else [])
    return _briefed(desk, ["mission start"])


def _end(desk: Desk, form: Form) -> Deed:
    form.title = "End the mission"
    options = [
        Option("end", "End it, and begin downtime", "boons lapse, slots refill"),
        Option("again", "Go straight into another mission", "unspent boons are kept"),
    ]
    if form.choose("ending", "next", options) == "end":
        return desk.commit(["mission end"])
    return _briefed(desk, ["mission end keep=yes", "mission start"])


def spend(desk: Desk, form: Form) -> Deed:
    if reason := phases.obstacle(form.state, "spend"):
        raise Refusal(f"boons are spent in a mission, and {reason}")
    first, options = declarer(desk), {}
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
    return desk.commit([form.choose("boon", "boon", list(options.values()))])
