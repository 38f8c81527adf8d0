"""What a player may propose. It is checked on proposing, and again on accepting."""

from collections.abc import Iterable
from typing import NamedTuple

from factorum_core.common.declare import HELPERS, KIND, declaration_fields, declare
from factorum_core.engine import sheets
from factorum_core.engine.commands import Command
from factorum_core.engine.rulebook import fields_of, kind_named, rulebook
from factorum_core.language.parsing import parse
from factorum_core.language.spelling import spell
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import AnyField, Choice, Fields, Text
from factorum_core.model.records import Filled, Id, Record
from factorum_core.model.references import current_values, tie
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import Character, State
from factorum_core.model.text import listing

ANSWER = Text("answer", "a word to the player", longest=200)


class Proposed(Record):
    """A player's command, tied to the things that it names, so that a rename cannot turn it to others."""

    character: Id
    line: str
    ids: dict[str, list[Id]] = {}
    downtime: int = 0  # if set, it is kept from the GM until that one begins

    def is_early(self, state: State) -> bool:
        return self.downtime > state.downtime


class Waiting(NamedTuple):
    """A proposal that has not been answered."""

    key: str
    proposed: Proposed
    label: str
    agreed: tuple[Id, ...] = ()  # the other characters who have agreed to take part


def player_fields(state: State, command: Command) -> Fields:
    """Those that a player may fill in. Refuses a verb that is not for players."""
    if command.verb is declare:
        return (KIND, *(each for each in declaration_fields(kind_named(state, command[KIND])) if not each.gm_only))
    for game in rulebook(state).games:
        if command.verb in game.proposable:
            return (WHO, *game.proposable[command.verb])
    raise Refusal(f"{rulebook(state).name_of(command.verb)} is not something that a player can propose")


def _is_for_a_group(state: State, command: Command) -> bool:
    return command.verb is declare and kind_named(state, command[KIND]).scope == "group"


def _is_offered(state: State, field: AnyField, command: Command) -> bool:
    """A choice may have words that no prompt offers, which are the GM's to type."""
    if not (isinstance(field, Choice) and field.offers and field in command):
        return True
    return any(offer.value == command[field] for offer in field.offers(state, command))


def check_proposal(state: State, character: Id, command: Command) -> None:
    """Refuse whatever is not this character's to ask for. Whether it could be done just now is another matter."""
    who = sheets.check_present(sheets.character_by_id(state, character))
    allowed = {field.key: field for field in player_fields(state, command)}
    if not _is_for_a_group(state, command) and sheets.owner(state, command) is not who:
        raise Refusal(f"this seat can propose only for {who.name}")
    withheld = [key for key in command.values if key not in allowed]
    withheld += [f"{key}={command[field]}" for key, field in allowed.items() if not _is_offered(state, field, command)]
    if withheld:
        raise Refusal(f"only the GM can set {listing(withheld)}")


def propose(state: State, character: Id, line: str, downtime: int = 0) -> Proposed:
    command = parse(state, line)
    check_proposal(state, character, command)
    tie(state, command, fields_of(state, command), sheets.character_by_id(state, character))
    return Proposed(character, spell(command), command.ids, downtime)


def as_it_stands(state: State, proposed: Proposed) -> Command:
    """The command, with everything under the name that it has now."""
    then, who = parse(state, proposed.line), sheets.character_by_id(state, proposed.character)
    fields, tied = fields_of(state, then), Filled(values=then.values, ids=proposed.ids)
    for field in fields:
        gone = (each for each in proposed.ids.get(field.key, ()) if each)
        if field.category and not all(field.category.by_id(state, each) for each in gone):
            raise Refusal(f"a {field.category.key} that it names is no longer in the campaign")
    command = Command(then.verb, values=current_values(state, tied, fields))
    if not _is_for_a_group(state, command):
        command = command.but(WHO(who.name))
    check_proposal(state, proposed.character, command)
    return command


def partners(state: State, proposed: Proposed) -> list[Character]:
    """The others whose time it would take: the rest of the party, or its helpers."""
    try:
        command = as_it_stands(state, proposed)
        if _is_for_a_group(state, command):
            return [who for who in sheets.party(state) if who.id != proposed.character]
        return [sheets.character(state, name) for name in command[HELPERS]]
    except Refusal:
        return []


def yet_to_agree(state: State, waiting: Waiting) -> list[Character]:
    return [who for who in partners(state, waiting.proposed) if who.id not in waiting.agreed]


def of_character(waiting: Iterable[Waiting], character: Id) -> list[Waiting]:
    """Those that they have made, or agreed to."""
    return [each for each in waiting if character in (each.proposed.character, *each.agreed)]
