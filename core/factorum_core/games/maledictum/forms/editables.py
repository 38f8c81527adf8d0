"""What can be edited of this game's part of the sheets."""

from collections import Counter
from collections.abc import Iterator

from factorum_core.common import characters
from factorum_core.engine import projects, sheets
from factorum_core.engine.commands import Command
from factorum_core.forms.editables import Editable, figure, named, placed
from factorum_core.games.maledictum import boons, characteristics, influence
from factorum_core.games.maledictum.data import (
    AUGMETICS,
    EVENTS,
    EXPERTS,
    INJURIES,
    LIABILITIES,
    PATRON,
    PATRON_BOONS,
    TALENTS,
    WORLDS,
    Materials,
    Party,
    Rating,
    Sheet,
)
from factorum_core.games.maledictum.endeavours import craft, expert
from factorum_core.games.maledictum.verbs import advances, happenings, market, mission, party, sheet
from factorum_core.games.maledictum.verbs import patron as patronage
from factorum_core.model.categories import FACTIONS
from factorum_core.model.fields import Argument, Number
from factorum_core.model.shared_fields import FACTION, WHO
from factorum_core.model.state import Character, State
from factorum_core.model.text import signed


def _boons(state: State, holder: boons.Holder) -> Iterator[Editable]:
    held = Counter(
        (each.kind, boons.subject(state, each), boons.word(state, each)) for each in boons.unspent(holder.boons)
    )
    for (kind, subject, words), uses in held.items():
        edit = mission.boon(WHO(holder.word), mission.BOON(kind), mission.SUBJECT(subject))
        yield figure(f"boon/{words}", words, f"boon ×{uses}", edit, mission.USES, uses)


def _ratings(state: State, ratings: list[Rating], edit: Command, field: Number, label: str) -> Iterator[Editable]:
    for faction, value in influence.figures(state, ratings).items():
        note = f"Influence {signed(value)}" if field is sheet.VALUE else str(value)
        yield figure(f"{field.key}/{faction}", label + faction, note, edit.but(FACTION(faction)), field, value)


def _adding(so_far: list[Editable], extra: dict[str, Argument]) -> list[Editable]:
    """The same things, with one more key that can be changed for some of them."""
    return [each._replace(now=(*each.now, extra[each.key])) if each.key in extra else each for each in so_far]


def of_character(state: State, who: Character, so_far: list[Editable]) -> list[Editable]:
    held, whose, own = Sheet.of(who), WHO(who.name), characters.character(characters.NAME(who.name))
    slots = sheet.slots(whose)
    return [
        Editable("purse", "Purse", f"{held.solars:,}; $ gives or takes", own, (sheet.SOLARS(held.solars),)),
        Editable("fate", "Fate", str(held.fate), own, (sheet.FATE(held.fate),)),
        *_adding(so_far, {f"contact/{each.id}": sheet.INFLUENCE(each.regard) for each in who.contacts}),
        Editable("xp", "XP", f"{held.xp:,} unspent; S spends it", own, (sheet.XP(held.xp),)),
        Editable("corruption", "Corruption", str(held.corruption), own, (sheet.CORRUPTION(held.corruption),)),
        *(
            Editable(
                name, name, str(value), advances.characteristic(whose, advances.NAME(name)), (advances.VALUE(value),)
            )
            for name, value in characteristics.in_order(who).items()
        ),
        *named(state, TALENTS, who),
        *named(state, INJURIES, who),
        *named(state, AUGMETICS, who),
        *_ratings(state, held.influence, sheet.influence(whose), sheet.VALUE, ""),
        *_ratings(state, held.fumbles, sheet.fumbles(whose), sheet.FUMBLES, "Fumbles with "),
        *_boons(state, boons.holder(state, who)),
        Editable(
            "priest", "Tech-priest", "yes" if held.tech_priest else "no", own, (sheet.TECH_PRIEST(held.tech_priest),)
        ),
        Editable("invested", "Invested money", f"{held.invested:,}", own, (sheet.INVESTED(held.invested),)),
        Editable("slots", "Slots this downtime", signed(held.slots_now), slots, (sheet.EXTRA(held.slots_now),)),
        Editable(
            "slots always",
            "Slots in every downtime",
            signed(held.slots_always),
            slots.but(sheet.ALWAYS(True)),
            (sheet.EXTRA(held.slots_always),),
        ),
    ]


def _patron_and_base(state: State, veiled: bool) -> Iterator[Editable]:
    patron, base = Party.of(state).patron, Party.of(state).base
    if patron.name or patron.slander_attempts:
        name = patron.name or "The Patron"
        now = (
            patronage.THEIR_FACTION(FACTIONS.current(state, patron.faction) if patron.faction else None),
            patronage.PAY(patron.pay or None),
            patronage.ATTEMPTS(patron.slander_attempts),
            patronage.DISCOVERED(patron.betrayal_discovered),
        )
        yield Editable("patron", name, "Patron", patronage.patron(patronage.NAME(name)), now, renamed_by_edit=True)
    yield from _ratings(state, patron.influence, sheet.influence(WHO(PATRON)), sheet.VALUE, "Patron with ")
    if base:
        note = f"base {signed(base.defences)}" + (" as the party believes; the truth is veiled" if veiled else "")
        defences = party.DEFENCES(None if veiled else base.defences)
        yield Editable(
            "base", base.name, note, party.base(party.BASE_NAME(base.name)), (defences,), renamed_by_edit=True
        )


def _patrons_gifts(state: State) -> Iterator[Editable]:
    for each, editable in placed(state, PATRON_BOONS):
        edit = patronage.patron_boon(patronage.BOON(each.name))
        yield editable._replace(
            note="Patron's boon", edit=edit, now=(patronage.ONCE(each.once), patronage.USED(each.used))
        )
    for each, editable in placed(state, LIABILITIES):
        now = (patronage.SHOWN(False),) if each.hidden else ()
        yield editable._replace(edit=patronage.liability(patronage.LIABILITY(each.name)), now=now)


def _world_and_events(state: State) -> Iterator[Editable]:
    for world, editable in placed(state, WORLDS):
        edit = market.world(market.WORLD(world.name))
        yield editable._replace(note=f"{world.kind} world", edit=edit, now=(market.KIND(world.kind),))
    for each, editable in placed(state, EVENTS):
        whose = sheets.character_by_id(state, each.who).name if each.who else sheets.PARTY
        now = (happenings.SL(each.sl), happenings.INCOME(each.income), happenings.SLOTS(each.slots))
        edit = happenings.event(WHO(whose), happenings.NAME(each.name))
        yield editable._replace(note=f"event, for {whose}", edit=edit, now=now)


def _experts(state: State) -> Iterator[Editable]:
    for each, editable in placed(state, EXPERTS):
        now = (expert.KIND(each.kind), expert.SKILLS(each.skills), party.TOTAL(each.total))
        yield editable._replace(edit=party.expert(expert.NAME(each.name)), now=now)


def of_party(state: State, so_far: list[Editable], *, veiled: bool) -> list[Editable]:
    crafts = projects.of_kind(state, craft.KEY)
    return [
        *_patron_and_base(state, veiled),
        *_patrons_gifts(state),
        *_world_and_events(state),
        *_experts(state),
        *_boons(state, boons.holder(state, None)),
        *_adding(
            so_far, {f"project/{each.id}": craft.AVAILABILITY(Materials.of(each).availability) for each in crafts}
        ),
        Editable("slots", "Slots this downtime", "for everyone", sheet.slots(WHO(sheets.PARTY)), (sheet.EXTRA(0),)),
    ]
