"""Giving a background order, hiring and assisting on the way."""

from collections.abc import Callable, Sequence

from factorum_core import misfortunes, sheets
from factorum_core.endeavours import background
from factorum_core.endeavours.background import AGO, ASSISTS, BACKGROUND, DAYS, HIRELINGS, MONTHS, NAME, QUALITY
from factorum_core.engine import odds, offers, phases
from factorum_core.engine.commands import Command, command
from factorum_core.forms.declaring import foresee
from factorum_core.forms.filling import answered, detour, fill, given, learn_skills, question_for
from factorum_core.forms.form import Action, Form, Option, Question
from factorum_core.model import dates
from factorum_core.model.checks import Check
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import D100, MODIFIER, SKILL, WHO
from factorum_core.model.state import Character, Misfortune, Stage, State
from factorum_core.model.text import find, percent
from factorum_core.verbs import dynasty
from factorum_core.verbs.declaring import KEEP, WAIVE
from factorum_tui.gm.flows.declaring import settle_needs
from factorum_tui.gm.flows.lengths import length
from factorum_tui.gm.flows.rolling import roll_for
from factorum_tui.gm.state import DashboardFlow, DashboardState

HIRE, ROLL_HERE, DONE = "+hire", "roll", "+done"


def _test_told(check: Check, partial: Command) -> list[str]:
    return [
        check.working(),
        check.roll(partial[D100]).told() if D100 in partial else f"{percent(odds.chance(check))} to succeed",
    ]


def open_ledger(form: Form) -> None:
    """The first thing that touches Profit Factor asks what it is, or it would be counted from 0."""
    if not sheets.uses_profit(form.state):
        form.add(fill(form, command("dynasty"), scope="dynasty/", context=["This opens the dynasty's ledger."]))


def acquisition(form: Form, base: Command, scope: str = "") -> Command:
    def preview(state: State, partial: Command) -> Sequence[str]:
        return _test_told(dynasty.acquisition(state, partial), partial)

    whole = fill(form, base, preview=preview, new=True, scope=scope, leave_out=(D100.key,))
    return _die(form, whole, preview, scope)


def _die(form: Form, whole: Command, preview: Callable[[State, Command], Sequence[str]], scope: str = "") -> Command:
    question = question_for(form.state, D100, whole, scope + D100.key)
    question.help, question.preview = "", lambda text: preview(form.state, given(whole, D100, text))
    question.extras = [detour(form.state, MODIFIER, whole, scope + MODIFIER.key)]
    return given(whole, D100, form.ask(question))


def assist(number: int, *, to_command: bool = False) -> DashboardFlow:
    """One character's test. With `to_command`, another follows until the GM goes on to the Command test."""

    def flow(dash: DashboardState, form: Form) -> Action:
        e = sheets.endeavour(form.state, number)
        form.title = f"Assist · {BACKGROUND.label(e)}"
        made = {test.who: test.told() for test in background.order_of(e).assists}
        others = [
            Option(who.name, note=made.get(who.name, "")) for who in sheets.party(form.state) if who.name != e.who
        ]
        others.sort(key=lambda each: bool(each.note))
        onward = [Option(DONE, "On to the Command test")] if to_command else []
        if not others + onward:
            raise Refusal("nobody else is in the party to assist")
        waiting = [each for each in others if not each.note]
        who = form.choose("who", "who assists", waiting + onward + others[len(waiting) :])
        if who == DONE:
            return lambda: dash.ask(roll_for(number, Stage.DECLARED))
        whole = command("assist" if e.stage is Stage.DECLARED else "late-assist", id=number, who=who)
        whole = given(whole, SKILL, form.ask(question_for(form.state, SKILL, whole)))
        whole = answered(form, whole, [MODIFIER])
        learn_skills(form, lambda: dynasty.assistance(form.state, e, whole))
        whole = _die(form, whole, lambda state, partial: _test_told(dynasty.assistance(state, e, partial), partial))
        return dash.commit(form.finish(whole), assist(number, to_command=True) if to_command else None)

    return flow


def _leader(form: Form) -> str:
    def command_of(who: Character) -> int:
        skill = find(who.skills, "Command")
        return skill.total if skill else -1

    party = sorted(sheets.whole_party(form.state), key=lambda who: -command_of(who))
    options = [Option(who.name, note=f"Command {command_of(who)}" if command_of(who) >= 0 else "") for who in party]
    return form.choose("leader", "who commands", options)


