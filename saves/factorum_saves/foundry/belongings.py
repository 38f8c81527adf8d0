"""An actor's gear, talents, injuries and augmetics."""

import math
import re
from collections import Counter

from factorum_core.common.characters import ITEM
from factorum_core.common.merging.merge import Incoming
from factorum_core.common.merging.parts import ITEMS, traits
from factorum_core.engine.sheet_parts import Figure
from factorum_core.games.maledictum import names
from factorum_core.games.maledictum.sheet_parts import AUGMETICS, INJURIES, TALENTS
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import MAX_NAME
from factorum_core.model.text import fold, listing, quoted
from factorum_saves.foundry import experience, influence
from factorum_saves.foundry.nodes import Node, items
from factorum_saves.imports.contents import Contents

# The types of item that each part holds. The macro makes a new one as the first.
TYPES = {
    ITEMS: ("equipment", "weapon", "protection", "forceField", "pack", "modification"),
    TALENTS: ("talent", "power"),
    INJURIES: ("injury", "critical"),
    AUGMETICS: ("augmetic",),
}
QUALITIES, FLAWS = ({name.lower().replace("-", ""): name for name in each} for each in (names.QUALITIES, names.FLAWS))
MOST_TIMES_TAKEN = 20
LARGEST_STACK = 100  # a larger one is left to Foundry, as ammunition is
MOST_BELONGINGS = 2_000


def _traits(item: Node) -> list[str | int]:
    keys = {each["key"].text().lower() for each in item["system"]["traits"]["list"].elements()}
    return traits(*([name for key, name in known.items() if key in keys] for known in (QUALITIES, FLAWS)))


def _located(name: str, injury: Node) -> str:
    key = injury["system"]["location"]["value"].text()
    place = re.sub("(?=[A-Z])", " ", key).lower()
    fits = key.isascii() and key.isalpha() and len(f"{name} ({place})") <= MAX_NAME
    return f"{name} ({place})" if fits and place not in name.lower() else name


def read(actor: Node, sheet: Incoming, contents: Contents) -> None:
    """Each of a stack is a figure of its own, and all of them have the stack's id."""
    used_up, in_bulk, total = [], [], 0
    for part, types in TYPES.items():
        sheet.whole.add(part.key)
        for item in items(actor, *types):
            name, quantity = item["name"].name(ITEM, contents.remarks), item["system"]["quantity"].fraction()
            if quantity == 0:
                used_up.append(name)
                continue
            if quantity and quantity > LARGEST_STACK:
                in_bulk.append(name)
                sheet.unknown.add((part.key, fold(name)))
                continue
            name = _located(name, item) if part is INJURIES else name
            if part is TALENTS:
                times = min(experience.times_taken(item), MOST_TIMES_TAKEN)
            else:
                times = max(math.ceil(quantity or 1), 1)
            total += times
            if total > MOST_BELONGINGS:
                raise Refusal(f"it has more than {MOST_BELONGINGS:,} items, counting each of a stack")
            value = _traits(item) if part is ITEMS else []
            sheet.figures += [Figure(part.key, name, list(value), ref=item.id) for _ in range(times)]
    if used_up:
        contents.left_out.append(f"{listing(used_up)}, with a quantity of 0")
    if in_bulk:
        contents.left_out.append(f"{listing(in_bulk)}, with a quantity above {LARGEST_STACK}")
    note_others(actor, [*(sort for types in TYPES.values() for sort in types), "specialisation"], contents)


def note_others(actor: Node, types_read: list[str], contents: Contents) -> None:
    sorts = (item["type"].text() for item in actor["items"].elements())
    if others := Counter(sort for sort in sorts if sort not in (*types_read, *influence.GIVERS)):
        listed = ", ".join(f"{many} {quoted(sort)}" for sort, many in others.most_common(20))
        contents.left_out.append(f"other items ({listed})")
