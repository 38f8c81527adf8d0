"""Orders: an order goes out, and the High Factorum reports when its time is up."""

from collections.abc import Iterable

from factorum_core.engine import sheets
from factorum_core.engine.kinds import Kind
from factorum_core.engine.turn import Turn, sealed_die
from factorum_core.games.rogue_trader import data
from factorum_core.games.rogue_trader.assets import rules as assets
from factorum_core.games.rogue_trader.assets.ships import away_on, voyage_of
from factorum_core.games.rogue_trader.data import ASSETS, Dynasty, Order, Sealed
from factorum_core.games.rogue_trader.dice import RULES
from factorum_core.games.rogue_trader.dynasty import rules as ledger
from factorum_core.games.rogue_trader.orders import order_dice, reports
from factorum_core.games.rogue_trader.orders.order_fields import (
    ACHIEVEMENT,
    AGO,
    ASSISTS,
    CONTACT,
    DAYS,
    DEBT,
    FREE,
    GEAR,
    HIRELINGS,
    MISFORTUNE,
    MONTHS,
    NAME,
    PROFIT,
    QUALITY,
    REPORT_FIELDS,
    THEME,
    VENTURE,
    WITH,
    WORDS,
    odds_are_public,
)
from factorum_core.games.rogue_trader.ventures import rules as ventures
from factorum_core.model import dates
from factorum_core.model.categories import MISFORTUNES
from factorum_core.model.checks import Part, terms
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Fields
from factorum_core.model.records import Filled, Link
from factorum_core.model.references import current
from factorum_core.model.state import Character, Endeavour, Spiral, Stage, State
from factorum_core.model.text import count, listing, percent, signed
from factorum_core.model.wording import IT, Clause

COMMAND = "Command"


def possible_assists(state: State, e: Endeavour) -> int:
    """How many assists an order can have: one from each other explorer who is present."""
    return sum(who.id not in e.members for who in sheets.party(state))


def command_modifiers(e: Endeavour) -> list[Part]:
    assists = e[ASSISTS] + sum(test.success for test in Order.of(e).assists)
    return [
        Part(f"{e[QUALITY]} hirelings", order_dice.HIRELINGS[e[QUALITY]]),
        *terms(
            ("ship", Order.of(e).ship_gear), ("gear", e[GEAR]), (count(assists, "assist"), assists * order_dice.ASSIST)
        ),
    ]


def seal(state: State, e: Endeavour) -> None:
    """Turn an order's four sealed dice into its outcome and the day on which its report falls due."""
    order = Order.of(e)
    outcome, time, severity, d5 = (sealed_die(state, e, die) for die in order_dice.SEALED_DICE)
    due = order.began + max(order_dice.true_length(e[DAYS], time) + order.delay, 0)
    due = due if order.soonest is None else max(due, order.soonest)
    success = outcome <= order_dice.winning_faces(order.chance or 0, equal_fails=order.equal_fails)
    order.sealed = Sealed(outcome, time, severity, d5, success, due)
    e.stage = Stage.DUE if due <= state.day else Stage.UNDERWAY


def postpone(state: State, e: Endeavour, days: int) -> None:
    """Seal a rolled order afresh, so many days later or sooner. Nothing can hasten it into the past."""
    order = Order.of(e)
    order.soonest = min(order.sealed.due_day, state.day) if order.sealed else state.day  # a veiled copy has no seal
    undelayed = order.began + order_dice.true_length(e[DAYS], sealed_die(state, e, order_dice.TIME))
    if days:  # counted from the day on which it would really fall due
        order.delay = max(max(undelayed + order.delay, order.soonest) + days, order.soonest) - undelayed
    seal(state, e)


