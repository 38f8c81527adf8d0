"""Renaming and removing anything that has a name. Whatever refers to a thing holds its id, and needs no repair."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from factorum_core.common.characters import NTH, check_name, holder
from factorum_core.common.homebrew.define import forget
from factorum_core.engine import misfortunes, projects, sheets
from factorum_core.engine.commands import Command, verb
from factorum_core.engine.hooks import Hooks
from factorum_core.engine.rulebook import fields_of, kept_parts, rulebook
from factorum_core.engine.turn import Turn
from factorum_core.model.categories import CHARACTERS, DEFINITIONS, FACTIONS, ITEMS, AnyCategory
from factorum_core.model.definitions import Definition
from factorum_core.model.errors import Refusal, UnknownWord
from factorum_core.model.fields import AnyField, Fields, Name, Offer, Text
from factorum_core.model.log import Entry, Topic
from factorum_core.model.records import Filled, Link, Thing
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import Character, Faction, Misfortune, Project, State
from factorum_core.model.text import listing, quoted, same, spelling, unknown
from factorum_core.model.wording import Clause, Wording


def category_given(state: State, given: Filled) -> AnyCategory:
    categories = rulebook(state).categories
    key = spelling(categories, given[WHAT])
    if key is None:
        raise UnknownWord(given[WHAT], unknown(WHAT.key, given[WHAT], categories))
    return categories[key]


def _names(state: State, given: Filled) -> list[Offer]:
    if not spelling(rulebook(state).categories, given.get(WHAT, "")):
        return []
    category, who = category_given(state, given), sheets.owner(state, given)
    owners = state.characters if category.owned and who is None else [who]
    return list(dict.fromkeys(offer for character in owners for offer in category.offers(state, character)))


WHAT = Name(
    "what",
    "what sort of thing",
    required=True,
    closed=True,
    offers=lambda state, _: [Offer(key) for key in rulebook(state).categories],
)
NAME = Text("name", "its name", required=True, offers=_names, refers_to=category_given)
TO = Text("to", "its new name", required=True)
OWNER = WHO.but(help="whose sheet it is on")

RENAMED = Wording("renamed", "{title} is now called {thing}", recap="")


def _owner_key(state: State, command: Command) -> Fields:
    return (OWNER,) if category_given(state, command).owned else ()


def naming_fields(state: State, command: Command) -> Iterator[AnyField]:
    """The fields of a command that name something, each with its category."""
    for field in fields_of(state, command):
        if field.refers_to and field in command:
            field = field.but(category=field.refers_to(state, command))
        if field.category and field in command:
            yield field


class Found(NamedTuple):
    category: AnyCategory
    owner: Character | None
    thing: Any
    name: str

    def title(self, state: State) -> str:
        """The thing as an entry introduces it: `Vex's item Lasgun`."""
        if isinstance(self.thing, Character):
            return self.name
        whose = f"{self.owner.name}'s" if self.owner else "The"
        which = self.category.note(state, self.thing) if self.category.may_repeat else ""
        return f"{whose} {self.category.title or self.category.key} {self.name}" + (f" ({which})" if which else "")

    def log(self, turn: Turn, what: Clause | str) -> None:
        thing, secret = self.thing, self.category.is_hidden(turn.state, self.thing)
        if isinstance(thing, Character):
            turn.say(Topic.SHEET, what, who=[thing])
        else:
            about = thing if isinstance(thing, Thing) else None
            turn.say(Topic.SHEET, what, who=[self.owner] if self.owner else [], about=about, secret=secret)


def renaming(entry: Entry) -> tuple[str, Link] | None:
    """The old name and the newly named thing, if the entry tells of the rename of something that has an id."""
    if entry.what and entry.what in RENAMED and isinstance(thing := entry.what.figures["thing"], Link):
        return str(entry.what.figures["old"]), thing
    return None


def _find(state: State, command: Command) -> Found:
    category = category_given(state, command)
    owner = (holder if category is ITEMS else sheets.character)(state, command[OWNER]) if category.owned else None
    thing = category.named(state, command[NAME], owner)
    namesakes = [other for other in category.held(state, owner) if same(category.name_of(state, other), command[NAME])]
    shown = [other for other in namesakes if not category.is_hidden(state, other)]
    if shown and command.get(NTH, 1) not in range(len(shown) + 1, len(namesakes) + 1):
        namesakes, thing = shown, thing if thing in shown else shown[0]  # no refusal may count a hidden one
    if NTH in command:
        if command[NTH] > len(namesakes):
            raise Refusal(
                f"there is no {category.key} {quoted(command[NAME])} number {command[NTH]}: there are {len(namesakes)}"
            )
        thing = namesakes[command[NTH] - 1]
    elif category.may_repeat and len(namesakes) > 1 and category.note(state, thing):  # they belong to different things
        which = (f"nth={at} ({category.note(state, namesake)})" for at, namesake in enumerate(namesakes, 1))
        raise Refusal(f"more than one {category.key} is called {quoted(command[NAME])}; add {listing(which, 'or')}")
    return Found(category, owner, thing, category.name_of(state, thing))


def _refresh_links(state: State) -> None:
    """Give debts and plans their debtors' and rivals' present names, which they keep if those are removed."""
    for debt in state.debts:
        debt.debtor = debt.debtor and Link(CHARACTERS.current(state, debt.debtor), debt.debtor.id)
    for plan in state.misfortunes:
        plan.rival = plan.rival and Link(FACTIONS.current(state, plan.rival), plan.rival.id)


@verb(
    "Rename anything, keeping every link to it",
    'rename item Lasgun who=Vex to="Old Faithful"',
    words=(WHAT, NAME),
    keys=(OWNER.but(required=False), TO, NTH),
    keys_for=lambda state, command: (*_owner_key(state, command), TO, NTH),
)
def rename(turn: Turn, command: Command) -> None:
    state, found = turn.state, _find(turn.state, command)
    category, owner, thing, old = found
    new = Name(TO.key, TO.help, category=category, longest=category.longest).parse(command[TO])
    if isinstance(thing, Definition):
        raise Refusal(f"{old} takes its name from its file; rename that")
    if isinstance(thing, Project) and (thing.about or DEFINITIONS.by_id(state, thing.kind)):
        raise Refusal(f"{old} takes its name from its subject; rename that")
    others = (category.name_of(state, other) for other in category.held(state, owner) if other is not thing)
    if not category.may_repeat and spelling(others, new):
        raise Refusal(f"another {category.title or category.key} is already called {quoted(new)}")
    if isinstance(thing, Character):
        check_name(new)
    thing.name = new
    _refresh_links(state)
    for hooks in kept_parts(state, Hooks):
        hooks.renamed(state, thing, old)
        if isinstance(thing, Faction):
            hooks.faction_named(state, thing)
    found.log(turn, RENAMED(title=found.title(state), old=old, thing=thing if isinstance(thing, Thing) else new))


def _check_unused(state: State, thing: Thing) -> None:
    def involves(ids: list[list[str]]) -> bool:
        return any(thing.id in thing_id for thing_id in ids)

    if busy := [str(e.number) for e in state.endeavours if involves([e.members, e.helpers, *e.ids.values()])]:
        raise Refusal(f"{thing.name} has a part in endeavour {listing(busy)}; resolve or cancel that first")


@verb(
    "Remove anything; a misfortune gives back what it cost",
    "remove item Lasgun who=Vex",
    words=(WHAT, NAME),
    keys=(OWNER.but(required=False), NTH),
    keys_for=lambda state, command: (*_owner_key(state, command), NTH),
)
def remove(turn: Turn, command: Command) -> None:
    state, found = turn.state, _find(turn.state, command)
    thing = found.thing
    if isinstance(thing, Character | Faction | Misfortune):
        _check_unused(state, thing)
    cost = misfortunes.set_loss(turn, thing, 0) if isinstance(thing, Misfortune) else None
    if isinstance(thing, Definition):
        for project in projects.of_kind(state, thing.key):
            project.name, project.orphaned = projects.title(state, project), True
        forget(state, thing)
    else:
        for hooks in kept_parts(state, Hooks):
            cost = hooks.cost_of_removing(turn, thing) or cost
            hooks.removing(state, thing)
    if isinstance(thing, Faction):
        for contact in (contact for who in state.characters for contact in who.contacts if contact.faction == thing.id):
            contact.faction = ""
    things = found.category.held(state, found.owner)
    if thing in things:  # one that is kept alone, in no list, has been cleared by its game
        things.remove(thing)
    found.log(turn, f"{found.title(state)} is struck from the record{cost or ''}")
