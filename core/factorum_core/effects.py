"""The closed set of things that can happen to a campaign. Each is applied here, and returns its own wording."""

from factorum_core import boons, house, sheets
from factorum_core.engine.turn import Turn
from factorum_core.model.checks import Test
from factorum_core.model.errors import Refusal
from factorum_core.model.state import Base, Boon, Character, Contact, Debt, Endeavour, Item, Project, State
from factorum_core.model.text import count, figure, find, listing, signed, spelling

PROFIT_TRAIL = 48


def _held(influence: int) -> int:
    return max(-sheets.MAX_INFLUENCE, min(sheets.MAX_INFLUENCE, influence))


def money(turn: Turn, who: Character, amount: int) -> str:
    if amount < 0 and not who.solars:
        raise Refusal(f"{who.name} has no {turn.state.house[house.CURRENCY]} to pay with")
    if who.solars + amount < 0:
        raise Refusal(f"{who.name} has {house.money(turn.state, who.solars)} and cannot pay {-amount:,}")
    if amount:
        who.solars += amount
        turn.purses[who.name] = who.solars
    return f"{'pays' if amount < 0 else 'gains'} {house.money(turn.state, abs(amount))}"


def encounter(state: State, faction: str) -> str:
    """Note that the party has met a faction, and return its name as first spelt."""
    name = spelling(state.factions, faction)
    if name is None:
        state.factions.append(name := faction)
    return name


def influence(state: State, who: Character, faction: str, amount: int) -> str:
    faction = encounter(state, faction)
    who.influence[faction] = _held(who.influence.get(faction, 0) + amount)
    return f"now stands at {signed(who.influence[faction])} Influence with {faction}"


def patron_influence(state: State, faction: str, amount: int) -> str:
    """Secret, so it neither encounters the faction nor lends it a spelling."""
    held = state.patron.influence
    faction = spelling(held, faction) or spelling(state.factions, faction) or faction
    held[faction] = _held(held.get(faction, 0) + amount)
    return f"The Patron's Influence with {faction} stands at {signed(held[faction])}"


def contact(who: Character, name: str, amount: int) -> str:
    found = find(who.contacts, name)
    if found is None:
        who.contacts.append(found := Contact(name))
    found.influence = _held(found.influence + amount)
    return f"now stands at {signed(found.influence)} with {found.name}"


def boon(holder: Character | State, kind: str, subject: str | None = None) -> str:
    holder.boons.append(gained := Boon(kind, subject))
    return f"gains {boons.word(gained)}"


def describe_item(item: Item) -> str:
    traits = [*item.qualities, *(f"flaw: {flaw}" for flaw in item.flaws)]
    return f"{item.name} ({', '.join(traits)})" if traits else item.name


def item(who: Character, gained: Item) -> str:
    who.items.append(gained)
    return f"gains {describe_item(gained)}"


def injury(who: Character, name: str) -> str:
    who.injuries.append(name)
    return f"suffers {name}"


def debt(state: State, name: str) -> str:
    state.debts.append(Debt(name))
    return f"owes a debt: {name}"


def profit(turn: Turn, amount: int) -> str:
    state = turn.state
    if not amount:
        return f"Profit Factor stays at {figure(state.profit)}"
    state.profit += amount
    state.profit_trail = [*state.profit_trail[1 - PROFIT_TRAIL :], state.profit]
    turn.profit_moved = True
    return f"Profit Factor {'rises' if amount > 0 else 'falls'} by {abs(amount):,} to {figure(state.profit)}"


def achievement(state: State, amount: int) -> str:
    if state.achievement + amount < 0:
        raise Refusal(f"the dynasty has {count(state.achievement, 'achievement point')} and cannot lose {-amount:,}")
    state.achievement += amount
    return f"the dynasty {'loses' if amount < 0 else 'earns'} {count(abs(amount), 'achievement point')}"


def defences(state: State, amount: int) -> str:
    """Work on the base brings the party to it, so they learn its true state."""
    base = state.base = state.base or Base("Base")
    base.believed = base.defences = max(0, min(sheets.MAX_DEFENCES, base.defences + amount))
    return f"the defences of {base.name} stand at {signed(base.defences)}"


def extended(state: State, progress: int, test: Test) -> int:
    """An extended test's total after one more test."""
    counts = test.success or state.house[house.EXTENDED_FAILURES] == "subtract"
    return max(progress + test.sl, 0) if counts else progress


def progress(state: State, project: Project, tests: list[Test]) -> bool:
    """Add tests to a project, closing it and returning True if they complete it."""
    for test in tests:
        project.progress = extended(state, project.progress, test)
    if project.progress >= project.needed:
        state.projects.remove(project)
    return project.progress >= project.needed


def return_slots(state: State, endeavour: Endeavour) -> str:
    for name in endeavour.slots_from:
        who = sheets.character(state, name)
        who.slots_spent = max(who.slots_spent - 1, 0)
    if not endeavour.slots_from:
        return "no slot was spent on it"
    get = "gets the slot" if len(endeavour.slots_from) == 1 else "get their slots"
    return f"{listing(endeavour.slots_from)} {get} back"
