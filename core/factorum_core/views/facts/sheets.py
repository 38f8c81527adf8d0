"""The sheets in words: a character's, the party's and the dynasty's."""

from factorum_core import boons, effects, house, sheets
from factorum_core.model.state import Character, State
from factorum_core.model.text import count, figure, signed
from factorum_core.views.facts.headed import Facts, listed


def _influence(who: Character) -> list[str]:
    told = []
    for name, total in sheets.influence(who).items():
        lasting = who.influence.get(name, 0)
        if total or lasting:
            told.append(f"{name} {signed(total)}" + (f" ({signed(lasting)} lasting)" if lasting != total else ""))
    return told


def carried(who: Character) -> Facts:
    """What matters on a mission, boons aside."""
    return listed(Influence=_influence(who), Injuries=who.injuries, Items=list(map(effects.describe_item, who.items)))


def sheet(state: State, who: Character) -> Facts:
    trained_first = sorted(who.skills, key=lambda skill: not skill.advances)
    return listed(
        Boons=boons.words(sheets.unspent(who.boons)),
        Sheet=[
            f"{sheets.slots_left(state, who)} of {count(sheets.slots(state, who), 'slot')} left"
            if who.status == "present"
            else who.status,
            house.money(state, who.solars),
            *([f"{who.invested:,} invested"] if who.invested else []),
            f"Fate {sheets.fate(who)}",
            *(["tech-priest"] if who.tech_priest else []),
        ],
        Skills=[f"{skill.name} {skill.total}{'*' * bool(skill.advances)}" for skill in trained_first],
        Injuries=who.injuries,
        Influence=_influence(who),
        Contacts=[
            f"{each.name} {signed(each.influence)}"
            + (f" ({each.faction}; standing {signed(sheets.standing(who, each.name))})" if each.faction else "")
            for each in who.contacts
        ],
        Items=[effects.describe_item(item) for item in who.items],
        Augmetics=who.augmetics,
        Fumbles=[f"{name} ×{times}" for name, times in who.fumbles.items() if times],
    )


def party(state: State) -> Facts:
    base, patron = state.base, state.patron
    believed = f" (the party believes {signed(base.believed)})" if base and base.believed != base.defences else ""
    return listed(
        Boons=boons.words(sheets.unspent(state.boons)),
        Base=[f"{base.name}, defences {signed(base.defences)}{believed}"] if base else [],
        Patron=[
            *([patron.name] if patron.name else []),
            *(f"{name} {signed(value)}" for name, value in patron.influence.items()),
            *([f"slandered {count(patron.slander_attempts, 'time')}"] if patron.slander_attempts else []),
            *(["knows of the betrayal"] if patron.betrayal_discovered else []),
        ],
        Projects=[f"{each.name} ({each.kind}) {each.progress}/{each.needed} SL" for each in state.projects],
        Experts=[each.name + (f" ({each.kind})" if each.kind != "other" else "") for each in state.experts],
        Factions=state.factions,
        Debts=[] if sheets.uses_profit(state) else [each.name for each in state.debts],
    )


def dynasty(state: State) -> Facts:
    return listed(
        Ledger=[f"Profit Factor {figure(state.profit)}", count(state.achievement, "achievement point")],
        Assets=[f"{each.name} ({each.quality} {each.kind})" for each in state.assets],
        Debts=[each.name for each in state.debts],
    )


def coin(state: State) -> str:
    """The currency, short enough for a column."""
    return state.house[house.CURRENCY][:3]
