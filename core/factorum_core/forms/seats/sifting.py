"""Which proposals are accepted without the GM: those that are on the allow-list, and sound.

The allow-list is the `routine` of each verb and kind. Pass the players' copy, and no verdict can depend on a secret.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from factorum_core.common import handed_rolls, proposals
from factorum_core.common.declare import HELPERS, KIND, declare
from factorum_core.common.handed_rolls import HandedRoll
from factorum_core.common.proposals import Waiting
from factorum_core.engine import sheets
from factorum_core.engine.apply import suppose
from factorum_core.engine.commands import Command
from factorum_core.engine.rulebook import fields_of, kind_named, kind_of
from factorum_core.forms.choosing import action_for
from factorum_core.forms.dice import needs_die
from factorum_core.forms.fill import field_label
from factorum_core.model.checks import Check
from factorum_core.model.errors import MissingSkill, Refusal, Unmet
from factorum_core.model.fields import AnyField
from factorum_core.model.records import Id
from factorum_core.model.references import links
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import Endeavour, Stage, State
from factorum_core.model.text import listing, spelling


class Sifted(NamedTuple):
    sound: dict[str, Command]  # by key, in an order in which they can be run
    with_die: set[str]  # the keys of those that wait for an open die
    reasons: dict[str, str]  # why each of the others is not sound

    @property
    def without_die(self) -> dict[str, Command]:
        """The sound proposals that can be run at once."""
        return {key: command for key, command in self.sound.items() if key not in self.with_die}


def reserve(state: State, command: Command) -> State:
    """What a proposal would leave for later ones. Refuses one that could not be done."""
    return action_for(state, command).reserve(state, command)


def handed_command(state: State, roll: HandedRoll) -> Command:
    """The command that a proposal's handed die is for."""
    assert roll.ruled
    command = proposals.renamed(state, roll.ruled)
    return action_for(state, command).as_run(state, command)


def checks_once_declared(state: State) -> list[Check]:
    """The tests of the endeavour that was declared last. Refuses if a skill is missing, which only the GM can enter."""
    return kind_of(state.endeavours[-1]).checks(state, state.endeavours[-1])


def _unknown_names(state: State, command: Command, field: AnyField) -> Iterator[str]:
    """The names in a field that stand for nothing in the campaign. A closed field also knows what it offers."""
    offered = [offer.value for offer in field.offers(state, command)] if field.closed and field.offers else []
    for name in (link.name for link in links(command, field)):
        if field.category and not field.category.find(state, name, sheets.owner(state, command)):
            yield from () if spelling(offered, name) else [name]


def _check_routine(state: State, command: Command) -> None:
    """Refuse a command that is not on the allow-list, saying what the GM has to look at."""
    theirs = [field.key for field in proposals.player_fields(state, command)]
    terms = [field for field in fields_of(state, command) if field in command or field.asked(state, command)]
    if command.verb is declare and any(field.key not in theirs for field in terms):
        raise Refusal("needs your terms")
    routine = kind_named(state, command[KIND]).routine if command.verb is declare else command.verb.routine
    allowed = {field.key for field in (WHO, *((KIND, HELPERS) if command.verb is declare else ()), *(routine or ()))}
    unseen = [field for field in terms if field.needs_ruling and command.get(field, field.default) is not None]
    if routine is not None:
        unseen = unseen or [field for field in terms if field in command and field.key not in allowed]
    if unseen or routine is None:
        labels = listing(field_label(state, field) for field in unseen)
        raise Refusal(f"check its {labels}" if labels else "is yours to judge")
    for field in routine:
        if unknown := list(_unknown_names(state, command, field)):
            raise Refusal(f"{listing(unknown)} {'is' if len(unknown) == 1 else 'are'} not entered yet")


