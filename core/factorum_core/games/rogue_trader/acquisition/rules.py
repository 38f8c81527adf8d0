"""The test of Profit Factor that gains something, for the dynasty or for one explorer."""

from factorum_core.common import effects
from factorum_core.engine import sheets
from factorum_core.engine.commands import Command, verb
from factorum_core.engine.hooks import Hooks
from factorum_core.engine.turn import Turn
from factorum_core.games.rogue_trader import house_rules
from factorum_core.games.rogue_trader.assets import grades
from factorum_core.games.rogue_trader.assets import rules as assets
from factorum_core.games.rogue_trader.assets.grades import AVAILABILITY, QUALITY
from factorum_core.games.rogue_trader.data import ASSETS, EQUIPMENT, HIRELINGS, Asset, Dynasty
from factorum_core.games.rogue_trader.dice import RULES
from factorum_core.games.rogue_trader.dynasty.rules import THE_DYNASTY
from factorum_core.model.checks import Check, Part, Test, terms
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Number
from factorum_core.model.log import Topic
from factorum_core.model.records import Filled, Link, Thing
from factorum_core.model.shared_fields import D100, MODIFIER, WHO
from factorum_core.model.state import Character, Skill, State
from factorum_core.model.text import count
from factorum_core.model.wording import Clause, Wording

ITEM, COMPONENT = "item", "component"
PER_DEGREE_OF_COMMERCE, OVERSTRETCH = 2, 5


SECURES = Wording("secures", "secures {thing}[, of {quality} quality{replacing}: {roll}]", joins=True)
FAILS_TO_SECURE = Wording(
    "fails-to-secure", "fails to secure {thing}[, of {quality} quality{replacing}: {roll}]", recap=""
)
REPLACING = Wording("replacing", ", to replace the old")
FOR = Wording("for-ship", "{thing} for {ship}")
ROLLED = Wording("rolled", "{test}")
FOREGONE = Wording("foregone", "a target of {target} needs no roll")


def foregone(check: Check) -> bool | None:
    """The result, where the target leaves nothing to roll for."""
    return True if check.target >= D100.high else False if check.target <= 0 else None


def of_profit(state: State, who: Thing, modifiers: list[Part], given: Filled) -> Check:
    return RULES.check(who, Skill("", "Profit Factor", Dynasty.of(state).profit), modifiers, given)


def attempt(turn: Turn, check: Check, command: Filled) -> tuple[bool, Clause, list[Test]]:
    """Make a test of Profit Factor. Returns whether it succeeds, how that is told, and the test if one was rolled."""
    if (certain := foregone(check)) is not None:
        return certain, FOREGONE(target=check.target), []
    test = check.roll(turn.die(D100, command))
    return test.success, ROLLED(), [test]


def _buyer(state: State, given: Filled) -> Character | None:
    return sheets.present(state, given[BUYER]) if BUYER in given else None


def _replaced(state: State, given: Filled) -> Asset | None:
    """The asset that already has the name. An item goes onto a sheet and a component into a ship, so neither is one."""
    return None if given[KIND] in (ITEM, COMPONENT) else ASSETS.find(state, given.get(NAME, ""))


def _graded(state: State, given: Filled) -> Filled:
    """The given values, with the grades of the asset that would be replaced wherever none is given."""
    old = _replaced(state, given)
    kept = [QUALITY(old.quality), AVAILABILITY(old.availability), SCALE(old.scale)] if old else []
    return acquire(*kept).plus(given)


def _check_replaceable(old: Asset, command: Command) -> None:
    if old.failing:
        raise Refusal(f"{old.name} has failed an upkeep test; settle that first, with upkeep and choice=")
    if command.get(KIND, old.kind) != old.kind:
        raise Refusal(f"{old.name} is already among the dynasty's {assets.AMONG[old.kind]}; choose another name")


def check(state: State, given: Filled) -> Check:
    given = _graded(state, given)
    dynasty, who = Dynasty.of(state), _buyer(state, given)
    earlier = dynasty.acquisitions.count(who.id) if who else 0
    modifiers = grades.modifiers(given[QUALITY], given[AVAILABILITY], given[SCALE]) + terms(
        ("Commerce", PER_DEGREE_OF_COMMERCE * given[COMMERCE]),
        (count(earlier, "earlier test"), -earlier * state.house[house_rules.REPEAT_PENALTY]),
        ("overstretched", -OVERSTRETCH * dynasty.overstretched),
    )
    return of_profit(state, who or THE_DYNASTY, modifiers, given)


NAME = assets.NAME.but(help="what is sought")
KIND = assets.KIND.but(
    help="an asset of the dynasty's, an item for an explorer or a ship's component",
    among=(*assets.AMONG, ITEM, COMPONENT),
)
FOR_SHIP = assets.WHICH_SHIP.but(
    help="the ship that a component is for", required=False, insist=True, ask=lambda _, given: given[KIND] == COMPONENT
)
BUYER = WHO.but(help="the explorer who makes the test", required=False, ask=lambda _, given: given[KIND] == ITEM)
SCALE = grades.SCALE.but(ask=lambda _, given: given[KIND] in (HIRELINGS, EQUIPMENT))
COMMERCE = Number(
    "commerce", "degrees won in an opposed Commerce test, or lost if negative", default=0, low=-20, high=20
)


@verb(
    "Test Profit Factor to gain an asset, an item or a component",
    "acquire Armsmen quality=good availability=common scale=minor d100=31",
    words=(NAME,),
    keys=(KIND, BUYER, FOR_SHIP, AVAILABILITY, QUALITY, SCALE, COMMERCE, MODIFIER, D100),
    players=(NAME, KIND, FOR_SHIP, AVAILABILITY, QUALITY, SCALE),
    die=D100,
)
def acquire(turn: Turn, command: Command) -> None:
    state, name = turn.state, command[NAME]
    who = _buyer(state, command)
    old = _replaced(state, command)
    graded = _graded(state, command)
    quality = graded[QUALITY]
    if old:
        _check_replaceable(old, command)
    if who is None and command[KIND] == ITEM:
        raise Refusal("who is missing (the explorer whose item it is)")
    if FOR_SHIP in command and command[KIND] != COMPONENT:
        raise Refusal("only a component is for a ship; add kind=component")
    ship = assets.ship_named(state, command[FOR_SHIP]) if command[KIND] == COMPONENT else None
    success, roll, tests = attempt(turn, check(state, command), command)
    if who:
        Dynasty.of(state).acquisitions.append(who.id)
    thing: Thing | Link | str = Link(name, old.id) if old else name
    if success and who and command[KIND] == ITEM:
        effects.item(turn, who, name, None if quality == QUALITY.default else [f"{quality} quality"], None)
        thing = who.items[-1]
    elif success and ship:
        thing = assets.fit(turn, ship, name, assets.component(assets.ACTIVE(True)))
    elif success:
        thing = assets.hold(turn, name, graded)
    wording, replacing = SECURES if success else FAILS_TO_SECURE, REPLACING() if old else None
    what = wording(
        thing=FOR(thing=thing, ship=ship) if ship else thing, quality=quality, replacing=replacing, roll=roll
    )
    turn.say(Topic.ROLL, what, who or THE_DYNASTY, tests=tests)


class AcquisitionHooks(Hooks):
    def lapse(self, state: State) -> None:
        Dynasty.of(state).acquisitions = []


PARTS = (acquire, AcquisitionHooks())
