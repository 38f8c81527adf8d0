"""What a player may propose. It is checked on proposing, and again on accepting."""

from factorum_core.common.declare import KIND, declare
from factorum_core.engine import sheets
from factorum_core.engine.commands import Command
from factorum_core.engine.kinds import Kind
from factorum_core.engine.rulebook import fields_of, kind_named
from factorum_core.language.parsing import parse
from factorum_core.language.spelling import spell
from factorum_core.model.errors import Refusal
from factorum_core.model.records import Filled, Id, Record
from factorum_core.model.references import current_values, tie
from factorum_core.model.shared_fields import WHO
from factorum_core.model.state import State
from factorum_core.model.text import listing


class Proposed(Record):
    """A player's command, tied to the things that it names, so that a rename cannot turn it to others."""

    character: Id
    line: str
    ids: dict[str, list[Id]] = {}


def may_propose(kind: Kind) -> bool:
    return kind.scope == "individual"


def check_proposal(state: State, character: Id, command: Command) -> None:
    """Refuse whatever is not this character's to ask for. Whether it could be done just now is another matter."""
    who = sheets.check_present(sheets.character_by_id(state, character))
    if command.verb is not declare or not may_propose(kind_named(state, command[KIND])):
        raise Refusal("a player can propose only an endeavour of their own")
    if sheets.owner(state, command) is not who:
        raise Refusal(f"this seat can propose only for {who.name}")
    if withheld := [field.key for field in fields_of(state, command) if field.gm_only and field in command]:
        raise Refusal(f"only the GM can set {listing(withheld)}")


def propose(state: State, character: Id, line: str) -> Proposed:
    command = parse(state, line)
    check_proposal(state, character, command)
    tie(state, command, fields_of(state, command), sheets.character_by_id(state, character))
    return Proposed(character, spell(command), command.ids)


def as_it_stands(state: State, proposed: Proposed) -> Command:
    """The command, with everything under the name that it has now."""
    then, who = parse(state, proposed.line), sheets.character_by_id(state, proposed.character)
    fields, tied = fields_of(state, then), Filled(values=then.values, ids=proposed.ids)
    for field in fields:
        gone = (each for each in proposed.ids.get(field.key, ()) if each)
        if field.category and not all(field.category.by_id(state, each) for each in gone):
            raise Refusal(f"a {field.category.key} that it names is no longer in the campaign")
    command = Command(then.verb, values=current_values(state, tied, fields)).but(WHO(who.name))
    check_proposal(state, proposed.character, command)
    return command