def _command(state: State, waiting: Waiting, handed: Sequence[HandedRoll], others: Sequence[Waiting]) -> Command:
    """The command that a proposal stands for. Refuses one that waits for anyone's word."""
    name = sheets.character_by_id(state, waiting.proposed.character).name
    if dice := handed_rolls.thrown_for(handed, waiting.key):
        raise Refusal(f"{name} has thrown {listing(f'{die:02}' for die in dice)}")
    if (roll := handed_rolls.for_proposal(handed, waiting.key)) and roll.ruled:
        return proposals.renamed(state, roll.ruled)
    command = proposals.as_it_stands(state, waiting.proposed)
    _check_routine(state, command)
    if waiting.held:
        raise Refusal(f"you undid a step of {name}'s")
    for other in others:  # or this could be a second go at it
        if other.proposed.character == waiting.proposed.character and handed_rolls.thrown_for(handed, other.key):
            raise Refusal(f"{name}'s die for {other.label} is not played yet")
    if partners := proposals.yet_to_agree(state, waiting):
        raise Refusal(f"waits for {listing(who.name for who in partners)} to agree")
    return command


def _thrown_against(state: State, handed: Sequence[HandedRoll]) -> list[Check]:
    """The tests whose dice are thrown, and wait for the rest of a group's."""
    return [
        kind_of(e).check(state, e, e.members.index(roll.character))
        for roll in handed
        for e in state.endeavours
        if roll.dice and roll.is_for(e) and can_be_rolled(state, e)
    ]


def _reason(refusal: Refusal) -> str:
    if isinstance(refusal, Unmet):
        return f"needs {listing(refusal.needs)}"
    return f"needs {refusal.who}'s {refusal.skill}" if isinstance(refusal, MissingSkill) else str(refusal)


def sift(state: State, waiting: Sequence[Waiting], handed: Sequence[HandedRoll] = ()) -> Sifted:
    """Judge each proposal after the sound ones before it, so that two cannot take the same slot or the same money.

    One that fails is tried again after the rest, which may have paid for it. A sound one can be done whichever way
    the earlier dice fall.
    """
    sifted, failed, reserved = Sifted({}, set(), {}), state, state  # as it would be if every die failed, or succeeded
    while True:
        found = len(sifted.sound)
        for proposal in (proposal for proposal in waiting if proposal.key not in sifted.sound):
            try:
                command = _command(failed, proposal, handed, waiting)
                whole = action_for(failed, command).as_run(failed, command)
                after, has_die = suppose(failed, whole).state, needs_die(failed, whole)
                if command.verb is declare:
                    checks_once_declared(after)
                elif _thrown_against(after, handed) != _thrown_against(failed, handed):
                    raise Refusal("would change a test whose die is already thrown")
                reserved = reserve(reserved, command) if has_die or sifted.with_die else after
            except Refusal as refusal:
                sifted.reasons[proposal.key] = _reason(refusal)
                continue
            failed, sifted.sound[proposal.key] = after, whole
            sifted.with_die.update([proposal.key] if has_die else [])
            sifted.reasons.pop(proposal.key, None)
        if len(sifted.sound) == found:
            return sifted


def released(state: State, waiting: Iterable[Waiting], character: Id, *, done: bool = False) -> list[Waiting]:
    """A character's proposals that are past changing their mind: all once they are `done`, and any that others join."""
    if not state.week.is_open:
        return []
    own = (proposal for proposal in waiting if proposal.proposed.character == character)
    done = done or character in state.week.done
    return [proposal for proposal in own if (done or proposal.agreed) and not proposal.proposed.is_early(state)]


def reasons_to_hear(state: State, waiting: Sequence[Waiting], handed: Sequence[HandedRoll]) -> dict[str, str]:
    """The reason why each proposal waits for the GM in an open week, by its key. Any other waits for a player.

    One that the GM has made sound, as by giving money, is among them until a player sends something.
    """
    sifted, reasons = sift(state, waiting, handed), {}
    for proposal in (proposal for proposal in waiting if not proposals.yet_to_agree(state, proposal)):
        if proposal.key in sifted.reasons:
            reasons[proposal.key] = sifted.reasons[proposal.key]
        elif proposal.key not in sifted.with_die and released(state, [proposal], proposal.proposed.character):
            reasons[proposal.key] = "can go ahead now"
    return reasons


def can_be_rolled(state: State, e: Endeavour) -> bool:
    try:
        return e.stage is Stage.DECLARED and bool(kind_of(e).checks(state, e))
    except MissingSkill:  # which only the GM can enter
        return False
