"""The idea that a player has on the night: a name, a test if the GM wants one, and the GM's own outcome."""

from factorum_core.common import effects
from factorum_core.common.wording import deeds
from factorum_core.engine import sheets
from factorum_core.engine.kinds import EndeavourRules, Kind
from factorum_core.engine.turn import Turn
from factorum_core.model.checks import DIFFICULTY, Part, Test, difficulty
from factorum_core.model.fields import Choice, Fields, Name, Text
from factorum_core.model.records import Filled
from factorum_core.model.references import current
from factorum_core.model.shared_fields import SKILL
from factorum_core.model.state import Character, Endeavour, State
from factorum_core.model.wording import Wording

NAME = Name("name", "what the character is up to", required=True)
TESTED = SKILL.but(help="the skill to test, if any", required=False, ask=True)
HOW_HARD = Choice(
    "difficulty",
    "how hard the test is",
    among=tuple(DIFFICULTY),
    default="challenging",
    ask=lambda _, given: TESTED in given,
)
WORDS = Text("words", "what came of it, in the GM's words")
ITEM = Name("item", "an item gained")

TRIUMPHS = Wording("triumphs", "triumphs in “{name}”")
SUCCEEDS = Wording("succeeds", "succeeds in “{name}”")
FAILS = Wording("fails", "fails in “{name}”")
COMES_TO_GRIEF = Wording("comes-to-grief", "comes to grief in “{name}”")
FINDS_TIME = Wording("finds-time", "finds time for “{name}”")
WITH_WORDS = Wording("with-words", "{deeds:sentence} {words}", closes=True)


def _how_it_went(test: Test) -> Wording:
    if test.success:
        return TRIUMPHS if test.critical else SUCCEEDS
    return COMES_TO_GRIEF if test.fumble else FAILS


class Freeform(Kind):
    key = "freeform"
    title = "Free-form"
    caption = "{name}"
    rule = "Anything else that a character takes on: name it, call for a test or not, and say what comes of it."

    def __init__(self, rules: EndeavourRules) -> None:
        self.rules = rules
        self.fields = (NAME, TESTED, HOW_HARD, *([rules.cost_field] if rules.cost_field else []))
        self.roll_fields = rules.test_fields
        self.resolve_fields = (WORDS, *rules.reward_fields, ITEM)

    @property
    def players(self) -> Fields:
        return tuple(field for field in self.fields if field is not HOW_HARD)

    def prepare(self, state: State, e: Endeavour) -> None:
        e.rolls = TESTED in e

    def cost(self, state: State, e: Endeavour) -> int:
        return e[self.rules.cost_field] if self.rules.cost_field else 0

    def doing(self, state: State, e: Endeavour) -> str:
        return f"pursue “{e[NAME]}”"

    def test(self, state: State, e: Endeavour, who: Character) -> tuple[str, list[Part]]:
        return current(state, e, TESTED), difficulty(e[HOW_HARD])

    def promise(self, state: State, e: Endeavour) -> str:
        return "the GM will say what comes of it"

    def choices(self, state: State, e: Endeavour, given: Filled) -> Fields:
        return (WORDS,)

    def resolve(self, turn: Turn, e: Endeavour, command: Filled) -> None:
        who = sheets.actor(turn.state, e)
        gains = self.rules.reward(turn, who, command)
        if ITEM in command:
            gains.append(effects.item(turn, who, command[ITEM]))
        ending = _how_it_went(e.tests[0]) if e.tests else FINDS_TIME
        what = deeds([ending(name=e[NAME]), *gains])
        self.tell(turn, e, WITH_WORDS(deeds=what, words=command[WORDS]) if WORDS in command else what)
