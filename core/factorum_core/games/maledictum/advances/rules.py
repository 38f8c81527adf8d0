"""Characteristics and talents, and spending XP on them and on skills."""

from collections.abc import Sequence

from msgspec import Struct

from factorum_core.common.characters import ANOTHER
from factorum_core.engine import sheets
from factorum_core.engine.commands import Command, verb, with_details
from factorum_core.engine.turn import Turn
from factorum_core.games.maledictum import characteristics, names
from factorum_core.games.maledictum.data import TALENTS, Lesson, Sheet, Talent
from factorum_core.model.categories import SKILLS, base_skill, is_specialisation
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Flag, Name, Number, Offer, fixed
from factorum_core.model.log import Topic
from factorum_core.model.shared_fields import SKILL, WHO
from factorum_core.model.state import Character, Skill
from factorum_core.model.text import find, quoted, same, spelling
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
REFUND = Flag("refund", "take the latest one back, and return what it cost")

LEARNS = Wording("spends-xp", "{what}[{totals:details} for {price} XP, leaving {left}]")
ADVANCES = Wording("advances", "advances {skill} to {total:bare}", joins=True, latest="skill")
RAISES = Wording("raises", "raises {characteristic} to {value}", joins=True, latest="characteristic")
GAINS_TALENT = Wording("learns", "learns {talent}", joins=True, latest="talent")
GAINS_TALENT_AGAIN = Wording("learns-again", "learns {talent} again")
REFUNDED = Wording("xp-refunded", "{what}[{totals:details}, and has {price} XP back, making {left}]")
LOSES_ADVANCE = Wording(
    "loses-advance", "gives up an advance in {skill}[, down to {total:bare}]", latest="skill", undoes=ADVANCES
)
LOWERS = Wording("lowers", "lowers {characteristic} to {value}")
LOSES_TALENT = Wording("unlearns", "gives up {talent}", latest="talent", undoes=GAINS_TALENT)


class Change(Struct, frozen=True):
    """What a lesson, or its refund, did to a sheet."""

    what: Clause
    subject: str  # as a `Lesson` has it
    prices: dict[int, int | None]  # the usual one of each level that it crossed; None where it is the GM's to set
    totals: Sequence[Skill] = ()  # that moved with it
    new: bool = False


def _totals(skills: Sequence[Skill]) -> list[str]:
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


@verb("Enter a talent or psychic power already had", "talent Vex Lucky", words=(WHO, TALENT_NAME), keys=(ANOTHER,))
def talent(turn: Turn, command: Command) -> None:
    who = sheets.character(turn.state, command[WHO])
    if command[ANOTHER] or not TALENTS.find(turn.state, command[TALENT_NAME], who):
        turn.add(TALENTS, Talent, command[TALENT_NAME], who)
        turn.say(Topic.SHEET, f"{who.name} has the talent {command[TALENT_NAME]}", who=[who])


def advance_price(taken: int) -> int | None:
    return ADVANCE_PRICES[taken] if taken < len(ADVANCE_PRICES) else None


def point_price(new_value: int) -> int | None:
    return next((price for highest, price in POINT_PRICES.items() if new_value <= highest), None)


def _move_skill(who: Character, skill: Skill, advances: int) -> list[Skill]:
    """Add or take an advance. Returns the specialisations that move with the skill."""
    skill.advances += advances
    followers = [] if is_specialisation(skill.name) else [other for other in who.skills if other is not skill]
    moved = [other for other in followers if same(base_skill(other.name), skill.name)]
    for other in (skill, *moved):
        other.total = max(other.total + advances * PER_ADVANCE, 0)
    return moved


def _advance(turn: Turn, who: Character, name: str) -> Change:
    skill = find(who.skills, name)
    new = skill is None
    if skill is None:
        name = spelling(names.SKILL_NAMES, name) or name
        who.skills.append(skill := Skill(turn.new_id(SKILLS, name), name, characteristics.skill_used(who, name).total))
    prices, moved = {skill.advances + 1: advance_price(skill.advances)}, _move_skill(who, skill, 1)
    return Change(ADVANCES(skill=skill, total=skill.total), skill.id, prices, moved, new)


def _lose_advance(who: Character, name: str) -> Change:
    skill = find(who.skills, name)
    if skill is None or not skill.advances:
        raise Refusal(f"{who.name} has no advance in {name} to refund")
    prices, moved = {skill.advances: advance_price(skill.advances - 1)}, _move_skill(who, skill, -1)
    if not skill.advances and any(lesson.new and lesson.subject == skill.id for lesson in Sheet.of(who).lessons):
        who.skills.remove(skill)
    return Change(LOSES_ADVANCE(skill=skill, total=skill.total), skill.id, prices, moved)


