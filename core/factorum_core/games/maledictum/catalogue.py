"""The catalogue: the table's own list of prices, which buying, selling, crafting and commissioning draw on.

Every step and every preview copies the state, so thousands of records would slow them all. The catalogue is therefore
kept as a few pages, each a string of JSON. A page costs almost nothing to copy, is parsed once, and is all that an undo
step has to store of a change.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import msgspec

from factorum_core.engine.commands import Command, verb
from factorum_core.engine.turn import Turn
from factorum_core.games.maledictum import house_rules, money
from factorum_core.games.maledictum.data import Party
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Flag, Name, Number, Offer
from factorum_core.model.log import Topic
from factorum_core.model.records import Filled
from factorum_core.model.state import State
from factorum_core.model.text import fold, quoted

COMMON = "common"
PER_PAGE = 25
MOST_FOUND = 20


class Listing(NamedTuple):
    name: str
    price: int
    availability: str


@lru_cache(maxsize=1_024)
def _read(page: str) -> Mapping[str, Listing]:
    """A page's listings, by folded name."""
    return {fold(listing.name): listing for listing in msgspec.json.decode(page, type=list[Listing])}


def find(state: State, name: str) -> Listing | None:
    key = fold(name)
    return next((page[key] for page in map(_read, Party.of(state).catalogue) if key in page), None)


def listings(state: State) -> list[Listing]:
    return [listing for page in Party.of(state).catalogue for listing in _read(page).values()]


def put(state: State, name: str, listing: Listing | None) -> None:
    """Add or replace the listing of that name, or with None remove it."""
    pages, key = Party.of(state).catalogue, fold(name)
    place = next((place for place, page in enumerate(pages) if key in _read(page)), None)
    if place is None:
        if not pages or len(_read(pages[-1])) >= PER_PAGE:
            pages.append("[]")
        place = len(pages) - 1
    changed = {**_read(pages[place]), key: listing}
    pages[place] = msgspec.json.encode([kept for kept in changed.values() if kept]).decode()


def terms(state: State, listing: Listing) -> str:
    return f"{money.amount(state, listing.price)}, {listing.availability}"


@lru_cache(maxsize=16)  # a prompt asks several times for each key
def _matches(pages: tuple[str, ...], wanted: str) -> list[Listing]:
    found = [pair for page in pages for pair in _read(page).items()]
    for word in wanted.split():
        found = [(key, listing) for key, listing in found if word in key]
    if not wanted and len(found) > MOST_FOUND:
        return []
    found.sort(key=lambda pair: (not pair[0].startswith(wanted), f" {wanted}" not in f" {pair[0]}", pair[0]))
    return [listing for _, listing in found[:MOST_FOUND]]


def search(state: State, text: str) -> list[Offer]:
    """The best few items whose names hold each word of the text. With no text, all of a short catalogue."""
    matches = _matches(tuple(Party.of(state).catalogue), fold(text).strip())
    return [Offer(listing.name, terms(state, listing)) for listing in matches]


ITEM = Name("item", "the item", required=True, search=search)
PRICE = Number("price", "its usual price", ask=True, insist=True)
AVAILABILITY = house_rules.AVAILABILITY.but(ask=True, left_out="as it is listed, or common")
REMOVE = Flag("remove", "take it out of the catalogue")


def listed(state: State, given: Filled) -> Listing | None:
    """The listing that a command's `item` takes its terms from. A command with its own price has none."""
    return None if PRICE in given or ITEM not in given else find(state, given[ITEM])


@verb(
    "List an item in the catalogue, or change its price",
    "catalogue Auspex price=300 availability=rare",
    words=(ITEM,),
    keys=(PRICE, AVAILABILITY, REMOVE),
)
def catalogue(turn: Turn, command: Command) -> None:
    state, old = turn.state, find(turn.state, command[ITEM])
    if command[REMOVE]:
        if old is None:
            raise Refusal(f"{quoted(command[ITEM])} is not in the catalogue")
        put(state, old.name, None)
        turn.say(Topic.SHEET, f"The catalogue no longer lists {old.name}")
        return
    was = old or Listing(command[ITEM], command[PRICE], COMMON)
    new = Listing(was.name, command.get(PRICE, was.price), command.get(AVAILABILITY, was.availability))
    if new != old:
        put(state, new.name, new)
        turn.say(Topic.SHEET, f"The catalogue lists {new.name} at {terms(state, new)}")
