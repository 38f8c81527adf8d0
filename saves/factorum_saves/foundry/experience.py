"""An actor's unspent XP. The file stores only what was awarded, and the system works out what is spent."""

from factorum_core.games.maledictum.advances.rules import ADVANCE_PRICES, MINOR_POWER_PRICE, POINT_PRICES, TALENT_PRICE
from factorum_core.model.text import figure
from factorum_saves.foundry.effects import Effects
from factorum_saves.foundry.nodes import Node, items

# The system's own prices, so that the figure is the one on its sheet. It charges 32 where the book has 320.
LOWEST_PRICED = 20
POINTS = {
    value: next(price for highest, price in (POINT_PRICES | {80: 32}).items() if value <= highest)
    for value in range(LOWEST_PRICED, max(POINT_PRICES) + 1)
}
ADVANCES = {many: sum(ADVANCE_PRICES[:many]) for many in range(1, len(ADVANCE_PRICES) + 1)}


def times_taken(talent: Node) -> int:
    taken = talent["system"]["taken"].number()
    return 1 if taken is None else taken


def _talent(item: Node) -> int:
    price = item["system"]["xpCost"].number()
    return (TALENT_PRICE if price is None else price) * times_taken(item)


def _power(item: Node) -> int:
    if (price := item["system"]["xpOverride"].number()) is not None:
        return price
    return MINOR_POWER_PRICE if item["system"]["discipline"].text() == "minor" else TALENT_PRICE


def unspent(actor: Node, effects: Effects) -> int | None:
    """The XP that Foundry's sheet shows as available. The system charges for an advance that an effect adds."""
    system = actor["system"]
    if (total := system["xp"]["total"].number()) is None:
        return None
    spent = sum(entry["xp"].amount() for entry in system["xp"]["other"]["list"].elements())
    for key, characteristic in system["characteristics"].entries():
        start = characteristic["starting"].amount() + effects.added(f"characteristics.{key}", "starting")
        end = start + characteristic["advances"].amount() + effects.added(f"characteristics.{key}", "advances")
        spent += sum(price for value, price in POINTS.items() if start < value <= end)
    for key, skill in system["skills"].entries():
        spent += ADVANCES.get(skill["advances"].amount() + effects.added(f"skills.{key}", "advances"), 0)
    spent += sum(ADVANCES.get(item["system"]["advances"].amount(), 0) for item in items(actor, "specialisation"))
    spent += sum(map(_talent, items(actor, "talent"))) + sum(map(_power, items(actor, "power")))
    left = total + effects.added("xp") - spent
    effects.note_total(f"XP {figure(left)}", "xp")
    return left
