"""Commission."""

from collections.abc import Iterable

from factorum_core import effects, house
from factorum_core.endeavours.kind import Kind, actor, tell
from factorum_core.engine.turn import Turn
from factorum_core.model.fields import Name, Names, Number, Offer, Text
from factorum_core.model.state import Endeavour, Filled, Item, State
from factorum_core.model.text import count

ITEM = Name("item", "what is to be made", required=True)
QUALITIES = Names("qualities", "its qualities, if any", default=[], ask=True)
PRICE = Number(
    "price", "the plain item's price, from which a cost is suggested", ask=lambda _, given: bool(given[QUALITIES])
)
FAVOUR = Text("favour", "a favour owed in place of money")
MISSIONS = Number("missions", "missions until it is ready; by default the house figure", high=99)


def _suggested(state: State, given: Filled) -> list[Offer]:
    if PRICE not in given:
        return []
    factor = state.house[house.QUALITY_FACTOR]
    note = f"×{factor} per quality ({house.source(state, house.QUALITY_FACTOR)})"
    return [Offer(str(given[PRICE] * factor ** len(given[QUALITIES])), note)]


def _waits(state: State, _: Filled) -> list[Offer]:
    return [
        Offer(grade, f"ready after {count(state.house[rule], 'mission')} ({house.source(state, rule)})")
        for grade, rule in house.MISSIONS.items()
    ]


COST = Number("cost", "the final price, qualities included", required=True, offers=_suggested)
AVAILABILITY = house.AVAILABILITY.but(required=True, offers=_waits)


class Commission(Kind):
    key = "commission"
    title = "Commission"
    rule = "Have a tech-priest make an item, for money now or a favour later. No roll; rarer things take missions."
    fields = (ITEM, AVAILABILITY, QUALITIES, PRICE, COST, FAVOUR, MISSIONS)
    repeatable = False

    def prepare(self, state: State, e: Endeavour) -> None:
        e.missions = e[MISSIONS] if MISSIONS in e else state.house[house.MISSIONS[e[AVAILABILITY]]]
        e.long = e.missions > 0

    def needs(self, state: State, e: Endeavour) -> Iterable[str]:
        if not any(expert.kind == "tech-priest" for expert in state.experts):
            yield "a known tech-priest"

    def cost(self, state: State, e: Endeavour) -> int:
        return 0 if FAVOUR in e else e[COST]

    def doing(self, state: State, e: Endeavour) -> str:
        return f"commission {e[ITEM]}{' in return for a favour' if FAVOUR in e else ''}"

    def label(self, e: Endeavour) -> str:
        return f"Commission {e[ITEM]}"

    def resolve(self, turn: Turn, e: Endeavour, command: Filled) -> None:
        gain = effects.item(actor(turn.state, e), Item(e[ITEM], list(e[QUALITIES])))
        owed = f", and {effects.debt(turn.state, e[FAVOUR])}" if FAVOUR in e else ""
        tell(turn, e, f"The forge delivers: {e.who} {gain}{owed}")
