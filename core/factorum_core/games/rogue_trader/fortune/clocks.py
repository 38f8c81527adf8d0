"""What a misfortune costs the dynasty."""

from factorum_core.engine.game import ClockRules
from factorum_core.engine.turn import Turn
from factorum_core.games.rogue_trader.dynasty import rules as ledger
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Flag
from factorum_core.model.records import Filled, Link
from factorum_core.model.state import Misfortune, State
from factorum_core.model.text import signed
from factorum_core.model.wording import Clause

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
