"""What a player may propose. It is checked on proposing, and again on accepting."""

import zlib
from collections.abc import Iterable
from typing import NamedTuple

from factorum_core.common import declare as declaration
from factorum_core.common.declare import HELPERS, ID, KIND, LATE, declare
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
from factorum_core.model.state import Character, Phase, State
from factorum_core.model.text import listing

ANSWER = Text("answer", "a word to the player", longest=200)
STAND_INS = 1_000_000  # endeavours that are only proposed are numbered from here


class Proposed(Record):
    """A player's command, tied to the things that it names, so that a rename cannot turn it to others."""

    character: Id
    line: str
    ids: dict[str, list[Id]] = {}
    after_mission: int = 0  # for the next downtime: what `missions_ended` will be when that begins
    endeavour: int = 0  # the number that the endeavour which it names has now

    @property
    def awaits_its_endeavour(self) -> bool:
        return self.endeavour >= STAND_INS

    def is_early(self, state: State) -> bool:
        """Whether it is kept from the GM. Should play be taken far back, it is offered in each downtime on the way."""
        to_end = self.after_mission - state.missions_ended
        return to_end == 1 or (to_end > 1 and state.phase is Phase.MISSION)


class Waiting(NamedTuple):
    """A proposal that has not been answered."""

    key: str
    proposed: Proposed
    label: str
    agreed: tuple[Id, ...] = ()  # the other characters who have agreed to take part
    held: bool = False  # the GM has undone a step of its player's this week, and so it waits for the GM


def stand_in(key: str) -> int:
    """The number by which seats know the endeavour that a waiting proposal would declare."""
    return STAND_INS + zlib.crc32(key.encode()) // 8


def player_fields(state: State, command: Command) -> Fields:
    """The fields of a command that a player may fill in. Refuses a verb that is not for players."""
    if command.verb is declare:
        return declaration.player_fields(kind_named(state, command[KIND]))
    if command.verb.players is None:
        raise Refusal(f"{rulebook(state).name_of(command.verb)} is not something that a player can propose")
    return (WHO, *command.verb.players)


def _is_for_a_group(state: State, command: Command) -> bool:
    return command.verb is declare and kind_named(state, command[KIND]).scope == "group"


def check_proposal(state: State, character: Id, command: Command) -> None:
    """Refuse whatever is not this character's to ask for. Whether it could be done just now is another matter."""
    who = sheets.check_present(sheets.character_by_id(state, character))
    allowed = {field.key: field for field in player_fields(state, command)}
    if not _is_for_a_group(state, command) and sheets.owner(state, command) is not who:
        raise Refusal(f"this seat can propose only for {who.name}")
    withheld = [key for key in command.values if key not in allowed]
    choices = (field for field in allowed.values() if isinstance(field, Choice) and field in command)
    withheld += [f"{field.key}={command[field]}" for field in choices if command[field] not in field.among]
    if withheld:
        raise Refusal(f"only the GM can set {listing(withheld)}")


def propose(state: State, character: Id, line: str, *, early: bool = False) -> Proposed:
    command = parse(state, line)
    check_proposal(state, character, command)
    return tied_to_ids(state, character, command, early=early)


def tied_to_ids(state: State, character: Id, command: Command, *, early: bool = False) -> Proposed:
    command = command.but()
    tie(state, command, fields_of(state, command), sheets.character_by_id(state, character))
    return Proposed(
        character, spell(command), command.ids, state.missions_ended + 1 if early else 0, command.get(ID, 0)
    )


def renamed(state: State, proposed: Proposed) -> Command:
    """A waiting command, with everything under the name that it has now."""
    then, who = parse(state, proposed.line), sheets.character_by_id(state, proposed.character)
    if proposed.endeavour:
        then = then.but(ID(proposed.endeavour))
    if proposed.awaits_its_endeavour and all(e.number != proposed.endeavour for e in state.endeavours):
        raise Refusal("what it assists is not accepted yet")
    fields, tied = fields_of(state, then), Filled(values=then.values, ids=proposed.ids)
    for field in fields:
        named = filter(None, proposed.ids.get(field.key, ()))
        if field.category and not all(field.category.by_id(state, thing) for thing in named):
            raise Refusal(f"a {field.category.key} that it names is no longer in the campaign")
    command = Command(then.verb, values=current_values(state, tied, fields))
    return command if _is_for_a_group(state, command) else command.but(WHO(who.name))


def as_it_stands(state: State, proposed: Proposed) -> Command:
    """A player's command under today's names, if it is still theirs to propose."""
    command = renamed(state, proposed)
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
    """The proposals that a character has made, or agreed to."""
    return [proposal for proposal in waiting if character in (proposal.proposed.character, *proposal.agreed)]


def changeable(state: State, command: Command) -> list[AnyField]:
    """The terms of a proposal that its player or the GM can alter."""
    terms = [field for field in player_fields(state, command) if field.key not in (KIND.key, WHO.key, ID.key, LATE.key)]
    if command.verb is declare:
        return terms
    return [field for field in terms if field in command or (field.needs_ruling and field.asked(state, command))]
