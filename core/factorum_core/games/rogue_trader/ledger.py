"""The dynasty's figures, Profit Factor and achievement points, and what a misfortune costs them."""

from factorum_core.common import notes
from factorum_core.common.homebrew.play import always
from factorum_core.engine.commands import Command, Extension, assign, verb
from factorum_core.engine.game import Account, ClockRules, HomebrewEffect
from factorum_core.engine.turn import Turn
from factorum_core.games.rogue_trader.data import DYNASTY, KEY, Dynasty
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import MAX_NUMBER, Flag, Number
from factorum_core.model.log import Topic
from factorum_core.model.records import Filled
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import Misfortune, State
from factorum_core.model.text import capital, count, figure, listing, same, signed

TRAIL = 48
PROFIT_FACTOR = Account("profit", "Profit Factor", column="profit_factor", group=DYNASTY, abbreviation="PF")

PROFIT = Number("profit", "the current Profit Factor", high=9_999, ask=True, insist=True)
ACHIEVEMENT = Number("achievement", "the current achievement points")
PROFIT_GIVEN = Number("profit", "Profit Factor given, or taken if negative", low=-9_999, high=9_999, ask=True)
ACHIEVEMENT_GIVEN = Number("achievement", "achievement points given, or taken if negative", low=-MAX_NUMBER)
COUNTED = Flag("counted", "a new one's loss is already off the Profit Factor that was entered")


def is_open(state: State) -> bool:
    """Whether the dynasty has figures yet."""
    held = Dynasty.of(state)
    return bool(held.profit_trail or held.achievement or held.assets or any(KEY in e.data for e in state.endeavours))


def is_shown(state: State) -> bool:
    """Beside another game, the dynasty stays off the screen until it has figures."""
    return is_open(state) or len(state.games) == 1


def move_profit(turn: Turn, amount: int) -> str:
    held = Dynasty.of(turn.state)
    if not amount:
        return f"Profit Factor stays at {figure(held.profit)}"
    held.profit += amount
    held.profit_trail = [*held.profit_trail[1 - TRAIL :], held.profit]
    turn.note_balance(PROFIT_FACTOR.key, held.profit)
    return f"Profit Factor {'rises' if amount > 0 else 'falls'} by {abs(amount):,} to {figure(held.profit)}"


def move_achievement(state: State, amount: int) -> str:
    held = Dynasty.of(state)
    if held.achievement + amount < 0:
        raise Refusal(f"the dynasty has {count(held.achievement, 'achievement point')} and cannot lose {-amount:,}")
    held.achievement += amount
    return f"the dynasty {'loses' if amount < 0 else 'earns'} {count(abs(amount), 'achievement point')}"


@verb("Set the dynasty's current figures", "dynasty profit=40", keys=(PROFIT, ACHIEVEMENT))
def dynasty(turn: Turn, command: Command) -> None:
    held, told = Dynasty.of(turn.state), []
    if PROFIT in command:
        move_profit(turn, command[PROFIT] - held.profit)
        held.profit_trail = held.profit_trail or [held.profit]
        told.append(f"Profit Factor {figure(held.profit)}")
    if assign(held, command, ACHIEVEMENT):
        told.append(count(held.achievement, "achievement point"))
    if told:
        turn.say(Topic.MONEY, f"The dynasty's ledgers stand at {listing(told)}")


def _give(turn: Turn, command: Command) -> list[str]:
    told = [move_profit(turn, command[PROFIT_GIVEN])] if PROFIT_GIVEN in command else []
    told += [move_achievement(turn.state, command[ACHIEVEMENT_GIVEN])] if ACHIEVEMENT_GIVEN in command else []
    if not told:
        raise Refusal("give the dynasty profit=±N or achievement=±N")
    turn.say(Topic.MONEY, capital(listing(told)) + notes.reason(command))
    return []


GIVE = Extension(
    notes.give,
    (PROFIT_GIVEN, ACHIEVEMENT_GIVEN),
    _give,
    lambda _, command: same(command[WHO], DYNASTY),
    example="give dynasty profit=+1 why=Salvage",
    subject="Profit Factor",
)
EFFECTS = (
    HomebrewEffect("profit", lambda turn, use: move_profit(turn, use.amount), counted=True, shared=always),
    HomebrewEffect(
        "achievement",
        lambda turn, use: move_achievement(turn.state, max(use.amount, -Dynasty.of(turn.state).achievement)),
        counted=True,
        shared=always,
    ),
)


class CostlyClocks(ClockRules):
    """Every step of a shown misfortune takes a point of Profit Factor."""

    title = "Misfortunes"
    full = "permanent"
    hidden_note = "hidden from players, and costing nothing yet"
    keys = (COUNTED,)

    def toll(self, loss: int) -> str:
        return signed(-loss) if loss else "no loss"

    def told(self, loss: int) -> str:
        return f"a loss of {loss}" if loss else "no loss"

    def run_out(self, misfortune: Misfortune) -> str:
        return f"the loss of {misfortune.loss} is permanent"

    def enter_as_old(self, misfortune: Misfortune, loss: int, command: Filled) -> bool:
        if command[COUNTED] and misfortune.hidden:
            raise Refusal("a hidden misfortune costs nothing until it is shown, so it cannot be counted already")
        misfortune.charged = loss if command[COUNTED] else 0
        return command[COUNTED]

    def charge(self, turn: Turn, misfortune: Misfortune, change: int) -> str:
        """It only ever gives back what it has charged."""
        change = max(change, -misfortune.charged)
        misfortune.charged += change
        return move_profit(turn, -change) if change else ""
