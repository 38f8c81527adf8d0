"""Rogue Trader's verbs: the dynasty's figures and assets, and what can be done to an order once it is given."""

from factorum_core import effects, orders, sheets
from factorum_core.endeavours import background
from factorum_core.endeavours.background import BACKGROUND, order_of
from factorum_core.engine import phases
from factorum_core.engine.commands import Command, Verb, assign
from factorum_core.engine.turn import Turn
from factorum_core.model import dates
from factorum_core.model.checks import Check, Part, Test, terms
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import (
    D100,
    MODIFIER,
    SKILL,
    WHO,
    AnyField,
    Choice,
    Flag,
    Name,
    Number,
    Offer,
    Ref,
    Text,
    fixed,
)
from factorum_core.model.log import Topic
from factorum_core.model.state import Asset, Debt, Endeavour, Filled, State
from factorum_core.model.text import count, figure, find, listing, signed
from factorum_core.verbs.declaring import ID as ANY_ID


def _orders(state: State, _: Filled) -> list[Offer]:
    return [Offer(str(e.id), BACKGROUND.label(e)) for e in state.endeavours if e.order]


def _graded(key: str, help: str, table: dict[str, int], default: str | None = None) -> Choice:
    notes = (Offer(grade, signed(modifier)) for grade, modifier in table.items())
    return Choice(key, help, among=tuple(table), default=default, ask=True, offers=fixed(*notes))


ID = ANY_ID.but(help="the order's number", offers=_orders)
PROFIT = Number("profit", "the current Profit Factor", high=9_999, ask=True, insist=True)
ACHIEVEMENT = Number("achievement", "the current achievement points")
ASSET = Name("name", "the hirelings, ship or gear", ref=Ref.ASSET, required=True)
KIND = Choice("kind", "people or things", among=("hirelings", "equipment"), default="hirelings")
QUALITY = _graded("quality", "how good they are", orders.ACQUISITION, "common")
AVAILABILITY = _graded("availability", "how hard they are to find", orders.AVAILABILITY, "scarce")
SCALE = _graded(
    "scale", "how many", {grade: modifier for grade, (modifier, _) in orders.SCALE.items()}, "standard"
).but(
    offers=fixed(*(Offer(grade, f"{signed(modifier)}, for {many}") for grade, (modifier, many) in orders.SCALE.items()))
)
DEBT = Text("name", "what is owed, and to whom", ref=Ref.DEBT, required=True)
DELAY = Number(
    "delay", "days later, or sooner if negative; secret", low=-dates.MAX_DAYS, high=dates.MAX_DAYS, secret=True
)
CHANCE = Number("chance", "the chance of success", high=100)
HELD = Flag("held", "whether the report is held back", default=True)
PUBLIC_CHANGES: dict[AnyField, str] = {
    background.NAME.but(required=False): "goes by “{}”",
    background.PROFIT.but(ask=False): "promises {} Profit Factor",
    background.ACHIEVEMENT: "is worth {:,} in achievement",
    background.DAYS: "is reckoned at {:,} days",
    CHANCE: "has its chance set at {}%",
}


def dynasty(turn: Turn, command: Command) -> None:
    state = turn.state
    told = [f"Profit Factor {figure(command[PROFIT])}"] if PROFIT in command else []
    if PROFIT in command:
        effects.profit(turn, command[PROFIT] - state.profit)
        state.profit_trail = state.profit_trail or [state.profit]
    if assign(state, command, ACHIEVEMENT):
        told.append(count(state.achievement, "achievement point"))
    if told:
        turn.say(Topic.MONEY, f"The dynasty's ledgers stand at {listing(told)}")


def _asset(state: State, name: str) -> Asset:
    found = find(state.assets, name)
    if found is None:
        state.assets.append(found := Asset(name))
    return found


def asset(turn: Turn, command: Command) -> None:
    held = _asset(turn.state, command[ASSET])
    assign(held, command, KIND, QUALITY)
    turn.say(Topic.SHEET, f"The dynasty counts {held.name} among its {held.kind}, of {held.quality} quality")


def acquisition(state: State, command: Filled) -> Check:
    parts = terms(
        **{f"{command[QUALITY]} quality": orders.ACQUISITION[command[QUALITY]]},
        **{command[AVAILABILITY].replace("-", " "): orders.AVAILABILITY[command[AVAILABILITY]]},
        **{f"{command[SCALE]} scale": orders.SCALE[command[SCALE]][0]},
        modifier=command[MODIFIER],
    )
    return Check(
        who="The dynasty", skill="Profit Factor", parts=[Part("Profit Factor", state.profit), *parts], rogue_trader=True
    )


def acquire(turn: Turn, command: Command) -> None:
    test, name = acquisition(turn.state, command).roll(turn.die(D100, command)), command[ASSET]
    if test.success:
        held = _asset(turn.state, name)
        name, held.kind, held.quality = held.name, command[KIND], command[QUALITY]
    result = "secures" if test.success else "fails to secure"
    turn.say(Topic.ROLL, f"The dynasty {result} {name}, of {command[QUALITY]} quality: {test.told()}", tests=[test])


def debt(turn: Turn, command: Command) -> None:
    turn.state.debts.append(Debt(command[DEBT]))
    turn.say(Topic.SHEET, f"A debt is entered in the ledgers: {command[DEBT]}")


