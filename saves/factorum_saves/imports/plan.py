"""Turning what files say into commands, each tried at once on a copy of the campaign."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property

import msgspec

from factorum_core.common import characters
from factorum_core.common.homebrew.define import DEFINITION, homebrew
from factorum_core.engine import sheets
from factorum_core.engine.apply import apply, highest_face
from factorum_core.engine.commands import Command
from factorum_core.engine.roster_format import Belongings, Detail
from factorum_core.engine.rulebook import rulebook
from factorum_core.language.parsing import parse
from factorum_core.language.spelling import spell
from factorum_core.model.definitions import Definition
from factorum_core.model.errors import Refusal
from factorum_core.model.log import Entry
from factorum_core.model.records import Id, Value
from factorum_core.model.shared_fields import FACTION, SKILL, WHO
from factorum_core.model.state import Character, State
from factorum_core.model.text import count, figure, find, fold, listing, same, signed
from factorum_saves.imports import former_names
from factorum_saves.imports.contents import Contents, Role, Sheet, at

NAMED_IN_SUMMARY = 8


class ImportPlan:
    def __init__(self, state: State, log: Iterable[Entry], progress: Callable[[str], None]) -> None:
        self.state = state.copy()
        self.log = log
        self.progress = progress
        self.lines: list[str] = []
        self.read: list[str] = []
        self.left_out: list[str] = []
        self.secret: list[str] = []
        self.secret_title = ""
        self.characters: list[str] = []
        self.roles: dict[str, str] = {}  # who fills each
        self.endeavours: dict[str, str] = {}

    def enter(self, name: str, contents: Contents) -> None:
        self.read += [f"{name}: {contents.kind}", *(f"  {remark}" for remark in contents.remarks)]
        self.left_out += [f"{name}: {line}" for line in contents.left_out]
        named = {who.id for sheet in contents.sheets if (who := find(self.state.characters, sheet.name))}
        for number, sheet in enumerate(contents.sheets, 1):
            self.progress(f"Checking {name}: character {number:,} of {len(contents.sheets):,}")
            known = find(self.state.characters, sheet.name) or self._renamed(sheet.name, named)
            with at(sheet.place):
                self._character(sheet, known)
        if contents.role:
            self._role(contents.role)
        self.secret += contents.secret
        self.secret_title = contents.secret_title or self.secret_title
        for definition in contents.definitions:
            with at(definition.key):
                self._definition(definition)

    def summary(self) -> str:
        people = _few(list(dict.fromkeys(self.characters)), "character")
        roles = [f"the {title} {name}" for title, name in self.roles.items()]
        endeavours = _few([f"the endeavour {title}" for title in self.endeavours.values()], "endeavour")
        return f"Imported {listing([*people, *roles, *endeavours])}."

    def _do(self, command: Command) -> None:
        """By way of its line, so that whatever saving would refuse is refused now."""
        line = spell(command)
        apply(self.state, parse(self.state, line), highest_face)
        self.lines.append(line)

    def _tell(self, heading: str, told: list[str]) -> None:
        if told:
            self.read.append(f"    {heading}: {', '.join(told)}")

    @cached_property
    def _bearers(self) -> dict[str, Character]:
        return former_names.bearers(self.state, self.log)

    def _renamed(self, name: str, named: set[Id]) -> Character | None:
        """Whoever once had this name, unless the file also has them under today's."""
        who = self._bearers.get(fold(name))
        return who if who and who.id not in named else None

    def _character(self, sheet: Sheet, known: Character | None) -> None:
        name = known.name if known else sheet.name
        details = [self._detail(column, value, known) for column, value in sheet.details.items()]
        status = "new" if known is None else "updated" if same(name, sheet.name) else f"updated, once {sheet.name}"
        self.read.append(f"  {name} ({status}){': ' if details else ''}{', '.join(details)}")
        given = (column.field(value) for column, value in sheet.details.items())
        self._do(characters.character(characters.NAME(name), *given))
        self.characters.append(name)
        who = sheets.character(self.state, name)
        self._skills(who, sheet)
        for standing, figures in sheet.standings.items():
            for faction, value in figures.items():
                self._do(standing.verb(WHO(name), FACTION(faction), standing.field(value)))
            self._tell(standing.title, [f"{faction} {signed(value)}" for faction, value in figures.items()])
        for each in sheet.contacts:
            given_as = (characters.CONTACT(each.name), FACTION(each.faction), each.field(each.regard))
            self._do(characters.contact(WHO(name), *given_as))
        self._tell("Contacts", [f"{each.name} ({each.faction}) {signed(each.regard)}" for each in sheet.contacts])
        for column, names in sheet.belongings.items():
            self._belongings(who, column, names)

    def _detail(self, column: Detail, value: Value, known: Character | None) -> str:
        label = column.currency(self.state) if column.currency else column.title
        was = column.held(known) if known else value
        return f"{label} {_shown(value)}" + (f" (was {_shown(was)})" if was != value else "")

    def _skills(self, who: Character, sheet: Sheet) -> None:
        told = []
        for skill, (total, advances) in sheet.skills.items():
            if total is None and find(who.skills, skill) is None:
                if advances:
                    raise Refusal(f"{who.name} has advances in {skill} but no total; give the total too")
                continue
            figures = (characters.TOTAL(total), characters.ADVANCES(advances))
            self._do(characters.skill(WHO(who.name), SKILL(skill), *figures))
            trained = f" [{count(advances, 'advance')}]" if advances or (total is None and advances == 0) else ""
            told.append(f"{skill}{'' if total is None else f' {total}'}{trained}")
        self._tell("Skills", told)

    def _belongings(self, who: Character, column: Belongings, names: list[str]) -> None:
        """Add only as many of each name as the sheet lacks."""
        held = Counter(fold(each.name) for each in column.held(who))
        for name in names:
            held[fold(name)] -= 1
            if held[fold(name)] < 0:
                self._do(column.verb(WHO(who.name), column.field(name), characters.ANOTHER(True)))
        self._tell(column.title, [name if many == 1 else f"{name} ×{many}" for name, many in Counter(names).items()])

    def _role(self, role: Role) -> None:
        earlier = self.roles.setdefault(role.title, role.name)
        if not same(earlier, role.name):
            raise Refusal(f"a campaign has one {role.title}, and an earlier file names {earlier}")
        was = f" (was {role.was})" if role.was and not same(role.was, role.name) else ""
        self.read.append(f"  The {role.title} is {role.name}{was}")
        for command in role.commands:
            self._do(command)

    def _definition(self, definition: Definition) -> None:
        key, test = definition.key, definition.test
        if key in self.endeavours:
            raise Refusal("this import defines it twice")
        self.endeavours[key] = definition.title
        status = "revised" if find(self.state.definitions, key) else "new"
        tested = f"{test.difficulty} {test.skill}" if test else "no test"
        levels = rulebook(self.state).lead.rules.levels
        extended = f", extended to {test.needed} {levels}" if test and test.needed else ""
        self.read.append(f"  {definition.title} ({status}): declare {key}; {definition.scope}, {tested}{extended}")
        self._do(homebrew(DEFINITION(msgspec.json.encode(definition).decode())))


def _shown(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return figure(value) if isinstance(value, int) else str(value)


def _few(names: list[str], noun: str) -> list[str]:
    return names if len(names) <= NAMED_IN_SUMMARY else [count(len(names), noun)]
