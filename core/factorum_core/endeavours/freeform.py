"""The idea that a player has on the night: a name, a test if the GM wants one, and the GM's own outcome."""

from factorum_core import effects
from factorum_core.endeavours.kind import TEST_FIELDS, Kind, actor, tell
from factorum_core.engine.turn import Turn
from factorum_core.model.checks import DIFFICULTY, Part, difficulty
from factorum_core.model.fields import MAX_NUMBER, SKILL, AnyField, Choice, Name, Number, Text
from factorum_core.model.state import Character, Endeavour, Filled, Item, State
from factorum_core.model.text import listing, sentence

NAME = Name("name", "what the character is up to", required=True)
TESTED = SKILL.but(help="the skill to test, if any", required=False, ask=True)
HOW_HARD = Choice(
    "difficulty",
    "how hard the test is",
    among=tuple(DIFFICULTY),
    default="challenging",
    ask=lambda _, given: TESTED in given,
)
COST = Number("cost", "what it costs at declaration", default=0)
WORDS = Text("words", "what came of it, in the GM's words")
SOLARS = Number("solars", "money gained, or lost if negative", low=-MAX_NUMBER)
ITEM = Name("item", "an item gained")


class Freeform(Kind):
    key = "freeform"
    title = "Free-form"
    rule = "Anything else that takes a slot: name it, call for a test or not, and say yourself what comes of it."
    fields = (NAME, TESTED, HOW_HARD, COST)
    roll_fields = TEST_FIELDS
    resolve_fields = (WORDS, SOLARS, ITEM)

    def prepare(self, state: State, e: Endeavour) -> None:
        e.rolls = TESTED in e

    def cost(self, state: State, e: Endeavour) -> int:
        return e[COST]

    def doing(self, state: State, e: Endeavour) -> str:
        return f"pursue a scheme of their own: {e[NAME]}"

    def label(self, e: Endeavour) -> str:
        return e[NAME]

    def test(self, state: State, e: Endeavour, who: Character) -> tuple[str, list[Part]]:
        return e[TESTED], difficulty(e[HOW_HARD])

    def promise(self, state: State, e: Endeavour) -> str:
        return "The GM will say what comes of it."

    def choices(self, state: State, e: Endeavour, given: Filled) -> tuple[AnyField, ...]:
        return (WORDS,)

    def resolve(self, turn: Turn, e: Endeavour, command: Filled) -> None:
        who, gains = actor(turn.state, e), []
        if SOLARS in command:
            gains.append(effects.money(turn, who, command[SOLARS]))
        if ITEM in command:
            gains.append(effects.item(who, Item(command[ITEM])))
        told = [f"{e.who}'s scheme “{e[NAME]}” {f'ends in a {e.tests[0].verdict}' if e.tests else 'is carried out'}"]
        told += [command[WORDS]] if WORDS in command else []
        told += [f"{e.who} {listing(gains)}"] if gains else []
        tell(turn, e, " ".join(map(sentence, told)))
