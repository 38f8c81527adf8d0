"""Playing a homebrew endeavour from its definition."""

from collections import Counter

from factorum_core.common import effects
from factorum_core.common.homebrew.validate import borrowed_from, check_playable
from factorum_core.engine import projects, sheets
from factorum_core.engine.game import EffectUse, HomebrewEffect
from factorum_core.engine.kinds import EndeavourRules, Kind, tell
from factorum_core.engine.rulebook import rulebook
from factorum_core.engine.turn import Turn
from factorum_core.model.checks import Part, Test, difficulty
from factorum_core.model.definitions import PLACEHOLDER, Definition, Effect, FieldType
from factorum_core.model.fields import MAX_TEXT, AnyField, Fields, Name, Number
from factorum_core.model.records import Filled
from factorum_core.model.references import current, current_values, links
from factorum_core.model.shared_fields import MEMBER, SKILL
from factorum_core.model.state import Character, Endeavour, Project, State
from factorum_core.model.text import capital, sentence


def always(_: Effect) -> bool:
    return True


def _contact(turn: Turn, use: EffectUse) -> str:
    return f"{use.who.name} {effects.regard(effects.meet(turn, use.who, use.name), use.amount)}"


EFFECTS = (
    HomebrewEffect("contact", _contact, counted=True, named=always),
    HomebrewEffect("item", lambda turn, use: f"{use.who.name} {effects.item(turn, use.who, use.name)}", named=always),
    HomebrewEffect(
        "debt",
        lambda turn, use: f"the party {effects.debt(turn, use.name)}",
        named=always,
        shared=always,
        longest=MAX_TEXT,
    ),
    HomebrewEffect("note", lambda turn, use: use.name, named=always, shared=always, longest=MAX_TEXT),
)


def _field(key: str, sort: FieldType) -> AnyField:
    words = f"the {key.replace('_', ' ')}"
    if sort == "number":
        return Number(key, words, required=True, high=1_000_000, needs_ruling=True)
    return Name(key, words, required=True, category=projects.SUBJECTS.get(sort))


class Homebrew(Kind):
    def __init__(self, rules: EndeavourRules, definition: Definition) -> None:
        self.rules, self.definition = rules, definition
        self.key, self.title, self.scope = definition.key, definition.title, definition.scope
        self.rule = definition.rule or "A homebrew endeavour."
        self.fields = tuple(_field(key, sort) for key, sort in definition.fields.items())
        self._subjects = [field for field in self.fields if isinstance(field, Name)]
        if definition.test:
            self.roll_fields = (*rules.test_fields, MEMBER) if self.scope == "group" else rules.test_fields

    @property
    def players(self) -> Fields:
        return self.fields

    def _words(self, state: State, e: Endeavour, template: str) -> str:
        values = current_values(state, e, self.fields)
        return PLACEHOLDER.sub(lambda match: str(values[match[1]]), template)

    def _number(self, state: State, e: Endeavour, amount: int | str) -> int:
        return amount if isinstance(amount, int) else int(self._words(state, e, amount))

    def prepare(self, state: State, e: Endeavour) -> None:
        check_playable(state, self.definition)
        if self.definition.test:  # the skill's name may hold a field, and must still be a name once that is filled in
            self.test(state, e, sheets.actor(state, e))

    def games(self, state: State, e: Endeavour) -> set[str]:
        return {e.game, *(game.key for game in rulebook(state).games if any(borrowed_from(game, self.definition)))}

    def cost(self, state: State, e: Endeavour) -> int:
        return self._number(state, e, self.definition.cost)

    def label(self, state: State, e: Endeavour) -> str:
        subjects = [current(state, e, field) for field in self._subjects]
        return f"{self.title}: {', '.join(subjects)}" if subjects else self.title

    def doing(self, state: State, e: Endeavour) -> str:
        return f"undertake {self.label(state, e)}"

    def test(self, state: State, e: Endeavour, who: Character) -> tuple[str, list[Part]]:
        trial = self.definition.test
        assert trial
        return SKILL.parse(self._words(state, e, trial.skill)), difficulty(trial.difficulty)

    def project(self, state: State, e: Endeavour) -> Project | None:
        trial = self.definition.test
        if not (trial and trial.needed):
            return None
        return projects.about(state, self.key, [links(e, field)[0] for field in self._subjects], trial.needed)

    def resolve(self, turn: Turn, e: Endeavour, command: Filled) -> None:
        state, told, finished = turn.state, [], None
        if project := self.project(state, e):
            projects.begin(turn, project)
            finished = projects.add_tests(state, project, e.tests)
            told.append("the work is complete" if finished else f"the work stands at {self.standing(project)}")
        happened: list[Effect] = []
        totals: Counter[str] = Counter()
        for index, who in enumerate(sheets.members(state, e)):
            test = e.tests[index] if e.tests else None
            told += self._apply(turn, e, who, test, self._earned(test, finished), happened, totals)
        subject = "The party" if self.scope == "group" else sheets.actor(state, e).name
        opening = f"{subject} returns from “{self.label(state, e)}”"
        text = " ".join(map(sentence, [opening, *map(capital, told or ["nothing comes of it"])]))
        news = (rulebook(state).effects[key].news(total) for key, total in totals.items())
        tell(turn, e, text, news=next(filter(None, news), None))

    def _earned(self, test: Test | None, finished: bool | None) -> list[Effect]:
        """`finished` is None unless it is an extended test."""
        definition, failed = self.definition, test is not None and not test.success
        succeeded = not failed if finished is None else finished
        return [
            *(definition.success if succeeded else ()),
            *(definition.failure if failed and not finished else ()),
            *(definition.critical if test and test.critical else ()),
            *(definition.fumble if test and test.fumble else ()),
        ]

    def _apply(
        self,
        turn: Turn,
        e: Endeavour,
        who: Character,
        test: Test | None,
        earned: list[Effect],
        happened: list[Effect],
        totals: Counter[str],
    ) -> list[str]:
        """One member's effects. `happened` collects those that happen once for the party, `totals` all amounts."""
        state, told = turn.state, []

        def amount(effect: Effect) -> int:
            return self._number(state, e, effect.amount) * (abs(test.levels) if effect.per_sl and test else 1)

        for effect in earned:
            sort = rulebook(state).effects[effect.effect]
            together = [each for each in earned if each.effect == effect.effect] if sort.summed else [effect]
            if effect is not together[0] or any(effect is each for each in happened):
                continue
            if sort.shared(effect):
                happened.append(effect)
            name = " ".join(self._words(state, e, effect.name).split())[: sort.longest].rstrip()
            use = EffectUse(who, name, sum(map(amount, together)), effect)
            totals[sort.key] += use.amount
            told.append(sort.apply(turn, use))
        return told
