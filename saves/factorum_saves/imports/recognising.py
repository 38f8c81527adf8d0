"""Telling which of a campaign's characters and factions a file means, though either side may have renamed them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from factorum_core.common.merging import parts, record
from factorum_core.common.merging.merge import Incoming
from factorum_core.common.rename import renaming
from factorum_core.engine.sheet_parts import Part
from factorum_core.model.categories import FACTIONS
from factorum_core.model.log import Entry, Topic
from factorum_core.model.records import Id, Value
from factorum_core.model.sheet_records import Base, Figure
from factorum_core.model.state import Character, Faction, State
from factorum_core.model.text import find, fold, same


class Renamed(NamedTuple):
    """A faction that a file has under a new name."""

    faction: Faction
    before: Figure
    now: Figure


Choose = Callable[[Incoming, Sequence[Character | None]], Character | None]
"""Asks the GM which of these a sheet belongs to. None is someone new."""


def _actor_id(ref: str) -> str:
    return ref.rpartition(".")[2]


def _figures(figures: Iterable[Figure]) -> set[tuple[str, str, Value | None]]:
    """The figures without their traits, which a spreadsheet does not give."""
    return {(it.part, fold(it.name), it.value if type(it.value) in (int, str) else None) for it in figures}


class Recogniser:
    def __init__(self, state: State, log: Iterable[Entry]) -> None:
        self.state, self._entries = state, log
        of_factions = {part.key for part in parts.of_a_character(state) if part.of_factions}
        bases = (base for who in state.characters for base in record.load(state, who.id).values())
        # by the name that the last import had for each
        self._factions = {fold(it.name): it.id for base in bases for it in base.figures if it.part in of_factions}

    @cached_property
    def _log(self) -> list[Entry]:
        return list(self._entries)

    @cached_property
    def _bearers(self) -> dict[str, Character]:
        """The last resort: a name that no record holds, as of a character whom 0.1.0 imported, is only in the log."""
        return bearers(self.state, self._log)

    @cached_property
    def _played(self) -> set[Id]:
        """Everyone to whom more has happened than the filling in of a sheet: play, a removal or an emptied purse."""
        played = {balance.owner_id for entry in self._log for balance in entry.balances if not balance.value}
        eventful = (entry for entry in self._log if entry.topic is not Topic.SHEET or len(entry.ids) > len(entry.who))
        return played.union(*(entry.ids for entry in eventful))

    def was_called(self, who: Character, name: str) -> bool:
        return self._bearers.get(fold(name)) is who

    def has_played(self, who: Character | None) -> bool:
        """Whether a character has a past in the campaign, or with None whether anyone has."""
        return who.id in self._played if who else bool(self._played)

    def characters(self, sheets: Sequence[Incoming], choose: Choose) -> list[Character | None]:
        """Whose each sheet of one file is. The surest are matched first, and the GM is asked about what is left."""
        known: defaultdict[str, list[Character]] = defaultdict(list)
        for who in self.state.characters:
            known[f"name/{fold(who.name)}"].append(who)
            for source, base in record.load(self.state, who.id).items():
                for key in (f"ref/{_actor_id(base.ref)}", f"{source}/{fold(base.name)}", f"any/{fold(base.name)}"):
                    known[key].append(who)
        candidates = [self._candidates(sheet, known) for sheet in sheets]

        def doubt(at: int) -> tuple[int, bool, bool]:
            people, sheet = candidates[at], sheets[at]
            changed = len(people) > 1 and not self._unchanged(people[0], sheet)
            return len(people), changed, not any(who and same(who.name, sheet.name) for who in people)

        found: list[Character | None] = [None] * len(sheets)
        taken: set[Id] = set()
        for at in sorted(range(len(sheets)), key=doubt):
            free = [who for who in candidates[at] if who is None or who.id not in taken]
            if len(free) > 1 and not (free[-1] and self._unchanged(free[0], sheets[at])):
                free = [choose(sheets[at], free)]
            if free and (owner := free[0]):
                found[at] = owner
                taken.add(owner.id)
        return found

    def _candidates(self, sheet: Incoming, known: Mapping[str, list[Character]]) -> list[Character | None]:
        """Who bore the sheet's name at the last import, and who bears it now. None is someone new."""
        if sheet.ref and (by_ref := known[f"ref/{_actor_id(sheet.ref)}"]):
            return [by_ref[-1]]

        def has_another_actor(who: Character) -> bool:
            base = record.load(self.state, who.id).get(sheet.source)
            return bool(sheet.ref and base and base.ref)

        name = fold(sheet.name)
        now, then = find(known[f"name/{name}"], sheet.name), known[f"{sheet.source}/{name}"]
        if now and has_another_actor(now):
            return [now, None]
        if now and any(who is now for who in then):
            return [now]
        if not now:
            then = then or known[f"any/{name}"] or ([self._bearers[name]] if name in self._bearers else [])
        return [*[who for who in then if not has_another_actor(who)][-1:], *([now] if now else [])]

    def _unchanged(self, who: Character | None, sheet: Incoming) -> bool:
        """Whether the sheet is the very one that was last imported for this character, name and all."""
        base = record.load(self.state, who.id).get(sheet.source) if who else None
        return base is not None and same(base.name, sheet.name) and _figures(sheet.figures) <= _figures(base.figures)

    def faction_now(self, name: str) -> str:
        """What the campaign calls the faction that files call so."""
        faction = FACTIONS.by_id(self.state, self._factions.get(fold(name), ""))
        return faction.name if faction else name

    def link_factions(self, sheet: Incoming, base: Base | None, part: Part) -> list[Renamed]:
        """Give each figure its faction's id: by its name or, if that is no other faction's, by the file's own id."""
        figures = [figure for figure in sheet.figures if figure.part == part.key]
        listed = {fold(figure.name) for figure in figures}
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


def bearers(state: State, log: Iterable[Entry]) -> dict[str, Character]:
    """By each folded name in the log, the last character to bear it who is still in the campaign."""
    characters = {who.id: who for who in state.characters}
    named = (pair for entry in log for pair in _names(entry))
    return {fold(name): characters[owner] for name, owner in named if owner in characters}


def _names(entry: Entry) -> Iterator[tuple[str, Id]]:
    """An import's entry lists nobody, so an imported name may stand only in the entry of the rename itself."""
    if len(entry.ids) >= len(entry.who):
        yield from zip(entry.who, entry.ids, strict=False)
    if renamed := renaming(entry):
        yield renamed[0], renamed[1].id
