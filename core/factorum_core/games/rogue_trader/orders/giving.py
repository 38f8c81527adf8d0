"""Giving a background order, hiring and assisting on the way."""

from collections.abc import Collection

from msgspec.structs import replace

from factorum_core.common.declare import KEEP, KIND, declare, template_values
from factorum_core.engine import offers, phases, sheets
from factorum_core.engine.commands import Command
from factorum_core.forms.declaring import DECLARE, completed
from factorum_core.forms.endeavour_menu import preview
from factorum_core.forms.fill import answered, detour, given, learn_skills, question_for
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
    GEAR,
    HIRELINGS,
    MISFORTUNE,
    MONTHS,
    NAME,
    PROFIT,
    QUALITY,
    THEME,
    TO_BE_ACQUIRED,
    VENTURE,
    WITH,
)
from factorum_core.model import dates
from factorum_core.model.categories import CHARACTERS, MISFORTUNES
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import AnyField, Fields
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


def _crew(form: Form, order: Command, extras: list[Option]) -> Command | None:
    """The order with its hirelings, or None if the GM wants to acquire some first."""
    state = form.state
    crews, hired = order_fields.crews(state), ASSETS.find(state, form.answers.get(HIRED, ""))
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
    question.default, question.extras = hired.id if hired else None, extras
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


def _other_terms(form: Form, order: Command, settled: Collection[str] = ()) -> tuple[Command, list[Option]]:
    """The order with whatever terms have been given behind Tab, and the choices that Tab offers."""
    state = form.state
    lists = (field for field in (WITH, VENTURE, MISFORTUNE) if offers.for_field(state, field, order))
    optional: Fields = (GEAR, *lists, THEME, ACHIEVEMENT, KEEP)
    fields = [field for field in optional if field.key not in settled]
    rolled_here = form.answers.get(ASSISTS.key) == ROLL_HERE
    order = answered(form, order, [*fields, AGO, *([] if rolled_here else [ASSISTS])])

    def offered(field: AnyField) -> Option:
        option = detour(state, field, order)
        assert option.detour
        option.detour.preview = lambda text: preview(state, order if text == ROLL_HERE else given(order, field, text))
        if field is ASSISTS:
            here = Option(ROLL_HERE, "Roll them here", "each explorer tests a skill")
            option.detour.options, option.detour.initial = [Option(str(order[ASSISTS])), here], ""
        return option

    ago = length(AGO.key, "it went out", [Option("0", "Today")], ("day", "month"))
    extras = [offered(field) for field in (fields[0], ASSISTS, *fields[1:])]
    return order, [*extras, Option(AGO.key, note=f"{order[AGO]} · {AGO.help}", detour=ago)]


def _ask_reward(form: Form, order: Command, extras: list[Option]) -> Command:
    """Ask for the Profit Factor, and for the points of an order that serves an Endeavour."""

    def ask(field: AnyField, so_far: Command) -> Command:
        question = question_for(form.state, field, so_far)
        question.extras = [extra for extra in extras if extra.value != field.key]
        question.preview = lambda text: preview(form.state, given(so_far, field, text))
        return given(so_far, field, form.ask(question))

    order = ask(PROFIT, order)
    return ask(ACHIEVEMENT, order) if VENTURE in order else order


def _obstacle(state: State, _: Character | None) -> str | None:
    """Why no order can be given now, if none can."""
    return phases.a_short_one_is_due(state, None)


def _on_to_its_dice(form: Form, _: Command) -> Open:
    number = form.state.next_endeavour
    return Open(assist(number, to_command=True) if form.answers.get(ASSISTS.key) == ROLL_HERE else roll_for(number))


def _rule(form: Form, order: Command) -> Command:
    """Ask for the terms of a proposed order. Whatever its player left blank stays so."""
    open_ledger(form)
    theirs = {field.key for field in BACKGROUND.players}
    return completed(form, _ask_reward(form, *_other_terms(form, _standard_time(form, order), theirs)))


def _prompt(form: Form, start: Command) -> Result:
    """Give an order, led by the character under the cursor, or against the misfortune under it."""
    if reason := _obstacle(form.state, None):
        raise Refusal(reason)
    order, form.title = start, "Order"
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
    order, extras = _other_terms(form, order)
    has_crew = HIRELINGS in order or QUALITY in order
    if form.cursor.misfortune and not (has_crew or VENTURE in order):  # ending the misfortune is its reward
        order = answered(form, order, [PROFIT])
        extras.append(detour(form.state, PROFIT, order))
    else:
        order = _ask_reward(form, order, extras)
    crewed = order if has_crew else _crew(form, order, extras)
    if crewed is None:
        return _hire(form, GIVE_ORDER.flow(start, form.cursor))
    return form.commit(completed(form, crewed), then=_on_to_its_dice(form, crewed))


GIVE_ORDER = replace(
    DECLARE,
    start=declare(KIND(BACKGROUND.key)),
    prompt=_prompt,
    rule=_rule,
    then=_on_to_its_dice,
    unavailable=_obstacle,
)
