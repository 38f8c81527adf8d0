"""Turning what files say into commands, each tried at once on a copy of the campaign."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import count as counting

import msgspec

from factorum_core.common import characters, rename
from factorum_core.common.homebrew.define import DEFINITION, homebrew
from factorum_core.common.merging import changes, parts, record
from factorum_core.common.merging.merge import Incoming, Merge
from factorum_core.common.merging.rows import Row
from factorum_core.common.merging.three_way import Conflict, Settle, Take, takes_files_name
from factorum_core.engine.apply import apply, highest_face
from factorum_core.engine.commands import Command
from factorum_core.engine.rulebook import rulebook
from factorum_core.engine.sheet_parts import Part
from factorum_core.language.parsing import parse
from factorum_core.language.spelling import spell
from factorum_core.model.categories import CHARACTERS, FACTIONS
from factorum_core.model.definitions import Definition
from factorum_core.model.errors import Refusal
from factorum_core.model.log import Balance, Entry
from factorum_core.model.records import Id
from factorum_core.model.sheet_records import Base, Bases, Figure
from factorum_core.model.state import Character, State
from factorum_core.model.text import count, figure, find, fold, listing, same
from factorum_saves.contents import Contents, Replacement, Role, at
from factorum_saves.imports import disputes, entering, thing_entering, thing_headings
from factorum_saves.imports.recognising import Recogniser
from factorum_saves.imports.thing_merge import ThingMerge

LINES_PER_REPORT = 200
NAMED_IN_SUMMARY = 8
CHANGES_IN_SUMMARY = 12  # of each character
CHARACTERS_NAME = Row(Part(key="name", title="Name", read=lambda _, __: ()), campaign=Figure("name", "", None))


class ImportPlan:
    def __init__(
        self,
        state: State,
        log: Iterable[Entry],
        progress: Callable[[str], None],
        take: Take | None,
        answers: disputes.Answers,
        matches: Mapping[str, str],
    ) -> None:
        self.state = state.copy()
        self.recogniser = Recogniser(self.state, log)
        self.progress, self.take, self.answers = progress, take, answers
        self.matches = {fold(in_file): CHARACTERS.named(self.state, here) for in_file, here in matches.items()}
        self.lines: list[str] = []
        self.imported: dict[Id, Bases] = {}
        self.conflicts: list[disputes.Dispute] = []
        self.read: list[str] = []
        self.read_without_change: list[str] = []  # the files that change nothing, which are listed last
        self.left_out: list[str] = []
        self.secret: list[str] = []
        self.secret_titles: list[str] = []
        self.things: list[str] = []  # what the tables of things changed, as players may know it
        self.characters: dict[Id, str] = {}  # those who are new or changed, each as the log tells it
        self.unchanged: dict[Id, str] = {}
        self.roles: dict[str, str] = {}  # who fills each
        self.endeavours: dict[str, str] = {}
        self._file = ""
        self._earlier: dict[Id, tuple[str, Incoming]] = {}  # the last file of this import to speak of each sheet
        self._asked: dict[str, int] = {}  # how many conflicts have had each description

    def enter(self, name: str, contents: Contents) -> None:
        self._file = name
        read_before, lines_before = len(self.read), len(self.lines)
        self.read += [f"{name}: {contents.kind}", *(f"  {remark}" for remark in contents.remarks)]
        self.left_out += [f"{name}: {line}" for line in contents.left_out]
        known = self.recogniser.characters([sheet for _, sheet in contents.sheets], self._whose)
        for number, ((place, sheet), who) in enumerate(zip(contents.sheets, known, strict=True), 1):
            self.progress(f"Checking {name}: character {number:,} of {len(contents.sheets):,}")
            with at(place):
                self._character(sheet, who)
        if contents.role:
            self._role(contents.role)
        self.secret += contents.secret
        self.secret_titles += filter(None, [contents.secret_title])
        if contents.replacement:
            self._replace(contents.replacement)
        for definition in contents.definitions:
            with at(definition.key):
                self._definition(definition)
        if len(self.lines) == lines_before and not (
            contents.role or contents.is_of_things
        ):  # its place could tell a secret
            self.read_without_change += self.read[read_before:]
            del self.read[read_before:]

    def enter_things(self, files: Sequence[tuple[str, Contents]]) -> None:
        """Enter the tables of things in all the files. They come after the characters, whom they may name."""
        merges = {
            key: ThingMerge(self.state, headings, partial(self._settle_thing, headings.table.title))
            for key, headings in thing_headings.of_rulebook(rulebook(self.state)).items()
        }
        tables = [(name, things) for name, contents in files for things in contents.things]
        for name, things in sorted(tables, key=lambda pair: pair[1].only_adds):
            merges[things.table.key].add(name, things)
        balances: dict[str, Balance] = {}

        def do(command: Command) -> list[Entry]:
            if len(self.lines) % LINES_PER_REPORT == 0:
                self.progress(f"Checking row {len(self.lines):,}")
            entries = self._do(command)
            balances.update(
                {balance.account: balance for entry in entries for balance in entry.balances if not balance.owner_id}
            )
            return entries

        for entered in thing_entering.enter([merge for merge in merges.values() if merge.changes or merge.listed], do):
            merge = entered.merge
            self.state.imported[merge.owner] = self.imported[merge.owner] = merge.record()
            (self.secret if merge.table.hidden else self.read).extend(entered.account())
            self.secret_titles += [merge.table.title] if merge.table.hidden else []
            self.things += filter(None, [entered.summary()])
        moved = (account for account in rulebook(self.state).accounts if account.key in balances)
        self.read += [f"{account.title} will stand at {figure(balances[account.key].value)}" for account in moved]

    def summary(self) -> str:
        people = _few(list((self.characters or self.unchanged).values()), "character")
        roles = [f"the {title} {name}" for title, name in self.roles.items()]
        endeavours = _few([f"the endeavour {title}" for title in self.endeavours.values()], "endeavour")
        return f"Imported {listing([*people, *roles, *endeavours, *self.things]) or 'nothing new for players to see'}."

    def _replace(self, new: Replacement) -> None:
        earlier = self.roles.setdefault(new.title, new.name)
        if earlier != new.name:
            raise Refusal(f"a campaign has one {new.title}, and an earlier file names {earlier}")
        self.read.append(f"  The {new.title} {new.name}" + (f", in place of {new.was}" if new.was else ""))
        self._do(new.command)

    def _do(self, command: Command) -> list[Entry]:
        """Run a command by way of its line, so that whatever saving would refuse is refused now."""
        line = spell(command)
        self.lines.append(line)
        return apply(self.state, parse(self.state, line), highest_face).entries

    def _settle(self, who: Character, title: str, conflict: Conflict) -> Take:
        earlier = self._earlier[who.id][0] if conflict.between_files else ""
        return self._answer(disputes.describe(self.state, title, conflict, self._file, earlier))

    def _settle_thing(self, title: str, file: str, conflict: Conflict) -> Take:
        return self._answer(disputes.describe(self.state, title, conflict, file, ""))

    def _answer(self, dispute: disputes.Dispute) -> Take:
        self._asked[dispute.key] = repeat = self._asked.get(dispute.key, 0) + 1
        dispute = dispute._replace(key=f"{dispute.key}/{repeat}")
        if answer := disputes.answer(dispute, self.answers, self.take):
            return answer
        self.conflicts.append(dispute)
        return Take.CAMPAIGN

    def _whose(self, sheet: Incoming, candidates: Sequence[Character | None]) -> Character | None:
        if match := self.matches.get(fold(sheet.name)):
            return match
        dispute, meanings = disputes.identity(sheet, self._file, candidates)
        if self.answers.get(dispute.key) not in meanings:
            self.conflicts.append(dispute)
        return meanings.get(self.answers.get(dispute.key, ""), candidates[-1])

    def _factions(self, sheet: Incoming, base: Base | None, part: Part, settle: Settle) -> list[str]:
        """Match a sheet's factions, and follow its renames. A name from a secret part is never made public."""
        changed = []
        for faction, before, now in self.recogniser.link_factions(sheet, base, part):
            was = faction.name
            if not part.secret and takes_files_name(Row(part, before), before.name, was, now.name, settle):
                self._do(rename.rename(rename.WHAT(FACTIONS.key), rename.NAME(was), rename.TO(now.name)))
                changed.append(f"rename {was} to {now.name}")
        return changed

    def _merge(
        self, who: Character, title: str, sheet_parts: Sequence[Part], sheet: Incoming, *, new: bool = False
    ) -> list[tuple[Part, str]]:
        """Enter one sheet, remember it, and say what changed."""
        bases = record.load(self.state, who.id)
        base, earlier = bases.get(sheet.source), self._earlier.get(who.id)
        settle = partial(self._settle, who, title)
        changed = [
            (part, text)
            for part in sheet_parts
            if part.of_factions
            for text in self._factions(sheet, base, part, settle)
        ]
        merge = Merge(
            self.state,
            who,
            sheet_parts,
            base,
            sheet,
            settle,
            lambda: not new and self.recogniser.has_played(CHARACTERS.by_id(self.state, who.id)),
            file_wins=self.take is Take.FILE,
            earlier=earlier[1] if earlier else None,
        )
        changed += entering.enter(
            self.state, who, merge.values(), self._do, self.recogniser.faction_now, settle, new=new
        )
        self.state.imported[who.id] = self.imported[who.id] = bases | {sheet.source: merge.new_base()}
        self._earlier[who.id] = self._file, sheet
        return changed

    def _by_heading(self, changed: list[tuple[Part, str]]) -> list[str]:
        return [f"{title}: {', '.join(texts)}" for title, texts in changes.grouped(self.state, changed).items()]

    def _takes_name(self, who: Character, sheet: Incoming) -> bool:
        base = record.load(self.state, who.id).get(sheet.source)
        if base is None or same(base.name, sheet.name) or find(self.state.characters, sheet.name):
            return False
        if not same(base.name, who.name) and self.recogniser.was_called(who, sheet.name):
            return False  # the file is only behind the campaign
        settle = partial(self._settle, who, who.name)
        return takes_files_name(CHARACTERS_NAME, base.name, who.name, sheet.name, settle)

    def _character(self, sheet: Incoming, who: Character | None) -> None:
        new, status = who is None, "new"
        if who is None:
            numbered = (f"{sheet.name} ({number})" if number > 1 else sheet.name for number in counting(1))
            name = next(name for name in numbered if not find(self.state.characters, name))
            self._do(characters.character(characters.NAME(name)))
            who = self.state.characters[-1]
        was = who.name
        if self._takes_name(who, sheet):
            self._do(rename.rename(rename.WHAT(CHARACTERS.key), rename.NAME(was), rename.TO(sheet.name)))
        changed = self._merge(who, who.name, parts.of_a_character(self.state, dropped_too=True), sheet, new=new)
        if not new:
            status = "updated" if changed or was != who.name else "no change"
            if other := next((name for name in (was, sheet.name) if not same(name, who.name)), None):
                status += f", once {other}"
        self.read += [f"  {who.name} ({status})", *(f"    {line}" for line in self._by_heading(changed))]
        details = [] if was == who.name else [f"once {was}"]
        details += self._by_heading(changed[:CHANGES_IN_SUMMARY])
        if len(changed) > CHANGES_IN_SUMMARY:
            details.append(f"{len(changed) - CHANGES_IN_SUMMARY:,} more")
        if new:
            self.characters[who.id] = who.name
        elif details:
            self.characters[who.id] = f"{who.name} ({'; '.join(details)})"
        else:
            self.unchanged[who.id] = who.name

    def _role(self, role: Role) -> None:
        name = role.incoming.name
        earlier = self.roles.setdefault(role.title, name)
        if not same(earlier, name):
            raise Refusal(f"a campaign has one {role.title}, and an earlier file names {earlier}")
        stand_in = Character(role.word, role.word)
        shown = (part for part in role.parts if not part.secret)
        new = not any(figure.value for part in shown for figure in part.read(self.state, stand_in))
        changed = self._merge(stand_in, f"The {role.title}", role.parts, role.incoming, new=new)
        public = self._by_heading([(part, text) for part, text in changed if not part.secret])
        self.read += [f"  The {role.title}, {name}", *(f"    {line}" for line in public)]
        self.secret += [
            f"The {role.title}'s {line}" for line in self._by_heading([it for it in changed if it[0].secret])
        ]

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


def _few(names: list[str], noun: str) -> list[str]:
    return names if len(names) <= NAMED_IN_SUMMARY else [count(len(names), noun)]
