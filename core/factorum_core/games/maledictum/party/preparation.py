"""What a downtime leaves for the GM to use in the next mission."""

from collections.abc import Iterator

from factorum_core.engine import sheets
from factorum_core.games.maledictum import influence
from factorum_core.games.maledictum.base import is_degraded
from factorum_core.games.maledictum.data import Party, Sheet
from factorum_core.games.maledictum.endeavours.commission import ITEM, Commission
from factorum_core.model.state import State
from factorum_core.model.text import count, signed
from factorum_core.views.types import Section, facts


def _commissions(state: State) -> Iterator[tuple[str, list[str]]]:
    for e in state.endeavours:
        if e.kind == Commission.key:
            when = f"ready after {count(e.missions, 'mission')}" if e.missions else "ready"
            yield sheets.actor(state, e).name, [e[ITEM], when]


def _offended(state: State) -> Iterator[tuple[str, list[str]]]:
    for who in sheets.party(state):
        sheet = Sheet.of(who)
        fumbles, standing = (influence.figures(state, ratings) for ratings in (sheet.fumbles, sheet.influence))
        listed = [f"{name} {signed(value)}" for name, value in standing.items() if value < 0]
        listed += [f"{name} remembers {count(times, 'blunder')}" for name, times in fumbles.items() if times]
        listed += [f"{contact.name} {signed(contact.regard)}" for contact in who.contacts if contact.regard < 0]
        yield who.name, listed


def sections(state: State) -> list[Section]:
    patron, base = Party.of(state).patron, Party.of(state).base
    slander = [f"slandered {count(patron.slander_attempts, 'time')}"] if patron.slander_attempts else []
    of_the_patron = facts(
        ("Betrayal", slander + (["THE PATRON KNOWS"] if patron.betrayal_discovered else [])),
        ("Liabilities", [flaw.name + ("" if flaw.hidden else " (known)") for flaw in patron.liabilities]),
        (
            "Influence",
            [f"{name} {signed(value)}" for name, value in influence.figures(state, patron.influence).items()],
        ),
    )
    believed = [f"the party believes {signed(base.believed)}"] if base and is_degraded(state) else []
    return [
        Section("Commissions on the way", facts(*_commissions(state))),
        Section("Those who are offended", facts(*_offended(state))),
        Section(patron.name or "The Patron", of_the_patron),
        Section("The base", facts((base.name, [f"defences {signed(base.defences)}", *believed])) if base else ()),
    ]
