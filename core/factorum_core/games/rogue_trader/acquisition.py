"""The dynasty's assets, and the test of Profit Factor that gains one."""

from factorum_core.engine.commands import Command, assign, verb
from factorum_core.engine.turn import Turn
from factorum_core.games.rogue_trader.data import ASSETS, Asset, Dynasty
from factorum_core.games.rogue_trader.dice import RULES
from factorum_core.model.checks import Check, terms
from factorum_core.model.fields import Choice, Name, Offer, fixed
from factorum_core.model.log import Topic
from factorum_core.model.records import Filled, Thing
from factorum_core.model.shared_fields import D100, MODIFIER
from factorum_core.model.state import Skill, State
from factorum_core.model.text import signed

QUALITIES = {"common": 0, "poor": 10, "good": -10, "best": -30}
AVAILABILITIES = {
    "ubiquitous": 70,
    "abundant": 50,
    "plentiful": 30,
    "common": 20,
    "average": 10,
    "scarce": 0,
    "rare": -10,
    "very-rare": -20,
    "extremely-rare": -30,
    "near-unique": -50,
    "unique": -70,
}
SCALES = {"negligible": 30, "trivial": 20, "minor": 10, "standard": 0, "major": -10, "significant": -20, "vast": -30}
HOW_MANY = {
    "negligible": "1",
    "trivial": "3–5",
    "minor": "10–30",
    "standard": "50–100",
    "major": "500–1,000",
    "significant": "2,000–5,000",
    "vast": "10,000+",
}


def _graded(key: str, help: str, modifiers: dict[str, int], default: str) -> Choice:
    offers = (Offer(grade, signed(modifier)) for grade, modifier in modifiers.items())
    return Choice(key, help, among=tuple(modifiers), default=default, ask=True, offers=fixed(*offers))


NAME = Name("name", "the hirelings, ship or gear", category=ASSETS, required=True)
KIND = Choice("kind", "people or things", among=("hirelings", "equipment"), default="hirelings", ask=True)
QUALITY = _graded("quality", "how good they are", QUALITIES, "common")
AVAILABILITY = _graded("availability", "how hard they are to find", AVAILABILITIES, "scarce")
SCALE = _graded("scale", "how many", SCALES, "standard").but(
    offers=fixed(*(Offer(grade, f"{signed(modifier)}, for {HOW_MANY[grade]}") for grade, modifier in SCALES.items()))
)


def _held(turn: Turn, name: str) -> Asset:
    found = ASSETS.find(turn.state, name)
    if found is None:
        Dynasty.of(turn.state).assets.append(found := Asset(turn.new_id(ASSETS, name), name))
    return found


@verb(
    "Enter hirelings or equipment already held",
    "asset Surveyors quality=good",
    words=(NAME,),
    keys=(KIND, QUALITY.but(offers=None)),
)
def asset(turn: Turn, command: Command) -> None:
    held = _held(turn, command[NAME])
    assign(held, command, KIND, QUALITY)
    turn.say(Topic.SHEET, f"The dynasty counts {held.name} among its {held.kind}, of {held.quality} quality")


def check(state: State, command: Filled) -> Check:
    grades = terms(
        (f"{command[QUALITY]} quality", QUALITIES[command[QUALITY]]),
        (command[AVAILABILITY].replace("-", " "), AVAILABILITIES[command[AVAILABILITY]]),
        (f"{command[SCALE]} scale", SCALES[command[SCALE]]),
    )
    return RULES.check(Thing("", "The dynasty"), Skill("", "Profit Factor", Dynasty.of(state).profit), grades, command)


@verb(
    "Test Profit Factor to gain hirelings or equipment",
    "acquire Armsmen quality=good availability=common scale=minor d100=31",
    words=(NAME,),
    keys=(KIND, QUALITY, AVAILABILITY, SCALE, MODIFIER, D100),
)
def acquire(turn: Turn, command: Command) -> None:
    test, name = check(turn.state, command).roll(turn.die(D100, command)), command[NAME]
    if test.success:
        held = _held(turn, name)
        name, held.kind, held.quality = held.name, command.get(KIND, held.kind), command[QUALITY]
    result = "secures" if test.success else "fails to secure"
    turn.say(Topic.ROLL, f"The dynasty {result} {name}, of {command[QUALITY]} quality: {test.told()}", tests=[test])
