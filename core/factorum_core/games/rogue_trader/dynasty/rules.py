"""The dynasty's figures: Profit Factor with the source of every point, and achievement points."""

from collections.abc import Iterable

from factorum_core.common import notes
from factorum_core.common.homebrew.play import always
from factorum_core.engine.commands import Command, Extension, assign, verb
from factorum_core.engine.game import Account, EffectUse, HomebrewEffect, Stored
from factorum_core.engine.hooks import Hooks
from factorum_core.engine.turn import Turn
from factorum_core.games.rogue_trader.data import DYNASTY, KEY, Dynasty, Source, Venture
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import MAX_NAME, MAX_NUMBER, Number, Offer
from factorum_core.model.log import News, Topic
from factorum_core.model.records import Link, Thing
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import Misfortune, State
from factorum_core.model.text import capital, count, figure, listing, same, signed

TRAIL = 48
PROFIT_FACTOR = Account("profit", "Profit Factor", column="profit_factor", group=DYNASTY, abbreviation="PF")

HOLDING, VENTURE, ORDER, MISFORTUNE = SOURCES = "holding", "venture", "order", "misfortune"
BY_HAND, HOMEBREW, EARLIER = Link("entered by hand"), Link("homebrew endeavours"), Link("earlier ones")
MOST_NAMED = 20  # of holdings, and of orders; the log has the rest

PROFIT = Number("profit", "the current Profit Factor", high=9_999, ask=True, insist=True)
ACHIEVEMENT = Number("achievement", "the current achievement points")
OVERSTRETCHED = Number("overstretched", "the failed upkeep tests that now weigh on acquisitions", high=99)
PROFIT_GIVEN = Number("profit", "Profit Factor given, or taken if negative", low=-9_999, high=9_999, ask=True)
ACHIEVEMENT_GIVEN = Number("achievement", "achievement points given, or taken if negative", low=-MAX_NUMBER)


def is_open(state: State) -> bool:
    """Whether the dynasty has figures yet."""
    held = Dynasty.of(state)
    has_orders = any(KEY in e.data for e in state.endeavours)
    return bool(held.profit_trail or held.achievement or held.assets or held.ventures or has_orders)


def is_shown(state: State) -> bool:
    """Beside another game, the dynasty stays off the screen until it has figures."""
    return is_open(state) or len(state.games) == 1


def in_brief(change: int) -> str:
    """A change in Profit Factor, for the news."""
    return f"{signed(change)} {PROFIT_FACTOR.abbreviation}" if change else ""


def post(state: State, kind: str, about: Link, amount: int) -> None:
    """Add to a source's line of the ledger. Those with no id are told apart by name, and the oldest are summed."""
    sources = Dynasty.of(state).sources
    of_its_kind = [each for each in sources if each.kind == kind]
    line = next((each for each in of_its_kind if same(each.about.id or each.about.name, about.id or about.name)), None)
    if line is None:
        sources.append(line := Source(kind, about))
    line.about = about
    line.amount += amount
    if not line.amount:
        sources.remove(line)
    named = [
        each for each in sources if each.kind == kind and not each.about.id and each.about not in (BY_HAND, EARLIER)
    ]
    if len(named) > MOST_NAMED:
        _sum_up(state, named[0])


def _sum_up(state: State, line: Source) -> None:
    Dynasty.of(state).sources.remove(line)
    post(state, line.kind, EARLIER, line.amount)


def sum_up(state: State, thing: Thing) -> None:
    """The line of something that is being filed joins the earlier ones."""
    for line in [each for each in Dynasty.of(state).sources if each.about.id == thing.id]:
        _sum_up(state, line)


def keep_name(state: State, thing: Thing) -> None:
    """The line of something that is being removed stays, under the last name that it had."""
    for line in Dynasty.of(state).sources:
        if line.about.id == thing.id:
            line.about = Link(thing.name, thing.id)


