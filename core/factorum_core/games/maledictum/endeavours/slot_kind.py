"""What holds for every endeavour of this game: it takes slots and money, and is rolled with this game's dice."""

from collections.abc import Iterable

from factorum_core.engine import sheets
from factorum_core.engine.kinds import EndeavourRules, Kind
from factorum_core.engine.turn import Turn
from factorum_core.games.maledictum import characteristics, dice, influence, money, slots
from factorum_core.games.maledictum.data import KEY, Outlay, Party, Plan, Sheet
from factorum_core.games.maledictum.events import bending as events
from factorum_core.model.categories import SKILLS
from factorum_core.model.checks import Check, Part
from factorum_core.model.fields import MAX_NUMBER, Fields, Flag, Number, Offer
from factorum_core.model.records import Filled, Thing
from factorum_core.model.references import current
from factorum_core.model.shared_fields import FACTION
from factorum_core.model.state import Character, Endeavour, Skill, State
from factorum_core.model.text import count, find, listing, signed
from factorum_core.model.wording import Clause

COST = Number("cost", "what it costs at declaration", default=0, needs_ruling=True)
USE_INFLUENCE = Flag("influence", "add each one's Influence with the faction as bonus SL, one a point (house)")
SOLARS = Number("solars", "money gained, or lost if negative", low=-MAX_NUMBER, label=money.currency)


def _plan(e: Endeavour) -> Plan:
    return Plan(e.kind, values=dict(e.values), ids=dict(e.ids))


class SlotRules(EndeavourRules):
    game = KEY
    levels = "SL"
    test_fields = dice.TEST_FIELDS
    has_advances = True
    has_doubles = True
    has_helpers = True
    has_late = True
    cost_field = COST
    reward_fields = (SOLARS,)

    def check(self, who: Thing, skill: Skill, difficulty: list[Part], adjustments: Filled, helpers: int = 0) -> Check:
        return dice.check(who, skill, difficulty, adjustments, helpers)

    def skill(self, who: Character, name: str) -> Skill:
        return characteristics.skill_used(who, name)

    def adjusted(self, state: State, who: Character, adjustments: Filled) -> Filled:
        return dice.with_bonus(adjustments, sum(event.sl for event in events.events_of(state, who)))

    def allowance(self, state: State, who: Character) -> str:
        return f"{count(slots.left(state, who), 'slot')} left"

    def needs(self, state: State, e: Endeavour) -> Iterable[str]:
        if spent := [who.name for who in sheets.everyone_in(state, e) if not slots.left(state, who)]:
            yield f"a free slot from {listing(spent)}"

    def take(self, turn: Turn, kind: Kind, e: Endeavour) -> str:
        state = turn.state
        Party.of(state).uses_slots = True
        outlay = Outlay(paid=kind.cost(state, e)).put_on(e)
        for who in sheets.everyone_in(state, e):
            if slots.left(state, who):
                Sheet.of(who).slots_spent += 1
                outlay.slots_from.append(who.id)
        for who in sheets.members(state, e):
            money.move(turn, who, -outlay.paid)
        if kind.scope == "individual" and (not isinstance(kind, SlotKind) or kind.repeatable):
            Sheet.of(sheets.actor(state, e)).plans.append(_plan(e))
        each = " each" if kind.scope == "group" else ""
        return f"paying {money.amount(state, outlay.paid)}{each}" if outlay.paid else ""

    def give_back(self, turn: Turn, kind: Kind, e: Endeavour) -> list[str]:
        state, outlay = turn.state, Outlay.of(e)
        for who in sheets.members(state, e):
            money.move(turn, who, outlay.paid)
        plans = Sheet.of(sheets.actor(state, e)).plans
        if plan := next((planned for planned in plans if (planned.kind, planned.values) == (e.kind, e.values)), None):
            plans.remove(plan)
        returned = [str(slots.give_back(state, e))] if outlay.slots_from else []
        return returned + ([f"the outlay of {money.amount(state, outlay.paid)} is returned"] if outlay.paid else [])

    def reward(self, turn: Turn, who: Character, given: Filled) -> list[Clause]:
        return [money.move(turn, who, given[SOLARS])] if SOLARS in given else []


RULES = SlotRules()


class SlotKind(Kind):
    """The base of this game's own endeavours."""

    rules = RULES
    repeatable = True  # whether "same as last downtime" makes sense
    gm_fields: Fields = ()  # the terms that only the GM sets

    @property
    def players(self) -> Fields:
        return tuple(field for field in self.fields if field not in self.gm_fields)


class CourtingKind(SlotKind):
    """An endeavour whose test a character's Influence with its faction can help."""

    roll_fields: Fields = (*dice.TEST_FIELDS, USE_INFLUENCE)

    def _influence(self, state: State, e: Endeavour, who: Character) -> int:
        return influence.with_boons(state, who).get(current(state, e, FACTION), 0)

    def adjustments(self, state: State, e: Endeavour, member: int) -> Filled:
        usual, who = super().adjustments(state, e, member), sheets.character_by_id(state, e.members[member])
        return dice.with_bonus(usual, self._influence(state, e, who)) if usual[USE_INFLUENCE] else usual

    def roll_hint(self, state: State, e: Endeavour) -> str:
        ratings = ((who, self._influence(state, e, who)) for who in sheets.members(state, e))
        figures = [f"{who.name} {signed(value)}" for who, value in ratings if value]
        if not figures or any(adjustment[USE_INFLUENCE] for adjustment in e.adjustments):
            return ""
        return f"Influence ({', '.join(figures)}) can count as SL (house): Tab, then influence."


def has_advance(who: Character, name: str) -> bool:
    skill = find(who.skills, name)
    return skill is not None and skill.advances > 0


def trained_skills(state: State, given: Filled) -> list[Offer]:
    """A character's skills, those with an advance first."""
    who = sheets.owner(state, given)
    return sorted(SKILLS.offers(state, who), key=lambda offer: not has_advance(who, offer.value)) if who else []
