"""How events bend a downtime. They stack, and lapse when the next mission ends."""

from math import prod

from factorum_core.engine import sheets
from factorum_core.engine.commands import with_details
from factorum_core.engine.rulebook import rulebook
from factorum_core.games.maledictum.data import Event, Party
from factorum_core.games.maledictum.events.table import FACTORUMS, EventTable, TableEvent
from factorum_core.model.definitions import Effect
from factorum_core.model.fields import Die
from factorum_core.model.shared_fields import D100
from factorum_core.model.state import Character, State
from factorum_core.model.text import percent, signed


def events_of(state: State, who: Character) -> list[Event]:
    return [event for event in Party.of(state).events if event.who in ("", who.id)]


def income(state: State, who: Character, usual: int) -> int:
    percentages = [event.income for event in events_of(state, who)]
    return int(usual * prod(percentages) // 100 ** len(percentages))


def bends(event: Event | TableEvent) -> list[str]:
    changes = [f"{signed(event.sl)} SL"] if event.sl else []
    changes += [f"Income at {event.income}%"] if event.income != 100 else []
    return changes + ([f"{signed(event.slots)} {'slot' if abs(event.slots) == 1 else 'slots'}"] if event.slots else [])


def describe(event: Event) -> str:
    return with_details(event.name, bends(event)) + (f": {event.words}" if event.words else "")


def _effect(state: State, effect: Effect) -> str:
    amount = [signed(int(effect.amount))] if rulebook(state).effects[effect.effect].counted else []
    return " ".join([f"{effect.effect}:", *filter(None, (effect.boon, effect.name)), *amount])


def summary(state: State, event: TableEvent) -> str:
    """An event's name, and all that it does."""
    whose = ["for the whole party"] if event.party and bends(event) else []
    return " · ".join([event.name, *bends(event), *whose, *(_effect(state, effect) for effect in event.effects)])


def odds(state: State) -> str:
    plain = "is yours to apply" if Party.of(state).event_table else "changes nothing"
    chances = {"bends the downtime": 0, "has some other effect": 0, plain: 0}
    for event in table(state).events:
        sort = "bends the downtime" if bends(event) else "has some other effect" if event.effects else plain
        chances[sort] += event.high - event.low + 1
    return " · ".join(f"{percent(faces / table(state).die)} {sort}" for sort, faces in chances.items() if faces)


def table(state: State) -> EventTable:
    return Party.of(state).event_table or FACTORUMS


def die(state: State) -> Die:
    """The field for the die that the campaign's table is rolled with. Its key is `d100`, whatever the die."""
    return D100.but(high=table(state).die, label=f"d{table(state).die}")


def row(state: State, die: int) -> TableEvent:
    return next(event for event in table(state).events if event.low <= die <= event.high)


def yet_to_roll(state: State) -> list[Character]:
    return [who for who in sheets.party(state) if who.id not in Party.of(state).rolled_events]
