"""The secret roll for whether a new misfortune comes, and what a misfortune costs the dynasty."""

from factorum_core.common import clocks
from factorum_core.engine.commands import Command, verb
from factorum_core.engine.game import ClockRules
from factorum_core.engine.turn import Turn, seeded_die
from factorum_core.games.rogue_trader import house_rules
from factorum_core.games.rogue_trader.data import Dynasty
from factorum_core.games.rogue_trader.dynasty import rules as ledger
from factorum_core.games.rogue_trader.orders import order_dice
from factorum_core.model.categories import MISFORTUNES
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Die, Flag
from factorum_core.model.log import Topic
from factorum_core.model.records import Filled, Link
from factorum_core.model.shared_fields import D100
from factorum_core.model.state import Misfortune, Phase, State
from factorum_core.model.text import signed
from factorum_core.model.wording import Clause

NAMES = (  # Factorum's own; each reads as the subject of “worsens”
    "The absconding factor",
    "Blight in the grain holds",
    "A cousin's claim on the Warrant",
    "The astropath's silence",
    "The forgery of our bills",
    "The backdated berth tax",
    "The pilgrims' siege of the wharves",
    "The scandal of the bribed assayer",
    "Rust in the refinery moon",
    "An heir's gaming habit",
    "A preacher's grudge",
    "The quarrel over the twice-sold charts",
    "The dock strike",
    "The matter of the missing convoy",
    "Our buyer's trial for heresy",
    "The Navigators' new fee",
    "A rival's price war",
    "Quarantine at the depot",
    "The burden of an old oath",
    "The tithe clerks' miscount",
)

DIE = D100.but(help="the d100 for fortune", left_out="the program rolls", secret=True)
D5 = order_dice.D5.but(help="the d5 for a calamity", left_out="the program rolls")
WHICH = Die("which", "which name is suggested first", high=len(NAMES))
NAME = clocks.NAME.but(help="what it is called, if one comes", left_out="one of Factorum's", required=False)
LIMIT = clocks.LIMIT.but(help="the loss at which it turns permanent", left_out="the house figure", low=2, ask=False)
HIDDEN = clocks.HIDDEN.but(ask=False)


def die(state: State, field: Die, given: Filled) -> int:
    """A die for fortune: the GM's own or else the seed's, so that an undo cannot change the dynasty's luck.

    The seed's belongs to this moment alone: a roll that was seen and then dropped foretells no later one.
    """
    occasion = f"fortune {Dynasty.of(state).fortunes} {state.day} {state.downtime} {state.phase is Phase.MISSION}"
    return given.get(field) or seeded_die(state, occasion, field)


def severity(state: State, given: Filled) -> tuple[str, int]:
    """A new misfortune's grade and its loss, which is 0 if nothing comes."""
    return order_dice.severity(die(state, DIE, given), die(state, D5, given))


def limit(state: State, given: Filled) -> int:
    return given.get(LIMIT, state.house[house_rules.FORTUNE_LIMIT])


def first_loss(state: State, given: Filled) -> int:
    return min(severity(state, given)[1], limit(state, given) - 1)


def suggestions(state: State) -> list[str]:
    """Names that are not in use. Once all of them are, they come round again with a number."""
    first = die(state, WHICH, Filled()) - 1
    names = NAMES[first:] + NAMES[:first]
    unused, nth = [name for name in names if not MISFORTUNES.find(state, name)], 1
    while not unused:
        nth += 1
        unused = [f"{name} ({nth})" for name in names if not MISFORTUNES.find(state, f"{name} ({nth})")]
    return unused


@verb(
    "Roll in secret for a new misfortune",
    "fortune d100=72 name=Audit limit=6",
    keys=(DIE, D5, NAME, LIMIT, clocks.EVERY, HIDDEN),
    reveals=True,
)
def fortune(turn: Turn, command: Command) -> None:
    state = turn.state
    grade, loss = severity(state, command)[0], first_loss(state, command)
    result = f"brings a misfortune ({grade})" if loss else "brings nothing"
    turn.say(Topic.NOTE, f"The roll for fortune is {die(state, DIE, command):02}, and {result}", secret=True)
    turn.rolled[DIE] = die(state, DIE, command)  # so that amending an earlier command cannot change it
    if loss:
        turn.rolled[D5] = die(state, D5, command)
        name = turn.rolled[NAME] = command.get(NAME) or suggestions(state)[0]
        if taken := MISFORTUNES.find(state, name):
            raise Refusal(f"there is already a misfortune called {taken.name}")
        new = clocks.misfortune(NAME(name), LIMIT(limit(state, command)), clocks.LOSS(loss))
        clocks.start(turn, new.but(clocks.EVERY(command.get(clocks.EVERY)), HIDDEN(command[HIDDEN])))
    Dynasty.of(state).fortunes += 1


COUNTED = Flag("counted", "a new one's loss is already off the Profit Factor that was entered")


class CostlyClocks(ClockRules):
    """The clocks of this game, on which each step of a shown misfortune takes a point of Profit Factor."""

    title = "Misfortunes"
    full = "permanent"
    hidden_note = "hidden from players, and costing nothing yet"
    keys = (COUNTED,)
    as_old = (COUNTED(True),)

    def toll(self, loss: int) -> str:
        return signed(-loss) if loss else "no loss"

    def told(self, loss: int) -> str:
        return f"a loss of {loss}" if loss else "no loss"

    def run_out(self, misfortune: Misfortune) -> str:
        return f"the loss of {misfortune.loss} is permanent"

    def enter_as_old(self, state: State, misfortune: Misfortune, loss: int, command: Filled) -> bool:
        """With `counted`, the Profit Factor that was entered by hand is the dynasty's holdings less this loss."""
        if not command[COUNTED]:
            return False
        if misfortune.hidden:
            raise Refusal("a hidden misfortune costs nothing until it is shown, so it cannot be counted already")
        misfortune.charged = loss
        ledger.post(state, ledger.HOLDING, ledger.BY_HAND, loss)
        ledger.post(state, ledger.MISFORTUNE, Link(misfortune.name, misfortune.id), -loss)
        return True

    def charge(self, turn: Turn, misfortune: Misfortune, change: int) -> Clause | None:
        """Move Profit Factor by the change in the loss, never giving back more than has been charged."""
        change = max(change, -misfortune.charged)
        misfortune.charged += change
        source = Link(misfortune.name, misfortune.id)
        return ledger.move_profit(turn, -change, ledger.MISFORTUNE, source) if change else None


PARTS = (fortune, CostlyClocks())
