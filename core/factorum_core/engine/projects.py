"""Extended tests, which add up their results across endeavours and downtimes."""

from collections.abc import Iterable

from factorum_core.engine import house
from factorum_core.engine.turn import Turn
from factorum_core.model.categories import CONTACTS, DEFINITIONS, FACTIONS, ITEMS, SKILLS, AnyCategory, Category
from factorum_core.model.checks import Test
from factorum_core.model.records import Link
from factorum_core.model.state import Project, State
from factorum_core.model.text import best_match

SUBJECTS: dict[str, AnyCategory] = {category.key: category for category in (FACTIONS, SKILLS, ITEMS, CONTACTS)}
"""What a project can be about."""


def _subject(state: State, link: Link) -> str:
    found = (category.by_id(state, link.id) for category in SUBJECTS.values())
    return next((str(thing.name) for thing in found if thing), link.name)


def _subjects(state: State, about: list[Link]) -> str:
    return ", ".join(_subject(state, link) for link in about)


def title(state: State, project: Project) -> str:
    """A project's title, which follows a rename of its subjects or of its homebrew endeavour."""
    subjects = _subjects(state, project.about)
    if definition := DEFINITIONS.by_id(state, project.kind):
        return f"{definition.title}: {subjects}" if subjects else definition.title
    return project.name if project.orphaned else subjects or project.name


PROJECTS = Category[Project](key="project", shared=lambda state: state.projects, name_of=title)


def of_kind(state: State, kind: str) -> list[Project]:
    return [project for project in state.projects if project.kind == kind]


def about(state: State, kind: str, subjects: list[Link], needed: int) -> Project:
    """The project on these subjects. One that is not begun yet has no id.

    Anyone can add to it, so a namesake on another sheet will do where the very same things have no project.
    """
    wanted, ids = _subjects(state, subjects), [link.id for link in subjects]
    begun = sorted(of_kind(state, kind), key=lambda asset: [link.id for link in asset.about] != ids)
    found = best_match(begun, wanted, lambda project: _subjects(state, project.about))
    return found or Project("", wanted, kind, needed, about=subjects)


def begin(turn: Turn, project: Project) -> None:
    if not project.id:
        project.id = turn.new_id(PROJECTS, project.name)
        turn.state.projects.append(project)


def total_after(state: State, progress: int, tests: Iterable[Test]) -> int:
    for test in tests:
        if test.success or state.house[house.EXTENDED_FAILURES] == "subtract":
            progress = max(progress + test.levels, 0)
    return progress


def add_tests(state: State, project: Project, tests: Iterable[Test]) -> bool:
    """Add tests to a project. If they complete it, close it and return True."""
    project.progress = total_after(state, project.progress, tests)
    if project.progress >= project.needed:
        state.projects.remove(project)
    return project.progress >= project.needed
