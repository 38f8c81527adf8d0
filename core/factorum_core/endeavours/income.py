"""Income."""

from collections.abc import Iterable

from factorum_core import effects, house, sheets
from factorum_core.endeavours.kind import TEST_FIELDS, Kind, actor, tell
from factorum_core.engine import odds, offers
from factorum_core.engine.turn import Turn
from factorum_core.model.checks import Part, Test
from factorum_core.model.fields import SKILL
from factorum_core.model.state import Character, Endeavour, Filled, State

PER_SL = 100
PER_SL_SPECIALISED = 150


def pay(test: Test) -> int:
    rate = PER_SL_SPECIALISED if sheets.is_specialisation(test.skill) else PER_SL
    return test.sl * rate if test.success else 0


class Income(Kind):
    key = "income"
    title = "Income"
    rule = (
        f"Work at a skill with an advance in it. A Challenging test pays {PER_SL} per SL, "
        f"or {PER_SL_SPECIALISED} with a specialisation. Failing costs nothing."
    )
    fields = (SKILL.but(help="the skill to earn with", offers=offers.trained_skills),)
    roll_fields = TEST_FIELDS

    def needs(self, state: State, e: Endeavour) -> Iterable[str]:
        if not sheets.has_advance(actor(state, e), e[SKILL]):
            yield "an advance in the skill"

    def doing(self, state: State, e: Endeavour) -> str:
        return f"earn a living by {e[SKILL]}"

    def test(self, state: State, e: Endeavour, who: Character) -> tuple[str, list[Part]]:
        return e[SKILL], []

    def outlook(self, state: State, e: Endeavour) -> list[str]:
        average = round(odds.expected(self.check(state, e, 0), pay))
        return [*super().outlook(state, e), f"about {house.money(state, average)}"]

    def resolve(self, turn: Turn, e: Endeavour, command: Filled) -> None:
        test = e.tests[0]
        if pay(test):
            tell(turn, e, f"{e.who} finds paying work and {effects.money(turn, actor(turn.state, e), pay(test))}")
        else:
            tell(turn, e, f"{e.who} {'earns bed and board, but no more' if test.success else 'finds no paying work'}")
