"""Commands for what the whole table shares: notes, factions, debts and gifts."""

from factorum_core.common import effects
from factorum_core.engine.commands import Command, verb
from factorum_core.engine.hooks import Hooks
from factorum_core.engine.rulebook import extend, rulebook
from factorum_core.engine.turn import Turn
from factorum_core.model.categories import DEBTS, FACTIONS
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


NOTE = Text("text", "what to record", required=True)
SECRET = Flag("secret", "only the GM sees it")
FACTION_NAME = Name("name", "the faction", category=FACTIONS, required=True)
DEBT = Text("name", "what is owed, and to whom", category=DEBTS, required=True)
RECIPIENT = WHO.but(help="who gains or loses it", offers=recipients)
WHY = Text("why", "the reason, for the log", ask=True)

BECAUSE = Wording("because", ": {why}")


@verb("Write in the log", 'note "The Magos lied" secret=yes', words=(NOTE,), keys=(SECRET,))
def note(turn: Turn, command: Command) -> None:
    turn.say(Topic.NOTE, command[NOTE], secret=command[SECRET])
    turn.entries[-1].text = command[NOTE]  # the GM's own words, not even a full stop added


@verb("Note a faction as encountered", "faction Ecclesiarchy", words=(FACTION_NAME,))
def faction(turn: Turn, command: Command) -> None:
    if not find(turn.state.factions, command[FACTION_NAME]):
        turn.say(Topic.SHEET, f"The party has encountered {effects.encounter(turn, command[FACTION_NAME]).name}")


@verb("Enter a debt or a favour owed", 'debt "A favour for the Magos"', words=(DEBT,))
def debt(turn: Turn, command: Command) -> None:
    effects.debt(turn, command[DEBT])
    turn.say(Topic.SHEET, f"A debt is entered in the record: {command[DEBT]}")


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
