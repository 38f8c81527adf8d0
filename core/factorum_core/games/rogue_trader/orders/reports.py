"""The High Factorum's report on an order: its verdict, its rewards, and what it does to a misfortune."""

from factorum_core.common import effects
from factorum_core.engine import misfortunes, sheets
from factorum_core.engine.turn import Turn
from factorum_core.games.rogue_trader.data import RUNNING, VENTURES, Asset, Dynasty, Order, Sealed, Venture
from factorum_core.games.rogue_trader.dynasty import rules as ledger
from factorum_core.games.rogue_trader.orders import accounts, order_dice
from factorum_core.games.rogue_trader.orders.order_fields import (
    ACCOUNT,
    ACHIEVEMENT,
    AGO,
    CONTACT,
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
from factorum_core.model.text import capital
from factorum_core.model.wording import DOES, Clause, News, Part, Wording

BUILD_UP = "The High Factorum reports on “{order}”, which {leader} entrusted to {crew}.{account:then}"
REPORT = BUILD_UP + " My verdict: {verdict}"
SUCCESS = Wording("order-succeeds", REPORT, news=News("success", good=True, build_up=BUILD_UP, caption="{order}"))
FAILURE = Wording("order-fails", REPORT, news=News("failure", build_up=BUILD_UP, caption="{order} ({grade})"))
VERDICTS = {
    "Minor Mishap": "failure, but only a minor mishap",
    "Nuisance": "failure, and a nuisance",
    "Grim": "a grim failure",
    "Calamitous": "a calamitous failure",
}
RESCUED = Wording("rescued", "That is the end of “{misfortune}”, and it leaves {extent}{cost}")
FOILED = Wording("foiled", "That is the end of “{misfortune}”, and {rival:the} must think again")
WITH_REWARD = Wording("with-reward", "The reward of {reward} brings it to {profit}")
UNRESCUED = Wording("unrescued", "We have not heard the last of “{misfortune}”")
BEFRIENDS = Wording("befriends", "{leader} has risen in the regard of {contact}")
REWARDS = Wording("order-rewards", "{gains:capital}")
IN_DOUBT = Wording("upkeep-in-doubt", "Whether we can afford to keep {assets} is now in doubt")
RELEASED = Wording("released", "is left to spiral once more")
RELEASED_LATE = Wording("released-late", "is left to spiral once more, having gone unguarded for {days:day}")
ABOARD = Wording("aboard", "{crew} aboard {ship}")


def who_went(state: State, e: Endeavour) -> Part:
    """The hirelings and their ship. They take no article and govern no verb, so any name will do."""
    crew = current_link(state, e, HIRELINGS) if HIRELINGS in e else "hired hands"
    return ABOARD(crew=crew, ship=current_link(state, e, WITH)) if WITH in e else crew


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
    state, results, cost = turn.state, [], None
    if misfortune := rescued(state, e):
        cost = misfortunes.set_loss(turn, misfortune, max(misfortune.loss - sealed.d5, 0))
        misfortunes.set_state(turn.state, misfortune, Spiral.ENDED)
        if misfortune.rival:
            results.append(FOILED(misfortune=misfortune, rival=misfortune.rival))
        else:
            results.append(RESCUED(misfortune=misfortune, extent=misfortunes.told(state, misfortune), cost=cost))
    gains = [ledger.move_profit(turn, e[PROFIT], ledger.ORDER, Link(e[NAME]))] if e[PROFIT] else []
    if gains and cost:  # Profit Factor has just been named
        gains = [WITH_REWARD(reward=e[PROFIT], profit=Dynasty.of(state).profit)]
    if points := e[ACHIEVEMENT]:
        venture = served(state, e)
        gains.append(ventures.add_points(state, venture, points) if venture else ledger.move_achievement(state, points))
    results += [REWARDS(gains=gain) for gain in gains]
    if CONTACT in report:
        who = sheets.actor(state, e)
        contact = effects.meet(turn, who, report[CONTACT])
        effects.regard(contact, 1)
        results.append(BEFRIENDS(leader=who, contact=contact))
    return results


def _costs(turn: Turn, e: Endeavour, loss: int, report: Filled) -> list[Clause]:
    results = [ledger.move_profit(turn, -loss, ledger.ORDER, Link(e[NAME]))] if loss else []
    if misfortune := rescued(turn.state, e):
        results.append(UNRESCUED(misfortune=misfortune))
    if hurt := in_need_of_upkeep(turn.state, e):
        results.append(IN_DOUBT(assets=hurt))
    if DEBT in report:
        results.append(DOES(doer=ledger.THE_DYNASTY, deed=effects.debt(turn, report[DEBT])))
    return results


def reveal(turn: Turn, e: Endeavour, command: Filled) -> None:
    state, order = turn.state, Order.of(e)
    sealed, report = order.sealed, Filled(values=order.draft.values | command.values)
    assert sealed
    words = capital(report.get(WORDS, "")) or accounts.account(state, e, sealed, report[ACCOUNT])
    if not report.get(WORDS):
        accounts.remember(state, e, sealed, report[ACCOUNT])
    heading: dict[str, Part] = {"order": e[NAME], "leader": sheets.actor(state, e), "crew": who_went(state, e)}
    if sealed.success:
        what = SUCCESS(**heading, account=[words, *_rewards(turn, e, sealed, report)], verdict="success")
    else:
        grade, loss = order_dice.severity(sealed.severity, sealed.d5)
        what = FAILURE(**heading, account=[words, *_costs(turn, e, loss, report)], grade=grade, verdict=VERDICTS[grade])
    turn.say(Topic.REPORT, what, who=sheets.members(state, e), about=rescued(state, e))
    locked_on = order.began + e[AGO]  # a backdated order can have failed before the clock was ever stopped
    release(turn, e, state.day - max(sealed.due_day, locked_on))
