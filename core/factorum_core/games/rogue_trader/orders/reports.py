"""The High Factorum's report on an order: its stock words, its rewards, and what it does to a misfortune."""

from collections.abc import Sequence

from factorum_core.common import effects
from factorum_core.engine import misfortunes, sheets
from factorum_core.engine.turn import Turn
from factorum_core.games.rogue_trader.data import RUNNING, VENTURES, Asset, Order, Sealed, Venture
from factorum_core.games.rogue_trader.dynasty import rules as ledger
from factorum_core.games.rogue_trader.orders import order_dice
from factorum_core.games.rogue_trader.orders.order_fields import (
    ACHIEVEMENT,
    AGO,
    CONTACT,
    DAYS,
    DEBT,
    HIRELINGS,
    MISFORTUNE,
    NAME,
    PROFIT,
    VENTURE,
    WITH,
    WORDS,
    orders_naming,
    sent,
)
from factorum_core.games.rogue_trader.ventures import rules as ventures
from factorum_core.model.categories import MISFORTUNES
from factorum_core.model.log import Topic
from factorum_core.model.records import Filled, Link
from factorum_core.model.references import current_link, links
from factorum_core.model.state import Endeavour, Misfortune, Spiral, State
from factorum_core.model.wording import DOES, Clause, News, Part, Wording

ACCOUNT = "The High Factorum reports on “{order}”.{account:then}"
SUCCESS = Wording(
    "report-success",
    "The High Factorum reports on “{order}”: Success.{account:then}",
    news=News("success", good=True, build_up=ACCOUNT, caption="{order}"),
)
FAILURE = Wording(
    "report-failure",
    "The High Factorum reports on “{order}”: Failure ({grade}).{account:then}",
    news=News("failure", build_up=ACCOUNT, caption="{order} ({grade})"),
)
RESCUED = Wording("rescued", "{misfortune} is ended, leaving {extent}{cost}")
REWARDS = Wording("order-rewards", "{gains:capital}")
IN_DOUBT = Wording("upkeep-in-doubt", "The upkeep of {assets} is in doubt")
RELEASED = Wording("released", "is left to spiral once more")
RELEASED_LATE = Wording("released-late", "is left to spiral once more, having gone unguarded for {days:day}")


def _variants(key: str, *sentences: str) -> list[Wording]:
    """Each sentence's place is part of its key, so a new one goes at the end."""
    return [Wording(f"report-{key}-{place}", words) for place, words in enumerate(sentences, 1)]


SUCCESSES = _variants(
    "success",
    "I have the honour to report that {sent} did all that was asked.",
    "{sent} carried out their instructions to the letter, and the accounts bear them out.",
    "It pleases me to write that {sent} have brought the matter to a profitable close.",
    "{sent} return with every seal in order and every signature obtained.",
)
RESCUES = _variants(
    "rescue",
    "{sent} found the root of the trouble and pulled it up.",
    "I am relieved to report that {sent} have stopped the rot.",
    "{sent} paid whom they had to and silenced the rest. We shall hear no more of it.",
)
FAILURES = {
    "Minor Mishap": _variants(
        "mishap",
        "I regret to report that {sent} came home with empty hands, though little harm is done.",
        "{sent} found every door shut, and had the sense not to force one.",
        "{sent} were outbid at the last. We have lost only time.",
    ),
    "Nuisance": _variants(
        "nuisance",
        "I regret to report that {sent} left a trail of unpaid bills and ruffled officials.",
        "{sent} gave offence where they should have given gifts, and the fines have reached my desk.",
        "{sent} trusted the wrong broker, and the house must make good his promises.",
    ),
    "Grim": _variants(
        "grim",
        "I regret to report that {sent} lost much that was entrusted to them.",
        "{sent} walked into a rival's snare, and fewer came back than went out.",
        "I have read the account that {sent} sent me twice, and it does not improve.",
    ),
    "Calamitous": _variants(
        "calamitous",
        "I regret to report that {sent} met with ruin, and the news is all over the docks.",
        "Of {sent} little has come back but creditors.",
        "I hardly know how to write this: {sent} failed utterly, and in full view of our enemies.",
    ),
}
EARLY = Wording("report-early", "The news comes sooner than we reckoned.")
LATE = Wording("report-late", "We had all but stopped waiting.")
CREW = Wording("crew", "{leader}'s {crew}")
ABOARD = Wording("aboard", "{crew} aboard {ship}")


def _sent(state: State, e: Endeavour) -> Clause:
    crew = CREW(leader=sheets.actor(state, e), crew=current_link(state, e, HIRELINGS) if HIRELINGS in e else "agents")
    return ABOARD(crew=crew, ship=current_link(state, e, WITH)) if WITH in e else crew


