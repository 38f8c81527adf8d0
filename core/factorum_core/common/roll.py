"""Rolling for an endeavour, and settling it once it is due."""

from collections.abc import Iterable

from factorum_core.common.declare import ID
from factorum_core.engine import phases, sheets
from factorum_core.engine.commands import Command, verb
from factorum_core.engine.kinds import Kind
from factorum_core.engine.rulebook import kind_of, label, rulebook
from factorum_core.engine.turn import Turn
from factorum_core.model.checks import Test
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import UNROLLED, AnyField, Fields
from factorum_core.model.log import Topic
from factorum_core.model.records import Filled
from factorum_core.model.references import tie
from factorum_core.model.shared_fields import D100, DICE, MEMBER
from factorum_core.model.state import Endeavour, Stage, State
from factorum_core.model.wording import IT, Wording

ANY_ID = ID.but(help="the endeavour's number", left_out="every short one that is due", required=False, ask=True)

ROLLS = Wording("rolls", "{title:capital}: {tests}. {result}", recap="")
NO_TEST = Wording("no-test", "{title:capital}: there is nothing to test. {result}", recap="")
FINAL_TEST = Wording("final-test", "{title:capital}, the final test: {tests}", recap="")
AGAIN = Wording("rolled-again", "{it}, in place of its earlier roll")


def rollers(state: State, e: Endeavour, command: Filled) -> list[int]:
    """The positions of the members whose tests this roll makes."""
    if MEMBER not in command:
        return list(range(len(e.members)))
    who = sheets.character(state, command[MEMBER])
    if who.id not in e.members:
        raise Refusal(f"{who.name} takes no part in endeavour {e.number}")
    if not e.tests:
        raise Refusal("who replaces one member's test; roll for everyone first")
    return [e.members.index(who.id)]


def adjust(state: State, e: Endeavour, command: Filled) -> None:
    """Note what the GM adds to a roll. Whatever is not given again stays as it was."""
    adjustable = (field for field in kind_of(e).roll_fields if field not in (DICE, MEMBER) and not field.secret)
    given = [field for field in adjustable if field in command]
    for member in rollers(state, e, command):
        adjustments = e.adjustments[member]
        for field in given:
            adjustments[field] = command[field]
            adjustments.ids.pop(field.key, None)
        tie(state, adjustments, given, sheets.character_by_id(state, e.members[member]))


def _tests(turn: Turn, kind: Kind, e: Endeavour, command: Command) -> list[Test]:
    """Make the tests, and return those that are new."""
    typed = command.get(DICE) or []

    def die(position: int) -> int:
        return (typed[position] if position < len(typed) else UNROLLED) or turn.roller(100)

    if MEMBER in command:
        if len(typed) > 1:
            raise Refusal("with who, d100 takes that member's die alone")
        (member,) = rollers(turn.state, e, command)
        e.tests[member] = kind.check(turn.state, e, member).roll(die(0))
        return [e.tests[member]]
    if typed:
        kind.count_dice(turn.state, e, len(typed))
    e.tests = []
    while check := kind.next_check(turn.state, e, e.tests):
        e.tests.append(check.roll(die(len(e.tests))))
    return e.tests


def _each_key_once(groups: Iterable[Fields]) -> Fields:
    found: dict[str, AnyField] = {}
    for fields in groups:
        found |= {field.key: field for field in fields if field.key not in found}
    return tuple(found.values())


def _roll_keys(state: State, command: Command) -> Fields:
    e = sheets.endeavour(state, command[ID])
    phases.ROLL.check(state, e)
    return kind_of(e).roll_fields


def _resolve_keys(state: State, command: Command) -> Fields:
    return kind_of(sheets.endeavour(state, command[ID])).resolve_fields if ID in command else ()


@verb(
    "Make an endeavour's tests, or correct them",
    "roll 1 d100=23",
    words=(ID,),
    keys=lambda state: _each_key_once(kind.roll_fields for kind in rulebook(state).kinds.values()),
    keys_for=_roll_keys,
)
def roll(turn: Turn, command: Command) -> None:
    state, e = turn.state, sheets.endeavour(turn.state, command[ID])
    phases.ROLL.make(state, e)
    turn.endeavour = e.number
    kind, again = kind_of(e), e.stage is not Stage.DECLARED
    adjust(state, e, command)
    e.typed_dice |= {field.key: command[field] for field in kind.roll_fields if field.secret and field in command}
    made = _tests(turn, kind, e, command)
    if made:
        turn.rolled[DICE] = [test.die for test in made]
    if not again:
        e.stage = Stage.DUE if e.late else Stage.UNDERWAY
    title = (AGAIN if again else IT)(it=kind.titled(state, e))
    what = (ROLLS if made else NO_TEST)(title=title, result=kind.rolled(state, e))
    turn.say(Topic.ROLL, what, who=sheets.everyone_in(state, e), tests=made)


def with_final(e: Endeavour, command: Command) -> Command:
    """A `resolve`, with whatever `final` has given ahead of it."""
    return command.verb().plus(e.final).plus(command) if e.final else command


def final_wanted(state: State, e: Endeavour) -> AnyField | None:
    """What an endeavour's player has still to give for its final test: the die, and then any choice."""
    if e.final and e.final_test:
        return next((field for field in kind_of(e).final_choices(e.final_test) if field not in e.final), None)
    return D100 if kind_of(e).final_check(state, e) else None


@verb(
    "Make an endeavour's final test ahead of its reward",
    "final 1 d100=23",
    words=(ID,),
    keys=lambda state: (D100, *_each_key_once(kind.final_fields for kind in rulebook(state).kinds.values())),
    keys_for=lambda state, command: (D100, *kind_of(sheets.endeavour(state, command[ID])).final_fields),
    die=D100,
)
def final(turn: Turn, command: Command) -> None:
    state, e = turn.state, sheets.endeavour(turn.state, command[ID])
    kind, turn.endeavour = kind_of(e), e.number
    check, chosen = kind.final_check(state, e), [field for field in kind.final_fields if field in command]
    if check is None:
        raise Refusal(f"endeavour {e.number} is not ready for a final test")
    if not (e.final and e.final_test) or D100 in command:
        e.final_test = check.roll(turn.die(D100, command))
        e.final = Filled(values={D100.key: e.final_test.die})
        turn.say(
            Topic.ROLL, FINAL_TEST(title=kind.titled(state, e)), who=sheets.members(state, e), tests=[e.final_test]
        )
    elif not chosen:
        raise Refusal(f"the final test of endeavour {e.number} is already made; d100= replaces its die")
    for field in chosen:
        if field not in kind.final_choices(e.final_test):
            raise Refusal(f"that final test gives no choice of {field.key}")
        e.final[field] = command[field]
        turn.say(Topic.SHEET, f"chooses the {field.key} for {label(state, e)}: {command[field]}", kind.doer(state, e))


@verb(
    "Hand out the rewards that are due, or settle one endeavour by its number",
    "resolve",
    words=(ANY_ID,),
    keys=lambda state: _each_key_once(kind.resolve_fields for kind in rulebook(state).kinds.values()),
    keys_for=_resolve_keys,
    reveals=True,
)
def resolve(turn: Turn, command: Command) -> None:
    state = turn.state
    named = sheets.endeavour(state, command[ID]) if ID in command else None
    phases.RESOLVE.make(state, named)
    for e in [named] if named else phases.short(state, Stage.DUE):
        state.endeavours.remove(e)
        turn.endeavour = e.number
        kind_of(e).resolve(turn, e, with_final(e, command))
