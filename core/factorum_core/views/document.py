"""The JSON that `show --json` prints. Its shape is a promise to scripts, and is independent of the save's."""

from collections.abc import Iterable
from typing import Any

from msgspec import structs

from factorum_core import house, sheets
from factorum_core.endeavours import kind_of
from factorum_core.model import dates
from factorum_core.model.checks import Test
from factorum_core.model.log import Entry
from factorum_core.model.state import Boon, Character, Endeavour, Misfortune, State
from factorum_core.views.players import PlayersView

Json = dict[str, Any]


def _test(test: Test) -> Json:
    shown: Json = {"target": test.target, "roll": test.result, "success": test.success}
    if test.rogue_trader:
        shown["degrees"] = test.degrees
    else:
        shown |= {"sl": test.sl, "critical": test.critical, "fumble": test.fumble}
    return shown | {"who": test.who, "skill": test.skill, "working": test.working()}


def _boons(boons: list[Boon]) -> list[Json]:
    return [{"kind": boon.kind, "subject": boon.subject} for boon in sheets.unspent(boons)]


def _character(state: State, who: Character) -> Json:
    return {
        "name": who.name,
        "status": who.status,
        "slots": sheets.slots_left(state, who),
        "solars": who.solars,
        "invested": who.invested,
        "fate": sheets.fate(who),
        "tech_priest": who.tech_priest,
        "skills": list(map(structs.asdict, who.skills)),
        "influence": sheets.influence(who),
        "fumbles": who.fumbles,
        "contacts": list(map(structs.asdict, who.contacts)),
        "items": list(map(structs.asdict, who.items)),
        "injuries": who.injuries,
        "augmetics": who.augmetics,
        "boons": _boons(who.boons),
    }


def _endeavour(e: Endeavour) -> Json:
    shown = {"id": e.id, "kind": e.kind, "stage": e.stage.value, "name": kind_of(e).label(e), "who": e.members}
    chance = {"chance": e.order.chance} if e.order and e.order.chance is not None else {}
    return shown | {"helpers": e.helpers, "fields": e.values, "tests": list(map(_test, e.tests))} | chance


def _misfortune(misfortune: Misfortune) -> Json:
    clock = {} if misfortune.limit is None else {"limit": misfortune.limit, "every": misfortune.every}
    return {
        "name": misfortune.name,
        "state": misfortune.state.value,
        "loss": misfortune.loss,
        "open": misfortune.open,
    } | clock


def _entry(entry: Entry) -> Json:
    tests = list(map(_test, entry.tests))
    return {
        "day": entry.day,
        "text": entry.text,
        "downtime": entry.downtime,
        "kind": entry.topic.value,
        "who": entry.who,
        "tests": tests,
    }


def shape(state: State, log: Iterable[Entry]) -> Json:
    """The keys that both audiences get, filled from whichever view of the state is given."""
    return {
        "title": state.title,
        "phase": state.phase.value,
        "day": state.day,
        "date": dates.date(state),
        "downtime": state.downtime,
        "characters": [_character(state, who) for who in state.characters],
        "boons": _boons(state.boons),
        "factions": state.factions,
        "experts": list(map(structs.asdict, state.experts)),
        "patron": {"name": state.patron.name, "slander_attempts": state.patron.slander_attempts},
        "base": state.base and {"name": state.base.name, "defences": state.base.defences},
        "projects": [
            {"name": p.name, "kind": p.kind, "progress": p.progress, "needed": p.needed} for p in state.projects
        ],
        "profit": state.profit,
        "achievement": state.achievement,
        "assets": list(map(structs.asdict, state.assets)),
        "debts": list(map(structs.asdict, state.debts)),
        "endeavours": list(map(_endeavour, state.endeavours)),
        "misfortunes": list(map(_misfortune, state.misfortunes)),
        "rules": {rule.key: state.house[rule] for rule in house.RULES},
        "log": list(map(_entry, log)),
    }


def document(view: PlayersView) -> Json:
    return shape(view.state, view.log)
