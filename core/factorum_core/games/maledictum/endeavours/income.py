"""Income."""

from collections.abc import Iterable

from factorum_core.engine import odds, sheets
from factorum_core.engine.turn import Turn
from factorum_core.games.maledictum import money
from factorum_core.games.maledictum.dice import TEST_FIELDS
from factorum_core.games.maledictum.endeavours.slot_kind import SlotKind, has_advance, trained_skills
from factorum_core.games.maledictum.events import bending as events
from factorum_core.model.categories import is_specialisation
from factorum_core.model.checks import Test
from factorum_core.model.records import Filled, Link
from factorum_core.model.shared_fields import SKILL
from factorum_core.model.state import Character, Endeavour, State
from factorum_core.model.wording import Wording

PER_SL = 100
PER_SL_SPECIALISED = 150

EARNS = Wording("earns", "earns {pay} by {skill}", brief="earns {pay}", joins=True)
EARNS_KEEP = Wording("earns-keep", "earns bed and board by {skill}, but no more", recap="", brief="earns bed and board")
FINDS_NO_WORK = Wording("finds-no-work", "finds no paying work", recap="")


def pay(state: State, who: Character, test: Test) -> int:
    rate = PER_SL_SPECIALISED if is_specialisation(test.skill) else PER_SL
    return events.income(state, who, test.levels * rate) if test.success else 0


class Income(SlotKind):
    key = "income"
    title = "Income"
    rule = (
        f"Work at a skill with an advance in it. A Challenging test pays {PER_SL} per SL, "
        f"or {PER_SL_SPECIALISED} with a specialisation. Failing costs nothing."
    )
    aim = "earn a living by {skill}"
    tested = "{skill}"
    fields = (SKILL.but(help="the skill to earn with", offers=trained_skills),)
    routine = fields
    roll_fields = TEST_FIELDS

    def needs(self, state: State, e: Endeavour) -> Iterable[str]:
        if not has_advance(sheets.actor(state, e), e[SKILL]):
            yield "an advance in the skill"

    def outlook(self, state: State, e: Endeavour) -> list[str]:
        who = sheets.actor(state, e)
        average = round(odds.expected(self.check(state, e, 0), lambda test: pay(state, who, test)))
        return [*super().outlook(state, e), f"about {money.amount(state, average)}"]

    def resolve(self, turn: Turn, e: Endeavour, command: Filled) -> None:
        who, test = sheets.actor(turn.state, e), e.tests[0]
        skill = Link(test.skill, test.skill_id)
        if earned := pay(turn.state, who, test):
            money.move(turn, who, earned)
            self.tell(turn, e, EARNS(pay=money.cash(turn.state, earned), skill=skill))
        else:
            self.tell(turn, e, EARNS_KEEP(skill=skill) if test.success else FINDS_NO_WORK())
