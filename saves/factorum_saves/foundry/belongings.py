"""An actor's gear, talents, injuries and augmetics."""

import math
import re
from collections import Counter

from factorum_core.common.characters import ITEM
from factorum_core.common.merging.merge import Incoming
from factorum_core.common.merging.parts import ITEMS, traits
from factorum_core.games.maledictum import names
from factorum_core.games.maledictum.sheet.parts import AUGMETICS, INJURIES, TALENTS
from factorum_core.model.categories import base_skill
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import MAX_NAME
from factorum_core.model.sheet_records import Figure
from factorum_core.model.state import State
from factorum_core.model.text import find, fold, listing, quoted
from factorum_saves.contents import Contents
from factorum_saves.foundry import experience, influence
from factorum_saves.foundry.nodes import Node, english_name, items

# The types of item that each part holds. The macro makes a new one as the first.
TYPES = {
    ITEMS: ("equipment", "weapon", "protection", "forceField", "pack", "modification", "ammo"),
    TALENTS: ("talent", "power"),
    INJURIES: ("injury", "critical"),
    AUGMETICS: ("augmetic",),
}
QUALITIES, FLAWS = ({name.lower().replace("-", ""): name for name in known} for known in (names.QUALITIES, names.FLAWS))
MOST_TIMES_TAKEN = 20
LARGEST_STACK = 100  # a larger one is left to Foundry
MOST_BELONGINGS = 2_000


def _traits(item: Node) -> list[str | int]:
    keys = {trait["key"].text().lower() for trait in item["system"]["traits"]["list"].elements()}
    return traits(*([name for key, name in known.items() if key in keys] for known in (QUALITIES, FLAWS)))


def _located(name: str, injury: Node) -> str:
    key = injury["system"]["location"]["value"].text()
    place = re.sub("(?=[A-Z])", " ", key).lower()
    fits = key.isascii() and key.isalpha() and len(f"{name} ({place})") <= MAX_NAME
    return f"{name} ({place})" if fits and place not in name.lower() else name


def _name(item: Node, unmatched: Counter[str], notes: list[str]) -> str:
    """A translated item's English name if the campaign has it under that name, and otherwise its own."""
    own, english = item["name"].name(ITEM, notes), english_name(item)
    name = next((name for name in (own, english) if unmatched[fold(name)] > 0), own)
    unmatched[fold(name)] -= 1
    return name


def read(actor: Node, state: State, sheet: Incoming, contents: Contents) -> None:
    """Read each item of a stack as a figure of its own, with the stack's id. A stack of ammunition is one item."""
    used_up, in_bulk, total = [], [], 0
    who = find(state.characters, sheet.name)
    for part, types in TYPES.items():
        sheet.whole.add(part.key)
        in_campaign = part.category.held(state, who) if who and part.category else []
        unmatched = Counter(fold(base_skill(thing.name) if part.located else thing.name) for thing in in_campaign)
        for item in items(actor, *types):
            name, quantity = _name(item, unmatched, contents.remarks), item["system"]["quantity"].fraction()
            if quantity and item["type"].text() == "ammo":
                quantity = 1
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
