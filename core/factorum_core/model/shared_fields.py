"""Fields that many commands take."""

from factorum_core.model.categories import CHARACTERS, FACTIONS, SKILLS
from factorum_core.model.fields import Dice, Die, Name, Number

WHO = Name("who", "the character", category=CHARACTERS, required=True, closed=True)
FACTION = Name("faction", "the faction", category=FACTIONS, required=True)
SKILL = Name("skill", "a skill, or Skill (Specialisation)", category=SKILLS, required=True)
OTHER_SKILL = SKILL.but(help="test this skill instead", required=False)
MODIFIER = Number("modifier", "the GM's bonus or penalty to the target", low=-999, high=999, default=0)
D100 = Die("d100", "the real die", left_out="the program rolls")
DICE = Dice("d100", "the real dice, one per test, with ? for any that the program should roll")
MEMBER = WHO.but(help="reroll this member's test alone", required=False)
