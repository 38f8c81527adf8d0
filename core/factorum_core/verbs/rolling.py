"""Rolling for an endeavour, and settling it once it is due."""

from collections.abc import Callable
from itertools import groupby

from factorum_core import sheets
from factorum_core.endeavours import BUILT_IN, kind_of
from factorum_core.endeavours.kind import ADVANTAGE, BONUS_SL, DICE, OTHER_SKILL, Kind
from factorum_core.engine import phases
from factorum_core.engine.commands import Command, Verb
from factorum_core.engine.turn import Turn
from factorum_core.model.checks import Test
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import MODIFIER, UNROLLED, WHO, AnyField
from factorum_core.model.log import Topic
from factorum_core.model.state import Endeavour, Filled, Stage, State
from factorum_core.model.text import capital, sentence
from factorum_core.verbs.declaring import ID

ANY_ID = ID.but(help="the endeavour's number; left out, every short one that is due", required=False, ask=True)


def rollers(state: State, e: Endeavour, command: Filled) -> list[int]:
    """The positions of the members whose tests this roll makes."""
    if WHO not in command:
        return list(range(len(e.members)))
    name = sheets.character(state, command[WHO]).name
    if name not in e.members:
        raise Refusal(f"{name} takes no part in endeavour {e.id}")
    if not e.tests:
        raise Refusal("who replaces one member's test; roll for everyone first")
    return [e.members.index(name)]


def tweak(state: State, e: Endeavour, command: Filled) -> None:
    """Note what the GM adds to a roll. Whatever is not given again stays as it was."""
    for member in rollers(state, e, command):
        for field in (MODIFIER, ADVANTAGE, BONUS_SL, OTHER_SKILL):
            if field.key in command.values:
                setattr(e.tweaks[member], field.key, command.values[field.key])


def _tests(turn: Turn, kind: Kind, e: Endeavour, command: Command) -> list[Test]:
    """Make the tests, and return those that are new."""
    typed = command.get(DICE) or []

    def die(position: int) -> int:
        return (typed[position] if position < len(typed) else UNROLLED) or turn.roller(100)

    if WHO in command:
        if len(typed) > 1:
            raise Refusal("with who, d100 takes that member's die alone")
        (member,) = rollers(turn.state, e, command)
        e.tests[member] = kind.check(turn.state, e, member).roll(die(0))
        return [e.tests[member]]
    if typed:
        kind.count_dice(e, len(typed))
    e.tests = []
    while check := kind.next_check(turn.state, e, e.tests):
        e.tests.append(check.roll(die(len(e.tests))))
    return e.tests


def roll(turn: Turn, command: Command) -> None:
    state, e = turn.state, sheets.endeavour(turn.state, command[ID])
    phases.make(state, "roll", e)
    turn.endeavour = e.id
    kind, again = kind_of(e), e.stage is not Stage.DECLARED
    tweak(state, e, command)
    e.typed_dice |= {field.key: command[field] for field in kind.roll_fields if field.secret and field in command}
    made = _tests(turn, kind, e, command)
    if made:
        turn.rolled[DICE] = [test.die for test in made]
    if not again:
        e.stage = Stage.UNDERWAY
    testers = groupby(made, key=lambda test: f"{test.who} tests {test.skill}")
    told = "; ".join(f"{tester}, {', then '.join(map(Test.told, tests))}" for tester, tests in testers)
    told = told or "there is nothing to test"
    text = f"{kind.label(e)}{', rolled again' if again else ''}: {sentence(told)} {kind.rolled(state, e)}"
    turn.say(Topic.ROLL, capital(text.rstrip()), who=e.members + e.helpers, tests=made)


def resolve(turn: Turn, command: Command) -> None:
    state = turn.state
    named = sheets.endeavour(state, command[ID]) if ID in command else None
    phases.make(state, "resolve", named)
    for e in [named] if named else phases.short(state, Stage.DUE):
        state.endeavours.remove(e)
        turn.endeavour = e.id
        kind_of(e).resolve(turn, e, command)


def _every(fields_of: Callable[[Kind], tuple[AnyField, ...]]) -> tuple[AnyField, ...]:
    """Each key that any built-in kind takes, for help."""
    found: dict[str, AnyField] = {}
    for kind in BUILT_IN.values():
        found |= {field.key: field for field in fields_of(kind) if field.key not in found}
    return tuple(found.values())


def _roll_keys(state: State, command: Command) -> tuple[AnyField, ...]:
    e = sheets.endeavour(state, command[ID])
    if reason := phases.obstacle(state, "roll", e):
        raise Refusal(reason)
    return kind_of(e).roll_fields


def _resolve_keys(state: State, command: Command) -> tuple[AnyField, ...]:
    return kind_of(sheets.endeavour(state, command[ID])).resolve_fields if ID in command else ()


VERBS = (
    Verb(
        "roll",
        "Make an endeavour's tests, or correct them",
        roll,
        "roll 1 d100=23",
        words=(ID,),
        keys=_every(lambda kind: kind.roll_fields),
        keys_for=_roll_keys,
    ),
    Verb(
        "resolve",
        "Hand out what is due; keys are taken only with a number",
        resolve,
        "resolve",
        words=(ANY_ID,),
        keys=_every(lambda kind: kind.resolve_fields),
        keys_for=_resolve_keys,
    ),
)
