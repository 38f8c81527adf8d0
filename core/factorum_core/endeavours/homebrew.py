"""Playing a GM's own endeavour from its recipe."""

from typing import assert_never

from factorum_core import effects, sheets
from factorum_core.endeavours.kind import TEST_FIELDS, Kind, actor, tell
from factorum_core.endeavours.whispers import MEMBER
from factorum_core.engine.turn import Turn
from factorum_core.model.checks import Part, Test, difficulty
from factorum_core.model.definitions import PLACEHOLDER, Effect, FieldType, Recipe
from factorum_core.model.fields import MAX_NAME, MAX_TEXT, SKILL, AnyField, Name, Number, Ref
from factorum_core.model.state import Character, Endeavour, Filled, Item, Project, State
from factorum_core.model.text import capital, sentence

SHARED_EFFECTS = ("debt", "profit", "achievement", "defences", "note")  # these happen once, however many take part


def _field(key: str, sort: FieldType) -> AnyField:
    words = f"the {key.replace('_', ' ')}"
    if sort == "number":
        return Number(key, words, required=True, high=1_000_000)
    return Name(key, words, required=True, ref=None if sort == "text" else Ref(sort))


class Homebrew(Kind):
    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.key, self.title, self.scope = recipe.key, recipe.title, recipe.scope
        self.rule = recipe.rule or "A homebrew endeavour."
        self.fields = tuple(_field(key, sort) for key, sort in recipe.fields.items())
        if recipe.test:
            self.roll_fields = (*TEST_FIELDS, MEMBER) if recipe.scope == "group" else TEST_FIELDS

    def _words(self, e: Endeavour, template: str) -> str:
        return PLACEHOLDER.sub(lambda match: str(e.values[match[1]]), template)

    def _number(self, e: Endeavour, amount: int | str) -> int:
        return amount if isinstance(amount, int) else int(self._words(e, amount))

    def prepare(self, state: State, e: Endeavour) -> None:
        """The skill's name may hold a field, and must still be a name once that is filled in."""
        if self.recipe.test:
            self.test(state, e, actor(state, e))

    def cost(self, state: State, e: Endeavour) -> int:
        return self._number(e, self.recipe.cost)

    def label(self, e: Endeavour) -> str:
        subjects = [e[field] for field in self.fields if isinstance(field, Name)]
        return f"{self.title}: {', '.join(subjects)}" if subjects else self.title

    def doing(self, state: State, e: Endeavour) -> str:
        return f"undertake {self.label(e)}"

    def test(self, state: State, e: Endeavour, who: Character) -> tuple[str, list[Part]]:
        assert self.recipe.test
        return SKILL.parse(self._words(e, self.recipe.test.skill)), difficulty(self.recipe.test.difficulty)

    def project(self, state: State, e: Endeavour) -> Project | None:
        if not (self.recipe.test and self.recipe.test.needed):
            return None
        return sheets.project(state, self.key, self.label(e)) or Project(
            self.label(e), self.key, self.recipe.test.needed
        )

    def resolve(self, turn: Turn, e: Endeavour, command: Filled) -> None:
        state, recipe, project = turn.state, self.recipe, self.project(turn.state, e)
        told: list[str] = []
        finished = None
        if project:
            if project not in state.projects:
                state.projects.append(project)
            finished = effects.progress(state, project, e.tests)
            stands = f"stands at {project.progress} of {project.needed} SL"
            told.append(f"the work {'is complete' if finished else stands}")
        happened: set[int] = set()
        for index, name in enumerate(e.members):
            test = e.tests[index] if e.tests else None
            failed = test is not None and not test.success
            earned = [
                *(recipe.success if (not failed if finished is None else finished) else ()),
                *(recipe.failure if failed and not finished else ()),
                *(recipe.critical if test and test.critical else ()),
                *(recipe.fumble if test and test.fumble else ()),
            ]
            who, money = sheets.character(state, name), [each for each in earned if each.effect == "money"]
            for effect in earned:
                if effect.effect == "money" and effect is not money[0]:
                    continue  # all the money moves at once, and is told as one sum
                amount = sum(self._amount(e, each, test) for each in (money if effect in money else [effect]))
                shared = effect.effect in SHARED_EFFECTS or effect.boon == "superiority"
                if not (shared and id(effect) in happened):
                    happened.add(id(effect))
                    told.append(self._apply(turn, e, who, effect, amount))
        opening = f"{'The party' if self.scope == 'group' else e.who} returns from “{self.label(e)}”"
        tell(turn, e, " ".join(map(sentence, [opening, *map(capital, told or ["nothing comes of it"])])))

    def _amount(self, e: Endeavour, effect: Effect, test: Test | None) -> int:
        return self._number(e, effect.amount) * (abs(test.sl) if effect.per_sl and test else 1)

    def _apply(self, turn: Turn, e: Endeavour, who: Character, effect: Effect, amount: int) -> str:
        state, name = turn.state, " ".join(self._words(e, effect.name).split())
        name = name[: MAX_TEXT if effect.effect in ("debt", "note") else MAX_NAME].rstrip()
        match effect.effect:
            case "money":
                return f"{who.name} {effects.money(turn, who, max(amount, -who.solars))}"
            case "influence":
                return f"{who.name} {effects.influence(state, who, name, amount)}"
            case "contact":
                return f"{who.name} {effects.contact(who, name, amount)}"
            case "boon" if effect.boon == "superiority":
                return f"the party {effects.boon(state, effect.boon)}"
            case "boon":
                subject = effects.encounter(state, name) if effect.boon == "influence" else name
                return f"{who.name} {effects.boon(who, effect.boon, subject or None)}"
            case "item":
                return f"{who.name} {effects.item(who, Item(name))}"
            case "injury":
                return f"{who.name} {effects.injury(who, name)}"
            case "debt":
                return f"the party {effects.debt(state, name)}"
            case "profit":
                return effects.profit(turn, amount)
            case "achievement":
                return effects.achievement(state, max(amount, -state.achievement))
            case "defences":
                return effects.defences(state, amount)
            case "note":
                return name
            case _:
                assert_never(effect.effect)
