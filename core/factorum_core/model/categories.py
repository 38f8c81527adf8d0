"""The categories of named thing: where each is kept, and how one is found by its name or its id."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct

from factorum_core.model.definitions import Definition
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import MAX_NAME, MAX_TEXT, Offer
from factorum_core.model.records import Id, Link, Thing
from factorum_core.model.state import (
    Character,
    Contact,
    Debt,
    Faction,
    Item,
    Misfortune,
    Reminder,
    Skill,
    State,
    Template,
)
from factorum_core.model.text import Named, best_match, count, same, signed, unknown


class Listed(Named, Protocol):
    @property
    def id(self) -> Id: ...


T = TypeVar("T", bound=Listed)
FINISHED_KEPT = 50  # of each category; earlier ones are filed in the log, where no command reaches them


class Category(Struct, Generic[T], frozen=True, eq=False, kw_only=True):
    """A list of named things, kept either by the campaign (`shared`) or on each character's sheet (`owned`)."""

    key: str
    shared: Callable[[State], list[T]] | None = None
    owned: Callable[[Character], list[T]] | None = None
    title: str = ""  # its word on screen, if that is not its key
    may_repeat: bool = False  # several can have one name
    longest: int = MAX_NAME
    tidy: Callable[[str], str] = str  # gives a name its usual form
    name_of: Callable[[State, T], str] = lambda _, thing: thing.name
    note: Callable[[State, T], str] = lambda _, __: ""  # a word on it, where it is offered
    rank: Callable[[State, T], Any] | None = None  # the lowest is offered first
    is_hidden: Callable[[State, T], bool] = lambda _, thing: getattr(thing, "hidden", False)
    can_be_filed: Callable[[T], bool] = lambda _: False  # it is finished, and players know of it

    def held(self, state: State, who: Character | None = None) -> list[T]:
        """The category's own list, to be read or changed."""
        if self.owned:
            return self.owned(who) if who else []
        assert self.shared
        return self.shared(state)

    def everywhere(self, state: State) -> Iterator[T]:
        for who in state.owners if self.owned else [None]:
            yield from self.held(state, who)

    def find(self, state: State, name: str, who: Character | None = None) -> T | None:
        return best_match(self.held(state, who), name, lambda thing: self.name_of(state, thing))

    def named(self, state: State, name: str, who: Character | None = None) -> T:
        """The thing with this name, or a refusal. That never suggests a hidden thing: players may be reading."""
        thing = self.find(state, name, who)
        if thing is None:
            shown = (other for other in self.held(state, who) if not self.is_hidden(state, other))
            message = unknown(self.title or self.key, name, (self.name_of(state, other) for other in shown))
            if len(state.finished.get(self.key, ())) >= FINISHED_KEPT:
                message += f" (one that finished before the latest {FINISHED_KEPT} is only in the log)"
            raise Refusal(message)
        return thing

    def by_id(self, state: State, wanted: Id) -> T | None:
        return next((thing for thing in self.everywhere(state) if thing.id == wanted), None) if wanted else None

    def link(self, state: State, name: str, who: Character | None = None) -> Link:
        thing = self.find(state, name, who)
        return Link(self.name_of(state, thing), thing.id) if thing else Link(name)

    def current(self, state: State, link: Link) -> str:
        """What the linked thing is called now."""
        thing = self.by_id(state, link.id)
        return self.name_of(state, thing) if thing else link.name

    def offers(self, state: State, who: Character | None = None) -> list[Offer]:
        rank, things = self.rank, self.held(state, who)
        ranked = sorted(things, key=lambda thing: rank(state, thing)) if rank else things
        return list(dict.fromkeys(Offer(self.name_of(state, thing), self.note(state, thing)) for thing in ranked))


AnyCategory = Category[Any]


def is_specialisation(skill: str) -> bool:
    return skill.endswith(")") and " (" in skill


def base_skill(skill: str) -> str:
    """A skill's name without its specialisation."""
    return skill.partition(" (")[0]


def place_among_namesakes(things: Iterable[Thing], name: str, thing_id: Id) -> int:
    """A thing's place among those with the same name, counting from 1."""
    return [thing.id for thing in things if same(thing.name, name)].index(thing_id) + 1


def faction_of(state: State, contact: Contact) -> str | None:
    faction = FACTIONS.by_id(state, contact.faction)
    return faction.name if faction else None


def _worked_on(state: State, faction: Faction) -> str:
    """The extended test that concerns a faction, if one does."""
    begun = (project for project in state.projects if any(link.id == faction.id for link in project.about))
    return next((f"{project.kind} at {project.progress} of {project.needed}" for project in begun), "")


CHARACTERS = Category[Character](
    key="character",
    shared=lambda state: state.characters,
    note=lambda _, who: "" if who.status == "present" else who.status,
)
SKILLS = Category[Skill](
    key="skill",
    owned=lambda who: who.skills,
    tidy=lambda name: re.sub(r"^([^(]*?) ?\( ?(.*?) ?\)$", r"\1 (\2)", name).strip(" "),
    note=lambda _, skill: f"{skill.total}, {count(skill.advances, 'advance')}" if skill.advances else str(skill.total),
    rank=lambda _, skill: (-skill.total, not is_specialisation(skill.name)),
)
ITEMS = Category[Item](key="item", owned=lambda who: who.items, may_repeat=True)
CONTACTS = Category[Contact](
    key="contact",
    owned=lambda who: who.contacts,
    note=lambda state, contact: f"{faction_of(state, contact) or ''} {signed(contact.regard)}".strip(),
)
FACTIONS = Category[Faction](
    key="faction",
    shared=lambda state: state.factions,
    note=_worked_on,
    rank=lambda state, faction: not _worked_on(state, faction),
)
DEBTS = Category[Debt](key="debt", shared=lambda state: state.debts, may_repeat=True, longest=MAX_TEXT)
MISFORTUNES = Category[Misfortune](
    key="misfortune",
    shared=lambda state: state.misfortunes,
    can_be_filed=lambda misfortune: misfortune.finished and not misfortune.hidden,
)
REMINDERS = Category[Reminder](key="reminder", shared=lambda state: state.reminders, longest=MAX_TEXT)
TEMPLATES = Category[Template](key="template", shared=lambda state: state.templates)
DEFINITIONS = Category[Definition](key="homebrew", shared=lambda state: state.definitions)
