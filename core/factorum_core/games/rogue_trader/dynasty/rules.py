"""The dynasty's figures: Profit Factor with the source of every point, and achievement points."""

from collections.abc import Iterable

from factorum_core.common import notes
from factorum_core.common.homebrew.play import always
from factorum_core.engine.commands import Command, Extension, assign, verb
from factorum_core.engine.game import Account, DebtUnit, EffectUse, HomebrewEffect, Stored
from factorum_core.engine.hooks import Hooks
from factorum_core.engine.turn import Turn
from factorum_core.games.rogue_trader.data import DYNASTY, KEY, Dynasty, Source, Venture
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import MAX_NAME, MAX_NUMBER, Number, Offer
from factorum_core.model.log import Topic
from factorum_core.model.records import Link, Thing
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import Character, Debt, Misfortune, State
from factorum_core.model.text import count, figure, same, signed
from factorum_core.model.wording import Clause, News, Wording

TRAIL = 48
THE_DYNASTY = Thing("", "The dynasty")  # as the maker of a test, or the subject of a log entry
PROFIT_FACTOR = Account("profit", "Profit Factor", column="profit_factor", group=DYNASTY, abbreviation="PF")

HOLDING, VENTURE, ORDER, MISFORTUNE = SOURCES = "holding", "venture", "order", "misfortune"
BY_HAND, HOMEBREW, EARLIER = Link("entered by hand"), Link("homebrew endeavours"), Link("earlier ones")
CARRIED = Link("carried forward")  # from a campaign that had no ledger
MOST_NAMED = 20  # of gifts, and of orders; the log has the rest

PROFIT = Number("profit", "the current Profit Factor", high=9_999, ask=True, insist=True, label="Profit Factor")
ACHIEVEMENT = Number("achievement", "the current achievement points")
OVERSTRETCHED = Number("overstretched", "the failed upkeep tests that now weigh on acquisitions", high=99)
PROFIT_GIVEN = Number(
    "profit", "Profit Factor given, or taken if negative", low=-9_999, high=9_999, ask=True, label="Profit Factor"
)
ACHIEVEMENT_GIVEN = Number("achievement", "achievement points given, or taken if negative", low=-MAX_NUMBER)

RISES = Wording("profit-rises", "Profit Factor rises by {by} to {profit}")
FALLS = Wording("profit-falls", "Profit Factor falls by {by} to {profit}")
STAYS = Wording("profit-stays", "Profit Factor stays at {profit}", recap="")
EARNS_POINTS = Wording("dynasty-earns", "the dynasty earns {points:achievement point}")
LOSES_POINTS = Wording("dynasty-loses", "the dynasty loses {points:achievement point}")
GIVEN = Wording("dynasty-given", "{changes:capital}{reason}", news=News())
STRAIN = Wording("dynasty-strain", "is {strain}")
LEDGERS = Wording("ledgers", "The dynasty's ledgers stand at {figures}", recap="")


def is_open(state: State) -> bool:
    """Whether the dynasty has figures yet."""
    dynasty = Dynasty.of(state)
    has_orders = any(KEY in e.data for e in state.endeavours)
    return has_orders or any(
        (dynasty.profit_trail, dynasty.achievement, dynasty.assets, dynasty.holdings, dynasty.ventures)
    )


def is_shown(state: State) -> bool:
    """Whether the dynasty is on screen. Beside another game, it is not until it has figures."""
    return is_open(state) or len(state.games) == 1


def in_brief(change: int) -> str:
    """A change in Profit Factor in brief, as `+3 PF`."""
    return f"{signed(change)} {PROFIT_FACTOR.abbreviation}" if change else ""


def post(state: State, kind: str, about: Link, amount: int) -> None:
    """Add to a source's line of the ledger. Those with no id are told apart by name, and the oldest are summed."""
    sources = Dynasty.of(state).sources
    of_its_kind = [other for other in sources if other.kind == kind]
    line = next((old for old in of_its_kind if same(old.about.id or old.about.name, about.id or about.name)), None)
    if line is None:
        sources.append(line := Source(kind, about))
    line.about = about
    line.amount += amount
    if not line.amount:
        sources.remove(line)
    named = [old for old in sources if old.kind == kind and not old.about.id and old.about not in (BY_HAND, EARLIER)]
    if len(named) > MOST_NAMED:
        _sum_up(state, named[0])


def transfer(state: State, amount: int, source: Link, holding: Link) -> None:
    """Put Profit Factor that is already in the total under a holding's name."""
    post(state, HOLDING, source, -amount)
    post(state, HOLDING, holding, amount)


def remainder(state: State) -> Link:
    """The line that holds whatever Profit Factor has no name."""
    return CARRIED if any(line.about == CARRIED for line in Dynasty.of(state).sources) else BY_HAND


def gifts(state: State) -> list[Source]:
    """The lines of the gains that `give` entered with a reason."""
    lines = (line for line in Dynasty.of(state).sources if line.kind == HOLDING and not line.about.id)
    return [line for line in lines if line.amount > 0 and line.about not in (BY_HAND, HOMEBREW, EARLIER, CARRIED)]


