"""Playing a homebrew endeavour from its definition."""

from factorum_core.common import effects
from factorum_core.common.homebrew.validate import borrowed_from, check_playable
from factorum_core.engine import projects, sheets
from factorum_core.engine.game import EffectUse, HomebrewEffect
from factorum_core.engine.kinds import EndeavourRules, Kind
from factorum_core.engine.rulebook import rulebook
from factorum_core.engine.turn import Turn
from factorum_core.model.checks import Part, Test, difficulty
from factorum_core.model.definitions import PLACEHOLDER, Definition, Effect, FieldType
from factorum_core.model.fields import MAX_TEXT, AnyField, Fields, Name, Number
from factorum_core.model.records import Filled
from factorum_core.model.references import current_link, current_values, links
from factorum_core.model.shared_fields import MEMBER, SKILL
from factorum_core.model.state import Character, Endeavour, Project, State
from factorum_core.model.text import find
from factorum_core.model.wording import DOES, IT, Clause, News, Wording

RETURNS = Wording("returns", "returns from “{endeavour}”.{results:sentences}", news=News(), closes=True)
ABOUT = Wording("about", "{title}: {subjects:commas}")
COMPLETE = Wording("work-complete", "the work is complete")
UNFINISHED = Wording("work-unfinished", "the work stands at {standing}")
NOTHING = Wording("nothing", "nothing comes of it")


MEETS = Wording("meets", effects.REGARDED.log, recap="gains the contact “{contact}” ({regard:signed})")


def always(_: Effect) -> bool:
    return True


def _contact(turn: Turn, use: EffectUse) -> Clause:
    is_known = find(use.who.contacts, use.name)
    contact = effects.meet(turn, use.who, use.name)
    regarded = effects.regard(contact, use.amount)
    return DOES(doer=use.who, deed=regarded if is_known else MEETS(contact=contact, regard=contact.regard))


def _item(turn: Turn, use: EffectUse) -> Clause:
    return DOES(doer=use.who, deed=effects.item(turn, use.who, use.name))


EFFECTS = (
    HomebrewEffect("contact", _contact, counted=True, named=always),
    HomebrewEffect("item", _item, named=always),
    HomebrewEffect(
        "debt",
        lambda turn, use: DOES(doer="the party", deed=effects.debt(turn, use.name)),
        named=always,
        shared=always,
        longest=MAX_TEXT,
    ),
    HomebrewEffect("note", lambda turn, use: IT(it=use.name), named=always, shared=always, longest=MAX_TEXT),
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
        self.routine = tuple(field for field in self._subjects if field.category)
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

    @property
    def in_label(self) -> Fields:
        return tuple(self._subjects)

    def titled(self, state: State, e: Endeavour) -> Clause:
        subjects = [current_link(state, e, field) for field in self._subjects]
        return ABOUT(title=self.title, subjects=subjects) if subjects else IT(it=self.title)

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
        state, results, finished = turn.state, [], None
        if project := self.project(state, e):
            projects.begin(turn, project)
            finished = projects.add_tests(state, project, e.tests)
            results.append(COMPLETE() if finished else UNFINISHED(standing=self.standing(project)))
        happened: list[Effect] = []
        for index, who in enumerate(sheets.members(state, e)):
            test = e.tests[index] if e.tests else None
            results += self._apply(turn, e, who, test, self._earned(test, finished), happened)
        self.tell(turn, e, RETURNS(endeavour=self.titled(state, e), results=results or NOTHING()))

    def _earned(self, test: Test | None, finished: bool | None) -> list[Effect]:
        """The effects that a member's test earns. `finished` is None unless it is an extended test."""
        definition, failed = self.definition, test is not None and not test.success
        succeeded = not failed if finished is None else finished
        return [
            *(definition.success if succeeded else ()),
            *(definition.failure if failed and not finished else ()),
            *(definition.critical if test and test.critical else ()),
            *(definition.fumble if test and test.fumble else ()),
        ]

    def _apply(
        self, turn: Turn, e: Endeavour, who: Character, test: Test | None, earned: list[Effect], happened: list[Effect]
    ) -> list[Clause]:
        """Apply one member's effects. `happened` collects those that happen once for the whole party."""
        state, results = turn.state, []

        def amount(effect: Effect) -> int:
            return self._number(state, e, effect.amount) * (abs(test.levels) if effect.per_sl and test else 1)

        for effect in earned:
            sort = rulebook(state).effects[effect.effect]
            together = [other for other in earned if other.effect == effect.effect] if sort.summed else [effect]
            if effect is not together[0] or any(effect is other for other in happened):
                continue
            if sort.shared(effect):
                happened.append(effect)
            name = " ".join(self._words(state, e, effect.name).split())[: sort.longest].rstrip()
            use = EffectUse(who, name, sum(map(amount, together)), effect)
            results.append(sort.apply(turn, use))
        return results
