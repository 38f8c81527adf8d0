"""What can be edited of this game's part of a character's sheet."""

from collections import Counter
from collections.abc import Iterator

from factorum_core.common import characters
from factorum_core.engine.commands import Command
from factorum_core.forms.editables import Editable, figure, named, with_field
from factorum_core.games.maledictum import boons, characteristics, influence
from factorum_core.games.maledictum.advances import rules as advances
from factorum_core.games.maledictum.data import (
    AUGMETICS,
    INJURIES,
    TALENTS,
    Rating,
    Sheet,
)
from factorum_core.games.maledictum.missions import rules as mission
from factorum_core.games.maledictum.sheet import rules as sheet
from factorum_core.model.fields import Number
from factorum_core.model.shared_fields import FACTION, WHO
from factorum_core.model.state import Character, State
from factorum_core.model.text import signed


def boon_editables(state: State, holder: boons.Holder) -> Iterator[Editable]:
    held = Counter(
        (each.kind, boons.subject(state, each), boons.word(state, each)) for each in boons.unspent(holder.boons)
    )
    for (kind, subject, words), uses in held.items():
        edit = mission.boon(WHO(holder.word), mission.BOON(kind), mission.SUBJECT(subject))
        yield figure(f"boon/{words}", words, f"boon ×{uses}", edit, mission.USES, uses)


def rating_editables(
    state: State, ratings: list[Rating], edit: Command, field: Number, label: str
) -> Iterator[Editable]:
    for faction, value in influence.figures(state, ratings).items():
        note = f"Influence {signed(value)}" if field is sheet.VALUE else str(value)
        yield figure(f"{field.key}/{faction}", label + faction, note, edit.but(FACTION(faction)), field, value)


def of_character(state: State, who: Character, so_far: list[Editable]) -> list[Editable]:
    held, whose, own = Sheet.of(who), WHO(who.name), characters.character(characters.NAME(who.name))
    slots = sheet.slots(whose)
    return [
        Editable("purse", "Purse", f"{held.solars:,}; $ gives or takes", own, (sheet.SOLARS(held.solars),)),
        Editable("fate", "Fate", str(held.fate), own, (sheet.FATE(held.fate),)),
        *with_field(so_far, {f"contact/{each.id}": sheet.INFLUENCE(each.regard) for each in who.contacts}),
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
        *rating_editables(state, held.influence, sheet.influence(whose), sheet.VALUE, ""),
        *rating_editables(state, held.fumbles, sheet.fumbles(whose), sheet.FUMBLES, "Fumbles with "),
        *boon_editables(state, boons.holder(state, who)),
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
