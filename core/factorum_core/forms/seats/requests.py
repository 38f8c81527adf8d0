"""The prompts for something other than an endeavour that a game lets a player propose, such as a purchase."""

from factorum_core.common.proposals import player_fields
from factorum_core.engine.apply import suppose
from factorum_core.engine.commands import Command, Verb
from factorum_core.engine.rulebook import fields_of
from factorum_core.forms.fill import fill, foretell
from factorum_core.forms.form import Form
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import Character, State


class Request:
    """Its game's `proposable` says which of the verb's fields are the player's."""

    title: str
    about: str
    verb: Verb

    def obstacle(self, state: State, who: Character) -> str | None:
        """Why this character cannot propose it now, if they cannot."""
        return None

    def ask(self, form: Form, who: Character) -> Command:
        """The player's questions."""
        return self.fill_in(form, self.verb(WHO(who.name)))

    def fill_in(self, form: Form, start: Command) -> Command:
        allowed = [field.key for field in player_fields(form.state, start)]
        withheld = [field for field in fields_of(form.state, start) if field.key not in allowed]
        return fill(form, start, preview=self.foresee, leave_out=[WHO, *withheld])

    def label(self, state: State, command: Command) -> str:
        """Its name in a list, with every term that the player chose: the GM may accept it on this alone."""
        raise NotImplementedError

    def foresee(self, state: State, partial: Command) -> list[str]:
        """Its price or its odds."""
        return list(foretell(state, partial))

    def reserve(self, state: State, command: Command) -> State:
        """What is left for later proposals, whichever way its die falls. Refuses one that could not be done."""
        return suppose(state, command).state

    def to_run(self, state: State, command: Command) -> Command:
        """What accepting it runs."""
        return command

    def complete(self, form: Form, command: Command) -> Command:
        """Ask the GM for whatever a player cannot set, such as its die."""
        return command
