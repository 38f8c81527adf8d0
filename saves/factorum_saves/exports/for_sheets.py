"""The exports that carry a downtime back to the players' own sheets. Neither holds a secret."""

from factorum_core.common.merging import record
from factorum_core.model.errors import Refusal
from factorum_core.model.state import State
from factorum_core.views import sheet_changes
from factorum_saves import foundry
from factorum_saves.foundry import macro

CHANGES, MACRO = "changes", "foundry"
FORMATS = {CHANGES: ".changes.txt", MACRO: ".js"}


def offered(state: State, format: str) -> bool:
    """Whether a format is worth offering. The macro is of use only once an actor has been imported."""
    return format != MACRO or any(foundry.SOURCE in record.load(state, who.id) for who in state.characters)


def write(state: State, format: str, downtime: int | None) -> str:
    if downtime is not None:
        raise Refusal("the changes are those since the last import or hand-over; leave out --downtime")
    if format == CHANGES:
        return sheet_changes.text(state)
    return macro.write(state)
