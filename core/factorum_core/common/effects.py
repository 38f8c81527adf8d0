"""What can happen to a campaign in any game. Each is applied here, and returns its own wording."""

from factorum_core.engine.hooks import Hooks
from factorum_core.engine.rulebook import kept_parts
from factorum_core.engine.turn import Turn
from factorum_core.model.categories import CONTACTS, DEBTS, FACTIONS, ITEMS
from factorum_core.model.records import Link
from factorum_core.model.state import Character, Contact, Debt, Faction, Item
from factorum_core.model.text import find, signed

MAX_REGARD = 5


def within(value: int, limit: int) -> int:
    return max(-limit, min(limit, value))


def encounter(turn: Turn, name: str) -> Faction:
    """Note that the party has met a faction, unless it already has."""
    faction = find(turn.state.factions, name)
    if faction is None:
        turn.state.factions.append(faction := Faction(turn.new_id(FACTIONS, name), name))
        for hooks in kept_parts(turn.state, Hooks):
            hooks.faction_named(turn.state, faction)
    return faction


def meet(turn: Turn, who: Character, name: str) -> Contact:
    found = find(who.contacts, name)
    if found is None:
        who.contacts.append(found := Contact(turn.new_id(CONTACTS, name), name))
    return found


def regard(contact: Contact, amount: int) -> str:
    contact.regard = within(contact.regard + amount, MAX_REGARD)
    return f"now stands at {signed(contact.regard)} with {contact.name}"


def describe_item(item: Item) -> str:
    traits = [*item.qualities, *(f"flaw: {flaw}" for flaw in item.flaws)]
    return f"{item.name} ({', '.join(traits)})" if traits else item.name


def item(
    turn: Turn, who: Character, name: str, qualities: list[str] | None = None, flaws: list[str] | None = None
) -> str:
    who.items.append(Item(turn.new_id(ITEMS, name), name, list(qualities or ()), list(flaws or ())))
    return f"gains {describe_item(who.items[-1])}"


def debt(turn: Turn, name: str, debtor: Character | None = None) -> str:
    turn.state.debts.append(Debt(turn.new_id(DEBTS, name), name, Link(debtor.name, debtor.id) if debtor else None))
    return f"owes a debt: {name}"
