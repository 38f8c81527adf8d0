"""Entering an extended test that is already under way, or correcting one."""

from factorum_core.common import effects
from factorum_core.engine import projects
from factorum_core.engine.commands import Command, assign, verb
from factorum_core.engine.game import ProjectKind
from factorum_core.engine.rulebook import extend, rulebook, worded
from factorum_core.engine.turn import Turn
from factorum_core.model.categories import DEFINITIONS, FACTIONS
from factorum_core.model.definitions import Definition
from factorum_core.model.errors import Refusal, UnknownWord
from factorum_core.model.fields import Fields, Name, Number, Offer
from factorum_core.model.log import Topic
from factorum_core.model.records import Filled, Link
from factorum_core.model.state import Project, State
from factorum_core.model.text import best_match, find, unknown


def project_kinds(state: State) -> list[ProjectKind]:
    extended = (definition for definition in state.definitions if definition.test and definition.test.needed)
    return [*rulebook(state).project_kinds.values(), *(ProjectKind(definition.key) for definition in extended)]


def kind_given(state: State, given: Filled) -> ProjectKind:
    """The kind of project that a command names or, if it names none, the first that there is."""
    kinds = project_kinds(state)
    if KIND not in given and not kinds:
        raise Refusal("no endeavour here is an extended test; a homebrew one can be")
    kind = best_match(kinds, given[KIND], lambda known: known.key) if KIND in given else kinds[0]
    if kind is None:
        raise UnknownWord(given[KIND], unknown("kind", given[KIND], (known.key for known in kinds)))
    return kind


NAME = Name(
    "name",
    "what is being worked on",
    category=projects.PROJECTS,
    refers_to=lambda state, given: kind_given(state, given).subject or projects.PROJECTS,
    required=True,
)
KIND = Name(
    "kind",
    "the endeavour that works on it",
    left_out="the first of these",
    ask=True,
    closed=True,
    offers=lambda state, _: [Offer(kind.key) for kind in project_kinds(state)],
)
PROGRESS = Number("progress", "{levels} so far", high=999, default=0, ask=True)
NEEDED = Number(
    "needed",
    "{levels} needed",
    low=1,
    high=999,
    insist=True,
    ask=lambda state, given: kind_given(state, given).needed is None,
)
KEYS: Fields = (KIND, PROGRESS, NEEDED)


def _homebrew_subjects(state: State, definition: Definition, name: str) -> list[Link]:
    """A homebrew project's subjects, read from a typed name such as `Research: Xenos`."""
    sorts = [sort for sort in definition.fields.values() if sort != "number"]
    names = name.removeprefix(f"{definition.title}: ").split(", ", len(sorts) - 1)
    links = []
    for sort, subject in zip(sorts, names, strict=False):
        thing = find(projects.SUBJECTS[sort].everywhere(state), subject) if sort in projects.SUBJECTS else None
        links.append(Link(thing.name, thing.id) if thing else Link(subject))
    return links


def named(state: State, given: Filled) -> Project | None:
    of_kind = projects.of_kind(state, kind_given(state, given).key)
    return best_match(of_kind, given[NAME], lambda asset: projects.title(state, asset))


def _new(turn: Turn, kind: ProjectKind, command: Command) -> Project:
    state, name, needed = turn.state, command[NAME], kind.needed or command[NEEDED]
    if definition := DEFINITIONS.by_id(state, kind.key):
        return projects.about(state, kind.key, _homebrew_subjects(state, definition, name), needed)
    if kind.subject is FACTIONS:
        effects.encounter(turn, name)
    project = Project("", name, kind.key, needed, about=[kind.subject.link(state, name)] if kind.subject else [])
    kind.opened(project)
    return project


@verb(
    "Enter or correct an extended test in progress",
    'project "Research: Xenos" kind=research progress=3 needed=5',
    words=(NAME,),
    keys=KEYS,
)
def project(turn: Turn, command: Command) -> None:
    state, kind = turn.state, kind_given(turn.state, command)
    found = named(state, command) or _new(turn, kind, command)
    projects.begin(turn, found)
    assign(found, command, PROGRESS, NEEDED)
    levels = worded(state, "{levels}")
    if found.progress >= found.needed:
        raise Refusal(f"progress must stay below the {found.needed} {levels} needed; an endeavour finishes a project")
    extend(turn, command)
    title = projects.title(state, found)
    turn.say(Topic.SHEET, f"The work on {title} ({kind.key}) stands at {found.progress} of {found.needed} {levels}")
    if kind.subject and not found.progress:
        state.projects.remove(found)
