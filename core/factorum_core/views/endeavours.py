"""An endeavour in words: where it stands, its odds, and what it will bring."""

from collections import Counter

from msgspec import structs

from factorum_core.common.declare import ID
from factorum_core.common.roll import resolve
from factorum_core.engine import projects, sheets
from factorum_core.engine.apply import suppose
from factorum_core.engine.rulebook import game, kind_of, worded
from factorum_core.model.categories import CHARACTERS, SKILLS
from factorum_core.model.checks import D100, Check, Part, Test
from factorum_core.model.errors import MissingSkill, Refusal
from factorum_core.model.records import Link
from factorum_core.model.state import Endeavour, Stage, State
from factorum_core.model.text import capital, count, figure, listing
from factorum_core.views.game_views import feature_views
from factorum_core.views.retelling import in_brief
from factorum_core.views.types import Badge, Cursor, EndeavourRow, Facts, Progress, Section, facts


def retold(state: State, test: Test) -> Test:
    """A test under the present names of its maker and its skill."""
    skill = Part(SKILLS.current(state, Link(test.skill, test.skill_id)), test.parts[0].value)
    who = CHARACTERS.current(state, Link(test.who, test.who_id))
    return structs.replace(test, who=who, parts=[skill, *test.parts[1:]])


def tests(state: State, e: Endeavour) -> list[Test]:
    return [retold(state, test) for test in e.tests]


def doers(state: State, e: Endeavour) -> str:
    return sheets.PARTY if kind_of(e).scope == "group" else sheets.actor(state, e).name


def heading(state: State, e: Endeavour) -> str:
    return f"{kind_of(e).label(state, e)} · {doers(state, e)}"


def waiting_checks(state: State, e: Endeavour) -> list[Check]:
    try:
        return kind_of(e).checks(state, e) if e.stage is Stage.DECLARED else []
    except MissingSkill:
        return []


def outlook(state: State, e: Endeavour) -> list[str]:
    try:
        return kind_of(e).outlook(state, e)
    except MissingSkill as missing:
        return [missing.notice]


def forecast(state: State, e: Endeavour) -> list[str]:
    """The working of each target, and then the odds, before an endeavour is rolled."""
    checks = waiting_checks(state, e)
    targets = [check.working() if len(checks) == 1 else f"{check.who} {figure(check.target)}" for check in checks]
    return [" · ".join(parts) for parts in (targets, outlook(state, e)) if parts]


def promise(state: State, e: Endeavour) -> str:
    """What a rolled short endeavour will bring, in a few words, if nothing else changes first."""
    if e.long or not e.tests:  # nothing was rolled, or what it brings is sealed
        return ""
    if (own := kind_of(e).promise(state, e)) is not None:
        return own
    return reward(state, e)


def reward(state: State, e: Endeavour) -> str:
    """What players would be told, in a few words, if a short endeavour were resolved now."""
    draft = state.copy()
    sheets.endeavour(draft, e.number).stage = Stage.DUE
    try:
        return "; ".join(in_brief(entry) for entry in suppose(draft, resolve(ID(e.number))).entries if not entry.secret)
    except Refusal:
        return ""


