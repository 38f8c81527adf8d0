"""The endeavours that prepare for a mission: at most one test, then a boon."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from factorum_core import effects, sheets
from factorum_core.endeavours.kind import TEST_FIELDS, Kind, actor, tell
from factorum_core.engine import offers
from factorum_core.engine.turn import Turn
from factorum_core.model.checks import Part
from factorum_core.model.fields import SKILL, Name, Ref
from factorum_core.model.state import Character, Endeavour, Filled, State
from factorum_core.model.text import find


@dataclass(kw_only=True)
class Preparation(Kind):
    """In its wording, `{}` stands for the subject."""

    key: str
    title: str
    rule: str
    boon: str
    aim: str
    done: str
    failed: str = ""
    scope: Literal["individual", "group"] = "individual"
    subject: Name | None = None
    skill: str | None = None
    need: tuple[str, Callable[[Character, str], object]] | None = None

    def __post_init__(self) -> None:
        self.fields = (self.subject,) if self.subject else ()
        self.roll_fields = TEST_FIELDS if self.skill else ()

    def _subject(self, e: Endeavour) -> str:
        return e[self.subject] if self.subject else ""

    def needs(self, state: State, e: Endeavour) -> Iterable[str]:
        if self.need and not self.need[1](actor(state, e), self._subject(e)):
            yield self.need[0]

    def doing(self, state: State, e: Endeavour) -> str:
        return self.aim.format(self._subject(e))

    def label(self, e: Endeavour) -> str:
        return f"{self.key.title()} {self._subject(e)}" if self.subject else self.title

    def test(self, state: State, e: Endeavour, who: Character) -> tuple[str, list[Part]]:
        return (self.skill or "").format(self._subject(e)), []

    def resolve(self, turn: Turn, e: Endeavour, command: Filled) -> None:
        subject, group = self._subject(e), self.scope == "group"
        name = "The party" if group else e.who
        if all(test.success for test in e.tests):
            gain = effects.boon(turn.state if group else actor(turn.state, e), self.boon, subject or None)
            tell(turn, e, f"{name} {self.done} and {gain} for the next mission")
        else:
            tell(turn, e, f"{name} {self.failed.format(subject)}")


COMBAT = Preparation(
    key="combat",
    title="Combat Training",
    rule="The whole party drills together. No roll: one encounter of the next mission starts with +1 Superiority.",
    scope="group",
    boon="superiority",
    aim="train for combat together",
    done="learns to fight as one",
)
WORSHIP = Preparation(
    key="worship",
    title="Devout Worship",
    rule="A Challenging Lore (Theology) test. Success adds 1 to the Fate total until the next mission ends.",
    skill="Lore (Theology)",
    boon="fate",
    aim="keep vigil in prayer",
    done="rises from prayer with a quiet heart",
    failed="prays long, and hears only silence",
)
DRILL = Preparation(
    key="drill",
    title="Exhaustive Drilling",
    rule="Practise with a weapon the character owns. No roll: its fumbles are ignored until the next mission ends.",
    subject=Name("weapon", "the weapon to drill with", ref=Ref.ITEM, required=True),
    need=("the weapon on the sheet", lambda who, weapon: find(who.items, weapon)),
    boon="drilled",
    aim="drill with {}",
    done="drills until the hands know the work",
)
SCOUT = Preparation(
    key="scout",
    title="Scout Surroundings",
    rule=(
        "Explore one area, no larger than a city, void station or hive district. "
        "No roll: Advantage on Lore and Navigation tests about it until the next mission ends."
    ),
    subject=Name("area", "the area to scout", required=True),
    boon="scouted",
    aim="scout {}",
    done="learns the lie of the land",
)
TRAINING = Preparation(
    key="training",
    title="Training Rites",
    rule="Hone a skill with an advance in it. A Challenging test earns one use of Advantage with it next mission.",
    subject=SKILL.but(help="the skill to hone", offers=offers.trained_skills),
    need=("an advance in the skill", sheets.has_advance),
    skill="{}",
    boon="advantage",
    aim="hone {}",
    done="completes the rites",
    failed="toils at {}, and is none the sharper",
)
