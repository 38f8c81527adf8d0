"""Giving a background order, hiring and assisting on the way."""

from factorum_core.common.declare import KEEP, KIND, TEMPLATE, WAIVE, declare, template_values
from factorum_core.engine import sheets
from factorum_core.engine.commands import Command
from factorum_core.forms.declaring import completed
from factorum_core.forms.endeavour_menu import foresee
from factorum_core.forms.fill import detour, fill, given, learn_skills, question_for
from factorum_core.forms.form import Flow, Form, Open, Option, Question, Result
from factorum_core.forms.lengths import length
from factorum_core.forms.rolling import roll_for
from factorum_core.games.rogue_trader import data
from factorum_core.games.rogue_trader.data import ASSETS
from factorum_core.games.rogue_trader.dynasty import acquisition, grades
from factorum_core.games.rogue_trader.forms.asset_forms import ask_acquisition
from factorum_core.games.rogue_trader.forms.dice_forms import assist, open_ledger
from factorum_core.games.rogue_trader.forms.shortcuts import order_obstacle
from factorum_core.games.rogue_trader.orders import order_dice, order_fields
from factorum_core.games.rogue_trader.orders.background import BACKGROUND, COMMAND
from factorum_core.games.rogue_trader.orders.order_fields import (
    ACHIEVEMENT,
    AGO,
    ASSISTS,
    DAYS,
    FREE,
    HIRELINGS,
    MISFORTUNE,
    MONTHS,
    NAME,
    QUALITY,
    TO_BE_ACQUIRED,
)
from factorum_core.model import dates
from factorum_core.model.categories import CHARACTERS, MISFORTUNES
from factorum_core.model.errors import Refusal
from factorum_core.model.records import Id
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import Character, State
from factorum_core.model.text import find, signed
from factorum_core.views.types import Cursor

ROLL_HERE = "roll"
CREW, HIRED, HIRING = "crew", "+hired", "hire/"


def _leader(form: Form) -> Character:
    def command_of(who: Character) -> int:
        skill = find(who.skills, COMMAND)
        return skill.total if skill else -1

    def option(who: Character) -> Option:
        return Option(who.id, who.name, f"{COMMAND} {command_of(who)}" if command_of(who) >= 0 else "")

    party = sorted(sheets.whole_party(form.state), key=lambda who: -command_of(who))
    return form.pick("leader", "who commands", [(option(who), who) for who in party])


def _name(form: Form, order: Command) -> Command:
    """The order's name, or a kept order with all its terms."""
    kept = [each for each in form.state.templates if each.kind == BACKGROUND.key]
    rescue = [Option(f"End {order[MISFORTUNE]}"[: NAME.longest])] if MISFORTUNE in order else []
    question = question_for(form.state, NAME, order)
    question.options = [*rescue, *(Option(each.name, note="kept order") for each in kept)]
    name = form.ask(question)
    template = find(kept, name)
    return order.plus(template_values(form.state, template)) if template else given(order, NAME, name)


def _standard_time(form: Form, order: Command) -> Command:
    if DAYS in order or MONTHS in order:
        return order
    usual = [Option(str(months * dates.MONTH), f"{months} months") for months in (3, 6, 12)]
    return given(order, DAYS, form.ask(length("length", "standard time", usual, ("month", "day"))))


def _crew(form: Form, order: Command) -> Command | None:
    """The order with its hirelings, or None if the GM wants to acquire some first."""
    state = form.state
    if CREW not in form.answers and (hired := ASSETS.find(state, form.answers.get(HIRED, ""))):
        return order.but(HIRELINGS(hired.name))
    crews = order_fields.crews(state)
    orders = {each.id: order.but(HIRELINGS(each.name)) for each in crews}
    orders |= {grade: order.but(QUALITY(grade)) for grade in FREE}

    def named(*, out: bool) -> list[Option]:
        wanted = (each for each in crews if order_fields.is_out(state, each) == out)
        return [Option(each.id, each.name, order_fields.crew_note(state, each)) for each in wanted]

    def worth(grade: str) -> str:
        return f"{signed(order_dice.HIRELINGS[grade])} to Command"

    unnamed = [Option(grade, f"Unnamed, {grade}", worth(grade)) for grade in FREE]
    hire = [Option(grade, f"Acquire {grade} ones", f"{worth(grade)}, after a test") for grade in TO_BE_ACQUIRED]
    question = Question(CREW, "hirelings", options=[*named(out=False), *unnamed, *hire, *named(out=True)])
    question.preview = lambda answer: foresee(state, orders[answer]) if answer in orders else []
    if form.answers.get(CREW) not in (*TO_BE_ACQUIRED, *orders):
        form.answers.pop(CREW, None)
    return orders.get(form.ask(question))


