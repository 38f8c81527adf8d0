"""How events bend a downtime. They stack, and lapse when the next mission ends."""

from math import prod

from factorum_core.engine import sheets
from factorum_core.games.maledictum.data import Event, Party
from factorum_core.games.maledictum.event_table import FACTORUMS, EventTable, TableEvent
from factorum_core.model.state import Character, State
from factorum_core.model.text import signed

JOB = "events"


def events_of(state: State, who: Character) -> list[Event]:
    return [each for each in Party.of(state).events if each.who in ("", who.id)]


def income(state: State, who: Character, usual: int) -> int:
    percentages = [each.income for each in events_of(state, who)]
    return int(usual * prod(percentages) // 100 ** len(percentages))


def bends(event: Event | TableEvent) -> list[str]:
    told = [f"{signed(event.sl)} SL"] if event.sl else []
    told += [f"Income at {event.income}%"] if event.income != 100 else []
    return told + ([f"{signed(event.slots)} {'slot' if abs(event.slots) == 1 else 'slots'}"] if event.slots else [])


def describe(event: Event) -> str:
    return f"{event.name} ({', '.join(bends(event))})" if bends(event) else event.name


def table(state: State) -> EventTable:
    return Party.of(state).event_table or FACTORUMS


def row(state: State, die: int) -> TableEvent:
    return next(each for each in table(state).events if each.low <= die <= each.high)


def yet_to_roll(state: State) -> list[Character]:
    return [who for who in sheets.party(state) if who.id not in Party.of(state).rolled_events]
