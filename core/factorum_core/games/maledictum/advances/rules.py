"""Characteristics and talents, and spending XP on them and on skills."""

from msgspec import Struct

from factorum_core.engine import sheets
from factorum_core.engine.commands import Command, verb, with_details
from factorum_core.engine.turn import Turn
from factorum_core.games.maledictum import characteristics, names
from factorum_core.games.maledictum.data import TALENTS, Sheet, Talent
from factorum_core.model.categories import SKILLS, base_skill, is_specialisation
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Flag, Name, Number, Offer, fixed
from factorum_core.model.log import Topic
from factorum_core.model.shared_fields import SKILL, WHO
from factorum_core.model.state import Character, Skill
from factorum_core.model.text import find, same, spelling
from factorum_core.model.wording import Clause, Wording

PER_ADVANCE = 5
ADVANCE_PRICES = (50, 100, 150, 200)
TALENT_PRICE = 100
MINOR_POWER_PRICE = 60
# The price of a point, keyed by the highest new value at which it holds.
POINT_PRICES = {25: 20, 30: 25, 35: 30, 40: 40, 45: 60, 50: 80, 55: 110, 60: 140, 65: 180, 70: 220, 75: 270, 80: 320}

NAME = Name(
    "name",
    "one of the nine, by its full or short name",
    required=True,
    closed=True,
    offers=fixed(*(Offer(name, short) for name, short in characteristics.SHORT.items())),
)
VALUE = Number("value", "its value", high=199, required=True)
TALENT_NAME = Name("name", "the talent or psychic power", category=TALENTS, required=True)
LEARNT = SKILL.but(help="a skill or specialisation to advance", required=False)
RAISED = NAME.but(key="characteristic", help="or a characteristic to raise", required=False)
BY = Number("by", "by so many points", low=1, high=99, default=1)
TALENT = Name("talent", "or a talent or psychic power to gain")
MINOR = Flag("minor", "whether it is a minor psychic power", default=None, needs_ruling=True, label="minor rank")
COST = Number("cost", "the XP that it costs, in place of the usual price")

LEARNS = Wording("spends-xp", "{what}[{totals:details} for {price} XP, leaving {left}]")
ADVANCES = Wording("advances", "advances {skill} to {total:bare}")
RAISES = Wording("raises", "raises {characteristic} to {value}")
GAINS_TALENT = Wording("learns", "learns {talent}")
GAINS_TALENT_AGAIN = Wording("learns-again", "learns {talent} again")


class Learnt(Struct, frozen=True):
    what: Clause
    price: int | None  # None where it is the GM's to set
    totals: list[Skill]  # that moved with it


def _totals(skills: list[Skill]) -> list[str]:
    return [f"{skill.name} {skill.total}" for skill in skills]


@verb(
    "Enter a characteristic; changing one moves the totals that rest on it",
    "characteristic Vex Fellowship value=39",
    words=(WHO, NAME),
    keys=(VALUE,),
)
def characteristic(turn: Turn, command: Command) -> None:
    who, name = sheets.character(turn.state, command[WHO]), characteristics.full_name(command[NAME])
    moved = characteristics.set_value(who, name, command[VALUE])
    turn.say(Topic.SHEET, with_details(f"{who.name} has {name} {command[VALUE]}", _totals(moved)), who=[who])


@verb("Enter a talent or psychic power already had", "talent Vex Lucky", words=(WHO, TALENT_NAME))
def talent(turn: Turn, command: Command) -> None:
    who = sheets.character(turn.state, command[WHO])
    if not TALENTS.find(turn.state, command[TALENT_NAME], who):
        turn.add(TALENTS, Talent, command[TALENT_NAME], who)
        turn.say(Topic.SHEET, f"{who.name} has the talent {command[TALENT_NAME]}", who=[who])


def advance_price(taken: int) -> int | None:
    return ADVANCE_PRICES[taken] if taken < len(ADVANCE_PRICES) else None


def _advance(turn: Turn, who: Character, name: str) -> Learnt:
    skill = find(who.skills, name)
    if skill is None:
        name = spelling(names.SKILL_NAMES, name) or name
        who.skills.append(skill := Skill(turn.new_id(SKILLS, name), name, characteristics.skill_used(who, name).total))
    price = advance_price(skill.advances)
    skill.advances += 1
    followers = [] if is_specialisation(skill.name) else [other for other in who.skills if other is not skill]
    moved = [other for other in followers if same(base_skill(other.name), skill.name)]
    for other in (skill, *moved):
        other.total += PER_ADVANCE
    return Learnt(ADVANCES(skill=skill, total=skill.total), price, moved)


def _gain_talent(turn: Turn, who: Character, name: str, price: int) -> Learnt:
    """Add a talent to the sheet, even if it is there: some can be taken more than once."""
    had = TALENTS.find(turn.state, name, who)
    gained = turn.add(TALENTS, Talent, had.name if had else name, who)
    return Learnt((GAINS_TALENT_AGAIN if had else GAINS_TALENT)(talent=gained), price, [])


def point_price(new_value: int) -> int | None:
    return next((price for highest, price in POINT_PRICES.items() if new_value <= highest), None)


def _raise(who: Character, typed: str, by: int) -> Learnt:
    name = characteristics.full_name(typed)
    old = Sheet.of(who).characteristics.get(name)
    if old is None:
        raise Refusal(
            f'{who.name} has no {name} on the sheet; add it with: characteristic "{who.name}" "{name}" value=N'
        )
    if old + by > VALUE.high:
        raise Refusal(f"a characteristic is at most {VALUE.high}, and that would raise {name} to {old + by}")
    prices = [point_price(value) for value in range(old + 1, old + by + 1)]
    price = None if None in prices else sum(filter(None, prices))
    return Learnt(RAISES(characteristic=name, value=old + by), price, characteristics.set_value(who, name, old + by))


@verb(
    "Spend XP on an advance, a characteristic or a talent",
    "learn Vex skill=Stealth",
    words=(WHO,),
    keys=(LEARNT, RAISED, BY, TALENT, MINOR, COST),
    players=(LEARNT, RAISED, BY, TALENT, MINOR),
    routine=(LEARNT.but(closed=True, offers=fixed(*map(Offer, names.SKILL_NAMES))), RAISED, BY),
)
def learn(turn: Turn, command: Command) -> None:
    who = sheets.character(turn.state, command[WHO])
    if sum(field in command for field in (LEARNT, RAISED, TALENT)) != 1 or (BY in command and RAISED not in command):
        raise Refusal("learn takes one of skill=, talent= and characteristic=, and by= only with the last")
    if command.get(MINOR) and TALENT not in command:
        raise Refusal("minor=yes is for a psychic power, which talent= names")
    if LEARNT in command:
        learnt = _advance(turn, who, command[LEARNT])
    elif RAISED in command:
        learnt = _raise(who, command[RAISED], command[BY])
    else:
        learnt = _gain_talent(turn, who, command[TALENT], MINOR_POWER_PRICE if command.get(MINOR) else TALENT_PRICE)
    sheet, price = Sheet.of(who), command.get(COST)
    price = learnt.price if price is None else price
    if price is None:
        raise Refusal("that is beyond the usual limit, so it has no price; cost= sets one")
    if price > sheet.xp:
        raise Refusal(f"{who.name} has {sheet.xp:,} XP, and that costs {price:,}")
    sheet.xp -= price
    turn.say(Topic.OUTCOME, LEARNS(what=learnt.what, totals=_totals(learnt.totals), price=price, left=sheet.xp), who)


PARTS = (learn, characteristic, talent, TALENTS)
