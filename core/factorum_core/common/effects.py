"""What can happen to a campaign in any game. Each is applied here, and returns a clause that tells it."""

from factorum_core.common.wording import GAINS
from factorum_core.engine.hooks import Hooks
from factorum_core.engine.rulebook import kept_parts
from factorum_core.engine.turn import Turn
from factorum_core.model.categories import CONTACTS, DEBTS, FACTIONS, ITEMS
from factorum_core.model.records import Link
from factorum_core.model.state import Character, Contact, Debt, Faction, Item
from factorum_core.model.text import find, same
from factorum_core.model.wording import Clause, Wording

MAX_REGARD = 5

ITEM = Wording("item", "{item}{traits:details}")
SEVERAL = Wording("several-items", "{item} ×{times}")
FLAW = Wording("flaw", "flaw: {flaw}")
REGARDED = Wording("regarded", "now stands at {regard:signed} with {contact}")
OWES = Wording("owes", "owes a debt: {debt}", recap="incurs a debt")


def within(value: int, limit: int) -> int:
    return max(-limit, min(limit, value))


def encounter(turn: Turn, name: str) -> Faction:
    """Note that the party has met a faction, unless it already has."""
    faction = find(turn.state.factions, name)
    if faction is None:
        turn.state.factions.append(faction := Faction(turn.new_id(FACTIONS, name), name))
        for plan in turn.state.misfortunes:
            if plan.rival and not plan.rival.id and same(plan.rival.name, name):
                plan.rival = Link(name, faction.id)
        for hooks in kept_parts(turn.state, Hooks):
            hooks.faction_named(turn.state, faction)
    return faction


def meet(turn: Turn, who: Character, name: str) -> Contact:
    found = find(who.contacts, name)
    if found is None:
        who.contacts.append(found := Contact(turn.new_id(CONTACTS, name), name))
    return found


def regard(contact: Contact, amount: int) -> Clause:
    contact.regard = within(contact.regard + amount, MAX_REGARD)
    return REGARDED(regard=contact.regard, contact=contact)


def described(item: Item) -> Clause:
    """An item with its qualities and flaws."""
    return ITEM(item=item, traits=[*item.qualities, *(FLAW(flaw=flaw) for flaw in item.flaws)])


def times(item: Item | Clause, number: int) -> Item | Clause:
    return item if number == 1 else SEVERAL(item=item, times=number)


def describe_item(item: Item) -> str:
    return str(described(item)) if item.qualities or item.flaws else item.name


def item(
    turn: Turn, who: Character, name: str, qualities: list[str] | None = None, flaws: list[str] | None = None
) -> Clause:
    who.items.append(Item(turn.new_id(ITEMS, name), name, list(qualities or ()), list(flaws or ())))
    return GAINS(what=described(who.items[-1]))


def debt(turn: Turn, name: str, debtor: Character | None = None) -> Clause:
    turn.state.debts.append(Debt(turn.new_id(DEBTS, name), name, Link(debtor.name, debtor.id) if debtor else None))
    return OWES(debt=turn.state.debts[-1])
