"""Handing rolls to players, and playing the dice that they throw."""

from collections.abc import Sequence

from msgspec.structs import replace

from factorum_core.common import handed_rolls
from factorum_core.common.declare import ID
from factorum_core.common.handed_rolls import HandedRoll
from factorum_core.common.proposals import Proposed
from factorum_core.common.roll import final, final_wanted, roll
from factorum_core.engine import phases, sheets
from factorum_core.engine.commands import Command
from factorum_core.forms.seats.sifting import handed_command, weeks_rolls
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


def _command(state: State, proposals: Sequence[Proposal], go: HandedRoll) -> Command:
    """The command that a go's dice are for. Refuses a go that nothing waits for."""
    if go.ruled and any(proposal.key == go.proposal for proposal in to_hear(proposals, state)):
        return handed_command(state, go)
    for e in state.endeavours:
        if go.is_for(e) and e in phases.waiting_rolls(state):
            return roll(ID(e.number))
        if go.is_for(e, final=True) and final_wanted(state, e) is D100:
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
        """Every go that players have or have had: those that are saved, and those that an open week gives them."""
        saved = following_proposals(self.read(), history)
        numbers = {proposal.key: proposal.proposed.endeavour for proposal in proposals if proposal.serves}
        for go in saved:
            if go.ruled and go.proposal in numbers:
                go.ruled = replace(go.ruled, endeavour=numbers[go.proposal])
        if not history.state.week.is_open:
            return saved
        seen, waiting = for_players(history.state), unanswered(proposals, history)
        return saved + weeks_rolls(seen, waiting, saved, declared_by(proposals, history))

    def hand_over(self, endeavours: Sequence[Endeavour]) -> None:
        """Give every member of these endeavours a fresh go."""
        self._hand([HandedRoll(0, member, e.number, e.kind) for e in endeavours for member in e.members])

    def hand_over_proposal(self, key: str, ruled: Proposed, *, changed: bool) -> None:
        """Accept a proposal but for its die, which its player is to throw. One that is already thrown stays."""
        self._hand([HandedRoll(0, ruled.character, proposal=key, ruled=ruled, changed=changed)])

    def _hand(self, fresh: list[HandedRoll]) -> None:
        with explained("hand over the roll"), files.locked(self.file.folder):
            history, stored = self._campaign.read().history, self.read()
            keys = declared_by(self._inbox.file.read(), history)
            for serial, go in enumerate(fresh, max((go.serial for go in stored), default=0) + 1):
                if go.ruled and handed_rolls.thrown_for(stored, go.proposal):
                    raise Refusal("its player has thrown its die meanwhile")
                go.serial, go.proposal = serial, go.proposal or keys.get(go.endeavour, "")
            self._save(history, fresh)

    def _save(self, history: History, fresh: list[HandedRoll]) -> None:
        """Save goes in place of any like them. Others are forgotten once no undo or redo can reach their subject."""

        def subject(go: HandedRoll) -> object:
            return go.character, go.endeavour or go.proposal, go.final

        within_reach: set[int | str] = {e.number for e in history.state.endeavours}
        within_reach.update(entry.endeavour for step in history.done + history.undone for entry in step.entries)
        within_reach.update(proposal.key for proposal in self._inbox.file.read())
        replaced = set(map(subject, fresh))
        others = (go for go in following_proposals(self.read(), history) if subject(go) not in replaced)
        self.file.write([*(go for go in others if (go.proposal or go.endeavour) in within_reach), *fresh])

    def throw(self, serial: int, character: Id, dice: Sequence[int]) -> None:
        """Keep a player's dice, and then play them if no others are awaited.

        The dice are kept first, so whatever fails afterwards, the go is spent and the GM has them.
        """
        with explained("save the roll"), files.locked(self.file.folder):
            history = self._campaign.read().history
            state, proposals = history.state, self._inbox.read(history)
            handed = self.standing(history, proposals)
            go = next((go for go in handed if (go.serial, go.character, go.dice) == (serial, character, None)), None)
            if go is None:
                raise Refusal(NOT_YOURS)
            command = _command(state, proposals, go)
            die = command.verb.die or D100
            go.dice = [thrown or self._campaign.roller(die.high) for thrown in dice]
            self._save(history, [go])
            if command.verb is not roll:
                self._play(state, go, command.but(die(go.dice[0])))
            elif UNROLLED not in (all_dice := handed_rolls.thrown(handed, sheets.endeavour(state, go.endeavour))):
                self._play(state, go, command.but(DICE(all_dice or None)))

    def _play(self, state: State, go: HandedRoll, command: Command) -> None:
        """Play a go as its player's step. A command that can no longer be run waits for the GM, with its die."""
        who = sheets.character_by_id(state, go.character)
        try:
            self._inbox.play_for(self._campaign, who, [spell(command)], [go.proposal] if go.ruled else [])
        except SaveError:
            raise
        except Refusal:
            return
