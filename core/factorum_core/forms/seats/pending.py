"""Proposals that have no answer yet, as a seat sees them: what they set aside, and what they wait for."""

from collections.abc import Sequence
from contextlib import suppress

from factorum_core.common import handed_rolls, proposals
from factorum_core.common.declare import KIND, declare
from factorum_core.common.handed_rolls import HandedRoll
from factorum_core.common.proposals import Waiting
from factorum_core.engine.rulebook import kind_named
from factorum_core.forms.seats.sifting import reserve, sift
from factorum_core.model.errors import Refusal
from factorum_core.model.records import Id
from factorum_core.model.state import State
from factorum_core.model.text import listing


def with_proposed_orders(state: State, waiting: Sequence[Waiting], character: Id) -> State:
    """The campaign with whatever others have proposed that takes assists, each under its stand-in number."""
    for proposal in waiting:
        if proposal.proposed.character == character or proposal.proposed.is_early(state):
            continue
        with suppress(Refusal):
            command = proposals.as_it_stands(state, proposal.proposed)
            if command.verb is declare and kind_named(state, command[KIND]).takes_assists:
                state = reserve(state, command)
                state.endeavours[-1].number = proposals.stand_in(proposal.key)
    return state


def with_part_in(state: State, waiting: Waiting, character: Id) -> State:
    """What a character's part in a proposal would leave. It takes nothing from others who have yet to agree."""
    left = reserve(state, proposals.as_it_stands(state, waiting.proposed))
    undecided = {who.id: who for who in proposals.yet_to_agree(state, waiting) if who.id != character}
    left.characters = [undecided.get(who.id, who) for who in left.characters]
    return left


def why_it_waits(state: State, waiting: Waiting, handed: Sequence[HandedRoll]) -> str:
    """What one of a player's proposals waits for."""
    if others := proposals.yet_to_agree(state, waiting):
        return f"waits for {listing(who.name for who in others)} to agree"
    if dice := handed_rolls.thrown_for(handed, waiting.key):
        return f"your die, {dice[0]}, waits for the GM"
    if handed_rolls.for_proposal(handed, waiting.key):
        return "waits for your die"
    if waiting.proposed.is_early(state):
        return "waits for the next downtime"
    if waiting.proposed.awaits_its_endeavour:
        return "waits for the GM to accept what it assists"
    undecided = state.week.is_open and waiting.proposed.character not in state.week.done
    return "goes ahead when you are done" if undecided and sift(state, [waiting], handed).sound else "waits for the GM"
