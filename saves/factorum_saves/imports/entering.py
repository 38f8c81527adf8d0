"""The commands that bring a sheet to what its merge decided."""

from collections import defaultdict
from collections.abc import Callable, Mapping

from msgspec import structs

from factorum_core.common import rename
from factorum_core.common.characters import ADVANCES, NTH
from factorum_core.common.merging import changes, parts
from factorum_core.common.merging.rows import Row
from factorum_core.common.merging.three_way import Settle, takes_files_name
from factorum_core.engine.commands import Command, Verb
from factorum_core.engine.sheet_parts import Part
from factorum_core.model.records import Value
from factorum_core.model.shared_fields import WHO
from factorum_core.model.sheet_records import Figure
from factorum_core.model.state import Character, State
from factorum_core.model.text import find, fold, same


def _naming(verb: Verb, state: State, who: Character, part: Part, figure: Figure) -> Command:
    category = part.category
    assert category
    which = (WHO(who.name if category.owned else None), NTH(parts.nth(state, who, category, figure)))
    return verb(rename.WHAT(category.key), rename.NAME(figure.name), *which)


def _new_name(state: State, who: Character, row: Row, settle: Settle) -> str | None:
    """The file's name for a thing, if that is free and is to replace the campaign's."""
    category = row.part.category
    if not (category and row.base and row.campaign and row.file):
        return None
    if not category.may_repeat and category.find(state, row.file.name, who):
        return None
    names = (row.base.name, row.campaign.name, row.file.name)
    return row.file.name if takes_files_name(row, *names, settle) else None


def _as_new(part: Part, name: str, value: Value | None) -> str:
    if isinstance(value, list):
        return f"{name} ({changes.shown(part, value)})" if value else name
    return f"{name} {changes.shown(part, value)}".lstrip()


def enter(
    state: State,
    who: Character,
    merged: Mapping[Part, Mapping[Row, Value | None]],
    do: Callable[[Command], object],
    faction_now: Callable[[str], str],
    settle: Settle,
    *,
    new: bool,
) -> list[tuple[Part, str]]:
    """Enter the merged values and say what changed. Each row's `campaign` is left as the campaign now has it."""
    reported = []
    advances = {row.name: parts.number(value) for row, value in merged.get(parts.ADVANCES, {}).items()}
    for part, rows in merged.items():
        before = {figure.key: figure for figure in part.read(state, who)}  # an earlier part may have moved these
        for row, value in sorted(rows.items(), key=lambda pair: pair[1] is not None):
            was, entered = row.value(row.campaign), before.get(row.campaign.key) if row.campaign else None
            if not (row.campaign or part.category) and (made := find(before.values(), row.name)):
                entered = made  # along with an earlier part, as a skill's advances are with its total
                if value == part.blank:
                    continue
            if value is None:
                if entered and part.category:
                    do(_naming(rename.remove, state, who, part, entered))
                    reported.append((part, changes.change(part, entered.name, was, None)))
                continue
            if entered and (name := _new_name(state, who, row, settle)):
                do(_naming(rename.rename, state, who, part, entered).but(rename.TO(name)))
                reported.append((part, f"rename {entered.name} to {name}"))
                entered = structs.replace(entered, name=name)
            name = entered.name if entered else faction_now(row.name) if part.of_factions else row.name
            faction = row.file.faction if row.file else ""
            moved = bool(
                entered and faction and not same(faction_now(faction), faction_now((row.base or entered).faction))
            )
            unmet = part.of_factions and not (entered or part.secret or row.base) and row.file is not None
            if part.enter and (value != row.value(entered) or moved or unmet):
                faction = faction_now(faction) if moved or not entered else ""
                command = part.enter(
                    state, who, Figure(part.key, name, value, entered.id if entered else "", faction=faction)
                )
                do(command.but(ADVANCES(advances.get(name))) if part is parts.TOTALS else command)
            if moved:
                reported.append((part, f"{name} is now of {faction}"))
            if value != was:
                reported.append((part, _as_new(part, name, value) if new else changes.change(part, name, was, value)))
        _note_new_things(state, who, part, rows, faction_now)
    return reported


def _note_new_things(
    state: State,
    who: Character,
    part: Part,
    rows: Mapping[Row, Value | None],
    faction_now: Callable[[str], str],
) -> None:
    known = {row.campaign.key for row in rows if row.campaign}
    made: defaultdict[str, list[Figure]] = defaultdict(list)
    for figure in part.read(state, who):
        if figure.key not in known:
            made[fold(figure.name)].append(figure)
    for row, value in rows.items():
        if row.campaign is None and value is not None:
            namesakes = made[fold(faction_now(row.name) if part.of_factions else row.name)]
            row.campaign = namesakes.pop(0) if namesakes else None