def _crew(form: Form, order: Command) -> Command | None:
    """The order with its hirelings, or None if the GM wants to hire some first."""
    named = [Option(f"={each.value}", each.value, each.note) for each in offers.hirelings(form.state, order)]
    busy = [each for each in named if offers.is_out(form.state, each.label)]
    unnamed = [
        Option(each.value, f"Unnamed, {each.value}", each.note) for each in offers.for_field(form.state, QUALITY, order)
    ]

    def crewed(answer: str) -> Command:
        return given(order, HIRELINGS, answer[1:]) if answer.startswith("=") else given(order, QUALITY, answer)

    hire = Option(HIRE, "Hire new ones", "an acquisition test")
    question = Question(
        "crew", "hirelings", options=[*(each for each in named if each not in busy), *unnamed, hire, *busy]
    )
    question.preview = lambda answer: [] if answer == HIRE else foresee(form.state, crewed(answer))
    answer = form.ask(question)
    return None if answer == HIRE else crewed(answer)


def _hire(dash: DashboardState, form: Form, flow: DashboardFlow) -> Action:
    form.title = "Hiring · an acquisition test"
    hiring = acquisition(form, command("acquire"), "hire/")

    def action() -> None:
        dash.commit(form.finish(hiring))()
        answers = {key: answer for key, answer in form.answers.items() if key != "crew" and not key.startswith("hire/")}
        hired = find(dash.state.assets, hiring[dynasty.ASSET])
        dash.go_on(flow, answers | ({"crew": f"={hired.name}"} if hired else {}))

    return action


def _name(form: Form, order: Command, against: str | None) -> Command:
    """The order's name, or a kept order with all its terms."""
    kept = [each for each in form.state.templates if each.kind == BACKGROUND.key]
    question = question_for(form.state, NAME, order)
    question.options = [Option(each.name, note="kept order") for each in kept]
    question.options = [*([Option(f"End {against}"[: NAME.longest])] if against else []), *question.options]
    name = form.ask(question)
    template = find(kept, name)
    return Command(order.verb, values=order.values | template.values) if template else given(order, NAME, name)


def give_order(leader: str | None, against: str | None) -> DashboardFlow:
    def flow(dash: DashboardState, form: Form) -> Action:
        if reason := phases.order_obstacle(form.state):
            raise Refusal(reason)
        form.title = f"Background order{f' against {against}' if against else ''}"
        order = command("declare", endeavour=BACKGROUND.key, who=leader or _leader(form), misfortune=against)
        form.title += f" · {order[WHO]}"
        open_ledger(form)
        order = _name(form, order, against)
        if DAYS not in order and MONTHS not in order:
            usual = [Option(str(months * dates.MONTH), f"{months} months") for months in (3, 6, 12)]
            order = given(order, DAYS, form.ask(length("length", "standard time", usual, ("months", "days"))))
        learn_skills(form, lambda: sheets.skill_used(sheets.character(form.state, order[WHO]), "Command"))
        if HIRELINGS not in order and QUALITY not in order:
            if (crewed := _crew(form, order)) is None:
                return _hire(dash, form, flow)
            order = crewed
        settled = (WHO, NAME, DAYS, MONTHS, HIRELINGS, QUALITY, ASSISTS, WAIVE)
        order = fill(form, order, preview=foresee, leave_out=("template", *(field.key for field in settled)))
        question = question_for(form.state, ASSISTS, order)
        question.initial, question.default = "", str(order[ASSISTS])
        question.options = [
            Option(question.default),
            Option(ROLL_HERE, "Roll them here", "each character tests a skill"),
        ]
        question.preview = lambda text: foresee(form.state, order if text == ROLL_HERE else given(order, ASSISTS, text))
        ago = length(AGO.key, "it went out", [Option("0", "Today")], ("days", "months"))
        question.extras = [
            Option(AGO.key, note=f"{order[AGO]} · {AGO.help}", detour=ago),
            *(detour(form.state, field, order) for field in (background.ACHIEVEMENT, KEEP)),
        ]
        assists = form.ask(question)
        lines = settle_needs(form, order if assists == ROLL_HERE else given(order, ASSISTS, assists))

        def action() -> None:
            number = dash.acknowledge(dash.campaign.batch(lines)).entries[-1].endeavour
            dash.go_on(assist(number, to_command=True) if assists == ROLL_HERE else roll_for(number, Stage.DECLARED))

        return action

    return flow


def order_here(dash: DashboardState) -> DashboardFlow:
    """Led by the character under the cursor, or against the misfortune under it."""
    subject = dash.subject
    if isinstance(subject, Misfortune):
        if not find(misfortunes.rescuable(dash.state), subject.name):
            raise Refusal(
                f"{subject.name} is {'hidden' if subject.hidden else subject.state}, so no order can be sent against it"
            )
        return give_order(None, subject.name)
    return give_order(subject.name if isinstance(subject, Character) and subject.status == "present" else None, None)
