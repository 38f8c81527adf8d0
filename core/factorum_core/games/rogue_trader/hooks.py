"""Where Rogue Trader steps into the rules that all games share."""

from collections.abc import Iterable

from factorum_core.engine.game import Hooks, Job, Task
from factorum_core.engine.turn import Turn
from factorum_core.games.rogue_trader.data import DYNASTY, OBJECTIVES, Asset, Dynasty, Order, Venture
from factorum_core.games.rogue_trader.dynasty import assets, ledger, upkeep, ventures
from factorum_core.games.rogue_trader.orders.background import BACKGROUND
from factorum_core.games.rogue_trader.orders.order_fields import odds_are_public, orders, rescuable
from factorum_core.model.fields import Offer
from factorum_core.model.records import Thing
from factorum_core.model.state import Misfortune, Stage, State

FAILING = "failing asset"


class RogueTraderHooks(Hooks):
    def lapse(self, state: State) -> None:
        Dynasty.of(state).acquisitions = []

    def removing(self, state: State, thing: object) -> None:
        held = Dynasty.of(state)
        if isinstance(thing, Venture | Misfortune):
            ledger.keep_name(state, thing)
        if isinstance(thing, Asset):
            assets.let_go(state, thing)
        if isinstance(thing, Venture):
            held.objectives = [each for each in held.objectives if each.venture != thing.id]

    def filing(self, turn: Turn, thing: Thing) -> None:
        ledger.sum_up(turn.state, thing)
        if isinstance(thing, Venture):
            for each in ventures.objectives(turn.state, thing):
                turn.file(OBJECTIVES, each)

    def recipients(self, state: State) -> Iterable[Offer]:
        yield Offer(DYNASTY, "Profit Factor and achievement")

    def tasks(self, state: State) -> Iterable[Task]:
        for each in upkeep.failing(state):
            yield Task(Job.OWN, f"upkeep of {each.name}", own=FAILING)
        if state.next_endeavour == 1:
            yield Task(Job.DECLARE, "give an order", kind=BACKGROUND.key)
        if rescuable(state) or any(e.stage is Stage.UNDERWAY for e in state.endeavours):
            yield Task(Job.TIME, "pass time")

    def reminders(self, state: State) -> Iterable[str]:
        ready = (each for each in ventures.running(state) if ventures.earned(state, each) >= each.needed)
        return [f"{each.name} has its points" for each in ready]

    def redact(self, seen: State, true: State) -> None:
        """Players do not know that a report is due, nor at some tables an order's odds."""
        withheld = Dynasty.of(seen).odds_withheld = not odds_are_public(true)
        for e in orders(seen):
            e.stage = Stage.UNDERWAY if e.stage is Stage.DUE else e.stage
            Order.of(e).chance = None if withheld else Order.of(e).chance

    def veil(self, seen: State, true: State) -> None:
        Dynasty.of(seen).odds_withheld = False
        for shown, e in zip(orders(seen), orders(true), strict=True):
            shown.stage, Order.of(shown).held, Order.of(shown).chance = e.stage, Order.of(e).held, Order.of(e).chance
