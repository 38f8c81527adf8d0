"""Copies of a campaign with its secrets left out. They stay inside core, where views and odds are built from them.

Everything is copied by allow-list, so a new field is secret until it is listed here or in its game's `public`.
A copy is only for reading: it may share the records that hold no secret.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, TypeVar

from msgspec import Struct, inspect, structs

from factorum_core.engine.rulebook import active_projects, game, rulebook
from factorum_core.model import checks, definitions, records
from factorum_core.model import state as s
from factorum_core.model.log import Balance, Entry, News

T = TypeVar("T", bound=Struct)

LONG_LIST = 20  # from here on it pays to ask whether a list needs copying at all

PUBLIC: dict[type, str] = {
    s.State: """games title phase mission day downtime days_spent eras house characters factions projects debts
        endeavours next_endeavour definitions finished""",
    s.Character: "id name status skills contacts items",
    s.Endeavour: """number kind game values ids members stage helpers waived rolls long late missions aged roll_aged
        adjustments tests definition""",
    s.Misfortune: "id name loss state open charged",
    s.Skill: "id name total advances",
    s.Contact: "id name faction regard",
    s.Item: "id name qualities flaws",
    s.Faction: "id name",
    s.Project: "id name kind needed progress about",
    s.Debt: "id name debtor",
    s.Epoch: "day check thousandths",
    records.Filled: "values ids",
    records.Link: "name id",
    checks.Part: "label value",
    checks.Test: "game who parts die result success levels margin double note who_id skill_id",
    definitions.Definition: "key title rule scope fields cost test success failure critical fumble",
    definitions.Effect: "effect name amount per_sl boon",
    definitions.Trial: "skill difficulty needed",
    Entry: "day downtime topic text who ids tests balances news era endeavour brief heading",
    News: "word good detail",
    Balance: "account value owner_id owner",
}


class Copier:
    def __init__(self, games: tuple[str, ...]) -> None:
        played = list(map(game, games))
        listed = PUBLIC | {sort: names for each in played for sort, names in each.public.items()}
        self.fields = {sort: names.split() for sort, names in listed.items()}
        self.game_data: dict[type, list[type[records.GameData] | None]] = {
            s.State: [each.data for each in played],
            s.Character: [each.sheet for each in played],
            s.Endeavour: [each.on_endeavours for each in played],
            s.Project: [each.on_projects for each in played],
        }
        self._has_no_secret: Callable[[type], bool] = cache(lambda sort: self._all_public(inspect.type_info(sort)))

    def _all_public(self, sort: inspect.Type) -> bool:
        """Whether every field is listed, and every field of the records within it."""
        if isinstance(sort, inspect.StructType):
            listed = self.fields.get(sort.cls, ())
            return all(field.name in listed and self._all_public(field.type) for field in sort.fields)
        if isinstance(sort, inspect.ListType):
            return self._all_public(sort.item_type)
        return isinstance(sort, inspect.StrType | inspect.IntType | inspect.BoolType)

    def record(self, record: T) -> T:
        holder: Any = record
        seen: Any = type(record)(**{name: self.value(getattr(record, name)) for name in self.fields[type(record)]})
        for sort in self.game_data.get(type(record), ()):
            if sort and sort.game in holder.data:
                self.record(sort.of(holder)).put_on(seen)
        copy: T = seen
        return copy

    def value(self, value: Any) -> Any:
        if value is None or isinstance(value, str | int):
            return value
        if isinstance(value, Struct):
            return self.record(value)
        if isinstance(value, list):
            if len(value) >= LONG_LIST and type(value[0]) in self.fields and self._has_no_secret(type(value[0])):
                return value.copy()
            return [self.value(each) for each in value]
        return {key: self.value(each) for key, each in value.items()}


@cache
def _copier(*games: str) -> Copier:
    return Copier(games)


def _without_misfortunes(state: s.State) -> s.State:
    seen = _copier(*state.games).record(structs.replace(state, projects=active_projects(state)))
    for each in rulebook(state).games:
        each.hooks.redact(seen, state)
    return seen


def for_players(state: s.State) -> s.State:
    seen = _without_misfortunes(state)
    for misfortune in state.misfortunes:
        if not misfortune.hidden:
            seen.misfortunes.append(shown := _copier(*state.games).record(misfortune))
            if misfortune.open:
                shown.limit, shown.every, shown.elapsed = misfortune.limit, misfortune.every, misfortune.elapsed
    return seen


def open_entries(state: s.State, log: Iterable[Entry]) -> Iterator[Entry]:
    copier = _copier(*state.games)
    return (copier.record(entry) for entry in log if not entry.secret)


def veiled(state: s.State) -> s.State:
    """What the GM sees with players watching: theirs, plus the clocks of shown misfortunes and whatever waits."""
    seen = _without_misfortunes(state)
    seen.days_left, seen.templates, seen.made = state.days_left, state.templates, state.made
    seen.misfortunes = [each for each in state.misfortunes if not each.hidden]
    for each in rulebook(state).games:
        each.hooks.veil(seen, state)
    return seen