def stock_words(state: State, e: Endeavour, sealed: Sealed) -> list[Clause]:
    """A report's sentences. They go by the time that the order took, however long its report then lay unread."""
    if sealed.success:
        choices = RESCUES if MISFORTUNE in e else SUCCESSES
    else:
        choices = FAILURES[order_dice.severity(sealed.severity, sealed.d5)[0]]
    taken = min(sealed.due_day, state.day) - Order.of(e).began
    timing = [EARLY()] if 2 * taken <= e[DAYS] else [LATE()] if 2 * taken >= 3 * e[DAYS] else []
    return [choices[(e.number - 1) % len(choices)](sent=_sent(state, e)), *timing]


def rescued(state: State, e: Endeavour) -> Misfortune | None:
    return MISFORTUNES.by_id(state, links(e, MISFORTUNE)[0].id) if MISFORTUNE in e else None


def served(state: State, e: Endeavour) -> Venture | None:
    """The Endeavour that an order's achievement points go to, if that still runs."""
    found = VENTURES.by_id(state, links(e, VENTURE)[0].id) if VENTURE in e else None
    return found if found and found.state == RUNNING else None


def in_need_of_upkeep(state: State, e: Endeavour) -> list[Asset]:
    """The assets that were sent on an order, if its sealed dice are a disaster."""
    sealed = Order.of(e).sealed
    grave = sealed and not sealed.success and order_dice.severity(sealed.severity, sealed.d5)[0] in order_dice.GRAVE
    return sent(state, e) if grave else []


def release(turn: Turn, e: Endeavour, unguarded: int = 0) -> None:
    """Unlock a finished order's misfortune, unless a ruling has let a second order go out against it.

    `unguarded` is the days since it failed, which count towards the clock.
    """
    misfortune = rescued(turn.state, e)
    if not misfortune or misfortune.state is not Spiral.LOCKED or orders_naming(turn.state, MISFORTUNE, misfortune):
        return
    misfortune.state = Spiral.SPIRALLING
    misfortunes.say(turn, misfortune, RELEASED_LATE(days=unguarded) if unguarded else RELEASED())
    misfortunes.settle(turn, misfortune)
    if unguarded:
        misfortunes.grow(turn, [misfortune], unguarded, catching_up=True)


def _rewards(turn: Turn, e: Endeavour, sealed: Sealed, report: Filled) -> list[Clause]:
    state, results = turn.state, []
    if misfortune := rescued(state, e):
        cost = misfortunes.set_loss(turn, misfortune, max(misfortune.loss - sealed.d5, 0))
        misfortunes.set_state(turn.state, misfortune, Spiral.ENDED)
        results.append(RESCUED(misfortune=misfortune, extent=misfortunes.told(state, misfortune), cost=cost))
    gains = [ledger.move_profit(turn, e[PROFIT], ledger.ORDER, Link(e[NAME]))] if e[PROFIT] else []
    if points := e[ACHIEVEMENT]:
        venture = served(state, e)
        gains.append(ventures.add_points(state, venture, points) if venture else ledger.move_achievement(state, points))
    if gains:
        results.append(REWARDS(gains=gains))
    if CONTACT in report:
        who = sheets.actor(state, e)
        results.append(DOES(doer=who, deed=effects.regard(effects.meet(turn, who, report[CONTACT]), 1)))
    return results


def reveal(turn: Turn, e: Endeavour, command: Filled) -> None:
    state, order = turn.state, Order.of(e)
    sealed, report = order.sealed, Filled(values=order.draft.values | command.values)
    assert sealed
    words: Sequence[Part] = [report[WORDS]] if report.get(WORDS) else stock_words(state, e, sealed)
    if sealed.success:
        what = SUCCESS(order=e[NAME], account=[*words, *_rewards(turn, e, sealed, report)])
    else:
        grade, loss = order_dice.severity(sealed.severity, sealed.d5)
        results = [ledger.move_profit(turn, -loss, ledger.ORDER, Link(e[NAME]))]
        if hurt := in_need_of_upkeep(state, e):
            results.append(IN_DOUBT(assets=hurt))
        if DEBT in report:
            results.append(DOES(doer=ledger.THE_DYNASTY, deed=effects.debt(turn, report[DEBT])))
        what = FAILURE(order=e[NAME], grade=grade, account=[*words, *results])
    turn.say(Topic.REPORT, what, who=sheets.members(state, e), about=rescued(state, e))
    locked_on = order.began + e[AGO]  # a backdated order can have failed before the clock was ever stopped
    release(turn, e, state.day - max(sealed.due_day, locked_on))
