"""An actor's gear, talents, injuries and augmetics."""

import re
from collections import Counter

from factorum_core.common.characters import ITEM
from factorum_core.common.merging.merge import Incoming
from factorum_core.common.merging.parts import ITEMS, traits
from factorum_core.engine.sheet_parts import Figure
from factorum_core.games.maledictum import names
from factorum_core.games.maledictum.sheet_parts import AUGMETICS, INJURIES, TALENTS
from factorum_core.model.fields import MAX_NAME
from factorum_core.model.text import listing, quoted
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


def _traits(item: Node) -> list[str | int]:
    keys = {each["key"].text().lower() for each in item["system"]["traits"]["list"].elements()}
    return traits(*([name for key, name in known.items() if key in keys] for known in (QUALITIES, FLAWS)))


def _located(name: str, injury: Node) -> str:
    key = injury["system"]["location"]["value"].text()
    place = re.sub("(?=[A-Z])", " ", key).lower()
    fits = key.isascii() and key.isalpha() and len(f"{name} ({place})") <= MAX_NAME
    return f"{name} ({place})" if fits and place not in name.lower() else name


def read(actor: Node, sheet: Incoming, contents: Contents) -> None:
    used_up, stacks = [], []
    for part, types in TYPES.items():
        sheet.whole.add(part.key)
        for item in items(actor, *types):
            name, quantity = item["name"].name(ITEM, contents.remarks), item["system"]["quantity"].fraction()
            if quantity == 0:
                used_up.append(name)
                continue
            if quantity and quantity > 1:
                stacks.append(name)
            name = _located(name, item) if part is INJURIES else name
            times = min(experience.times_taken(item), MOST_TIMES_TAKEN) if part is TALENTS else 1
            value = _traits(item) if part is ITEMS else []
            sheet.figures += [Figure(part.key, name, value, ref=item.id) for _ in range(times)]
    if used_up:
        contents.left_out.append(f"{listing(used_up)}, with a quantity of 0")
    if stacks:
        contents.left_out.append(f"the quantity of {listing(stacks)}: a stack is one item here")
    note_others(actor, [*(sort for types in TYPES.values() for sort in types), "specialisation"], contents)


def note_others(actor: Node, types_read: list[str], contents: Contents) -> None:
    sorts = (item["type"].text() for item in actor["items"].elements())
    if others := Counter(sort for sort in sorts if sort not in (*types_read, *influence.GIVERS)):
        listed = ", ".join(f"{many} {quoted(sort)}" for sort, many in others.most_common(20))
        contents.left_out.append(f"other items ({listed})")
