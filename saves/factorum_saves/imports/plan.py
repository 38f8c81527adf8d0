"""Turning what files say into commands, each tried at once on a copy of the campaign."""

from collections import Counter
from collections.abc import Callable

import msgspec

from factorum_core import house, sheets
from factorum_core.engine import apply as engine
from factorum_core.language import syntax as language
from factorum_core.model.definitions import Recipe
from factorum_core.model.errors import Refusal
from factorum_core.model.state import Character, State, Value
from factorum_core.model.text import count, figure, find, listing, same, signed
from factorum_saves.imports.contents import Contents, Sheet, at

NAMED_IN_SUMMARY = 8
BELONGINGS: dict[str, tuple[str, Callable[[Character], list[str]]]] = {
    "item": ("Items", lambda who: [each.name for each in who.items]),
    "injury": ("Injuries", lambda who: who.injuries),
    "augmetic": ("Augmetics", lambda who: who.augmetics),
}


class ImportPlan:
    def __init__(self, state: State, progress: Callable[[str], None]) -> None:
        self.state = state.copy()
        self.progress = progress
        self.lines: list[str] = []
        self.read: list[str] = []
        self.left_out: list[str] = []
        self.secret: list[str] = []
        self.characters: list[str] = []
        self.patron: str | None = None
        self.endeavours: dict[str, str] = {}

    def enter(self, name: str, contents: Contents) -> None:
        self.read += [f"{name}: {contents.kind}", *(f"  {remark}" for remark in contents.remarks)]
        self.left_out += [f"{name}: {line}" for line in contents.left_out]
        for number, sheet in enumerate(contents.sheets, 1):
            self.progress(f"Checking {name}: character {number:,} of {len(contents.sheets):,}")
            with at(sheet.place):
                self._character(sheet)
        if contents.patron:
            self._patron(contents.patron)
        self.secret += contents.secret
        for recipe in contents.recipes:
            with at(recipe.key):
                self._recipe(recipe)

    def summary(self) -> str:
        people = _few(list(dict.fromkeys(self.characters)), "character")
        patron = [f"the Patron {self.patron}"] if self.patron else []
        endeavours = _few([f"the endeavour {title}" for title in self.endeavours.values()], "endeavour")
        return f"Imported {listing([*people, *patron, *endeavours])}."

    def _do(self, verb: str, **values: Value | None) -> None:
        line = language.line(verb, **values)
        engine.apply(self.state, language.parse(self.state, line), lambda sides: sides)
        self.lines.append(line)

    def _tell(self, heading: str, told: list[str]) -> None:
        if told:
            self.read.append(f"    {heading}: {', '.join(told)}")

    def _character(self, sheet: Sheet) -> None:
        known = sheets.answering_to(self.state, sheet.name)
        name = known.name if known else sheet.name
        details = [self._detail(key, value, known) for key, value in sheet.details.items()]
        status = "new" if known is None else "updated" if same(name, sheet.name) else f"updated, once {sheet.name}"
        self.read.append(f"  {name} ({status}){': ' if details else ''}{', '.join(details)}")
        self._do("character", name=name, **sheet.details)
        self.characters.append(name)
        who = sheets.character(self.state, name)
        self._skills(who, sheet)
        for faction, value in sheet.influence.items():
            self._do("influence", who=name, faction=faction, value=value)
        self._tell("Influence", [f"{faction} {signed(value)}" for faction, value in sheet.influence.items()])
        for contact in sheet.contacts:
            self._do("contact", who=name, name=contact.name, faction=contact.faction, influence=contact.influence)
        self._tell("Contacts", [f"{each.name} ({each.faction}) {signed(each.influence)}" for each in sheet.contacts])
        for verb, names in sheet.belongings.items():
            self._belongings(who, verb, names)

    def _detail(self, key: str, value: Value, known: Character | None) -> str:
        def shown(value: object) -> str:
            if isinstance(value, bool):
                return "yes" if value else "no"
            return figure(value) if isinstance(value, int) else str(value)

        label = {"solars": self.state.house[house.CURRENCY], "fate": "Fate"}.get(key, key.replace("_", "-"))
        was = getattr(known, key, value)
        return f"{label} {shown(value)}" + (f" (was {shown(was)})" if was != value else "")

    def _skills(self, who: Character, sheet: Sheet) -> None:
        told = []
        for skill, (total, advances) in sheet.skills.items():
            if total is None and find(who.skills, skill) is None:
                if advances:
                    raise Refusal(f"{who.name} has advances in {skill} but no total; give the total too")
                continue
            self._do("skill", who=who.name, skill=skill, total=total, advances=advances)
            trained = f" [{count(advances, 'advance')}]" if advances or (total is None and advances == 0) else ""
            told.append(f"{skill}{'' if total is None else f' {total}'}{trained}")
        self._tell("Skills", told)

    def _belongings(self, who: Character, verb: str, names: list[str]) -> None:
        """Add only as many of each name as the sheet lacks."""
        heading, held_by = BELONGINGS[verb]
        held = Counter(name.casefold() for name in held_by(who))
        for name in names:
            held[name.casefold()] -= 1
            if held[name.casefold()] < 0:
                self._do(verb, who=who.name, name=name, another=True)
        self._tell(heading, [name if many == 1 else f"{name} ×{many}" for name, many in Counter(names).items()])

    def _patron(self, sheet: Sheet) -> None:
        if self.patron and not same(self.patron, sheet.name):
            raise Refusal(f"a campaign has one Patron, and an earlier file names {self.patron}")
        self.patron, old = sheet.name, self.state.patron.name
        self.read.append(
            f"  The Patron is {sheet.name}" + (f" (was {old})" if old and not same(old, sheet.name) else "")
        )
        self._do("patron", name=sheet.name)
        for faction, value in sheet.influence.items():
            self._do("influence", who=sheets.PATRON, faction=faction, value=value)
            self.secret.append(f"The Patron's Influence with {faction}: {signed(value)}")

    def _recipe(self, recipe: Recipe) -> None:
        if recipe.key in self.endeavours:
            raise Refusal("this import defines it twice")
        self.endeavours[recipe.key] = recipe.title
        status = "revised" if find(self.state.recipes, recipe.key) else "new"
        test = recipe.test
        tested = f"{test.difficulty} {test.skill}" if test else "no test"
        extended = f", extended to {test.needed} SL" if test and test.needed else ""
        self.read.append(f"  {recipe.title} ({status}): declare {recipe.key}; {recipe.scope}, {tested}{extended}")
        self._do("homebrew", recipe=msgspec.json.encode(recipe).decode())


def _few(names: list[str], noun: str) -> list[str]:
    return names if len(names) <= NAMED_IN_SUMMARY else [count(len(names), noun)]
