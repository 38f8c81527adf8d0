"""What a kind of endeavour declares, and the rules that a game lays over all of its kinds."""

from __future__ import annotations

from collections.abc import Iterable
from string import Formatter
from typing import Literal

from factorum_core.engine import odds, sheets
from factorum_core.engine.turn import Turn
from factorum_core.model.checks import Check, Part, Test
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import AnyField, Argument, Fields, Number
from factorum_core.model.log import Topic
from factorum_core.model.records import Filled, Thing
from factorum_core.model.references import current, current_link
from factorum_core.model.shared_fields import DICE, MODIFIER, OTHER_SKILL
from factorum_core.model.state import Character, Endeavour, Project, Skill, State
from factorum_core.model.text import count, listing, percent, the
from factorum_core.model.wording import WORDS, Clause, placeholders


class EndeavourRules:
    """How one game rolls for an endeavour, and what declaring one takes. By default it takes nothing."""

    game: str
    levels: str  # what its dice measure success in
    test_fields: Fields = (DICE, MODIFIER, OTHER_SKILL)
    has_advances = False  # whether it counts those bought in a skill
    has_doubles = False
    has_helpers = False
    has_late = False  # whether one who missed a downtime can catch up in the mission
    cost_field: Number | None = None  # in a game with money, what a free-form endeavour costs
    reward_fields: Fields = ()  # and what else it can bring

    def check(self, who: Thing, skill: Skill, difficulty: list[Part], adjustments: Filled, helpers: int = 0) -> Check:
        """A character's check of a skill. `adjustments` holds whichever of `test_fields` the GM gave."""
        raise NotImplementedError

    def skill(self, who: Character, name: str) -> Skill:
        """The character's skill that a test of this name uses."""
        return sheets.skill_used(who, name)

    def adjusted(self, state: State, who: Character, adjustments: Filled) -> Filled:
        """The GM's adjustments, with whatever else bears on this character's tests."""
        return adjustments

    def allowance(self, state: State, who: Character) -> str:
        """How many more endeavours a character may take on, if there is a limit."""
        return ""

    def needs(self, state: State, e: Endeavour) -> Iterable[str]:
        return ()

    def take(self, turn: Turn, kind: Kind, e: Endeavour) -> str:
        """Take what a declaration costs. Returns a clause for its log entry."""
        return ""

    def give_back(self, turn: Turn, kind: Kind, e: Endeavour) -> list[str]:
        """Return what a declaration took, when it is cancelled before time has passed."""
        return []

    def reward(self, turn: Turn, who: Character, given: Filled) -> list[Clause]:
        """Hand out whichever of `reward_fields` were given."""
        return []


