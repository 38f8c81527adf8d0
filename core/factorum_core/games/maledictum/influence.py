"""Influence with factions: a character's, a contact's and the Patron's."""

from factorum_core.common import effects
from factorum_core.engine.turn import Turn
from factorum_core.games.maledictum.data import Party, Rating, Sheet
from factorum_core.model.categories import FACTIONS, faction_of
from factorum_core.model.state import Character, Contact, State
from factorum_core.model.text import best_match, signed
from factorum_core.model.wording import Clause, Wording

MAX_INFLUENCE = effects.MAX_REGARD

STANDS = Wording(
    "influence", "now stands at {influence:signed} Influence with {faction:the}", joins=True, latest="faction"
)
HAS_NONE = Wording("no-influence", "now has no Influence with {faction:the}")


def figures(state: State, ratings: list[Rating]) -> dict[str, int]:
    """The ratings' values, by each faction's present name."""
    return {FACTIONS.current(state, rating.faction): rating.value for rating in ratings}


def _find(state: State, ratings: list[Rating], faction: str) -> Rating | None:
    return best_match(ratings, faction, lambda rating: FACTIONS.current(state, rating.faction))


def value(state: State, ratings: list[Rating], faction: str) -> int:
    found = _find(state, ratings, faction)
    return found.value if found else 0


def rating(state: State, ratings: list[Rating], faction: str) -> Rating:
    """The rating with this faction, which is added at 0 if there is none."""
    found = _find(state, ratings, faction)
    if found is None:
        ratings.append(found := Rating(FACTIONS.link(state, faction), 0))
    return found


def with_boons(state: State, who: Character) -> dict[str, int]:
    sheet = Sheet.of(who)
    total = figures(state, sheet.influence)
    for boon in sheet.boons:
        if boon.kind == "influence" and boon.subject:
            name = FACTIONS.current(state, boon.subject)
            total[name] = total.get(name, 0) + 1
    return total


def standing(state: State, who: Character, contact: Contact) -> int:
    """A contact's own Influence plus their faction's."""
    return contact.regard + with_boons(state, who).get(faction_of(state, contact) or "", 0)


def move(turn: Turn, who: Character, name: str, amount: int) -> Clause:
    faction = effects.encounter(turn, name)
    own = rating(turn.state, Sheet.of(who).influence, faction.name)
    own.value = effects.within(own.value + amount, MAX_INFLUENCE)
    return (STANDS if own.value else HAS_NONE)(influence=own.value, faction=faction)


def move_patrons(state: State, name: str, amount: int) -> str:
    """Change the Patron's Influence. That is secret, so the faction is neither encountered nor lent a spelling."""
    own = rating(state, Party.of(state).patron.influence, name)
    own.value = effects.within(own.value + amount, MAX_INFLUENCE)
    if not own.value:
        return f"The Patron now has no Influence with {FACTIONS.current(state, own.faction)}"
    return f"The Patron's Influence with {FACTIONS.current(state, own.faction)} stands at {signed(own.value)}"


def unmet(ratings: list[Rating], name: str) -> Rating | None:
    return best_match((rating for rating in ratings if not rating.faction.id), name, lambda rating: rating.faction.name)
