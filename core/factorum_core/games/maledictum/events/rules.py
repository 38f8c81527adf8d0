"""Entering an event, rolling one on the campaign's table, and replacing that table."""

from collections.abc import Iterable

import msgspec

from factorum_core.common.homebrew.validate import check_effects, check_playable
from factorum_core.engine import sheets
from factorum_core.engine.commands import Command, assign, verb
from factorum_core.engine.game import EffectUse
from factorum_core.engine.hooks import Hooks, Job, Task
from factorum_core.engine.rulebook import rulebook
from factorum_core.engine.turn import Turn
from factorum_core.games.maledictum import house_rules
from factorum_core.games.maledictum.data import EVENTS, Event, Party, Sheet
from factorum_core.games.maledictum.endeavours.rules import counts_slots
from factorum_core.games.maledictum.events import bending
from factorum_core.games.maledictum.events.table import EventTable, TableEvent
from factorum_core.games.maledictum.sheet.rules import HOLDER
from factorum_core.model.definitions import Definition
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Name, Number, Text
from factorum_core.model.log import Topic
from factorum_core.model.shared_fields import D100
from factorum_core.model.state import Character, State
from factorum_core.model.text import UNSAFE, count, find, listing, same
from factorum_core.model.wording import Wording

FACTORUMS_OWN = "default"
WHOLE_PARTY = "the whole party"

NAME = Name("name", "the event", left_out="it is rolled on the campaign's table", category=EVENTS)
SL = Number(
    "sl",
    "a bonus or penalty in SL on this downtime's endeavour tests",
    low=-20,
    high=20,
    default=0,
    ask=True,
    label="SL",
)
INCOME = Number("income", "the percentage of the usual that Income pays", high=1_000, default=100, ask=True)
SLOTS = Number("slots", "slots more, or fewer if negative", low=-20, high=20, default=0, ask=True)
TITLE = Name("title", "what a table of events is called")
TABLE = Text(
    "table",
    f"the table as JSON, which `factorum import` builds from a file; or {FACTORUMS_OWN} for Factorum's own",
    required=True,
    longest=55_000,
)

BEFALLS = Wording(
    "event",
    "An event befalls {who}: {event}{bends:details}",
    recap="“{event}” befalls {who}{bends:details}",
    sets_scene=True,
)
ROLLED = Wording(
    "event-rolled",
    "An event befalls {who} ({die:die}): {event:sentence}{results:sentences}",
    recap="{name}: {upshot:clauses}",
    brief="{name}: {upshot:clauses}",
    sets_scene=True,
)
IN_WORDS = Wording(
    "event-in-words", ROLLED.log, recap="“{name}” befalls {who}.{results:then}", brief="{name}", sets_scene=True
)
UNEVENTFUL = Wording("event-without-effect", ROLLED.log, recap="", brief="{name}: nothing changes")
BENDING = Wording("event-bending", "{event}{bends:details}")
BENDS_FOR = Wording("event-bends-for", "{bends} for {whom}")


def _enter(turn: Turn, who: Character | None, command: Command) -> None:
    in_force, whose, name = EVENTS.held(turn.state), who.id if who else "", command[NAME]
    found = find((event for event in in_force if event.who == whose), name)
    if found is None:
        in_force.append(found := Event(turn.new_id(EVENTS, name), name, whose))
    assign(found, command, SL, INCOME, SLOTS)
    turn.say(Topic.OUTCOME, BEFALLS(event=found, bends=bending.bends(found)), who or sheets.THE_PARTY)


def _as_homebrew(row: TableEvent) -> Definition:
    """An event as an endeavour with no test, so that its effects can be checked in the same way."""
    return Definition("event", "Event", success=row.effects)


