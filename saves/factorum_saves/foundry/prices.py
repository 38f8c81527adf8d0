"""What the catalogue can learn from Foundry's items, whose cost is 0 where nobody has entered one."""

from collections.abc import Iterable

from factorum_core.common.merging.parts import ITEMS
from factorum_core.games.maledictum.catalogue import AVAILABILITY, ITEM, PRICE
from factorum_core.games.maledictum.market.roster import TABLE
from factorum_core.games.maledictum.sheet.parts import AUGMETICS
from factorum_core.model.records import Value
from factorum_saves.contents import Contents, ThingRow, Things
from factorum_saves.foundry import belongings
from factorum_saves.foundry.nodes import Node

TYPES = (*belongings.TYPES[ITEMS], *belongings.TYPES[AUGMETICS])  # those that have a cost


def read(items: Iterable[Node], contents: Contents) -> bool:
    """Add the prices of the items to a file's contents, and say whether there were any."""
    rows = []
    for item in items:
        cost, availability = item["system"]["cost"].value, item["system"]["availability"].value
        if isinstance(cost, int | float) and 1 <= cost <= PRICE.high:
            values: dict[str, Value] = {PRICE.key: int(cost)}
            if isinstance(availability, str) and availability.casefold() in AVAILABILITY.among:
                values[AVAILABILITY.key] = availability.casefold()
            rows.append(ThingRow(item["name"].name(ITEM, contents.remarks), values))
    contents.things.append(Things(TABLE, rows, only_adds=True))
    return bool(rows)
