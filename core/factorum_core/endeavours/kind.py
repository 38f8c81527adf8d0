"""What every kind of endeavour declares. The defaults describe an individual endeavour with no roll and no cost."""

from collections.abc import Iterable
from typing import Literal

from factorum_core import effects, sheets
from factorum_core.engine import odds
from factorum_core.engine.turn import Turn
from factorum_core.model.checks import Check, Part, Test, extra_sources, terms
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import MODIFIER, SKILL, AnyField, Dice, Number, Offer
from factorum_core.model.log import Topic
from factorum_core.model.state import Character, Endeavour, Filled, Project, State, Tweak
from factorum_core.model.text import count, listing, percent

DICE = Dice("d100", "the real dice, one per test, with ? for any that the program should roll")
ADVANTAGE = Number("advantage", "sources of Advantage; negative for Disadvantage", low=-20, high=20)
BONUS_SL = Number("sl", "a bonus or penalty in SL, as from a talent or Influence", low=-20, high=20)
OTHER_SKILL = SKILL.but(help="test this skill instead", required=False)
TEST_FIELDS: tuple[AnyField, ...] = (DICE, MODIFIER, ADVANTAGE, BONUS_SL, OTHER_SKILL)


class Kind:
    key: str
    title: str
    rule: str  # two or three lines, shown where it is chosen
    scope: Literal["individual", "group", "background"] = "individual"
    fields: tuple[AnyField, ...] = ()
    roll_fields: tuple[AnyField, ...] = ()  # what `roll` takes for it; empty if it never rolls
    resolve_fields: tuple[AnyField, ...] = ()
    rivals: tuple[tuple[AnyField, AnyField], ...] = ()  # pairs of fields of which only one may be given
    repeatable = True  # whether "same as last downtime" makes sense

    # Declaring

    def prepare(self, state: State, e: Endeavour) -> None:
        """Refuse what cannot be waived, and fix the values that the declaration left open."""

    def needs(self, state: State, e: Endeavour) -> Iterable[str]:
        """The prerequisites that are not met, each worded to follow "needs"."""
        return ()

    def cost(self, state: State, e: Endeavour) -> int:
        """What each member pays at declaration."""
        return 0

    def begin(self, turn: Turn, e: Endeavour) -> None:
        """Set aside whatever else it takes at declaration."""

    def cancel(self, turn: Turn, e: Endeavour) -> None:
        """Release what `begin` took."""

    def doing(self, state: State, e: Endeavour) -> str:
        """What the members set out to do, worded to follow "to"."""
        raise NotImplementedError

    def label(self, e: Endeavour) -> str:
        """Its name in a list."""
        return self.title

    @property
    def takes_helpers(self) -> bool:
        return self.scope == "individual" and OTHER_SKILL in self.roll_fields

    # Rolling

    def test(self, state: State, e: Endeavour, who: Character) -> tuple[str, list[Part]]:
        """The skill that a member tests, and the difficulty."""
        raise NotImplementedError

    def check(self, state: State, e: Endeavour, member: int) -> Check:
        who, tweak = sheets.character(state, e.members[member]), e.tweaks[member]
        skill, difficulty = self.test(state, e, who)
        return tweaked(who.name, [sheets.skill_part(who, tweak.skill or skill), *difficulty], tweak, len(e.helpers))

    def checks(self, state: State, e: Endeavour) -> list[Check]:
        """One for each member."""
        return [self.check(state, e, member) for member in range(len(e.members))] if e.rolls else []

    def next_check(self, state: State, e: Endeavour, made: list[Test]) -> Check | None:
        """The test that follows those already made, if any does."""
        return self.check(state, e, len(made)) if len(made) < len(e.members) else None

    def count_dice(self, e: Endeavour, typed: int) -> None:
        if typed != len(e.members):
            wanted = count(len(e.members), "die", "dice")
            raise Refusal(
                f"d100 takes {wanted} here, for {listing(e.members)}, not {typed}; ? lets the program roll one"
            )

    def rolled(self, state: State, e: Endeavour) -> str:
        """Work out what follows at once from its tests. Returns a sentence for the log, if there is one."""
        return ""

    # Resolving

    def resolve(self, turn: Turn, e: Endeavour, command: Filled) -> None:
        raise NotImplementedError

    def choices(self, state: State, e: Endeavour, given: Filled) -> tuple[AnyField, ...]:
        """Those of `resolve_fields` that its outcome calls for, which a prompt should ask."""
        return ()

    def stakes(self, state: State, e: Endeavour) -> str:
        """What those choices turn on."""
        return " · ".join(test.told() for test in e.tests)

    # Foresight

    def supplies(self, state: State, given: Filled) -> list[Offer]:
        """Sheet commands that a declaration implies, each with what it does, for a prompt to offer first."""
        return []

    def outlook(self, state: State, e: Endeavour) -> list[str]:
        """The odds before any die is rolled, from public facts alone."""
        checks, project = self.checks(state, e), self.project(state, e)
        lines = [f"{percent(odds.chance(checks[0]))} to succeed"] if len(checks) == 1 else []
        return [*lines, finishing(state, checks, project)] if project else lines

    def promise(self, state: State, e: Endeavour) -> str | None:
        """What its roll will bring, where resolving it in thought would give away a die not yet rolled."""
        return None

    def project(self, state: State, e: Endeavour) -> Project | None:
        """The extended test that it works on."""
        return None

    def secret(self, state: State, e: Endeavour) -> str | None:
        """What is sealed about it, for the GM behind the veil."""
        return None


def tweaked(who: str, parts: list[Part], tweak: Tweak, helpers: int = 0) -> Check:
    """An Imperium Maledictum check whose first part is the skill."""
    advantage = helpers + tweak.advantage
    parts = [*parts, *terms(modifier=tweak.modifier), *extra_sources(advantage)]
    return Check(who=who, skill=parts[0].label, parts=parts, advantage=advantage, bonus_sl=tweak.sl)


def actor(state: State, e: Endeavour) -> Character:
    return sheets.character(state, e.who)


def tell(turn: Turn, e: Endeavour, text: str, tests: Iterable[Test] = ()) -> None:
    """Log an outcome, with the tests that decided it."""
    turn.say(Topic.OUTCOME, text, who=e.members + e.helpers, tests=[*e.tests, *tests])


def come_to_nothing(turn: Turn, e: Endeavour, why: str) -> None:
    tell(turn, e, f"{why}: {effects.return_slots(turn.state, e)}")


def finishing(state: State, checks: list[Check], project: Project) -> str:
    chance = odds.chance_to_finish(state, checks, project.progress, project.needed)
    return f"{percent(chance)} to finish this time, from {project.progress} of {project.needed} SL"
