"""The dynasty's page in words: its ledger, its assets and its Endeavours."""

from factorum_core.engine import sheets
from factorum_core.games.rogue_trader.data import (
    DONE,
    FAILED,
    RUNNING,
    SHIP,
    VENTURES,
    Asset,
    Dynasty,
    Objective,
    Source,
    Venture,
)
from factorum_core.games.rogue_trader.dynasty import acquisition, assets, ledger, ventures
from factorum_core.games.rogue_trader.orders import order_fields, reports
from factorum_core.games.rogue_trader.orders.order_fields import ACHIEVEMENT, NAME
from factorum_core.model.categories import MISFORTUNES
from factorum_core.model.state import Endeavour, State
from factorum_core.model.text import count, figure, listing, signed
from factorum_core.views.types import Badge, EndeavourRow, Progress, Section, facts

HEADINGS = dict(zip(ledger.SOURCES, ("Holdings", "Endeavours", "Orders", "Misfortunes"), strict=True))


def profit(state: State) -> str:
    return f"{ledger.PROFIT_FACTOR.title} {figure(Dynasty.of(state).profit)}"


def figures(state: State) -> list[str]:
    held = Dynasty.of(state)
    strain = [f"overstretched, {signed(-acquisition.OVERSTRETCH * held.overstretched)} on acquisitions"]
    return [profit(state), count(held.achievement, "achievement point"), *(strain if held.overstretched else [])]


def source_name(state: State, source: Source) -> str:
    return (VENTURES if source.kind == ledger.VENTURE else MISFORTUNES).current(state, source.about)


def sources(state: State) -> Section:
    def told(kind: str) -> tuple[str, list[str]]:
        lines = [each for each in Dynasty.of(state).sources if each.kind == kind]
        heading = f"{HEADINGS[kind]} {signed(sum(each.amount for each in lines))}"
        return heading, [f"{source_name(state, each)} {signed(each.amount)}" for each in lines]

    return Section(f"Where {profit(state)} comes from", facts(*map(told, ledger.SOURCES)))


def asset(state: State, held: Asset) -> str:
    away = [f"away on {e[NAME]} for {sheets.actor(state, e).name}" for e in order_fields.away_on(state, held)]
    gear = [f"gear {signed(held.gear)}"] if held.gear else []
    what = held.kind if held.kind == SHIP and held.quality == "common" else f"{held.quality} {held.kind}"
    failing = ["failing"] if held.failing else []
    return f"{held.name} ({', '.join([*failing, *away, what, *gear])})"


def ships(state: State) -> Section:
    def fitted(ship: Asset) -> list[str]:
        return [
            f"{each.name} ({assets.bonus(each.points, each.themes) if each.active else 'out of action'})"
            for each in assets.components(state, ship)
        ]

    return Section("Ships", facts(*((each.name, fitted(each)) for each in assets.of_kind(state, SHIP))))


def past_ventures(state: State) -> Section:
    over = (each for each in reversed(Dynasty.of(state).ventures) if each.state != RUNNING)
    return Section(
        "Past Endeavours",
        facts(*((each.name, [each.size, each.state, ventures.standing(state, each)]) for each in over)),
    )


def _serving(state: State, venture: Venture) -> list[Endeavour]:
    return [e for e in order_fields.orders(state) if reports.served(state, e) is venture]


def venture_row(state: State, venture: Venture) -> EndeavourRow:
    """Its bar shows the points that its orders may yet bring as still to come."""
    earned, goals = ventures.earned(state, venture), ventures.objectives(state, venture)
    done = min(earned, venture.needed)
    coming = min(sum(e[ACHIEVEMENT] for e in _serving(state, venture)), venture.needed - done)
    achieved = [f"{sum(each.state == DONE for each in goals)} of {count(len(goals), 'objective')}"] if goals else []
    pays = f"pays {ledger.in_brief(venture.profit + ventures.surplus_profit(state, venture)) or 'nothing'}"
    status = Badge(f"{earned}/{venture.needed}", "good" if earned >= venture.needed else "plain")
    progress = Progress(done, coming, venture.needed)
    return EndeavourRow(0, venture.name, venture.size, status, progress, (*achieved, pays), long=True)


def _objective(state: State, objective: Objective) -> tuple[str, list[str]]:
    text = f"{objective.name} ({', '.join(objective.themes)})" if objective.themes else objective.name
    added = listing(f"{name} {signed(points)}" for name, points in ventures.contributions(state, objective))
    return {DONE: "Achieved", FAILED: "Failed"}.get(objective.state, "To do"), [text, *([added] if added else [])]


def venture_details(state: State, venture: Venture) -> Section:
    extra = ventures.surplus_profit(state, venture)
    pays = [f"{signed(venture.profit)} Profit Factor", *([f"{signed(extra)} for the points to spare"] if extra else [])]
    told = facts(
        ("Points", [ventures.standing(state, venture), f"a {venture.size} Endeavour"]),
        ("Pays", pays),
        *(_objective(state, each) for each in ventures.objectives(state, venture)),
        ("Orders", [f"{e[NAME]}, for {figure(e[ACHIEVEMENT])}" for e in _serving(state, venture)]),
    )
    return Section(venture.name, told)