def _roll(turn: Turn, who: Character, die: int) -> None:
    state, party, row = turn.state, Party.of(turn.state), bending.row(turn.state, die)
    check_playable(state, _as_homebrew(row))
    if who.id not in party.rolled_events:
        party.rolled_events.append(who.id)
    bends, words = bending.bends(row), [row.words] if row.words else []
    is_its_words = party.event_table and not row.effects  # in the GM's own table, the words may be the effect
    if bends or is_its_words:
        whose, kept = "" if row.party else who.id, row.words if party.event_table else ""
        party.events.append(Event(turn.new_id(EVENTS, row.name), row.name, whose, row.sl, row.income, row.slots, kept))
    uses = (EffectUse(who, effect.name, int(effect.amount), effect) for effect in row.effects)
    effects = [rulebook(state).effects[use.effect.effect].apply(turn, use) for use in uses]
    upshot = [BENDS_FOR(bends=bends, whom=WHOLE_PARTY if row.party else who), *effects] if bends else effects
    named = BENDING(event=row.name, bends=[*bends, f"for {WHOLE_PARTY}"] if bends and row.party else bends)
    wording = ROLLED if upshot else IN_WORDS if is_its_words else UNEVENTFUL
    turn.say(
        Topic.OUTCOME, wording(die=die, name=row.name, event=named, results=[*words, *effects], upshot=upshot), who
    )


@verb(
    "Enter an event that bends this downtime, or roll one on the campaign's table",
    "event party Riots sl=-1",
    words=(HOLDER, NAME),
    keys=(SL, INCOME, SLOTS, D100),
    keys_for=lambda state, command: (SL, INCOME, SLOTS) if NAME in command else (bending.die(state),),
    reveals=True,
)
def event(turn: Turn, command: Command) -> None:
    who = None if same(command[HOLDER], sheets.PARTY) else sheets.character(turn.state, command[HOLDER])
    if NAME in command:
        _enter(turn, who, command)
    elif who is None:
        raise Refusal("name the event; or, to roll one, name the character who rolls")
    else:
        _roll(turn, sheets.check_present(who), turn.die(bending.die(turn.state), command))


def check_table(state: State, table: EventTable) -> None:
    """Refuse a table unless each face of the die gives one event, and each event is playable."""
    if UNSAFE.search(table.title):
        raise Refusal("its title holds a control character")
    for row in table.events:
        try:
            if row.low > row.high or UNSAFE.search(row.name + row.words):
                raise Refusal("its range runs backwards" if row.low > row.high else "it holds a control character")
            if row.high > table.die:
                raise Refusal(f"a d{table.die} cannot roll {row.high}")
            check_effects(_as_homebrew(row), "effects", row.effects)
            check_playable(state, _as_homebrew(row))
        except Refusal as refusal:
            raise Refusal(f"{row.name}: {refusal}") from None
    for face in range(1, table.die + 1):
        found = [row.name for row in table.events if row.low <= face <= row.high]
        if len(found) != 1:
            raise Refusal(f"a roll of {face} gives {listing(found) if found else 'no event'}; each must give one")


@verb("Replace the campaign's table of events", f"events {FACTORUMS_OWN}", words=(TABLE,))
def events(turn: Turn, command: Command) -> None:
    table = None
    if not same(command[TABLE], FACTORUMS_OWN):
        try:
            table = msgspec.json.decode(command[TABLE], type=EventTable)
        except (msgspec.MsgspecError, RecursionError) as error:
            raise Refusal(f"that is not a table of events: {error}") from None
        check_table(turn.state, table)
    Party.of(turn.state).event_table = table
    now = bending.table(turn.state)
    turn.say(Topic.SHEET, f"Events are now rolled on “{now.title}”, which has {count(len(now.events), 'event')}")


class EventHooks(Hooks):
    def lapse(self, state: State) -> None:
        Party.of(state).events, Party.of(state).rolled_events = [], []

    def removing(self, state: State, thing: object) -> None:
        if isinstance(thing, Character):
            Party.of(state).events = [event for event in Party.of(state).events if event.who != thing.id]

    def tasks(self, state: State) -> Iterable[Task]:
        """Offer events between a mission's end and the first endeavour."""
        is_due = state.house[house_rules.EVENTS] and state.missions_ended and counts_slots(state)
        begun = any(Sheet.of(who).slots_spent for who in state.characters)
        if is_due and not begun and (waiting := bending.yet_to_roll(state)):
            yield Task(Job.OWN, f"roll an event for {waiting[0].name}", who=waiting[0].id, action=event.name)


PARTS = (event, events, EVENTS, EventHooks())
