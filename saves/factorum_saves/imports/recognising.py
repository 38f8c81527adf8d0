"""Telling which of a campaign's characters and factions a file means, though either side may have renamed them."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from factorum_core.common.merging import parts, record
from factorum_core.common.merging.merge import Incoming
from factorum_core.engine.sheet_parts import Figure, Part
from factorum_core.model.categories import FACTIONS
from factorum_core.model.log import Entry
from factorum_core.model.records import Id
from factorum_core.model.state import Character, Faction, State
from factorum_core.model.text import find, fold
from factorum_saves.imports import former_names


class Renamed(NamedTuple):
    """A faction that a file has under a new name."""

    faction: Faction
    before: Figure
    now: Figure


class Recogniser:
    def __init__(self, state: State, log: Iterable[Entry]) -> None:
        self.state, self._entries = state, log
        self._by_ref: dict[str, Character] = {}
        self._by_name: dict[str, Character] = {}  # as the last import had it
        self._factions: dict[str, Id] = {}  # likewise
        of_factions = {part.key for part in parts.of_a_character(state) if part.of_factions}
        for who in state.characters:
            for base in record.load(state, who.id).values():
                self.note(who, base)
                self._factions |= {fold(it.name): it.id for it in base.figures if it.part in of_factions}

    def note(self, who: Character, sheet: Incoming | record.Base) -> None:
        self._by_name[fold(sheet.name)] = who
        if sheet.ref:
            self._by_ref[sheet.ref] = who

    @cached_property
    def _log(self) -> list[Entry]:
        return list(self._entries)

    @cached_property
    def _bearers(self) -> dict[str, Character]:
        """The last resort: a name that no record holds, as of a character whom 0.1.0 imported, is only in the log."""
        return former_names.bearers(self.state, self._log)

    @cached_property
    def _with_money(self) -> set[Id]:
        return {balance.owner_id for entry in self._log for balance in entry.balances if balance.value}

    def was_called(self, who: Character, name: str) -> bool:
        return self._bearers.get(fold(name)) is who

    def had_money(self, who: Character) -> bool:
        return who.id in self._with_money

    def characters(self, sheets: Sequence[Incoming]) -> list[Character | None]:
        """By the file's own id, else by name, else by a former name of someone whom the file does not also name."""
        namesakes: dict[str, list[Character]] = {}
        for each in self.state.characters:
            namesakes.setdefault(fold(each.name), []).append(each)
        found = [self._by_ref.get(it.ref) or find(namesakes.get(fold(it.name), ()), it.name) for it in sheets]
        taken = {who.id for who in found if who}
        for at, sheet in enumerate(sheets):
            if found[at] is None:
                who = self._by_name.get(fold(sheet.name)) or self._bearers.get(fold(sheet.name))
                if who and who.id not in taken:
                    found[at] = who
                    taken.add(who.id)
        return found

    def faction_now(self, name: str) -> str:
        """What the campaign calls the faction that files call so."""
        faction = FACTIONS.by_id(self.state, self._factions.get(fold(name), ""))
        return faction.name if faction else name

    def link_factions(self, sheet: Incoming, base: record.Base | None, part: Part) -> list[Renamed]:
        """Give each figure its faction's id: by its name or, if that is no other faction's, by the file's own id."""
        figures = [each for each in sheet.figures if each.part == part.key]
        listed = {fold(each.name) for each in figures}
        earlier = [*(described for _, described in sheet.marks), *(base.figures if base else ())]
        gone = {it.ref: it for it in earlier if it.part == part.key and it.ref and fold(it.name) not in listed}
        renamed = []
        for figure in figures:
            figure.id = self._factions.get(fold(figure.name), "")
            before = gone.get(figure.ref)
            if before is None or (faction := FACTIONS.by_id(self.state, before.id)) is None:
                continue
            namesake = FACTIONS.by_id(self.state, figure.id) or FACTIONS.find(self.state, figure.name)
            if namesake is None or namesake is faction:
                figure.id = faction.id
                renamed.append(Renamed(faction, before, figure))
                if not part.secret:
                    self._factions[fold(before.name)] = self._factions[fold(figure.name)] = faction.id
        return renamed
