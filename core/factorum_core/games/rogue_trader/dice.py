"""Rogue Trader's d100 test, with its degrees of success and failure."""

from factorum_core.engine.kinds import EndeavourRules
from factorum_core.games.rogue_trader.data import KEY
from factorum_core.model.checks import Check, Part, Test, terms
from factorum_core.model.records import Filled, Thing
from factorum_core.model.shared_fields import MODIFIER
from factorum_core.model.state import Skill
from factorum_core.model.text import count


class DegreeCheck(Check, frozen=True):
    def roll(self, die: int) -> Test:
        """Judge a die. Degrees are the whole tens between it and the target."""
        success, degrees = die <= self.target, abs(self.target - die) // 10
        margin = count(degrees, "degree") if degrees else "no degrees"
        return self.judged(KEY, die, success=success, levels=degrees if success else -degrees, margin=margin)


class DegreeRules(EndeavourRules):
    game = KEY
    levels = "degrees"

    def check(self, who: Thing, skill: Skill, difficulty: list[Part], adjustments: Filled, helpers: int = 0) -> Check:
        parts = [Part(skill.name, skill.total), *difficulty, *terms(("modifier", adjustments[MODIFIER]))]
        return DegreeCheck(who=who.name, who_id=who.id, skill_id=skill.id, parts=parts)


RULES = DegreeRules()
