"""What can be done to an order once it is given."""

from collections.abc import Iterable

from factorum_core.common import declare
from factorum_core.engine import phases, sheets
from factorum_core.engine.commands import Command, Extension, assign, verb
from factorum_core.engine.game import Stored
from factorum_core.engine.hooks import Hooks, Job, Task
from factorum_core.engine.turn import Turn
from factorum_core.games.rogue_trader.data import KEY, Dynasty, Order
from factorum_core.games.rogue_trader.dice import RULES
from factorum_core.games.rogue_trader.orders import background, order_dice, order_fields
from factorum_core.games.rogue_trader.orders.background import BACKGROUND
from factorum_core.games.rogue_trader.orders.order_fields import ASSISTS, NAME, REPORT_FIELDS
from factorum_core.model import dates
from factorum_core.model.checks import Check, Test
from factorum_core.model.errors import Refusal, Unmet
from factorum_core.model.fields import AnyField, Flag, Number, Offer
from factorum_core.model.log import Topic
from factorum_core.model.records import Filled, Link
from factorum_core.model.shared_fields import D100, MODIFIER, SKILL, WHO
from factorum_core.model.state import Endeavour, Phase, Skill, Stage, State
from factorum_core.model.text import count
from factorum_core.model.wording import Clause, Wording


def _orders(state: State, _: Filled) -> list[Offer]:
    return [Offer(str(e.number), e[NAME]) for e in order_fields.orders(state)]


def _not_an_unrolled_order(_: State, named: Endeavour | None) -> str | None:
    if named is None or KEY not in named.data:
        return "only an order takes assists"
    return None if named.stage is Stage.DECLARED else f"order {named.number} is already rolled; use late-assist"


ASSIST = phases.Move((_not_an_unrolled_order,), Phase.ROLL)

ID = declare.ID.but(help="the order's number", offers=_orders)
DELAY = Number(
    "delay", "days later, or sooner if negative; secret", low=-dates.MAX_DAYS, high=dates.MAX_DAYS, secret=True
)
CHANCE = Number("chance", "the chance of success", high=100)
WAIVE = declare.WAIVE.but(help=f"allow a chance above {order_dice.MAX_CHANCE}")
HELD = Flag("held", "whether the report is held back", default=True)
TERMS: dict[AnyField, str] = {
    NAME.but(required=False): "goes by “{}”",
    order_fields.PROFIT.but(ask=False): "promises {} Profit Factor",
    order_fields.ACHIEVEMENT: "is worth {:,} in achievement",
    order_fields.DAYS.but(ask=False): "is reckoned at {:,} days",
}

ASSISTS_WELL = Wording("assists", "lends {skill} to “{order}”: {test}, worth {bonus:signed}{chance}", recap="")
ASSISTS_IN_VAIN = Wording("assists-in-vain", "lends {skill} to “{order}”: {test}, to no avail{chance}", recap="")
CHANCE_NOW = Wording("chance-now", ". The chance stands at {chance}%")
OVERTAKEN = Wording("overtaken", "Events overtake the order “{order}”: it now {terms}")


def assistance(state: State, e: Endeavour, command: Filled) -> Check:
    who = sheets.present(state, command[WHO])
    if who.id in e.members:
        raise Refusal(f"{who.name} leads this endeavour, and only others can assist")
    rolled = sum(test.who_id != who.id for test in Order.of(e).assists)
    if e[ASSISTS] and not e.waived and e[ASSISTS] + rolled >= background.possible_assists(state, e):
        raise Refusal(
            f"each explorer assists once, and this order already counts {count(e[ASSISTS] + rolled, 'assist')}"
        )
    return RULES.check(who, sheets.skill_used(who, command[SKILL]), [], command).in_place_of(command[SKILL])


def _assist(turn: Turn, e: Endeavour, command: Command) -> Test:
    order, test = Order.of(e), assistance(turn.state, e, command).roll(turn.die(D100, command))
    order.assists = [*(assist for assist in order.assists if assist.who_id != test.who_id), test]
    return test


def _tell_assist(turn: Turn, e: Endeavour, test: Test, chance: Clause | None = None) -> None:
    wording, skill = ASSISTS_WELL if test.success else ASSISTS_IN_VAIN, Link(test.skill, test.skill_id)
    what = wording(skill=skill, order=e[NAME], bonus=order_dice.ASSIST, chance=chance)
    turn.say(Topic.ROLL, what, sheets.character_by_id(turn.state, test.who_id), tests=[test])


def sent(state: State, command: Command) -> Endeavour:
    e = sheets.endeavour(state, command[ID])
    if KEY not in e.data:
        raise Refusal(f"number {e.number} is not an order")
    if e.stage is Stage.DECLARED:
        raise Refusal(f"order {e.number} still waits for its Command test")
    return e


@verb(
    "Make one character's test to assist an order",
    "assist 2 Mira skill=Navigation d100=31",
    words=(ID, WHO),
    keys=(SKILL, MODIFIER, D100),
    players=(ID, SKILL),
    routine=(ID, SKILL),
    die=D100,
)
def assist(turn: Turn, command: Command) -> None:
    e = sheets.endeavour(turn.state, command[ID])
    ASSIST.make(turn.state, e)
    _tell_assist(turn, e, _assist(turn, e, command))


