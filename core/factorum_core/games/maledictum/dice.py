"""Imperium Maledictum's d100 test, with Success Levels (SL), Advantage, criticals and fumbles."""

import math

from factorum_core.games.maledictum.data import KEY
from factorum_core.model.checks import Check, Part, Test, terms
from factorum_core.model.fields import Fields, Number
from factorum_core.model.records import Filled, Thing
from factorum_core.model.shared_fields import DICE, MODIFIER, OTHER_SKILL
from factorum_core.model.state import Skill
from factorum_core.model.text import signed

ALWAYS_SUCCEEDS = 5
ALWAYS_FAILS = 96
EXTRA_SOURCE = 10

ADVANTAGE = Number("advantage", "sources of Advantage; negative for Disadvantage", low=-20, high=20)
BONUS_SL = Number("sl", "a bonus or penalty in SL, as from a talent or Influence", low=-20, high=20, label="SL")
TEST_FIELDS: Fields = (DICE, MODIFIER, ADVANTAGE, BONUS_SL, OTHER_SKILL)


class SkillCheck(Check, frozen=True, kw_only=True):
    advantage: int = 0  # net sources; negative for Disadvantage
    bonus_sl: int = 0

    def _result(self, die: int) -> int:
        """The die after any swap of its digits."""
        if not self.advantage or die == 100:
            return die
        swapped = die % 10 * 10 + die // 10
        return min(die, swapped) if self.advantage > 0 else max(die, swapped)

    def roll(self, die: int) -> Test:
        result, target = self._result(die), self.target
        sl = math.trunc(target / 10) - result // 10 + self.bonus_sl
        if not ALWAYS_SUCCEEDS < result < ALWAYS_FAILS:
            success = result <= ALWAYS_SUCCEEDS
        else:
            success = sl >= 0 if self.bonus_sl else result <= target
        sl = max(sl, 0) if success else min(sl, 0)
        margin = f"{'+' if success else '−'}{abs(sl)} SL"
        double = result == 100 or result % 11 == 0
        return self.judged(KEY, die, result=result, success=success, levels=sl, margin=margin, double=double)


def with_bonus(adjustments: Filled, sl: int) -> Filled:
    return Filled(values=adjustments.values | {BONUS_SL.key: adjustments.get(BONUS_SL, 0) + sl}) if sl else adjustments


def _extra_sources(advantage: int) -> list[Part]:
    """How far Advantage or Disadvantage moves the target, as each net source after the first does."""
    if advantage >= 0:
        return terms(("further Advantage", EXTRA_SOURCE * max(advantage - 1, 0)))
    return terms(("further Disadvantage", EXTRA_SOURCE * (advantage + 1)))


def check(who: Thing, skill: Skill, difficulty: list[Part], adjustments: Filled, helpers: int = 0) -> SkillCheck:
    advantage, bonus_sl = helpers + adjustments.get(ADVANTAGE, 0), adjustments.get(BONUS_SL, 0)
    modifier = terms(("modifier", adjustments[MODIFIER]))
    notes = [f", with {'Advantage' if advantage > 0 else 'Disadvantage'}"] if advantage else []
    notes += [f", {signed(bonus_sl)} SL"] if bonus_sl else []
    return SkillCheck(
        who=who.name,
        who_id=who.id,
        skill_id=skill.id,
        parts=[Part(skill.name, skill.total), *difficulty, *modifier, *_extra_sources(advantage)],
        note="".join(notes),
        advantage=advantage,
        bonus_sl=bonus_sl,
    )
