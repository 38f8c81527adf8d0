"""Handing rolls to players, and playing the dice that they throw."""

from collections.abc import Sequence

from factorum_core.common import handed_rolls
from factorum_core.common.declare import ID
from factorum_core.common.handed_rolls import HandedRoll
from factorum_core.common.proposals import Proposed
from factorum_core.common.roll import roll
from factorum_core.engine import phases, sheets
from factorum_core.engine.commands import Command
from factorum_core.forms.seats.proposing import handed_command
from factorum_core.language.spelling import spell
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import UNROLLED
from factorum_core.model.records import Id
from factorum_core.model.shared_fields import D100, DICE
from factorum_core.model.state import Endeavour
from factorum_saves.store import files
from factorum_saves.store.campaign import Campaign, Stamp, stamp
from factorum_saves.store.errors import SaveError, explained
from factorum_saves.store.inbox import Inbox
from factorum_saves.store.side_files import rolls_file

NOT_YOURS = "that roll is no longer yours to make"


class HandedRolls:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._inbox = Inbox(campaign.folder)
        self.file = rolls_file(campaign.folder)

    def stamp(self) -> Stamp:
        return stamp(self.file.path)

    def read(self) -> list[HandedRoll]:
        return self.file.read()

    def hand_over(self, endeavours: Sequence[Endeavour]) -> None:
        """Give every member of these endeavours a fresh go."""
        self._add([HandedRoll(0, member, e.number, e.kind) for e in endeavours for member in e.members])

    def hand_over_proposal(self, key: str, ruled: Proposed, *, changed: bool) -> None:
        """Accept a proposal but for its die, which its player is to throw."""
        self._add([HandedRoll(0, ruled.character, proposal=key, ruled=ruled, changed=changed)])

    def _add(self, fresh: list[HandedRoll]) -> None:
        """Older rolls are forgotten only once no undo or redo can bring back what they were for."""
        with explained("hand over the roll"), files.locked(self.file.folder):
            stored, history = self.read(), self._campaign.read().history
            steps = history.done + history.undone
            within_reach: set[int | str] = {e.number for e in history.state.endeavours}
            within_reach.update(entry.endeavour for step in steps for entry in step.entries)
            within_reach.update(proposal.key for proposal in self._inbox.file.read())
            within_reach.difference_update(go.proposal or go.endeavour for go in fresh)
            for serial, go in enumerate(fresh, max((go.serial for go in stored), default=0) + 1):
                go.serial = serial
            self.file.write([*(go for go in stored if (go.proposal or go.endeavour) in within_reach), *fresh])

    def throw(self, serial: int, character: Id, dice: Sequence[int]) -> None:
        """Keep a player's dice, and then play them if no others are awaited.

        The dice are kept first, so whatever fails afterwards, the go is spent and the GM has them.
        """
        with explained("save the roll"), files.locked(self.file.folder):
            stored, history = self.read(), self._campaign.read().history
            state, waiting = history.state, [proposal.key for proposal in self._inbox.waiting(history)]
            go = next((go for go in stored if (go.serial, go.character, go.dice) == (serial, character, None)), None)
            e = next(filter(go.is_for, phases.waiting_rolls(state)), None) if go else None
            if go is None or not (e or go.proposal in waiting):
                raise Refusal(NOT_YOURS)
            command = roll(ID(e.number)) if e else handed_command(state, go)
            die = command.verb.die or D100
            go.dice = [thrown or self._campaign.roller(die.high) for thrown in dice]
            self.file.write(stored)
            player = Campaign(
                self._campaign.folder, sheets.character_by_id(state, character).name, self._campaign.roller
            )
            if e is None:
                self._play_proposal(player, go, command.but(die(go.dice[0])))
            elif UNROLLED not in (all_dice := handed_rolls.thrown(stored, e)):
                player.run(spell(command.but(DICE(all_dice or None))))

    def _play_proposal(self, player: Campaign, go: HandedRoll, command: Command) -> None:
        """A command that can no longer be run waits for the GM, who is offered its die."""
        try:
            self._inbox.accept(player, go.proposal, [spell(command)], changed=go.changed)
        except SaveError:
            raise
        except Refusal:
            return