def move_profit(turn: Turn, amount: int, kind: str, about: Link) -> str:
    held = Dynasty.of(turn.state)
    if not amount:
        return f"Profit Factor stays at {figure(held.profit)}"
    held.profit += amount
    held.profit_trail = [*held.profit_trail[1 - TRAIL :], held.profit]
    held.overstretched = 0 if amount > 0 else held.overstretched
    post(turn.state, kind, about, amount)
    turn.note_balance(PROFIT_FACTOR.key, held.profit)
    return f"Profit Factor {'rises' if amount > 0 else 'falls'} by {abs(amount):,} to {figure(held.profit)}"


def move_achievement(state: State, amount: int) -> str:
    held = Dynasty.of(state)
    if held.achievement + amount < 0:
        raise Refusal(f"the dynasty has {count(held.achievement, 'achievement point')} and cannot lose {-amount:,}")
    held.achievement += amount
    return f"the dynasty {'loses' if amount < 0 else 'earns'} {count(abs(amount), 'achievement point')}"


@verb("Set the dynasty's current figures", "dynasty profit=40", keys=(PROFIT, ACHIEVEMENT, OVERSTRETCHED))
def dynasty(turn: Turn, command: Command) -> None:
    held, told = Dynasty.of(turn.state), []
    if PROFIT in command:
        move_profit(turn, command[PROFIT] - held.profit, HOLDING, BY_HAND)
        held.profit_trail = held.profit_trail or [held.profit]
        told.append(f"Profit Factor {figure(held.profit)}")
    if assign(held, command, ACHIEVEMENT):
        told.append(count(held.achievement, "achievement point"))
    if told:
        turn.say(Topic.MONEY, f"The dynasty's ledgers stand at {listing(told)}", brief="")
    if assign(held, command, OVERSTRETCHED):
        strain = f"overstretched by {count(held.overstretched, 'asset')}" if held.overstretched else "not overstretched"
        turn.say(Topic.MONEY, f"The dynasty is {strain}")


def _news(change: int) -> News | None:
    return News("gain" if change > 0 else "loss", change > 0, in_brief(change)) if change else None


def _give(turn: Turn, command: Command) -> list[str]:
    source = Link(command[notes.WHY][:MAX_NAME]) if notes.WHY in command else BY_HAND
    told = [move_profit(turn, command[PROFIT_GIVEN], HOLDING, source)] if PROFIT_GIVEN in command else []
    told += [move_achievement(turn.state, command[ACHIEVEMENT_GIVEN])] if ACHIEVEMENT_GIVEN in command else []
    if not told:
        raise Refusal("give the dynasty profit=±N or achievement=±N")
    turn.say(Topic.MONEY, capital(listing(told)) + notes.reason(command), news=_news(command.get(PROFIT_GIVEN, 0)))
    return []


def _profit_effect(turn: Turn, use: EffectUse) -> str:
    return move_profit(turn, use.amount, HOLDING, HOMEBREW)


def _achievement_effect(turn: Turn, use: EffectUse) -> str:
    return move_achievement(turn.state, max(use.amount, -Dynasty.of(turn.state).achievement))


GIVE = Extension(
    notes.give,
    (PROFIT_GIVEN, ACHIEVEMENT_GIVEN),
    _give,
    lambda _, command: same(command[WHO], DYNASTY),
    example="give dynasty profit=+1 why=Salvage",
    subject="Profit Factor",
)
EFFECTS = (
    HomebrewEffect("profit", _profit_effect, counted=True, shared=always, news=_news),
    HomebrewEffect("achievement", _achievement_effect, counted=True, shared=always),
)


class LedgerHooks(Hooks):
    def removing(self, state: State, thing: object) -> None:
        if isinstance(thing, Venture | Misfortune):
            keep_name(state, thing)

    def filing(self, turn: Turn, thing: Thing) -> None:
        sum_up(turn.state, thing)

    def recipients(self, state: State) -> Iterable[Offer]:
        yield Offer(DYNASTY, "Profit Factor and achievement")


PARTS = (dynasty, GIVE, *EFFECTS, PROFIT_FACTOR, Stored(State, Dynasty), LedgerHooks())