class _Template(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        return the(str(value)) if format_spec == "the" else format(value, format_spec)


class Kind:
    """A sort of endeavour. The defaults describe an individual endeavour with no roll and no cost."""

    key: str
    title: str
    rule: str  # two or three lines, shown where it is chosen
    rules: EndeavourRules
    # These three are templates, in which `{faction}` or `{faction:the}` stands for the field of that key.
    aim: str  # what the members set out to do, worded to follow "to"
    caption = ""  # its name in a list, if that is not its title
    tested = ""  # the skill that each member tests
    scope: Literal["individual", "group"] = "individual"
    fields: Fields = ()
    roll_fields: Fields = ()  # what `roll` takes for it; empty if it never rolls
    resolve_fields: Fields = ()
    rivals: tuple[tuple[AnyField, AnyField], ...] = ()  # pairs of fields of which only one may be given
    variants: dict[str, Argument] = {}  # further titles under which a menu offers it, each with a field filled in
    one_off_fields: Fields = ()  # those that a template leaves out
    routine: Fields | None = None  # those that a player may give and be accepted without the GM; None if it waits
    final_fields: Fields = ()  # those of `resolve_fields` that its player chooses after a final test
    takes_assists = False  # whether others can offer to assist it while it is still proposed
    in_missions = False  # whether it can be declared during one
    is_journey = False  # the characters are away on it: reports wait for its end, and nothing shows that it is due
    yields_its_key = False  # a campaign's homebrew may have the same key, and then stands in its place
    awaits = "reward"  # what waits for the GM once it is due
    settling = "settle"  # and what the GM does about it

    @property
    def players(self) -> Fields:
        """The fields that a player who proposes it may set."""
        return ()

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
        """Set aside whatever else the endeavour takes at declaration."""

    def cancel(self, turn: Turn, e: Endeavour) -> None:
        """Release what `begin` took."""

    def filled_in(self, template: str, state: State, e: Endeavour) -> str:
        keys = placeholders(template)
        values = {field.key: current(state, e, field) for field in self.fields if field.key in keys}
        return _Template().format(template, **values)

    def doing(self, state: State, e: Endeavour) -> str:
        """The endeavour's aim, in words. Override it where a template will not do."""
        return self.filled_in(self.aim, state, e)

    def titled(self, state: State, e: Endeavour) -> Clause:
        """The endeavour's name in a list or a log entry, tied by id to whatever its caption names."""
        named = {f"{{{field.key}}}": field for field in self.fields if field.category}
        words = (self.caption or self.title).split()
        return WORDS(
            words=[current_link(state, e, named[w]) if w in named else self.filled_in(w, state, e) for w in words]
        )

    @property
    def in_label(self) -> Fields:
        """The fields that the endeavour's name gives. Override it along with `titled`."""
        return tuple(field for field in self.fields if field.key in placeholders(self.caption))

    def label(self, state: State, e: Endeavour) -> str:
        return str(self.titled(state, e))

    def games(self, state: State, e: Endeavour) -> set[str]:
        """The games that the campaign must go on playing until the endeavour is over."""
        return {e.game}

    @property
    def takes_helpers(self) -> bool:
        return self.rules.has_helpers and self.scope == "individual" and OTHER_SKILL in self.roll_fields

    # Rolling

    def test(self, state: State, e: Endeavour, who: Character) -> tuple[str, list[Part]]:
        """The skill that a member tests, and the difficulty."""
        return self.filled_in(self.tested, state, e), []

    def adjustments(self, state: State, e: Endeavour, member: int) -> Filled:
        return self.rules.adjusted(state, sheets.character_by_id(state, e.members[member]), e.adjustments[member])

    def check(self, state: State, e: Endeavour, member: int) -> Check:
        who, given = sheets.character_by_id(state, e.members[member]), e.adjustments[member]
        usual, difficulty = self.test(state, e, who)
        wanted = current(state, given, OTHER_SKILL) if OTHER_SKILL in given else usual
        skill, adjustments = self.rules.skill(who, wanted), self.adjustments(state, e, member)
        return self.rules.check(who, skill, difficulty, adjustments, len(e.helpers)).in_place_of(wanted)

    def checks(self, state: State, e: Endeavour) -> list[Check]:
        """The check that each member makes."""
        return [self.check(state, e, member) for member in range(len(e.members))] if e.rolls else []

    def next_check(self, state: State, e: Endeavour, made: list[Test]) -> Check | None:
        """The test that follows those already made, if any does."""
        return self.check(state, e, len(made)) if len(made) < len(e.members) else None

    def count_dice(self, state: State, e: Endeavour, typed: int) -> None:
        if typed != len(e.members):
            wanted, names = count(len(e.members), "die", "dice"), (who.name for who in sheets.members(state, e))
            raise Refusal(f"d100 takes {wanted} here, for {listing(names)}, not {typed}; ? lets the program roll one")

    def roll_hint(self, state: State, e: Endeavour) -> str:
        """Something that the GM may want to add to the endeavour's roll."""
        return ""

    def roll_obstacle(self, e: Endeavour) -> str | None:
        """Why the endeavour cannot be rolled, or rolled again, if it cannot."""
        return None if e.rolls else f"endeavour {e.number} takes no roll"

    def rolled(self, state: State, e: Endeavour) -> str:
        """Work out what follows at once from the endeavour's tests. Returns a sentence for the log, if there is one."""
        return ""

    # Resolving

    def final_check(self, state: State, e: Endeavour) -> Check | None:
        """The last test that the endeavour's reward will call for, once that is certain."""
        return None

    def final_choices(self, test: Test) -> Fields:
        """Those of `final_fields` that this result of the last test calls for."""
        return ()

    def due_day(self, e: Endeavour) -> int | None:
        """The day that a long endeavour waits for, if this copy of the state knows it."""
        return None

    def is_held(self, e: Endeavour) -> bool:
        """Whether the GM has put off settling the endeavour."""
        return False

    def resolve(self, turn: Turn, e: Endeavour, command: Filled) -> None:
        raise NotImplementedError

    def doer(self, state: State, e: Endeavour) -> Thing:
        """The character who acts, or the party."""
        return sheets.THE_PARTY if self.scope == "group" else sheets.actor(state, e)

    def tell(self, turn: Turn, e: Endeavour, what: Clause, *more_tests: Test) -> None:
        """Log the endeavour's outcome, with the tests that decided it."""
        subject, people = self.doer(turn.state, e), sheets.everyone_in(turn.state, e)
        turn.say(Topic.OUTCOME, what, subject, who=people, tests=[*e.tests, *more_tests])

    def choices(self, state: State, e: Endeavour, given: Filled) -> Fields:
        """Those of `resolve_fields` that the endeavour's outcome calls for, which a prompt should ask."""
        return ()

    def stakes(self, state: State, e: Endeavour) -> str:
        """The results that the GM reads while making an endeavour's `choices`."""
        return " · ".join(test.told() for test in e.tests)

    # Looking ahead

    def outlook(self, state: State, e: Endeavour) -> list[str]:
        """The odds before any die is rolled, from public facts alone."""
        checks, project = self.checks(state, e), self.project(state, e)
        lines = [f"{percent(odds.chance(checks[0]))} to succeed"] if len(checks) == 1 else []
        if project:
            chance = odds.chance_to_finish(state, checks, project.progress, project.needed)
            lines.append(f"{percent(chance)} to finish this time, from {self.standing(project)}")
        return lines

    def promise(self, state: State, e: Endeavour) -> str | None:
        """What the endeavour's roll will bring, where resolving a copy would give away a die not yet rolled."""
        return None

    def project(self, state: State, e: Endeavour) -> Project | None:
        """The extended test that the endeavour works on. One that is not begun yet has no id."""
        return None

    def standing(self, project: Project) -> str:
        return f"{project.progress} of {project.needed} {self.rules.levels}"

    def secret(self, state: State, e: Endeavour) -> str | None:
        """What is sealed about the endeavour, for the GM behind the veil."""
        return None
