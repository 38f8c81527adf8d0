"""Where Rogue Trader steps into the rules that all games share."""

from collections.abc import Iterable

from factorum_core.engine.game import Hooks, Job, Task
from factorum_core.games.rogue_trader.data import DYNASTY, Order
from factorum_core.games.rogue_trader.order_fields import orders, rescuable
from factorum_core.games.rogue_trader.orders import BACKGROUND
from factorum_core.model.fields import Offer
from factorum_core.model.state import Stage, State


class RogueTraderHooks(Hooks):
    def recipients(self, state: State) -> Iterable[Offer]:
        yield Offer(DYNASTY, "Profit Factor and achievement")

    def tasks(self, state: State) -> Iterable[Task]:
        if state.next_endeavour == 1:
            yield Task(Job.DECLARE, "give an order", kind=BACKGROUND.key)
        if rescuable(state) or any(e.stage is Stage.UNDERWAY for e in state.endeavours):
            yield Task(Job.TIME, "pass time")

    def redact(self, seen: State) -> None:
        """Players do not know that a report is due."""
        for e in orders(seen):
            if e.stage is Stage.DUE:
                e.stage = Stage.UNDERWAY

    def veil(self, seen: State, true: State) -> None:
        for shown, e in zip(orders(seen), orders(true), strict=True):
            shown.stage, Order.of(shown).held = e.stage, Order.of(e).held
