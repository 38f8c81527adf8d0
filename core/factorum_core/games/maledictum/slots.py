"""Slots: how many endeavours a character has time for in a downtime."""

from factorum_core.engine import phases, sheets
from factorum_core.games.maledictum.data import Outlay, Sheet
from factorum_core.games.maledictum.events.bending import events_of
from factorum_core.games.maledictum.house_rules import SLOTS
from factorum_core.model.state import Character, Endeavour, State
from factorum_core.model.wording import Clause, Wording

GETS_BACK = Wording("gets-slot-back", "{givers} gets the slot back")
GET_BACK = Wording("get-slots-back", "{givers} get their slots back")
NONE_SPENT = Wording("no-slot-spent", "no slot was spent on it")


def in_all(state: State, who: Character) -> int:
    sheet, from_events = Sheet.of(who), sum(event.slots for event in events_of(state, who))
    return max(state.house[SLOTS] + sheet.slots_now + sheet.slots_always + from_events, 0)


def left(state: State, who: Character) -> int:
    return max(in_all(state, who) - Sheet.of(who).slots_spent, 0)


def give_back(state: State, e: Endeavour) -> Clause:
    givers = sheets.characters_by_id(state, Outlay.of(e).slots_from)
    for who in givers:
        Sheet.of(who).slots_spent = max(Sheet.of(who).slots_spent - 1, 0)
    return (GETS_BACK if len(givers) == 1 else GET_BACK)(givers=givers) if givers else NONE_SPENT()


def round_obstacle(state: State) -> str | None:
    """Why the GM cannot go round the table for declarations, if they cannot."""
    is_free = any(left(state, who) for who in sheets.party(state))
    return phases.DECLARE.obstacle(state) or (None if is_free else "nobody has a free slot")
