"""What Imperium Maledictum shows of a campaign."""

from factorum_core.common.effects import describe_item
from factorum_core.common.wording import tallied
from factorum_core.engine import sheets
from factorum_core.engine.rulebook import label
from factorum_core.games.maledictum import boons, catalogue, characteristics, influence, money, slots
from factorum_core.games.maledictum.data import KEY, Boon, Event, Outlay, Party, Sheet
from factorum_core.games.maledictum.endeavours.bank import Bank
from factorum_core.games.maledictum.endeavours.commission import ITEM, Commission
from factorum_core.games.maledictum.events import bending as events
from factorum_core.games.maledictum.party.rules import is_degraded
from factorum_core.model.categories import FACTIONS, ITEMS, faction_of
from factorum_core.model.checks import Test
from factorum_core.model.state import Character, Contact, Endeavour, State
from factorum_core.model.text import count, listing, sentence, signed
from factorum_core.views import roster
from factorum_core.views.game_views import GameViews, Json, json_of
from factorum_core.views.types import (
    Badge,
    Card,
    Checklist,
    Clock,
    Cursor,
    Facts,
    Gauge,
    GroupRow,
    Section,
    Standing,
    Tick,
    facts,
)

CARRIED = BOONS, GRANTS = "Boons", "Grants"  # the party's facts that the next evening's page lists as carried in


def _influence(state: State, who: Character) -> list[str]:
    listed, lasting = [], influence.figures(state, Sheet.of(who).influence)
    for name, total in influence.with_boons(state, who).items():
        own = lasting.get(name, 0)
        if total or own:
            listed.append(f"{name} {signed(total)}" + (f" ({signed(own)} lasting)" if own != total else ""))
    return listed


def _contact(state: State, who: Character, contact: Contact) -> str:
    standing = f" ({faction_of(state, contact)}; standing {signed(influence.standing(state, who, contact))})"
    return f"{contact.name} {signed(contact.regard)}{standing if contact.faction else ''}"


def _patrons_influence(state: State) -> list[str]:
    figures = influence.figures(state, Party.of(state).patron.influence)
    return [f"{name} {signed(value)}" for name, value in figures.items()]


def _slander(state: State) -> list[str]:
    attempts = Party.of(state).patron.slander_attempts
    return [f"slandered {count(attempts, 'time')}"] if attempts else []


def _badge(carried: list[Boon]) -> tuple[Badge, ...]:
    return (Badge(f"✦{len(carried)}", "good", (count(len(carried), "boon"),)),) if carried else ()


def _event_badge(lasting: list[Event]) -> tuple[Badge, ...]:
    return (Badge("!", "waiting", (count(len(lasting), "event"),)),) if lasting else ()


def _patrons_ticks(state: State) -> tuple[Tick, ...]:
    return tuple(Tick(boon.name, boon.used if boon.once else None) for boon in Party.of(state).patron.boons)


def _boons_json(state: State, carried: list[Boon]) -> list[Json]:
    return [{"kind": boon.kind, "subject": boons.subject(state, boon)} for boon in boons.unspent(carried)]


def _event_json(state: State, event: Event) -> Json:
    who = sheets.character_by_id(state, event.who).name if event.who else None
    return {"name": event.name, "who": who} | json_of(event, "sl income slots words")


def _fate(who: Character) -> list[str]:
    """A character's Fate total with its boons, or nothing if it has not been entered."""
    return [f"Fate {boons.fate(who)}"] if Sheet.of(who).fate else []


def _stash(state: State) -> list[str]:
    solars = [money.amount(state, money.stashed(state))] if money.stashed(state) else []
    return solars + tallied(map(describe_item, ITEMS.held(state, state.stash)))


def _commission_clock(e: Endeavour) -> Clock:
    whole = Outlay.of(e).missions
    done = whole - e.missions
    wait = Badge("missions" if e.missions else "ready", "quiet")
    return Clock(f"{e[ITEM]} (commission)", f"{done}/{whole}", Gauge(done, whole), "good", wait)


