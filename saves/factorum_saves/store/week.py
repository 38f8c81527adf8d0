"""The steps that are made for players in an open week. Each is judged under the lock, on the players' copy."""

from collections.abc import Sequence
from contextlib import suppress

from factorum_core.common.declare import ID
from factorum_core.common.handed_rolls import HandedRoll
from factorum_core.common.roll import final
from factorum_core.common.week import DONE, STEP, week
from factorum_core.engine import sheets
from factorum_core.forms.seats.sifting import released, sift
from factorum_core.forms.seats.week_seat import open_choice
from factorum_core.language.spelling import spell
from factorum_core.model.errors import ChangedMeanwhile, Refusal
from factorum_core.model.records import Id
from factorum_core.model.shared_fields import WHO
from factorum_core.views.redaction import for_players
from factorum_saves.history.steps import History, Result
from factorum_saves.store import files
from factorum_saves.store.campaign import Campaign
from factorum_saves.store.errors import explained
from factorum_saves.store.handed_rolls import HandedRolls
from factorum_saves.store.inbox import Inbox, unanswered
from factorum_saves.store.proposals import as_they_stand, following_proposals


def _accept(campaign: Campaign, history: History, character: Id, *, done: bool = False) -> bool:
    """Accept those of a player's proposals that need neither the GM nor a die. Gives whether that made a step."""
    inbox = Inbox(campaign.folder)
    waiting = unanswered(as_they_stand(inbox.file.read(), history), history)
    if not (own := released(history.state, waiting, character, done=done)) and not done:
        return False
    seen = for_players(history.state)
    handed = following_proposals(HandedRolls(campaign).read(), history)
    who, sifted = sheets.character_by_id(seen, character), sift(seen, own, handed)
    sound = sifted.without_die
    if commands := [*sound.values(), *([week(STEP(DONE), WHO(who.name))] if done else [])]:
        inbox.play_for(campaign, who, list(map(spell, commands)), list(sound))
    return bool(commands)


def finish(campaign: Campaign, character: Id) -> None:
    """Mark a player as done, in the same step as whatever that accepts."""
    with explained("save"), files.locked(campaign.folder):
        history = campaign.read().history
        if character not in history.state.week.done:
            _accept(campaign, history, character, done=True)


def catch_up(campaign: Campaign) -> None:
    """Accept whatever has become acceptable. Call it only after what players can see, or its timing would tell.

    If that fails, the proposals go on waiting, and whatever was saved before stands.
    """
    with suppress(Refusal), explained("save"), files.locked(campaign.folder):
        history = campaign.read().history
        for who in sheets.party(history.state) if history.state.week.is_open else ():
            if _accept(campaign, history, who.id):
                history = campaign.read().history


def choose(campaign: Campaign, character: Id, number: int, answer: str) -> None:
    """Record a choice that the rules give a player."""
    with explained("save"), files.locked(campaign.folder):
        seen = for_players(campaign.read().state)
        field = open_choice(seen, sheets.endeavour(seen, number), character)
        if field is None:
            raise Refusal("that choice is no longer yours to make")
        line = spell(final(ID(number), field(field.parse(answer))))
        Inbox(campaign.folder).play_for(campaign, sheets.character_by_id(seen, character), [line])


def close(
    campaign: Campaign, keys: Sequence[str], lines: Sequence[str], *, seen: str, handed: Sequence[HandedRoll]
) -> Result:
    """Run the GM's closing step, unless a die has been thrown beyond those that it was decided on."""
    with explained("save, so nothing was changed"), files.locked(campaign.folder):
        if sum(roll.dice is not None for roll in HandedRolls(campaign).read()) != sum(
            roll.dice is not None for roll in handed
        ):
            raise ChangedMeanwhile
        return Inbox(campaign.folder).accept_together(campaign, keys, lines, seen=seen)
