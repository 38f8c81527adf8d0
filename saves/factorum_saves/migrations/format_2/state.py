"""A format 2 state: the present one, each past one that undo can reach, and those filed in the log."""

from factorum_saves.migrations.format_2.imports import records
from factorum_saves.migrations.plain import Json, record


def _project(old: Json, state: Json) -> Json:
    """A project on some subject is orphaned if its kind is neither built in nor defined."""
    kinds = ["craft", "praise", "slander", *(definition["key"] for definition in state.get("definitions", []))]
    return old | record(orphaned=bool(old.get("about")) and old["kind"] not in kinds)


def state(old: Json) -> Json:
    """The state as format 3 saves it, with every default left out. `old` is shared, and must not be changed."""
    projects = [_project(project, old) for project in old.get("projects", [])]
    return old | record(
        missions_ended=old.get("downtime", 1) - 1, projects=projects, imported=records(old.get("imported", {}))
    )
