"""An actor's unspent XP. The file stores only what was awarded, and the system works out what is spent."""

from factorum_core.games.maledictum.verbs.advances import ADVANCE_PRICES, POINT_PRICES, TALENT_PRICE
from factorum_saves.foundry.nodes import Node, items

# The system's own prices, so that the figure is the one on its sheet. It charges 32 where the book has 320.
LOWEST_PRICED = 20
POINTS = {
    value: next(price for highest, price in (POINT_PRICES | {80: 32}).items() if value <= highest)
    for value in range(LOWEST_PRICED, max(POINT_PRICES) + 1)
}
ADVANCES = {many: sum(ADVANCE_PRICES[:many]) for many in range(1, len(ADVANCE_PRICES) + 1)}
MINOR_POWER = 60


def times_taken(talent: Node) -> int:
    taken = talent["system"]["taken"].number()
    return 1 if taken is None else taken


def _talent(item: Node) -> int:
    price = item["system"]["xpCost"].number()
    return (TALENT_PRICE if price is None else price) * times_taken(item)


def _power(item: Node) -> int:
    if (price := item["system"]["xpOverride"].number()) is not None:
        return price
    return MINOR_POWER if item["system"]["discipline"].text() == "minor" else TALENT_PRICE


def unspent(actor: Node) -> int | None:
    system = actor["system"]
    if (total := system["xp"]["total"].number()) is None:
        return None
    spent = sum(each["xp"].amount() for each in system["xp"]["other"]["list"].elements())
    for _, each in system["characteristics"].entries():
        start = each["starting"].amount()
        spent += sum(price for value, price in POINTS.items() if start < value <= start + each["advances"].amount())
    trained = [skill for _, skill in system["skills"].entries()]
    trained += [item["system"] for item in items(actor, "specialisation")]
    spent += sum(ADVANCES.get(each["advances"].amount(), 0) for each in trained)
    return total - spent - sum(map(_talent, items(actor, "talent"))) - sum(map(_power, items(actor, "power")))