def _sum_up(state: State, line: Source) -> None:
    Dynasty.of(state).sources.remove(line)
    post(state, line.kind, EARLIER, line.amount)


def _lines_about(state: State, thing: Thing) -> list[Source]:
    return [line for line in Dynasty.of(state).sources if line.about.id == thing.id]


def move_profit(turn: Turn, amount: int, kind: str, about: Link) -> Clause:
    dynasty = Dynasty.of(turn.state)
    if not amount:
        return STAYS(profit=dynasty.profit)
    dynasty.profit += amount
    dynasty.profit_trail = [*dynasty.profit_trail[1 - TRAIL :], dynasty.profit]
    dynasty.overstretched = 0 if amount > 0 else dynasty.overstretched
    post(turn.state, kind, about, amount)
    turn.note_balance(PROFIT_FACTOR.key, dynasty.profit, amount)
    return (RISES if amount > 0 else FALLS)(by=abs(amount), profit=dynasty.profit)


def move_achievement(state: State, amount: int) -> Clause:
    dynasty = Dynasty.of(state)
    if dynasty.achievement + amount < 0:
        raise Refusal(f"the dynasty has {count(dynasty.achievement, 'achievement point')} and cannot lose {-amount:,}")
    dynasty.achievement += amount
    return (LOSES_POINTS if amount < 0 else EARNS_POINTS)(points=abs(amount))


@verb("Set the dynasty's current figures", "dynasty profit=40", keys=(PROFIT, ACHIEVEMENT, OVERSTRETCHED))
def dynasty(turn: Turn, command: Command) -> None:
    accounts, figures = Dynasty.of(turn.state), []
    if PROFIT in command:
        move_profit(turn, command[PROFIT] - accounts.profit, HOLDING, BY_HAND)
        accounts.profit_trail = accounts.profit_trail or [accounts.profit]
        figures.append(f"Profit Factor {figure(accounts.profit)}")
    if assign(accounts, command, ACHIEVEMENT):
        figures.append(count(accounts.achievement, "achievement point"))
    if figures:
        turn.say(Topic.MONEY, LEDGERS(figures=figures))
    if assign(accounts, command, OVERSTRETCHED):
        assets = accounts.overstretched
        strain = f"overstretched by {count(assets, 'asset')}" if assets else "not overstretched"
        turn.say(Topic.MONEY, STRAIN(strain=strain), THE_DYNASTY)


def _give(turn: Turn, command: Command) -> list[str]:
    source = Link(command[notes.WHY][:MAX_NAME]) if notes.WHY in command else BY_HAND
    changes = [move_profit(turn, command[PROFIT_GIVEN], HOLDING, source)] if PROFIT_GIVEN in command else []
    changes += [move_achievement(turn.state, command[ACHIEVEMENT_GIVEN])] if ACHIEVEMENT_GIVEN in command else []
    if not changes:
        raise Refusal("give the dynasty profit=±N or achievement=±N")
    turn.say(Topic.MONEY, GIVEN(changes=changes, reason=notes.reason(command)))
    return []


def _profit_effect(turn: Turn, use: EffectUse) -> Clause:
    return move_profit(turn, use.amount, HOLDING, HOMEBREW)


def _achievement_effect(turn: Turn, use: EffectUse) -> Clause:
    return move_achievement(turn.state, max(use.amount, -Dynasty.of(turn.state).achievement))


def _pay_debt(turn: Turn, debt: Debt, _: Character | None) -> Clause:
    return move_profit(turn, -debt.owed[PROFIT_OWED.key], HOLDING, Link(debt.name[:MAX_NAME]))


PROFIT_OWED = Number("profit", "the Profit Factor that is owed", high=9_999, label="Profit Factor")
DEBT_UNIT = DebtUnit(PROFIT_OWED, lambda _, amount: f"{amount:,} {PROFIT_FACTOR.title}", _pay_debt)
GIVE = Extension(
    notes.give,
    (PROFIT_GIVEN, ACHIEVEMENT_GIVEN),
    _give,
    lambda _, command: same(command[WHO], DYNASTY),
    example="give dynasty profit=+1 why=Salvage",
    subject="Profit Factor",
)
EFFECTS = (
    HomebrewEffect("profit", _profit_effect, counted=True, shared=always),
    HomebrewEffect("achievement", _achievement_effect, counted=True, shared=always),
)


class LedgerHooks(Hooks):
    def removing(self, state: State, thing: object) -> None:
        """Keep a removed thing's line of the ledger, under the last name that it had."""
        if isinstance(thing, Venture | Misfortune):
            for line in _lines_about(state, thing):
                line.about = Link(thing.name, thing.id)

    def filing(self, turn: Turn, thing: Thing) -> None:
        for line in _lines_about(turn.state, thing):
            _sum_up(turn.state, line)

    def recipients(self, state: State) -> Iterable[Offer]:
        yield Offer(DYNASTY, "Profit Factor and achievement")


PARTS = (dynasty, GIVE, DEBT_UNIT, *EFFECTS, PROFIT_FACTOR, Stored(State, Dynasty), LedgerHooks())
