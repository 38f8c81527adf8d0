"""Which name a character or a belonging bears after an import."""

from collections.abc import Callable

from factorum_core.common.merging.merge import Conflict, Take
from factorum_core.common.merging.rows import Row
from factorum_core.engine.sheet_parts import Figure, Part
from factorum_core.model.text import same

_NAME = Part(key="name", title="Name", held=lambda _, who: [Figure("name", "", who.name)])
CHARACTERS_NAME = Row(_NAME, held=Figure(_NAME.key, "", None))


def takes_files_name(row: Row, was: str, here: str, in_file: str, settle: Callable[[Conflict], Take]) -> bool:
    """Yes if only the file has renamed it. If both sides have, differently, that is a conflict."""
    if same(in_file, was) or same(in_file, here):
        return False
    if same(here, was):
        return True
    conflict = Conflict(row, was, {Take.CAMPAIGN: here, Take.FILE: in_file}, has_base=True, between_files=False)
    return settle(conflict) is Take.FILE
