"""What to copy to the sheets that are kept elsewhere. It is made from public figures alone."""

from factorum_core.common.merging import changes, record
from factorum_core.model.categories import CHARACTERS
from factorum_core.model.records import Id
from factorum_core.model.sheet_records import TABLE
from factorum_core.model.state import Character, State
from factorum_core.views.types import Section, facts

NO_BASE = "Not imported or handed over yet, so there is nothing to compare with."
NOTHING = "Nothing to change."


def lines(state: State, who: Character) -> list[str]:
    pending = changes.pending(state, who)
    if pending is None:
        return [NO_BASE]
    return [f"{heading}: {text}" for heading, texts in pending.items() for text in texts] or [NOTHING]


def text(state: State) -> str:
    sheets = ("\n  ".join([who.name, *lines(state, who)]) for who in state.characters)
    return "\n\n".join(sheets) + "\n" if state.characters else f"{NOTHING}\n"


def for_seat(state: State, character: Id) -> tuple[Section, ...]:
    """The changes that one player has yet to copy to their sheet."""
    who = CHARACTERS.by_id(state, character)
    if who is None or not (pending := changes.pending(state, who)):
        return ()
    bases = record.load(state, who.id)
    by_hand_only = record.main_base(bases) is bases.get(TABLE)
    title = "To change on your sheet" + ("" if by_hand_only else ", unless the GM's macro does it")
    return (Section(title, facts(*pending.items())),)