def _boons_left(state: State, carried: list[Boon]) -> list[str]:
    spent = boons.words(state, [boon for boon in carried if boon.spent])
    return [*boons.words(state, boons.unspent(carried)), *(f"{text} (spent)" for text in spent)]


def _means(state: State, sheet: Sheet) -> str:
    invested, xp = (
        f" and {sheet.invested:,} invested" if sheet.invested else "",
        f", {sheet.xp:,} XP" if sheet.xp else "",
    )
    return money.amount(state, sheet.solars) + invested + xp


def _commissions(state: State) -> list[str]:
    return [
        f"{e[ITEM]} for {sheets.actor(state, e).name}, ready"
        + (f" after {count(e.missions, 'mission')}" if e.missions else "")
        for e in state.endeavours
        if e.kind == Commission.key
    ]


def _investments(state: State) -> list[str]:
    return [f"{label(state, e)} ({sheets.actor(state, e).name})" for e in state.endeavours if e.kind == Bank.key]


def _offended(state: State) -> list[str]:
    """Those who think ill of someone in the party, and of whom."""
    listed = []
    for who in sheets.party(state):
        sheet = Sheet.of(who)
        fumbles, standing = (influence.figures(state, ratings) for ratings in (sheet.fumbles, sheet.influence))
        grudges = [f"{name} {signed(value)}" for name, value in standing.items() if value < 0]
        grudges += [f"{name} remembers {count(times, 'blunder')}" for name, times in fumbles.items() if times]
        grudges += [f"{contact.name} {signed(contact.regard)}" for contact in who.contacts if contact.regard < 0]
        listed += [f"{grudge} ({who.name})" for grudge in grudges]
    return listed


