"""Telling a weapon from other gear by its name, so that a prompt offers the right things to drill with."""

import re

from factorum_core.engine import sheets
from factorum_core.model.categories import ITEMS
from factorum_core.model.fields import Offer
from factorum_core.model.records import Filled
from factorum_core.model.state import State

WEAPON = r"""(gun|pistol|rifle|carbine|revolver|cannon|launcher|blaster|bolter|flamer|melta|stubber|needler|webber|\blas
    |bow|(?<!backpack/)sling|grenade|sword|blade|knife|dagger|sabre|saber|rapier|cutlass|machete|eviscerator|axe|halberd|glaive
    |scythe|spear|lance|hammer|maul|mace|flail|club|baton|staff|whip|fist|claw|knuckle|duster|weapon)s?\b"""


def is_weapon(name: str) -> bool:
    return bool(re.search(WEAPON, name, re.IGNORECASE | re.VERBOSE))


def weapons(state: State, given: Filled) -> list[Offer]:
    """A character's weapons. Any other item is still offered to someone who begins to type its name."""
    items = ITEMS.offers(state, sheets.owner(state, given))
    return [offer._replace(unlikely=not is_weapon(offer.value)) for offer in items]