@verb(
    "Assist an order that has gone out; its Command die stays",
    "late-assist 2 Mira skill=Navigation d100=31",
    words=(ID, WHO),
    keys=(SKILL, MODIFIER, D100),
    die=D100,
)
def late_assist(turn: Turn, command: Command) -> None:
    state, e = turn.state, sent(turn.state, command)
    order, before = Order.of(e), e.tests[0]
    test = _assist(turn, e, command)
    as_it_was = Skill(before.skill_id, before.skill, before.parts[0].value)
    check = RULES.check(sheets.actor(state, e), as_it_was, background.command_modifiers(e), e.adjustments[0])
    e.tests = [check.roll(before.die)]
    if e.tests[0].target != before.target:
        order.chance = order_dice.chance(state, e.tests[0])
    background.seal(state, e)
    _tell_assist(turn, e, test, CHANCE_NOW(chance=order.chance) if order_fields.odds_are_public(state) else None)


def _new_chance(command: Command) -> str:
    if command[CHANCE] <= order_dice.MAX_CHANCE:
        return f"has its chance set at {command[CHANCE]}%"
    if not command[WAIVE]:
        raise Unmet(f"A chance of {command[CHANCE]}%", [f"a ruling, for the most is {order_dice.MAX_CHANCE}%"])
    return f"has its chance set at {command[CHANCE]}% (the GM waives the cap of {order_dice.MAX_CHANCE}%)"


@verb(
    "Delay, hasten or change the reward of a running order",
    "adjust 2 delay=+30 profit=3",
    words=(ID,),
    keys=(DELAY, *TERMS, CHANCE, WAIVE, *order_dice.SEALED_DICE),
)
def adjust(turn: Turn, command: Command) -> None:
    state, e = turn.state, sent(turn.state, command)
    name = e[NAME]
    terms = [wording.format(command[field]) for field, wording in TERMS.items() if field in command]
    e.values |= {field.key: command[field] for field in TERMS if field in command}
    if assign(Order.of(e), command, CHANCE):
        if order_fields.odds_are_public(state):
            terms.append(_new_chance(command))
        else:
            turn.say(Topic.NOTE, f"“{name}” {_new_chance(command)}", secret=True)
    if terms:
        turn.say(Topic.NOTE, OVERTAKEN(order=name, terms=terms), who=sheets.members(state, e))
    dice = {die.key: command[die] for die in order_dice.SEALED_DICE if die in command}
    e.typed_dice |= dice
    background.postpone(state, e, command.get(DELAY, 0))
    if dice or DELAY in command:
        turn.say(Topic.NOTE, f"“{name}” now {BACKGROUND.secret(state, e)}", secret=True)


@verb(
    "Stage a report's account, words, contact or debt without revealing it",
    'report 2 contact="Captain Rhee"',
    words=(ID,),
    keys=REPORT_FIELDS,
)
def report(turn: Turn, command: Command) -> None:
    e = sent(turn.state, command)
    Order.of(e).draft.values |= {field.key: command[field] for field in REPORT_FIELDS if field in command}
    turn.say(Topic.NOTE, f"The report on “{e[NAME]}” is redrafted", secret=True)


@verb("Hold a report back, so that Space passes over it", "hold 2", words=(ID,), keys=(HELD,))
def hold(turn: Turn, command: Command) -> None:
    e = sent(turn.state, command)
    Order.of(e).held = command[HELD]
    turn.say(Topic.NOTE, f"The report on “{e[NAME]}” is {'held' if command[HELD] else 'released'}", secret=True)


class OrderHooks(Hooks):
    def tasks(self, state: State) -> Iterable[Task]:
        if state.next_endeavour == 1:
            yield Task(Job.DECLARE, "give an order", action=BACKGROUND.key)
        if order_fields.rescuable(state) or any(e.stage is Stage.UNDERWAY for e in state.endeavours):
            yield Task(Job.TIME, "pass time")

    def redact(self, seen: State, true: State) -> None:
        """Hide from players that a report is due and, at some tables, an order's odds."""
        withheld = Dynasty.of(seen).odds_withheld = not order_fields.odds_are_public(true)
        for e in order_fields.orders(seen):
            e.stage = Stage.UNDERWAY if e.stage is Stage.DUE else e.stage
            Order.of(e).chance = None if withheld else Order.of(e).chance

    def veil(self, seen: State, true: State) -> None:
        Dynasty.of(seen).odds_withheld = False
        for shown, e in zip(order_fields.orders(seen), order_fields.orders(true), strict=True):
            shown.stage, Order.of(shown).held, Order.of(shown).chance = e.stage, Order.of(e).held, Order.of(e).chance


PARTS = (
    BACKGROUND,
    assist,
    late_assist,
    adjust,
    report,
    hold,
    Extension(declare.declare, example="declare background who=Vex name=Survey months=3"),
    Stored(Endeavour, Order),
    OrderHooks(),
)
