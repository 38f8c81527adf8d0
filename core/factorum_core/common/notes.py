"""Commands for what the whole table shares: notes, factions and gifts."""

from factorum_core.common import effects
from factorum_core.engine.commands import Command, verb
from factorum_core.engine.hooks import Hooks
from factorum_core.engine.rulebook import extend, rulebook
from factorum_core.engine.turn import Turn
from factorum_core.model.categories import FACTIONS
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Flag, Name, Offer, Text
from factorum_core.model.log import Topic
from factorum_core.model.records import Filled
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import State
from factorum_core.model.text import find, listing
from factorum_core.model.wording import Clause, Wording


def recipients(state: State, _: Filled) -> list[Offer]:
    return [offer for hooks in rulebook(state).parts(Hooks) for offer in hooks.recipients(state)]


NOTE = Text("text", "what to record", required=True, label="note")
SECRET = Flag("secret", "only the GM sees it")
FACTION_NAME = Name("name", "the faction", category=FACTIONS, required=True)
RECIPIENT = WHO.but(help="who gains or loses it", offers=recipients)
WHY = Text("why", "the reason, for the log", ask=True)

NOTED = Wording("note", "{text}", verbatim=True)
BECAUSE = Wording("because", ": {why}")


@verb("Write in the log", 'note "The Magos lied" secret=yes', words=(NOTE,), keys=(SECRET,))
def note(turn: Turn, command: Command) -> None:
    turn.say(Topic.NOTE, NOTED(text=command[NOTE]), secret=command[SECRET])


@verb("Note a faction as encountered", "faction Ecclesiarchy", words=(FACTION_NAME,))
def faction(turn: Turn, command: Command) -> None:
    if not find(turn.state.factions, command[FACTION_NAME]):
        turn.say(Topic.SHEET, f"The party has encountered {effects.encounter(turn, command[FACTION_NAME]).name}")


@verb("Give or take", "give party why=Stipend", words=(RECIPIENT,), keys=(WHY,))
def give(turn: Turn, command: Command) -> None:
    """Give what the campaign's games have to give. Each game writes its own entry."""
    extend(turn, command)
    if not turn.entries:
        names = listing((offer.value for offer in recipients(turn.state, command)), "or")
        raise Refusal(f"there is nothing to give to {command[RECIPIENT]}" + (f"; give to {names}" if names else ""))


def reason(command: Filled) -> Clause | None:
    """The end of a gift's log entry."""
    return BECAUSE(why=command[WHY]) if WHY in command else None
