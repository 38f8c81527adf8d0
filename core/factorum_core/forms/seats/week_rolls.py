"""The dice that an open week gives to players."""

import zlib
from collections.abc import Mapping, Sequence

from factorum_core.common import handed_rolls
from factorum_core.common.handed_rolls import HandedRoll
from factorum_core.common.proposals import Waiting
from factorum_core.common.roll import final_wanted
from factorum_core.engine import sheets
from factorum_core.forms.seats.sifting import can_be_rolled, released, sift
from factorum_core.model.shared_fields import D100
from factorum_core.model.state import State


def weeks_rolls(
    state: State, waiting: Sequence[Waiting], handed: Sequence[HandedRoll], declared_by: Mapping[int, str]
) -> list[HandedRoll]:
    """The rolls that an open week gives to players, beside those already `handed`. None is saved until it is thrown.

    `declared_by` has the key of the proposal that declared each endeavour.
    """
    if not state.week.is_open:
        return []
    rolls = []
    for e in state.endeavours:
        key, final = declared_by.get(e.number, ""), final_wanted(state, e) is D100
        if final or (key and can_be_rolled(state, e)):
            had = [roll.character for roll in handed if roll.is_for(e, final=final)]
            rolls += [HandedRoll(0, who, e.number, e.kind, key, final=final) for who in e.members if who not in had]
    for who in sheets.party(state):
        own = released(state, waiting, who.id)
        with_die = sift(state, own, handed).with_die
        for proposal in own:
            if proposal.key in with_die and not handed_rolls.for_proposal(handed, proposal.key):
                rolls.append(HandedRoll(0, who.id, proposal=proposal.key, ruled=proposal.proposed))
    for roll in rolls:
        subject = roll.proposal or roll.endeavour
        roll.serial = zlib.crc32(f"{roll.character}/{subject}/{roll.final}".encode())
    return rolls