def _gain_talent(turn: Turn, who: Character, name: str) -> Change:
    """Add a talent to the sheet, even if it is there: some can be taken more than once."""
    had = TALENTS.find(turn.state, name, who)
    gained = turn.add(TALENTS, Talent, had.name if had else name, who)
    return Change((GAINS_TALENT_AGAIN if had else GAINS_TALENT)(talent=gained), gained.id, {0: TALENT_PRICE})


def _lose_talent(who: Character, name: str) -> Change:
    talents = Sheet.of(who).talents
    latest = next((talent for talent in reversed(talents) if same(talent.name, name)), None)
    if latest is None:
        raise Refusal(f"{who.name} has no talent {quoted(name)} to refund")
    talents.remove(latest)
    return Change(LOSES_TALENT(talent=latest), latest.id, {0: TALENT_PRICE})


def _move_characteristic(who: Character, typed: str, by: int) -> Change:
    name = characteristics.full_name(typed)
    old = Sheet.of(who).characteristics.get(name)
    if old is None:
        raise Refusal(
            f'{who.name} has no {name} on the sheet; add it with: characteristic "{who.name}" "{name}" value=N'
        )
    new = old + by
    if not 0 <= new <= VALUE.high:
        limit = f"at most {VALUE.high}, and that would raise" if by > 0 else "at least 0, and that would lower"
        raise Refusal(f"a characteristic is {limit} {name} to {new}")
    prices = {value: point_price(value) for value in range(min(old, new) + 1, max(old, new) + 1)}
    what = (RAISES if by > 0 else LOWERS)(characteristic=name, value=new)
    return Change(what, name, prices, characteristics.set_value(who, name, new))


def _change_sheet(turn: Turn, who: Character, command: Command) -> Change:
    refund = command[REFUND]
    if LEARNT in command:
        return _lose_advance(who, command[LEARNT]) if refund else _advance(turn, who, command[LEARNT])
    if RAISED in command:
        return _move_characteristic(who, command[RAISED], -command[BY] if refund else command[BY])
    return _lose_talent(who, command[TALENT]) if refund else _gain_talent(turn, who, command[TALENT])


def _prices(command: Command, change: Change, noted: list[Lesson]) -> dict[int, int]:
    """The XP for each level: a share of the GM's cost, or what is noted as paid, or else the usual price."""
    if COST in command:
        share, odd = divmod(command[COST], len(change.prices))
        return {level: share + (place < odd) for place, level in enumerate(change.prices)}
    prices = change.prices | ({0: MINOR_POWER_PRICE} if command.get(MINOR) else {})
    prices |= {lesson.level: lesson.price for lesson in noted}
    if None in prices.values():
        raise Refusal("that is beyond the usual limit, so it has no price; cost= sets one")
    return {level: price or 0 for level, price in prices.items()}


@verb(
    "Spend XP on an advance, a characteristic or a talent, or refund one",
    "learn Vex skill=Stealth",
    words=(WHO,),
    keys=(LEARNT, RAISED, BY, TALENT, MINOR, COST, REFUND),
    players=(LEARNT, RAISED, BY, TALENT, MINOR),
    routine=(LEARNT.but(closed=True, offers=fixed(*map(Offer, names.SKILL_NAMES))), RAISED, BY),
)
def learn(turn: Turn, command: Command) -> None:
    who = sheets.character(turn.state, command[WHO])
    if sum(field in command for field in (LEARNT, RAISED, TALENT)) != 1 or (BY in command and RAISED not in command):
        raise Refusal("learn takes one of skill=, talent= and characteristic=, and by= only with the last")
    if command.get(MINOR) and TALENT not in command:
        raise Refusal("minor=yes is for a psychic power, which talent= names")
    sheet, change = Sheet.of(who), _change_sheet(turn, who, command)
    noted = [lesson for lesson in sheet.lessons if lesson.subject == change.subject and lesson.level in change.prices]
    sheet.lessons = [lesson for lesson in sheet.lessons if lesson not in noted]
    prices = _prices(command, change, noted if command[REFUND] else [])
    price = sum(prices.values())
    if command[REFUND]:
        sheet.xp += price
    elif price > sheet.xp:
        raise Refusal(f"{who.name} has {sheet.xp:,} XP, and that costs {price:,}")
    else:
        sheet.xp -= price
        unusual = (level for level, usual in change.prices.items() if change.new or prices[level] != usual)
        sheet.lessons += [Lesson(change.subject, level, prices[level], change.new) for level in unusual]
    wording = REFUNDED if command[REFUND] else LEARNS
    turn.say(Topic.OUTCOME, wording(what=change.what, totals=_totals(change.totals), price=price, left=sheet.xp), who)


PARTS = (learn, characteristic, talent, TALENTS)