class EndeavourWording:
    """How an endeavour is told once it is rolled, or if it takes no roll. A game can have its own for a kind."""

    kind = ""

    def progress(self, state: State, e: Endeavour) -> Progress | None:
        project = kind_of(e).project(state, e)
        if project is None:
            return None
        after = projects.total_after(state, project.progress, e.tests)
        return Progress(min(project.progress, after), max(after - project.progress, 0), project.needed)

    def status(self, state: State, e: Endeavour) -> Badge:
        if e.stage is Stage.DUE:
            return Badge(f"{self._result(state, e)} due".strip(), "waiting")
        if e.long:
            return Badge(f"in {count(e.missions, worded(state, '{mission}'))}", "plain")
        if len(e.tests) == 1:
            return Badge(self._result(state, e), "good" if e.tests[0].success else "bad")
        return Badge(self._result(state, e) or "underway", "plain")

    def _result(self, state: State, e: Endeavour) -> str:
        if work := self.progress(state, e):
            return f"{work.done + work.coming}/{work.whole} {kind_of(e).rules.levels}"
        if len(e.tests) != 1:
            return f"{sum(test.success for test in e.tests)}/{len(e.tests)} pass" if e.tests else ""
        if e.tests[0].success:
            return e.tests[0].margin
        return "fumbled" if e.tests[0].fumble else "failed"

    def gist(self, state: State, e: Endeavour) -> list[str]:
        """One more line on an endeavour: its dice if it has them, else its odds."""
        if len(e.tests) == 1:
            return [e.tests[0].told()]
        dice = [f"{test.who} {test.margin}" for test in tests(state, e)]
        return dice or outlook(state, e) or ([] if e.rolls else ["no roll"])

    def after_roll(self, state: State, e: Endeavour) -> str:
        """What a die that is being typed would lead to."""
        return capital(promise(state, e))

    def more_facts(self, state: State, e: Endeavour) -> Facts:
        brings = promise(state, e)
        return facts(("Outcome", [brings] if brings else []))

    def spread(self, state: State, faces: list[Test]) -> Facts:
        """What each face of the die would give."""
        margins = Counter(test.margin for test in faces if test.success)
        return facts(("Levels", [f"{number} give {margin}" for margin, number in margins.items()]))

    def working(self, state: State, e: Endeavour) -> Facts:
        """Whatever else explains an endeavour's odds."""
        return ()

    def in_chronicle(self, state: State, e: Endeavour) -> str:
        return f"due in {count(e.missions, worded(state, '{mission}'))}" if e.missions else e.stage.value


PLAIN = EndeavourWording()


def wording(e: Endeavour) -> EndeavourWording:
    own = game(e.game).parts(EndeavourWording, "views")
    return next((wording for wording in own if wording.kind == e.kind and not e.definition), PLAIN)


def status(state: State, e: Endeavour) -> Badge:
    """Where an endeavour stands, in a few words."""
    if e.stage is not Stage.DECLARED:
        return wording(e).status(state, e)
    checks = waiting_checks(state, e)
    return Badge(f"roll vs {figure(checks[0].target)}" if len(checks) == 1 else "to roll", "waiting", ("to roll",))


def row(state: State, e: Endeavour) -> EndeavourRow:
    own, label = wording(e), kind_of(e).label(state, e)
    gist = tuple(own.gist(state, e))
    return EndeavourRow(e.number, label, doers(state, e), status(state, e), own.progress(state, e), gist, e.long)


def rows(state: State, listed: list[Endeavour]) -> list[tuple[EndeavourRow, Cursor]]:
    """The rows of the games' own undertakings, and then of the listed endeavours."""
    own = [pair for views in feature_views(state) for pair in views.undertakings(state)]
    return own + [(row(state, e), Cursor(endeavour=e.number)) for e in listed]


def details(state: State, e: Endeavour) -> Section:
    kind = kind_of(e)
    aim = f"{listing(who.name for who in sheets.members(state, e))}, to {kind.doing(state, e)}"
    if e.helpers:
        aim += f", helped by {listing(who.name for who in sheets.characters_by_id(state, e.helpers))}"
    listed = facts(
        ("Aim", [aim]),
        *(("Target", [f"{check.who}: {check.working()}"]) for check in waiting_checks(state, e)),
        *(("Rolled", [f"{test.who}: {test.working()}; {test.told()}"]) for test in tests(state, e)),
        ("Odds", outlook(state, e) if e.long or not e.tests else []),
    )
    return Section(kind.label(state, e), listed + wording(e).more_facts(state, e))


def working(state: State, e: Endeavour) -> Facts:
    """An endeavour's rule, and how its odds come about."""
    listed = facts(("Rule", [kind_of(e).rule]))
    for check in waiting_checks(state, e):
        faces = [check.roll(die) for die in D100]
        succeeding = sum(test.success for test in faces)
        listed += facts(("Faces", [f"{succeeding} of the die's 100 faces succeed for {check.who}"]))
        listed += wording(e).spread(state, faces)
    return listed + wording(e).working(state, e)
