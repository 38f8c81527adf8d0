"""Rogue Trader's Background Endeavours: an order goes out, and the High Factorum reports when its time is up."""

from collections.abc import Iterable

from factorum_core import effects, misfortunes, orders, sheets
from factorum_core.endeavours.kind import DICE, OTHER_SKILL, Kind, actor
from factorum_core.engine import offers
from factorum_core.engine.turn import Turn, sealed_die
from factorum_core.model import dates
from factorum_core.model.checks import Check, Part, terms
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import MODIFIER, AnyField, Choice, Name, Number, Offer, Ref, Text, fixed
from factorum_core.model.log import Topic
from factorum_core.model.state import Endeavour, Filled, Misfortune, Order, Sealed, Spiral, Stage, State
from factorum_core.model.text import capital, count, find, listing, percent, same, sentence, signed

NAME = Name("name", "what the order is", required=True)
DAYS = Number("days", "its standard time in days", low=1, high=dates.MAX_DAYS)
MONTHS = Number("months", "or in months", low=1, high=dates.MAX_DAYS // dates.MONTH)
PROFIT = Number("profit", "Profit Factor gained on success", default=0, high=999, ask=True)
ACHIEVEMENT = Number("achievement", "achievement points gained on success", default=0, high=1_000_000)
HIRELINGS = Name("hirelings", "hirelings among the dynasty's assets", ref=Ref.ASSET, offers=offers.hirelings)
QUALITY = Choice(
    "quality",
    "or the quality of unnamed hirelings",
    among=tuple(orders.HIRELINGS),
    default="common",
    offers=fixed(*(Offer(grade, f"{signed(bonus)} to Command") for grade, bonus in orders.HIRELINGS.items())),
)
GEAR = Number("gear", "modifier for ships and equipment, or their lack", default=0, low=-999, high=999, ask=True)
ASSISTS = Number("assists", "successful assists already rolled at the table", default=0, high=99, ask=True)
MISFORTUNE = Name("misfortune", "the misfortune that it is to end", ref=Ref.MISFORTUNE, offers=offers.rescuable)
AGO = Number("ago", "days since it went out, for an order older than this record", default=0, high=dates.MAX_DAYS)
GM_TERMS = (PROFIT, ACHIEVEMENT, GEAR, ASSISTS, AGO)  # not for a player to propose

WORDS = Text("words", "the report in the GM's own words", secret=True)
CONTACT = Name("contact", "on a success, a useful contact for the leader", secret=True)
DEBT = Text("debt", "on a failure, what is lost or owed", secret=True)
REPORT_FIELDS = (WORDS, CONTACT, DEBT)


def length(given: Filled) -> int | None:
    if DAYS in given and MONTHS in given:
        raise Refusal("give days or months, not both")
    return given[MONTHS] * dates.MONTH if MONTHS in given else given.get(DAYS)


def order_of(e: Endeavour) -> Order:
    if e.order is None:
        raise Refusal(f"endeavour {e.id} is not a background endeavour")
    return e.order


def seal(state: State, e: Endeavour) -> None:
    """Work out the sealed outcome and day from the chance and the four dice."""
    order = order_of(e)
    outcome, time, severity, d5 = (sealed_die(state, e, die) for die in orders.SEALED_DICE)
    due = order.began + max(orders.true_length(e[DAYS], time) + order.delay, 0)
    due = due if order.soonest is None else max(due, order.soonest)
    order.sealed = Sealed(outcome, time, severity, d5, outcome <= (order.chance or 0), due)
    e.stage = Stage.DUE if due <= state.day else Stage.UNDERWAY


def postpone(state: State, e: Endeavour, days: int) -> None:
    """Seal a rolled order afresh, so many days later or sooner. Nothing can hasten it into the past."""
    order = order_of(e)
    order.soonest = min(order.sealed.due_day, state.day) if order.sealed else state.day  # a veiled view has no seal
    undelayed = order.began + orders.true_length(e[DAYS], sealed_die(state, e, orders.TIME))
    if days:  # counted from the day on which it would really fall due
        order.delay = max(max(undelayed + order.delay, order.soonest) + days, order.soonest) - undelayed
    seal(state, e)


def rescued(state: State, e: Endeavour) -> Misfortune | None:
    return find(state.misfortunes, e[MISFORTUNE]) if MISFORTUNE in e else None


def rescuer(state: State, misfortune: Misfortune) -> Endeavour | None:
    return next((e for e in state.endeavours if e.order and e.get(MISFORTUNE) == misfortune.name), None)


def _release(turn: Turn, e: Endeavour) -> None:
    """An order that is over unlocks its misfortune, unless a ruling has let a second one go out against it."""
    misfortune = rescued(turn.state, e)
    if misfortune and not rescuer(turn.state, misfortune):
        misfortunes.unlock(turn, misfortune)


def stock_words(e: Endeavour, sealed: Sealed) -> str:
    """The report's words unless the GM writes others."""
    crew = e.get(HIRELINGS) or "our agents"
    if sealed.success:
        return f"I have the honour to report that {crew} did all that was asked."
    return f"I regret to report that {crew} {orders.EXCUSES[orders.severity(sealed.severity, sealed.d5)[0]]}."


class Background(Kind):
    key = "background"
    title = "Background Endeavour"
    rule = (
        "Hirelings do the work, and it costs no slot. A Command test sets the chance; sealed dice decide the "
        "outcome and the true time. Sent against a misfortune, it holds that clock still."
    )
    scope = "background"
    fields = (
        NAME,
        DAYS.but(ask=lambda _, given: MONTHS not in given, insist=True),
        MONTHS,
        PROFIT,
        ACHIEVEMENT,
        HIRELINGS,
        QUALITY,
        GEAR,
        ASSISTS,
        MISFORTUNE,
        AGO,
    )
    roll_fields = (DICE, MODIFIER, OTHER_SKILL, *orders.SEALED_DICE)
    resolve_fields = REPORT_FIELDS
    rivals = ((DAYS, MONTHS), (HIRELINGS, QUALITY))
    repeatable = False

    def prepare(self, state: State, e: Endeavour) -> None:
        days = length(e)
        if days is None:
            raise Refusal("days or months is missing (its standard time)")
        e.values.pop(MONTHS.key, None)
        e[DAYS], e.long = days, True
        if HIRELINGS in e:
            asset = sheets.known(state.assets, e[HIRELINGS], "asset")
            if asset.kind != "hirelings":
                raise Refusal(f"{asset.name} is equipment, not hirelings; count it in gear")
            e[QUALITY] = asset.quality

    def needs(self, state: State, e: Endeavour) -> Iterable[str]:
        crewed = (other for other in state.endeavours if other.order and same(other.get(HIRELINGS), e.get(HIRELINGS)))
        if HIRELINGS in e and (away := [other[NAME] for other in crewed]):
            yield f"{e[HIRELINGS]} to be back from {listing(away)}"

    def begin(self, turn: Turn, e: Endeavour) -> None:
        if MISFORTUNE in e:
            misfortunes.lock(turn.state, e[MISFORTUNE])

    def cancel(self, turn: Turn, e: Endeavour) -> None:
        _release(turn, e)

    def doing(self, state: State, e: Endeavour) -> str:
        against = f", against {e[MISFORTUNE]}" if MISFORTUNE in e else ""
        since = f" and sent out {dates.span(e[AGO])} ago" if e[AGO] else ""
        crew = e.get(HIRELINGS) or f"{e[QUALITY]} hirelings"
        return f"direct {crew} in “{e[NAME]}”{against}, reckoned at {dates.span(e[DAYS])}{since}"

    def label(self, e: Endeavour) -> str:
        return e[NAME]

    def check(self, state: State, e: Endeavour, member: int) -> Check:
        return self.command(e, sheets.skill_part(actor(state, e), e.tweaks[0].skill or "Command"))

    def command(self, e: Endeavour, skill: Part) -> Check:
        assists = e[ASSISTS] + sum(test.success for test in order_of(e).assists)
        parts = [
            skill,
            Part(f"{e[QUALITY]} hirelings", orders.HIRELINGS[e[QUALITY]]),
            *terms(gear=e[GEAR], **{count(assists, "assist"): assists * orders.ASSIST}, modifier=e.tweaks[0].modifier),
        ]
        return Check(who=e.who, skill=skill.label, parts=parts, rogue_trader=True)

    def rolled(self, state: State, e: Endeavour) -> str:
        order = order_of(e)
        order.chance, order.began = orders.chance(e.tests[0]), state.day - e[AGO]
        seal(state, e)
        return f"The order goes out with its chance at {order.chance}%."

    def outlook(self, state: State, e: Endeavour) -> list[str]:
        order, misfortune = order_of(e), rescued(state, e)
        overall = orders.overall_chance(self.check(state, e, 0)) if order.chance is None else order.chance / 100
        worth = orders.expected_profit(overall, e[PROFIT], misfortune.loss if misfortune else 0)
        start = state.day - e[AGO] if order.chance is None else order.began
        first, last = (start + orders.true_length(e[DAYS], die) for die in (1, 100))
        since = "from now" if first <= state.day else dates.date(state, first, short=True)
        return [
            f"{percent(overall)} overall",
            f"{worth:+.1f} Profit Factor expected".replace("-", "−"),
            f"due {since} to {dates.date(state, last, short=True)}" if last > state.day else "due any day",
        ]

    def secret(self, state: State, e: Endeavour) -> str | None:
        sealed = order_of(e).sealed
        if sealed is None:
            return None
        grade, loss = orders.severity(sealed.severity, sealed.d5)
        outcome = "succeeds" if sealed.success else f"fails ({grade}, {signed(-loss) if loss else 'no loss'})"
        dice = f"outcome {sealed.outcome:02}, time {sealed.time:02}, severity {sealed.severity:02}, d5 {sealed.d5}"
        return f"{outcome} on {dates.date(state, sealed.due_day)} · {dice}"

    def resolve(self, turn: Turn, e: Endeavour, command: Filled) -> None:
        state, order, misfortune = turn.state, order_of(e), rescued(turn.state, e)
        sealed, report = order.sealed, Filled(values=order.draft.values | command.values)
        assert sealed
        grade, loss = orders.severity(sealed.severity, sealed.d5)
        told = []
        if sealed.success:
            if misfortune:
                clause = misfortunes.set_loss(turn, misfortune, max(misfortune.loss - sealed.d5, 0))
                misfortune.state = Spiral.ENDED
                told.append(f"{misfortune.name} is ended, leaving {misfortunes.told(misfortune)}{clause}")
            rewards = [effects.profit(turn, e[PROFIT])] if e[PROFIT] else []
            rewards += [effects.achievement(state, e[ACHIEVEMENT])] if e[ACHIEVEMENT] else []
            told += [capital(listing(rewards))] if rewards else []
            if CONTACT in report:
                told.append(f"{e.who} {effects.contact(actor(state, e), report[CONTACT], 1)}")
        else:
            told.append(effects.profit(turn, -loss))
            if DEBT in report:
                told.append(f"The dynasty {effects.debt(state, report[DEBT])}")
        verdict = "Success" if sealed.success else f"Failure ({grade})"
        body = " ".join(map(sentence, [verdict, report.get(WORDS) or stock_words(e, sealed), *told]))
        turn.say(Topic.REPORT, f"The High Factorum reports on “{e[NAME]}”: {body}", who=e.members, day=sealed.due_day)
        _release(turn, e)

    def choices(self, state: State, e: Endeavour, given: Filled) -> tuple[AnyField, ...]:
        sealed = order_of(e).sealed
        return (WORDS, CONTACT if sealed and sealed.success else DEBT)


BACKGROUND = Background()
