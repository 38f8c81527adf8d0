"""What to change on each sheet that is kept elsewhere, and recording that it has been handed over."""

from collections.abc import Iterable

from msgspec import structs

from factorum_core.common.merging import parts, record
from factorum_core.common.merging.rows import Row, line_up
from factorum_core.common.wording import tallied
from factorum_core.engine.sheet_parts import Part
from factorum_core.model.records import Id, Value
from factorum_core.model.sheet_records import TABLE, Base, Bases
from factorum_core.model.state import Character, State
from factorum_core.model.text import capital, figure, signed

HAND_OVERS_KEPT = 10  # of one figure, between two imports


def shown(part: Part, value: Value | None) -> str:
    if value is None:
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(map(str, value)) or "plain"
    if isinstance(value, int):
        return signed(value) if part.signed and part.number and part.number.low < 0 else figure(value)
    return value or "none"


def change(part: Part, name: str, old: Value | None, new: Value | None, *, difference: bool = False) -> str:
    """One change in a few words."""
    if new is None:
        return f"remove {name}"
    if old is None:
        if isinstance(new, list):
            return f"add {name} ({shown(part, new)})" if new else f"add {name}"
        return f"add {name} {shown(part, new)}"
    text = f"{name} {shown(part, old)} → {shown(part, new)}".lstrip()
    if difference and part.number and part.earned:
        return f"{text} ({signed(parts.number(new) - parts.number(old))})"
    return text


def rows(state: State, who: Character, base: Base) -> list[Row]:
    return [row for part in parts.of_a_character(state) for row in line_up(state, who, part, base.figures)]


def describe(row: Row) -> str | None:
    """What to change, under the name that the sheet has for it."""
    old, new = row.on_sheet, row.value(row.campaign)
    if old == new:
        return None
    faction = f" of {row.campaign.faction}" if row.campaign and row.campaign.faction and old is None else ""
    return change(row.part, row.original.name + faction, old, new, difference=True)


def grouped(state: State, changes: Iterable[tuple[Part, str | None]]) -> dict[str, list[str]]:
    """The changes, under each part's heading."""
    groups: dict[str, list[str]] = {}
    for part, text in changes:
        if text:
            heading = capital(part.heading(state))
            groups.setdefault(heading, []).append(text)
    return {heading: tallied(texts) for heading, texts in groups.items()}


def pending(state: State, who: Character) -> dict[str, list[str]] | None:
    """The changes since the last import or hand-over, or None if there has been neither. None of them is secret."""
    base = record.main_base(record.load(state, who.id))
    if base is None:
        return None
    return grouped(state, ((row.part, describe(row)) for row in rows(state, who, base)))


def _handed(state: State, who: Character, base: Base, hand_over_id: str) -> Base:
    played = {part.key for part in parts.of_a_character(state)}
    figures = [figure for figure in base.figures if figure.part not in played]  # a dropped game's are carried along
    for row in rows(state, who, base):
        figure = row.base or structs.replace(row.original, value=None, listed=row.part.key in base.whole)
        now = row.value(row.campaign)
        if now != row.on_sheet:
            figure = structs.replace(figure, hand_over=hand_over_id)
        if now != row.on_sheet or figure.handed:  # so that the lists of all figures end alike
            figure = structs.replace(figure, handed=[*figure.handed, now][-HAND_OVERS_KEPT:])
        if figure.on_sheet() is not None or (figure.listed and row.base):
            figures.append(figure)
    return structs.replace(base, figures=figures)


def hand_over(state: State, people: Iterable[Character], hand_over_id: str) -> dict[Id, Bases]:
    """The records which say that these sheets now match the campaign. No other hand-over may have had the id."""
    records = {}
    for who in people:
        bases = record.load(state, who.id) or {TABLE: Base(who.name)}
        main = record.main_base(bases)
        records[who.id] = {
            source: _handed(state, who, base, hand_over_id) if base is main else base for source, base in bases.items()
        }
    return records