class MaledictumViews(GameViews):
    def standing(self, state: State, who: Character) -> Standing:
        sheet = Sheet.of(who)
        carried = boons.unspent(sheet.boons)
        own_events = [event for event in Party.of(state).events if event.who == who.id]
        return Standing(
            Gauge(slots.left(state, who), slots.in_all(state, who)),
            sheet.solars if who.status == "present" else (sheet.solars + sheet.invested) or None,
            money.coin(state),
            (
                *_badge(carried),
                *([Badge("✚", "bad", ("injured",))] if sheet.injuries else []),
                *_event_badge(own_events),
            ),
            tuple(boons.words(state, carried)),
            (*map(events.describe, own_events), *_fate(who), *([f"{sheet.xp:,} XP"] if sheet.xp else [])),
        )

    def sheet(self, state: State, who: Character, so_far: Facts) -> Facts:
        sheet = Sheet.of(who)
        time = f"{slots.left(state, who)} of {count(slots.in_all(state, who), 'slot')} left"
        figures = [
            time if who.status == "present" else who.status,
            money.amount(state, sheet.solars),
            *([f"{sheet.invested:,} invested"] if sheet.invested else []),
            *_fate(who),
            *([f"{sheet.xp:,} XP"] if sheet.xp else []),
            *([f"Corruption {sheet.corruption}"] if sheet.corruption else []),
            *(["tech-priest"] if sheet.tech_priest else []),
        ]
        fumbles = influence.figures(state, sheet.fumbles)
        profile = [f"{characteristics.SHORT[name]} {value}" for name, value in characteristics.in_order(who).items()]
        return facts(
            ("Boons", boons.words(state, boons.unspent(sheet.boons))),
            ("Sheet", figures),
            ("Events", [events.describe(event) for event in events.events_of(state, who)]),
            ("Skills", roster.skills(who), "skills"),
            ("Injuries", [injury.name for injury in sheet.injuries]),
            ("Influence", _influence(state, who)),
            ("Profile", [" ".join(profile)] if profile else []),
            ("Talents", tallied(thing.name for thing in sheet.talents)),
            ("Contacts", [_contact(state, who, contact) for contact in who.contacts]),
            ("Items", tallied(map(describe_item, who.items))),
            ("Augmetics", [thing.name for thing in sheet.augmetics]),
            ("Fumbles", [f"{name} ×{times}" for name, times in fumbles.items() if times]),
        )

    def group(self, state: State, shared: Facts | None) -> GroupRow:
        party = Party.of(state)
        base, patron, carried = party.base, party.patron, boons.unspent(party.boons)
        believed = f" (the party believes {signed(base.believed)})" if base and is_degraded(state) else ""
        of_the_patron = [
            *([patron.name] if patron.name else []),
            *([f"of {FACTIONS.current(state, patron.faction)}"] if patron.faction else []),
            *([f"{patron.pay} pay"] if patron.pay else []),
            *_patrons_influence(state),
            *_slander(state),
            *(["knows of the betrayal"] if patron.betrayal_discovered else []),
        ]
        liabilities = [liability.name + (" (secret)" if liability.hidden else "") for liability in patron.liabilities]
        experts = [expert.name + (f" ({expert.kind})" if expert.kind != "other" else "") for expert in party.experts]
        own = facts(
            (BOONS, boons.words(state, carried), "boons"),
            ("Base", [f"{base.name}, defences {signed(base.defences)}{believed}"] if base else []),
            ("Patron", of_the_patron),
            (GRANTS, [tick.text + (" (used)" if tick.done else "") for tick in _patrons_ticks(state)]),
            ("Liabilities", liabilities),
            ("World", [f"{party.world.name} ({party.world.kind})"] if party.world else []),
            ("Events", [events.describe(event) for event in party.events if not event.who], "prominent"),
            ("Stash", _stash(state), "prominent"),
            ("Experts", experts, "prominent"),
        )
        notes = (f"{base.name} {signed(base.defences)}" if base else "", patron.name or "")
        return GroupRow(
            sheets.PARTY,
            "The party",
            own + (shared or ()),
            badges=_badge(carried) + _event_badge([event for event in party.events if not event.who]),
            notes=tuple(filter(None, notes)),
            hint="n adds a Patron, a base, factions and experts; a declares for the group",
        )

    def clocks(self, state: State) -> list[tuple[Clock, Cursor]]:
        waiting = (e for e in state.endeavours if e.game == KEY and Outlay.of(e).missions)
        return [(_commission_clock(e), Cursor(endeavour=e.number)) for e in waiting]

    def carried(self, state: State) -> Facts:
        listed: Facts = ()
        for who in sheets.party(state):
            sheet = Sheet.of(who)
            is_raised = boons.fate(who) != sheet.fate
            fate = [f"{total} ({sheet.fate} lasting)" if is_raised else total for total in _fate(who)]
            own = [*fate, money.amount(state, sheet.solars), *_influence(state, who)]
            own += [*(f"✚ {injury.name}" for injury in sheet.injuries), *roster.special_items(who)]
            counted = ("fate", "influence") if fate else ("influence",)
            uncounted = [boon for boon in sheet.boons if boon.kind not in counted]
            listed += facts((who.name, own), ("", _boons_left(state, uncounted), "boons"))
        party = Party.of(state)
        granted = [boon.name + (" (used)" if boon.used else "") for boon in party.patron.boons]
        return listed + facts(("The party", _boons_left(state, party.boons), "boons"), ("Patron", granted, "boons"))

    def preparation(self, state: State) -> list[Section]:
        scouted = (
            f"{boons.subject(state, boon)} ({who.name})"
            for who in sheets.party(state)
            for boon in Sheet.of(who).boons
            if boon.kind == "scouted"
        )
        own = facts(("Scouted", list(scouted)), ("Commissions", _commissions(state)))
        own += facts(("Investments", _investments(state)), ("Offended", _offended(state)))
        shared = (fact for fact in self.group(state, None).facts if fact.heading not in CARRIED)
        return [Section("The party", (*own, *shared))]

    def standings(self, state: State, running: list[Endeavour]) -> Facts:
        listed: Facts = ()
        for holder in boons.holders(state, [who for who in state.characters if who.status in ("present", "absent")]):
            means = [_means(state, Sheet.of(holder.who))] if holder.who else []
            listed += facts((holder.title, [*means, *boons.words(state, boons.unspent(holder.boons))]))
        others = [e for e in running if e.kind != Commission.key]
        return (
            listed
            + facts(("Stash", _stash(state)), ("Commissions", _commissions(state)))
            + super().standings(state, others)
        )

    def coming_briefing(self, state: State) -> list[str]:
        holders = (holder for holder in boons.holders(state, sheets.party(state)) if holder.boons)
        return [
            sentence(f"{holder.title} will go in with {listing(boons.words(state, holder.boons))}")
            for holder in holders
        ]

    def checklist(self, state: State) -> Checklist:
        cards = (
            Card(holder.title, ticks=tuple(map(Tick, boons.words(state, boons.unspent(holder.boons)))))
            for holder in boons.holders(state, sheets.party(state))
        )
        patrons = Card("The Patron", ticks=tuple(tick for tick in _patrons_ticks(state) if not tick.done))
        return Checklist("Boons unspent", "None are left.", tuple(card for card in (*cards, patrons) if card.ticks))

    def secrets(self, state: State) -> Facts:
        party = Party.of(state)
        betrayal = ["KNOWS OF THE BETRAYAL"] if party.patron.betrayal_discovered else []
        listed = facts(("The Patron", _patrons_influence(state) + betrayal))
        listed += facts(("Liabilities", [liability.name for liability in party.patron.liabilities if liability.hidden]))
        if (base := party.base) and is_degraded(state):
            listed += facts((base.name, [f"defences {signed(base.defences)}, believed {signed(base.believed)}"]))
        return listed

    def campaign_json(self, state: State, *, secrets: bool) -> Json:
        party, patron = Party.of(state), Party.of(state).patron
        of_the_patron = json_of(patron, "name slander_attempts") | {
            "faction": FACTIONS.current(state, patron.faction) if patron.faction else None,
            "pay": patron.pay or None,
            "boons": [json_of(boon, "name once used") for boon in patron.boons],
            "liabilities": [{"name": flaw.name, "shown": not flaw.hidden} for flaw in patron.liabilities],
        }
        if secrets:
            of_the_patron["influence"] = influence.figures(state, patron.influence)
            of_the_patron["betrayal_discovered"] = patron.betrayal_discovered
        return {
            "boons": _boons_json(state, party.boons),
            "experts": [json_of(expert, "name kind skills total") for expert in party.experts],
            "patron": of_the_patron,
            "world": party.world and json_of(party.world, "name kind"),
            "catalogue": [listing._asdict() for listing in catalogue.listings(state)],
            "stash": {
                "solars": money.stashed(state),
                "items": [json_of(item, "name qualities flaws") for item in ITEMS.held(state, state.stash)],
            },
            "events": [_event_json(state, event) for event in party.events],
            "base": party.base and json_of(party.base, "name defences"),
        }

    def character_json(self, state: State, who: Character) -> Json:
        sheet = Sheet.of(who)
        return {
            "slots": slots.left(state, who),
            "solars": sheet.solars,
            "invested": sheet.invested,
            "fate": boons.fate(who),
            "xp": sheet.xp,
            "corruption": sheet.corruption,
            "characteristics": characteristics.in_order(who),
            "talents": [thing.name for thing in sheet.talents],
            "tech_priest": sheet.tech_priest,
            "influence": influence.with_boons(state, who),
            "fumbles": influence.figures(state, sheet.fumbles),
            "injuries": [injury.name for injury in sheet.injuries],
            "augmetics": [thing.name for thing in sheet.augmetics],
            "boons": _boons_json(state, sheet.boons),
        }

    def test_json(self, test: Test) -> Json:
        return {"sl": test.levels, "critical": test.critical, "fumble": test.fumble}


PARTS = (MaledictumViews(),)
