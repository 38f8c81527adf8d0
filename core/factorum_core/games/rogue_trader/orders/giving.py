"""Giving a background order, hiring and assisting on the way."""

from msgspec.structs import replace

from factorum_core.common.declare import KEEP, KIND, TEMPLATE, WAIVE, declare, template_values
from factorum_core.engine import phases, sheets
from factorum_core.engine.commands import Command
from factorum_core.forms.action import Key
from factorum_core.forms.declaring import DECLARE, completed
from factorum_core.forms.endeavour_menu import preview
from factorum_core.forms.fill import detour, fill, given, learn_skills, question_for
from factorum_core.forms.form import Flow, Form, Open, Option, Question, Result
from factorum_core.forms.lengths import length
from factorum_core.forms.rolling import roll_for
from factorum_core.games.rogue_trader import data
from factorum_core.games.rogue_trader.acquisition import rules as acquisition
from factorum_core.games.rogue_trader.acquisition.actions import ask_acquisition
from factorum_core.games.rogue_trader.assets import grades
from factorum_core.games.rogue_trader.data import ASSETS
from factorum_core.games.rogue_trader.dynasty.actions import open_ledger
from factorum_core.games.rogue_trader.orders import order_dice, order_fields
from factorum_core.games.rogue_trader.orders.assisting import assist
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
from factorum_core.model.fields import Fields
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import Character, State
from factorum_core.model.text import find, signed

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
    kept = [template for template in form.state.templates if template.kind == BACKGROUND.key]
    rescue = [Option(f"End {order[MISFORTUNE]}"[: NAME.longest])] if MISFORTUNE in order else []
    question = question_for(form.state, NAME, order)
    question.options = [*rescue, *(Option(template.name, note="kept order") for template in kept)]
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
    orders = {crew.id: order.but(HIRELINGS(crew.name)) for crew in crews}
    orders |= {grade: order.but(QUALITY(grade)) for grade in FREE}

    def named(*, out: bool) -> list[Option]:
        wanted = (crew for crew in crews if order_fields.is_out(state, crew) == out)
        return [Option(crew.id, crew.name, order_fields.crew_note(state, crew)) for crew in wanted]

    def worth(grade: str) -> str:
        return f"{signed(order_dice.HIRELINGS[grade])} to Command"

    unnamed = [Option(grade, f"Unnamed, {grade}", worth(grade)) for grade in FREE]
    hire = [Option(grade, f"Acquire {grade} ones", f"{worth(grade)}, after a test") for grade in TO_BE_ACQUIRED]
    question = Question(CREW, "hirelings", options=[*named(out=False), *unnamed, *hire, *named(out=True)])
    question.preview = lambda answer: preview(state, orders[answer]) if answer in orders else []
    if form.answers.get(CREW) not in (*TO_BE_ACQUIRED, *orders):
        form.answers.pop(CREW, None)
    return orders.get(form.ask(question))


def _hire(form: Form, order_flow: Flow) -> Result:
    """Acquire hirelings, and then take the order up again, with them if they were secured."""
    form.title = "Hiring · an acquisition test"
    wanted = acquisition.acquire(acquisition.KIND(data.HIRELINGS), grades.QUALITY(form.answers[CREW]))
    hiring = ask_acquisition(form, wanted, HIRING)
    answers = {key: answer for key, answer in form.answers.items() if key != CREW and not key.startswith(HIRING)}
    return form.commit(hiring, then=Open(order_flow, answers | {HIRED: hiring[acquisition.NAME]}))


def _ask_terms(form: Form, order: Command, answered: Fields = ()) -> Command:
    """Ask for what only the GM sets of an order: its time, its reward, its gear and its assists."""
    settled = (WHO, NAME, DAYS, MONTHS, HIRELINGS, QUALITY, ASSISTS, WAIVE, TEMPLATE)
    order = fill(form, _standard_time(form, order), preview=preview, leave_out=(*settled, *answered))
    question = question_for(form.state, ASSISTS, order)
    question.initial, question.default = "", str(order[ASSISTS])
    question.options = [Option(question.default), Option(ROLL_HERE, "Roll them here", "each character tests a skill")]
    question.preview = lambda text: preview(form.state, order if text == ROLL_HERE else given(order, ASSISTS, text))
    ago = length(AGO.key, "it went out", [Option("0", "Today")], ("day", "month"))
    question.extras = [
        Option(AGO.key, note=f"{order[AGO]} · {AGO.help}", detour=ago),
        *(detour(form.state, field, order) for field in (ACHIEVEMENT, KEEP)),
    ]
    assists = form.ask(question)
    return order if assists == ROLL_HERE else given(order, ASSISTS, assists)


def _obstacle(state: State, _: Character | None) -> str | None:
    """Why no order can be given now, if none can."""
    return phases.a_short_one_is_due(state, None)


def _on_to_its_dice(form: Form, _: Command) -> Open:
    number = form.state.next_endeavour
    return Open(assist(number, to_command=True) if form.answers[ASSISTS.key] == ROLL_HERE else roll_for(number))


def _rule(form: Form, order: Command) -> Command:
    """Ask for the terms of a proposed order. Whatever its player left blank stays so."""
    open_ledger(form)
    return completed(form, _ask_terms(form, order, BACKGROUND.players))


def _prompt(form: Form, start: Command) -> Result:
    """Give an order, led by the character under the cursor, or against the misfortune under it."""
    if reason := _obstacle(form.state, None):
        raise Refusal(reason)
    order, form.title = start, "Background order"
    if form.cursor.misfortune:
        misfortune = MISFORTUNES.by_id(form.state, form.cursor.misfortune)
        if misfortune is None or misfortune not in order_fields.rescuable(form.state):
            raise Refusal("an order can be sent only against a misfortune that is shown and spiralling")
        order = order.but(MISFORTUNE(misfortune.name))
        form.title += f" against {misfortune.name}"
    if WHO not in order:
        pointed = CHARACTERS.by_id(form.state, form.cursor.character)
        order = order.but(WHO((pointed if pointed and pointed.status == "present" else _leader(form)).name))
    form.title += f" · {order[WHO]}"
    open_ledger(form)
    order = _standard_time(form, order if NAME in order else _name(form, order))
    learn_skills(form, lambda: sheets.skill_used(sheets.character(form.state, order[WHO]), COMMAND))
    crewed = order if HIRELINGS in order or QUALITY in order else _crew(form, order)
    if crewed is None:
        return _hire(form, GIVE_ORDER.flow(start, form.cursor))
    return form.commit(completed(form, _ask_terms(form, crewed)), then=_on_to_its_dice(form, crewed))


GIVE_ORDER = replace(
    DECLARE,
    start=declare(KIND(BACKGROUND.key)),
    prompt=_prompt,
    rule=_rule,
    then=_on_to_its_dice,
    unavailable=_obstacle,
    key=Key(
        "b", "Give a background order; on a misfortune, against it", "order", essential=True, begins="gives an order"
    ),
)
