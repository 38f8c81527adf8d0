"""The dynasty's Endeavours, as rows among the orders and as JSON."""

from factorum_core.games.rogue_trader.data import DONE, DYNASTY, FAILED, RUNNING, VENTURES, Dynasty, Objective, Venture
from factorum_core.games.rogue_trader.dynasty import rules as ledger
from factorum_core.games.rogue_trader.orders import order_fields, reports
from factorum_core.games.rogue_trader.orders.order_fields import ACHIEVEMENT, NAME
from factorum_core.games.rogue_trader.ventures import rules as ventures
from factorum_core.model.records import Id
from factorum_core.model.state import Endeavour, State
from factorum_core.model.text import count, listing, signed
from factorum_core.views.game_views import FeatureViews, Json, json_of
from factorum_core.views.types import Badge, Cursor, EndeavourRow, Facts, Progress, Section, facts


def past_ventures(state: State) -> Section:
    over = (venture for venture in reversed(Dynasty.of(state).ventures) if venture.state != RUNNING)
    listed = ((venture.name, [venture.size, venture.state, ventures.standing(state, venture)]) for venture in over)
    return Section("Past Endeavours", facts(*listed))


def _serving(state: State, venture: Venture) -> list[Endeavour]:
    return [e for e in order_fields.orders(state) if reports.served(state, e) is venture]


def venture_row(state: State, venture: Venture) -> EndeavourRow:
    """An Endeavour's row. Its bar shows the points that its orders may yet bring as still to come."""
    earned, goals = ventures.earned(state, venture), ventures.objectives(state, venture)
    done = min(earned, venture.needed)
    coming = min(sum(e[ACHIEVEMENT] for e in _serving(state, venture)), venture.needed - done)
    achieved = [f"{sum(goal.state == DONE for goal in goals)} of {count(len(goals), 'objective')}"] if goals else []
    pays = f"pays {ledger.in_brief(venture.profit + ventures.surplus_profit(state, venture)) or 'nothing'}"
    status = Badge(f"{earned}/{venture.needed}", "good" if earned >= venture.needed else "plain")
    status = Badge("hidden", "held") if venture.hidden else status
    progress = Progress(done, coming, venture.needed)
    return EndeavourRow(0, venture.name, venture.size, status, progress, (*achieved, pays), long=True)


def _objective(state: State, objective: Objective) -> tuple[str, list[str]]:
    text = f"{objective.name} ({', '.join(objective.themes)})" if objective.themes else objective.name
    added = listing(f"{name} {signed(points)}" for name, points in ventures.contributions(state, objective))
    heading = {DONE: "Achieved", FAILED: "Failed"}.get(objective.state, "Hidden" if objective.hidden else "To do")
    return heading, [text, *([added] if added else [])]


def venture_details(state: State, venture: Venture) -> Section:
    extra = ventures.surplus_profit(state, venture)
    pays = [f"{signed(venture.profit)} Profit Factor", *([f"{signed(extra)} for the points to spare"] if extra else [])]
    listed = facts(
        (
            "Points",
            [ventures.standing(state, venture), f"a {'hidden ' if venture.hidden else ''}{venture.size} Endeavour"],
        ),
        ("Pays", pays),
        *(_objective(state, goal) for goal in ventures.objectives(state, venture)),
        ("Orders", [f"{e[NAME]} ({count(e[ACHIEVEMENT], 'point')})" for e in _serving(state, venture)]),
    )
    return Section(venture.name, listed)


def _secrets(state: State, venture: Venture) -> list[str]:
    goals = ventures.objectives(state, venture) if venture.state == RUNNING else []
    hidden = [f"hidden objective: {goal.name}" for goal in goals if goal.hidden]
    return [f"hidden {venture.size} Endeavour", *hidden] if venture.hidden else hidden


def _venture_json(state: State, venture: Venture, *, secrets: bool) -> Json:
    hidden = " hidden" if secrets else ""
    goals = [json_of(goal, "name themes state" + hidden) for goal in ventures.objectives(state, venture)]
    shown = json_of(venture, "name size needed profit state" + hidden)
    return shown | {"earned": ventures.earned(state, venture), "objectives": goals}


class VentureViews(FeatureViews):
    def undertakings(self, state: State) -> list[tuple[EndeavourRow, Cursor]]:
        listed = (*ventures.running(state), *ventures.prepared(state))
        return [(venture_row(state, venture), Cursor(own=venture.id)) for venture in listed]

    def secrets(self, state: State) -> Facts:
        return facts(*((venture.name, _secrets(state, venture)) for venture in VENTURES.held(state)))

    def details(self, state: State, own: Id) -> Section | None:
        venture = VENTURES.by_id(state, own)
        return venture_details(state, venture) if venture else None

    def preparation(self, state: State) -> list[Section]:
        return [venture_details(state, venture) for venture in ventures.running(state)]

    def explanation(self, state: State, group: str) -> list[Section]:
        past = past_ventures(state)
        return [past] if group == DYNASTY and past.facts else []

    def campaign_json(self, state: State, *, secrets: bool) -> Json:
        return {"ventures": [_venture_json(state, venture, secrets=secrets) for venture in VENTURES.held(state)]}


PARTS = (VentureViews(),)
