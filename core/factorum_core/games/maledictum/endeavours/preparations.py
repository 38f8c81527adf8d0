"""The endeavours that prepare for a mission: at most one test, then a boon."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from factorum_core.engine import sheets
from factorum_core.engine.turn import Turn
from factorum_core.games.maledictum import boons
from factorum_core.games.maledictum.dice import TEST_FIELDS
from factorum_core.games.maledictum.endeavours.slot_kind import SlotKind, has_advance, trained_skills
from factorum_core.games.maledictum.weapons import weapons
from factorum_core.model.categories import ITEMS
from factorum_core.model.fields import Name
from factorum_core.model.records import Filled
from factorum_core.model.references import current, current_link
from factorum_core.model.shared_fields import SKILL
from factorum_core.model.state import Character, Endeavour, State
from factorum_core.model.text import find
from factorum_core.model.wording import Wording


@dataclass(kw_only=True)
class Preparation(SlotKind):
    """An endeavour that earns a boon. In `recap` and `failed`, `{subject}` stands for its one field."""

    key: str
    title: str
    rule: str
    boon: str
    aim: str
    done: str
    recap: str = ""
    failed: str = ""
    scope: Literal["individual", "group"] = "individual"
    subject: Name | None = None
    caption: str = ""
    tested: str = ""
    need: tuple[str, Callable[[Character, str], object]] | None = None

    def __post_init__(self) -> None:
        self.fields = self.routine = (self.subject,) if self.subject else ()
        self.roll_fields = TEST_FIELDS if self.tested else ()
        log = self.done + " and {gain} for the next mission"
        self._done = Wording(f"{self.key}-done", log, recap=self.recap or self.done, brief="{gain}")
        self._failed = Wording(f"{self.key}-failed", self.failed, recap="", brief="gains nothing")

    def _subject(self, state: State, e: Endeavour) -> str:
        return current(state, e, self.subject) if self.subject else ""

    def needs(self, state: State, e: Endeavour) -> Iterable[str]:
        if self.need:
            wording, holds = self.need
            if not holds(sheets.actor(state, e), self._subject(state, e)):
                yield wording

    def resolve(self, turn: Turn, e: Endeavour, command: Filled) -> None:
        state, subject = turn.state, self._subject(turn.state, e)
        who = None if self.scope == "group" else sheets.actor(state, e)
        link = current_link(state, e, self.subject) if self.subject else None
        if all(test.success for test in e.tests):
            self.tell(turn, e, self._done(subject=link, gain=boons.grant(state, who, self.boon, subject)))
        else:
            self.tell(turn, e, self._failed(subject=link))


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
    tested="Lore (Theology)",
    boon="fate",
    aim="keep vigil in prayer",
    done="rises from prayer with a quiet heart",
    failed="prays long, and hears only silence",
)
DRILL = Preparation(
    key="drill",
    title="Exhaustive Drilling",
    rule="Practise with a weapon the character owns. No roll: its fumbles are ignored until the next mission ends.",
    subject=Name("weapon", "the weapon to drill with", category=ITEMS, required=True, offers=weapons),
    need=("the weapon on the sheet", lambda who, weapon: find(who.items, weapon)),
    boon="drilled",
    aim="drill with {weapon:the}",
    caption="Drill {weapon}",
    done="drills to exhaustion",
    recap="drills with {subject:the}",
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
    aim="scout {area}",
    caption="Scout {area}",
    done="learns the lie of the land",
    recap="scouts {subject}",
)
TRAINING = Preparation(
    key="training",
    title="Training Rites",
    rule="Hone a skill with an advance in it. A Challenging test earns one use of Advantage with it next mission.",
    subject=SKILL.but(help="the skill to hone", offers=trained_skills),
    need=("an advance in the skill", has_advance),
    tested="{skill}",
    boon="advantage",
    aim="hone {skill}",
    caption="Training {skill}",
    done="trains hard",
    recap="trains hard at {subject}",
    failed="toils at {subject}, and is none the sharper",
)
