"""Handing rolls to players, and playing the dice that they throw."""

from collections.abc import Sequence

from msgspec.structs import replace

from factorum_core.common import handed_rolls
from factorum_core.common.declare import ID
from factorum_core.common.handed_rolls import HandedRoll
from factorum_core.common.proposals import Proposed
from factorum_core.common.roll import final, final_wanted
from factorum_core.common.roll import roll as roll_verb
from factorum_core.engine import phases, sheets
from factorum_core.engine.commands import Command
from factorum_core.language.spelling import spell
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import UNROLLED
from factorum_core.model.records import Id
from factorum_core.model.shared_fields import D100, DICE
from factorum_core.model.state import Endeavour, State
from factorum_core.views.redaction import for_players
from factorum_saves.history.steps import History
from factorum_saves.store import files
from factorum_saves.store.campaign import Campaign, Stamp, stamp
from factorum_saves.store.errors import SaveError, explained
from factorum_saves.store.inbox import Inbox, to_hear, unanswered
from factorum_saves.store.proposals import Proposal, declared_by, following_proposals
from factorum_saves.store.side_files import rolls_file

NOT_YOURS = "that roll is no longer yours to make"


def _command(state: State, proposals: Sequence[Proposal], roll: HandedRoll) -> Command:
    """The command that a handed roll's dice are for. Refuses a roll that nothing waits for."""
    if roll.ruled and any(proposal.key == roll.proposal for proposal in to_hear(proposals, state)):
        from factorum_core.forms.seats.sifting import handed_command  # all the prompts come with it

        return handed_command(state, roll)
    for e in state.endeavours:
        if roll.is_for(e) and e in phases.waiting_rolls(state):
            return roll_verb(ID(e.number))
        if roll.is_for(e, final=True) and final_wanted(state, e) is D100:
            return final(ID(e.number))
    raise Refusal(NOT_YOURS)


class HandedRolls:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._inbox = Inbox(campaign.folder)
        self.file = rolls_file(campaign.folder)

    def stamp(self) -> Stamp:
        return stamp(self.file.path)

    def read(self) -> list[HandedRoll]:
        return self.file.read()

    def standing(self, history: History, proposals: Sequence[Proposal]) -> list[HandedRoll]:
        """Every roll that players have or have had: those that are saved, and those that an open week gives them."""
        saved = following_proposals(self.read(), history)
        numbers = {proposal.key: proposal.proposed.endeavour for proposal in proposals if proposal.serves}
        for roll in saved:
            if roll.ruled and roll.proposal in numbers:
                roll.ruled = replace(roll.ruled, endeavour=numbers[roll.proposal])
        if not history.state.week.is_open:
            return saved
        from factorum_core.forms.seats.week_rolls import weeks_rolls  # all the prompts come with it

        seen, waiting = for_players(history.state), unanswered(proposals, history)
        return saved + weeks_rolls(seen, waiting, saved, declared_by(proposals, history))

    def hand_over(self, endeavours: Sequence[Endeavour]) -> None:
        """Give every member of these endeavours a fresh roll."""
        self._hand([HandedRoll(0, member, e.number, e.kind) for e in endeavours for member in e.members])

    def hand_over_proposal(self, key: str, ruled: Proposed, *, changed: bool) -> None:
        """Accept a proposal but for its die, which its player is to throw. One that is already thrown stays."""
        self._hand([HandedRoll(0, ruled.character, proposal=key, ruled=ruled, changed=changed)])

    def _hand(self, fresh: list[HandedRoll]) -> None:
        with explained("hand over the roll"), files.locked(self.file.folder):
            history, stored = self._campaign.read().history, self.read()
            keys = declared_by(self._inbox.file.read(), history)
            for serial, roll in enumerate(fresh, max((roll.serial for roll in stored), default=0) + 1):
                if roll.ruled and handed_rolls.thrown_for(stored, roll.proposal):
                    raise Refusal("its player has thrown its die meanwhile")
                roll.serial, roll.proposal = (serial, roll.proposal or keys.get(roll.endeavour, ""))
            self._save(history, fresh)

    def _save(self, history: History, fresh: list[HandedRoll]) -> None:
        """Save rolls in place of any like them. Others are forgotten once no undo or redo can reach their subject."""

        def subject(roll: HandedRoll) -> object:
            return roll.character, roll.endeavour or roll.proposal, roll.final

        within_reach: set[int | str] = {e.number for e in history.state.endeavours}
        within_reach.update(entry.endeavour for step in history.done + history.undone for entry in step.entries)
        within_reach.update(proposal.key for proposal in self._inbox.file.read())
        replaced = set(map(subject, fresh))
        others = (roll for roll in following_proposals(self.read(), history) if subject(roll) not in replaced)
        self.file.write([*(roll for roll in others if (roll.proposal or roll.endeavour) in within_reach), *fresh])

    def throw(self, serial: int, character: Id, dice: Sequence[int]) -> None:
        """Keep a player's dice, and then play them if no others are awaited.

        The dice are kept first, so whatever fails afterwards, the roll is spent and the GM has them.
        """
        with explained("save the roll"), files.locked(self.file.folder):
            history = self._campaign.read().history
            state, proposals = history.state, self._inbox.read(history)
            handed = self.standing(history, proposals)
            roll = next(
                (roll for roll in handed if (roll.serial, roll.character, roll.dice) == (serial, character, None)), None
            )
            if roll is None:
                raise Refusal(NOT_YOURS)
            command = _command(state, proposals, roll)
            die = command.verb.die or D100
            roll.dice = [thrown or self._campaign.roller(die.high) for thrown in dice]
            self._save(history, [roll])
            if command.verb is not roll_verb:
                self._play(state, roll, command.but(die(roll.dice[0])))
            elif UNROLLED not in (all_dice := handed_rolls.thrown(handed, sheets.endeavour(state, roll.endeavour))):
                self._play(state, roll, command.but(DICE(all_dice or None)))

    def _play(self, state: State, roll: HandedRoll, command: Command) -> None:
        """Play a thrown roll as its player's step. One that can no longer be played waits for the GM."""
        who = sheets.character_by_id(state, roll.character)
        try:
            self._inbox.play_for(self._campaign, who, [spell(command)], [roll.proposal] if roll.ruled else [])
        except SaveError:
            raise
        except Refusal:
            return
