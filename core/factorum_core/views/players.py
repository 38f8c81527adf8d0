"""What players may see. Everything here is copied by allow-list, so a new field is secret until it is listed."""

from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec import Struct

from factorum_core.model import checks, definitions
from factorum_core.model import state as s
from factorum_core.model.log import Entry

T = TypeVar("T", bound=Struct)

PUBLIC: dict[type, str] = {
    s.State: """title phase day downtime days_spent epoch house uses_slots characters boons factions experts patron base
        projects profit profit_trail achievement assets debts endeavours next_id recipes""",
    s.Character: """name status solars invested fate tech_priest slots_spent slots_now slots_always skills influence
        fumbles contacts items injuries augmetics boons plans last_plans former_names""",
    s.Endeavour: """id kind values members stage helpers waived rolls long missions slots_from paid aged roll_aged
        tweaks tests order recipe""",
    s.Order: "assists chance began",
    s.Patron: "name slander_attempts",
    s.Base: "name believed",
    s.Misfortune: "name loss state open",
    s.Skill: "name total advances",
    s.Contact: "name faction influence",
    s.Item: "name qualities flaws",
    s.Boon: "kind subject spent",
    s.Expert: "name kind skills total",
    s.Project: "name kind needed progress availability payer materials",
    s.Asset: "name kind quality",
    s.Debt: "name",
    s.Epoch: "day check thousandths",
    s.Filled: "values",
    s.Plan: "kind name values",
    s.Tweak: "modifier advantage sl skill",
    checks.Part: "label value",
    checks.Test: "who skill parts advantage bonus_sl rogue_trader die",
    definitions.Recipe: "key title rule scope fields cost test success failure critical fumble",
    definitions.Effect: "effect name amount per_sl boon",
    definitions.Trial: "skill difficulty needed",
    Entry: "day downtime topic text who tests profit purses",
}
_FIELDS = {sort: names.split() for sort, names in PUBLIC.items()}


class PublicState(s.State):
    """A state with no secret in it, on which the same rules can be run for a seat's odds and refusals."""


class PublicEntry(Entry):
    pass


class PlayersView(Struct):
    """All that a player's screen or export is ever given."""

    state: PublicState
    log: list[PublicEntry]


def _listed(record: Struct, as_type: type[T]) -> T:
    return as_type(**{name: _public(getattr(record, name)) for name in _FIELDS[type(record)]})


def _public(value: Any) -> Any:
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, Struct):
        return _listed(value, type(value))
    if isinstance(value, list):
        return [_public(each) for each in value]
    return {key: _public(each) for key, each in value.items()}


def public_state(state: s.State) -> PublicState:
    seen = _listed(state, PublicState)
    if seen.base:
        seen.base.defences = seen.base.believed
    for e in seen.endeavours:
        if e.order and e.stage is s.Stage.DUE:
            e.stage = s.Stage.UNDERWAY
    for misfortune in state.misfortunes:
        if not misfortune.hidden:
            seen.misfortunes.append(shown := _public(misfortune))
            if misfortune.open:
                shown.limit, shown.every, shown.elapsed = misfortune.limit, misfortune.every, misfortune.elapsed
    return seen


def players_view(state: s.State, log: Iterable[Entry]) -> PlayersView:
    return PlayersView(public_state(state), [_listed(entry, PublicEntry) for entry in log if not entry.secret])