def assistance(state: State, e: Endeavour, command: Filled) -> Check:
    who = sheets.present(state, command[WHO])
    if who.name == e.who:
        raise Refusal(f"{who.name} leads this endeavour, and only others can assist")
    skill = sheets.skill_part(who, command[SKILL])
    return Check(who=who.name, skill=skill.label, parts=[skill, *terms(modifier=command[MODIFIER])], rogue_trader=True)


def _assist(turn: Turn, e: Endeavour, command: Command) -> tuple[Test, str]:
    order, test = order_of(e), assistance(turn.state, e, command).roll(turn.die(D100, command))
    order.assists = [*(each for each in order.assists if each.who != test.who), test]
    worth = f"worth +{orders.ASSIST}" if test.success else "to no avail"
    return test, f"{test.who} lends {test.skill} to “{BACKGROUND.label(e)}”: {test.told()}, {worth}"


def assist(turn: Turn, command: Command) -> None:
    e = sheets.endeavour(turn.state, command[ID])
    phases.make(turn.state, "assist", e)
    test, text = _assist(turn, e, command)
    turn.say(Topic.ROLL, text, who=[test.who], tests=[test])


def _sent(state: State, command: Command) -> Endeavour:
    e = sheets.endeavour(state, command[ID])
    if order_of(e).chance is None:
        raise Refusal(f"endeavour {e.id} still waits for its Command test")
    return e


def late_assist(turn: Turn, command: Command) -> None:
    e = _sent(turn.state, command)
    order, before = order_of(e), e.tests[0]
    test, text = _assist(turn, e, command)
    e.tests = [BACKGROUND.command(e, before.parts[0]).roll(before.die)]
    if e.tests[0].target != before.target:
        order.chance = orders.chance(e.tests[0])
    background.seal(turn.state, e)
    turn.say(Topic.ROLL, f"{text}. The chance stands at {order.chance}%", who=[test.who], tests=[test])


def adjust(turn: Turn, command: Command) -> None:
    state, e = turn.state, _sent(turn.state, command)
    order, name = order_of(e), BACKGROUND.label(e)
    e.values |= {field.key: command[field] for field in PUBLIC_CHANGES if field in command and field is not CHANCE}
    assign(order, command, CHANCE)
    if told := [wording.format(command[field]) for field, wording in PUBLIC_CHANGES.items() if field in command]:
        turn.say(Topic.NOTE, f"Events overtake the order “{name}”: it now {listing(told)}", who=e.members)
    dice = {die.key: command[die] for die in orders.SEALED_DICE if die in command}
    e.typed_dice |= dice
    background.postpone(state, e, command.get(DELAY, 0))
    if dice or DELAY in command:
        turn.say(Topic.NOTE, f"“{name}” now {BACKGROUND.secret(state, e)}", secret=True)


def report(turn: Turn, command: Command) -> None:
    e = _sent(turn.state, command)
    order_of(e).draft.values |= {field.key: command[field] for field in background.REPORT_FIELDS if field in command}
    turn.say(Topic.NOTE, f"The report on “{BACKGROUND.label(e)}” is redrafted", secret=True)


def hold(turn: Turn, command: Command) -> None:
    e = _sent(turn.state, command)
    order_of(e).held = command[HELD]
    turn.say(
        Topic.NOTE, f"The report on “{BACKGROUND.label(e)}” is {'held' if command[HELD] else 'released'}", secret=True
    )


VERBS = (
    Verb("dynasty", "Set the dynasty's current figures", dynasty, "dynasty profit=40", keys=(PROFIT, ACHIEVEMENT)),
    Verb(
        "asset",
        "Enter hirelings or equipment already held",
        asset,
        "asset Surveyors quality=good",
        (ASSET,),
        (QUALITY.but(offers=None), KIND),
    ),
    Verb(
        "acquire",
        "Test Profit Factor to gain hirelings or equipment",
        acquire,
        "acquire Armsmen quality=good availability=common scale=minor d100=31",
        (ASSET,),
        (QUALITY, AVAILABILITY, SCALE, KIND, MODIFIER, D100),
    ),
    Verb("debt", "Enter a debt or a favour owed", debt, 'debt "A favour for the Magos"', (DEBT,)),
    Verb(
        "assist",
        "Make one character's test to assist an order",
        assist,
        "assist 2 Mira skill=Navigation d100=31",
        (ID, WHO),
        (SKILL, MODIFIER, D100),
    ),
    Verb(
        "late-assist",
        "Assist an order that has gone out; its Command die stays",
        late_assist,
        "late-assist 2 Mira skill=Navigation d100=31",
        (ID, WHO),
        (SKILL, MODIFIER, D100),
    ),
    Verb(
        "adjust",
        "Delay, hasten or change the reward of a running order",
        adjust,
        "adjust 2 delay=+30 profit=3",
        (ID,),
        (DELAY, *PUBLIC_CHANGES, *orders.SEALED_DICE),
    ),
    Verb(
        "report",
        "Stage a report's words, contact or debt without revealing it",
        report,
        'report 2 contact="Captain Rhee"',
        (ID,),
        background.REPORT_FIELDS,
    ),
    Verb("hold", "Hold a report back, so that Space passes over it", hold, "hold 2", (ID,), (HELD,)),
)