def _hire(form: Form, order_flow: Flow) -> Result:
    """The order is taken up again afterwards, with the new hirelings if they were secured."""
    form.title = "Hiring · an acquisition test"
    wanted = acquisition.acquire(acquisition.KIND(data.HIRELINGS), grades.QUALITY(form.answers[CREW]))
    hiring = ask_acquisition(form, wanted, HIRING)
    answers = {key: answer for key, answer in form.answers.items() if key != CREW and not key.startswith(HIRING)}
    return form.commit(hiring, then=Open(order_flow, answers | {HIRED: hiring[acquisition.NAME]}))


def ask_terms(form: Form, order: Command) -> Command:
    """Whatever is the GM's to set: its time, its reward, its gear and its assists."""
    settled = (WHO, NAME, DAYS, MONTHS, HIRELINGS, QUALITY, ASSISTS, WAIVE, TEMPLATE)
    order = fill(form, _standard_time(form, order), preview=foresee, leave_out=settled)
    question = question_for(form.state, ASSISTS, order)
    question.initial, question.default = "", str(order[ASSISTS])
    question.options = [Option(question.default), Option(ROLL_HERE, "Roll them here", "each character tests a skill")]
    question.preview = lambda text: foresee(form.state, order if text == ROLL_HERE else given(order, ASSISTS, text))
    ago = length(AGO.key, "it went out", [Option("0", "Today")], ("day", "month"))
    question.extras = [
        Option(AGO.key, note=f"{order[AGO]} · {AGO.help}", detour=ago),
        *(detour(form.state, field, order) for field in (ACHIEVEMENT, KEEP)),
    ]
    assists = form.ask(question)
    return order if assists == ROLL_HERE else given(order, ASSISTS, assists)


def on_to_its_dice(form: Form) -> Open:
    number = form.state.next_endeavour
    return Open(assist(number, to_command=True) if form.answers[ASSISTS.key] == ROLL_HERE else roll_for(number))


def give_order(leader: Id = "", against: Id = "", start: Command | None = None) -> Flow:
    def flow(form: Form) -> Result:
        if reason := order_obstacle(form.state):
            raise Refusal(reason)
        order, form.title = start or declare(KIND(BACKGROUND.key)), "Background order"
        if against:
            misfortune = MISFORTUNES.by_id(form.state, against)
            if misfortune is None or misfortune not in order_fields.rescuable(form.state):
                raise Refusal("an order can be sent only against a misfortune that is shown and spiralling")
            order = order.but(MISFORTUNE(misfortune.name))
            form.title += f" against {misfortune.name}"
        if WHO not in order:
            order = order.but(WHO((sheets.character_by_id(form.state, leader) if leader else _leader(form)).name))
        form.title += f" · {order[WHO]}"
        open_ledger(form)
        order = _standard_time(form, order if NAME in order else _name(form, order))
        learn_skills(form, lambda: sheets.skill_used(sheets.character(form.state, order[WHO]), COMMAND))
        crewed = order if HIRELINGS in order or QUALITY in order else _crew(form, order)
        if crewed is None:
            return _hire(form, flow)
        return form.commit(completed(form, ask_terms(form, crewed)), then=on_to_its_dice(form))

    return flow


def order_here(state: State, cursor: Cursor) -> Flow:
    """Led by the character under the cursor, or against the misfortune under it."""
    who = CHARACTERS.by_id(state, cursor.character)
    return give_order(who.id if who and who.status == "present" else "", cursor.misfortune)