class Background(Kind):
    key = "background"
    title = "Order"
    rule = (
        "Hirelings do the work. A Command test sets the chance; sealed dice decide the outcome and the true time. "
        "Sent against a misfortune, it holds that clock still."
    )
    rules = RULES
    fields = (
        NAME,
        DAYS,
        MONTHS,
        PROFIT,
        VENTURE,
        ACHIEVEMENT,
        HIRELINGS,
        QUALITY,
        WITH,
        GEAR,
        ASSISTS,
        MISFORTUNE,
        THEME,
        AGO,
    )
    roll_fields = (*RULES.test_fields, *order_dice.SEALED_DICE)
    resolve_fields = REPORT_FIELDS
    rivals = ((DAYS, MONTHS), (HIRELINGS, QUALITY))
    one_off_fields = (MISFORTUNE, VENTURE, AGO)
    in_missions = True
    takes_assists = True
    awaits = "report"
    settling = "report on"

    @property
    def players(self) -> Fields:
        return (NAME, VENTURE, HIRELINGS, QUALITY.but(among=FREE), WITH, MISFORTUNE)

    @property
    def in_label(self) -> Fields:
        return (NAME,)

    def titled(self, state: State, e: Endeavour) -> Clause:
        return IT(it=Link(e[NAME], e.id))

    def prepare(self, state: State, e: Endeavour) -> None:
        if MONTHS in e:
            e[DAYS] = e[MONTHS] * dates.MONTH
            del e.values[MONTHS.key]
        if DAYS not in e:
            raise Refusal("days or months is missing (its standard time)")
        e.long = True
        Order().put_on(e)
        if HIRELINGS in e:
            crew = ASSETS.named(state, e[HIRELINGS])
            if crew.kind == data.SHIP:
                raise Refusal(f"{crew.name} is a ship, not hirelings; send it as with=")
            if crew.kind != data.HIRELINGS:
                raise Refusal(f"{crew.name} is equipment, not hirelings; count it in gear")
            e[QUALITY] = crew.quality
        if WITH in e:
            ship = assets.ship_named(state, e[WITH])
            if voyage_of(state, ship):
                raise Refusal(f"{ship.name} cannot be sent on an order before its voyage is over")
            Order.of(e).ship_gear = ship.gear
        if VENTURE in e:
            ventures.in_play(state, e[VENTURE])

    def needs(self, state: State, e: Endeavour) -> Iterable[str]:
        for field in (HIRELINGS, WITH):
            if field in e and (away := away_on(state, ASSETS.named(state, e[field]))):
                yield f"{e[field]} to be back from {listing(other[NAME] for other in away)}"
        if e[ASSISTS] > (others := possible_assists(state, e)):
            yield f"an explorer for each of its {count(e[ASSISTS], 'assist')}, beside the leader (there are {others})"

    def begin(self, turn: Turn, e: Endeavour) -> None:
        if MISFORTUNE not in e:
            return
        found = MISFORTUNES.named(turn.state, e[MISFORTUNE])
        if found.hidden:
            raise Refusal(f"{found.name} is hidden; show it with hidden=no before the party acts on it")
        if found.state is not Spiral.SPIRALLING:
            raise Refusal(f"{found.name} is {found.state}, and only a spiralling misfortune can be rescued")
        found.state = Spiral.LOCKED

    def cancel(self, turn: Turn, e: Endeavour) -> None:
        reports.release(turn, e)

    def doing(self, state: State, e: Endeavour) -> str:
        against = f", against {current(state, e, MISFORTUNE)}" if MISFORTUNE in e else ""
        since = f" and sent out {dates.span(e[AGO])} ago" if e[AGO] else ""
        crew = current(state, e, HIRELINGS) if HIRELINGS in e else f"{e[QUALITY]} hirelings"
        aboard = f" aboard {current(state, e, WITH)}" if WITH in e else ""
        serving = f", for the Endeavour “{current(state, e, VENTURE)}”" if VENTURE in e else ""
        return f"direct {crew}{aboard} in “{e[NAME]}”{against}{serving}, reckoned at {dates.span(e[DAYS])}{since}"

    def test(self, state: State, e: Endeavour, who: Character) -> tuple[str, list[Part]]:
        return COMMAND, command_modifiers(e)

    def roll_obstacle(self, e: Endeavour) -> str | None:
        return "time has passed since this order was rolled; use adjust, late-assist or amend" if e.roll_aged else None

    def rolled(self, state: State, e: Endeavour) -> str:
        order = Order.of(e)
        order.chance, order.began = order_dice.chance(state, e.tests[0]), state.day - e[AGO]
        order.equal_fails = order_dice.equal_fails(state)
        seal(state, e)
        odds = f" with its chance at {order.chance}%" if odds_are_public(state) else ""
        return f"The order goes out{odds}."

    def due_day(self, e: Endeavour) -> int | None:
        sealed = Order.of(e).sealed
        return sealed.due_day if sealed else None

    def is_held(self, e: Endeavour) -> bool:
        return Order.of(e).held

    def outlook(self, state: State, e: Endeavour) -> list[str]:
        if Dynasty.of(state).odds_withheld:
            return []
        order, misfortune = Order.of(e), reports.rescued(state, e)
        if e.tests and order.chance is not None:
            overall, start = order_dice.winning_faces(order.chance, equal_fails=order.equal_fails) / 100, order.began
        else:
            overall, start = order_dice.overall_chance(state, self.check(state, e, 0)), state.day - e[AGO]
        worth = order_dice.expected_profit(overall, e[PROFIT], misfortune.charged if misfortune else 0)
        first, last = (start + order_dice.true_length(e[DAYS], die) for die in (1, 100))
        since = "from now" if first <= state.day else dates.date(state, first, short=True)
        return [
            f"{percent(overall)} overall",
            f"{worth:+.1f} {ledger.PROFIT_FACTOR.abbreviation} on average".replace("-", "−"),
            f"due {since} to {dates.date(state, last, short=True)}" if last > state.day else "due any day",
        ]

    def secret(self, state: State, e: Endeavour) -> str | None:
        sealed = Order.of(e).sealed
        if sealed is None:
            return None
        grade, loss = order_dice.severity(sealed.severity, sealed.d5)
        outcome = "succeeds" if sealed.success else f"fails ({grade}, {signed(-loss) if loss else 'no loss'})"
        dice = f"outcome {sealed.outcome:02}, time {sealed.time:02}, severity {sealed.severity:02}, d5 {sealed.d5}"
        return f"{outcome} on {dates.date(state, sealed.due_day)} · {dice}"

    def resolve(self, turn: Turn, e: Endeavour, command: Filled) -> None:
        reports.reveal(turn, e, command)

    def choices(self, state: State, e: Endeavour, given: Filled) -> Fields:
        sealed = Order.of(e).sealed
        return (WORDS, CONTACT if sealed and sealed.success else DEBT)


BACKGROUND = Background()
