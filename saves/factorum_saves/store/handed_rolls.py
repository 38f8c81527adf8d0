"""The rolls that the GM has handed to players. Like the inbox they lie outside undo, so no undo gives a second go."""

from collections.abc import Sequence

from factorum_core.common import handed_rolls
from factorum_core.common.handed_rolls import HandedRoll
from factorum_core.language.spelling import spell
from factorum_core.model.errors import Refusal
from factorum_core.model.records import Id
from factorum_core.model.shared_fields import D100
from factorum_core.model.state import Endeavour
from factorum_saves.history.editor import Editor
from factorum_saves.history.steps import Result
from factorum_saves.store import files
from factorum_saves.store.campaign import Campaign, Stamp, stamp
from factorum_saves.store.errors import explained
from factorum_saves.store.side_files import SideFile

NOT_YOURS = "that roll is no longer yours to make"


class HandedRolls:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self.file = SideFile(campaign.folder, "rolls.json", list[HandedRoll], list)

    def stamp(self) -> Stamp:
        return stamp(self.file.path)

    def read(self) -> list[HandedRoll]:
        return self.file.read()

    def hand_over(self, endeavours: Sequence[Endeavour]) -> None:
        """Each gets a fresh go. Those that have been rolled since they were handed over are forgotten."""
        with explained("hand over the roll"), files.locked(self.file.folder):
            stored, fingerprints = self.read(), [handed_rolls.fingerprint(e) for e in endeavours]
            waiting = handed_rolls.still_waiting(self._campaign.read().state, stored)
            first = max((each.serial for each in stored), default=0) + 1
            fresh = [HandedRoll(serial, fingerprint) for serial, fingerprint in enumerate(fingerprints, first)]
            self.file.write([*(each for each, _ in waiting if each.fingerprint not in fingerprints), *fresh])

    def roll(self, serial: int, member: Id, dice: Sequence[int], by: str) -> None:
        """The dice are kept before they are played, so whatever fails afterwards, the go is spent and the GM has them.

        The last of an endeavour's members to roll makes the step.
        """
        with explained("save the roll"), files.locked(self.file.folder):
            stored = self.read()
            own = [each for each in stored if each.serial == serial]
            found = handed_rolls.still_waiting(self._campaign.read().state, own)
            if not found or member not in handed_rolls.yet_to_roll(*found[0]):
                raise Refusal(NOT_YOURS)
            handed, e = found[0]
            handed.dice[member] = [die or self._campaign.roller(D100.high) for die in dice]
            self.file.write(stored)

            def play(editor: Editor) -> list[Result]:
                if not handed_rolls.still_waiting(editor.history.state, own):  # the GM has just rolled it
                    raise Refusal(NOT_YOURS)
                editor.by = by
                return [editor.run(spell(handed_rolls.command(handed, e)))]

            if not handed_rolls.yet_to_roll(handed, e):
                self._campaign.edit(play)
