"""Endeavours that are played at the table: their objectives, their achievement points and their payout."""

from collections.abc import Iterable
from copy import deepcopy
from typing import TypeVar

from msgspec import Struct

from factorum_core.common import declare, notes
from factorum_core.common.characters import NTH
from factorum_core.engine.commands import Command, assign, verb, with_details
from factorum_core.engine.hooks import Hooks
from factorum_core.engine.turn import Turn
from factorum_core.games.rogue_trader import house_rules, namesakes
from factorum_core.games.rogue_trader.assets import rules as assets
from factorum_core.games.rogue_trader.assets.ships import away_on
from factorum_core.games.rogue_trader.data import (
    ABANDONED,
    ASSETS,
    COMPONENTS,
    CONCLUDED,
    DONE,
    DYNASTY,
    FAILED,
    OBJECTIVES,
    OPEN,
    RUNNING,
    SHIP,
    VENTURES,
    Component,
    Dynasty,
    Objective,
    Venture,
)
from factorum_core.games.rogue_trader.dynasty import rules as ledger
from factorum_core.games.rogue_trader.themes import THEMES
from factorum_core.model.categories import Category
from factorum_core.model.errors import Refusal, Unmet
from factorum_core.model.fields import Choice, Flag, Name, Names, Number, Offer, fixed
from factorum_core.model.log import Topic
from factorum_core.model.records import Filled, Link, Thing
from factorum_core.model.state import State
from factorum_core.model.text import count, figure, listing, signed
from factorum_core.model.wording import Clause, News, Wording

Secret = TypeVar("Secret", Venture, Objective)

MAX_POINTS = 1_000_000
AWARDS = {
    10: "easy",
    30: "routine",
    50: "ordinary",
    100: "challenging",
    150: "difficult",
    200: "hard",
    300: "very hard",
}

EMBARKS = Wording("embarks", "embarks on a {size} Endeavour, “{venture}”[: {terms}]")
GAINS_POINTS = Wording(
    "venture-gains", "the Endeavour “{venture}” gains {points:achievement point}, and stands at {standing}"
)
LOSES_POINTS = Wording(
    "venture-loses", "the Endeavour “{venture}” loses {points:achievement point}, and stands at {standing}"
)
AWARDED = Wording("awarded", "{change:capital}{reason}{own}", recap="")
OWN_POINTS = Wording("own-points", ". The dynasty has {points:point} of its own left")
VERDICTS = {
    state: Wording(f"objective-{state}", "In “{venture}”, the objective “{objective}” " + verdict + "[{points}]")
    for state, verdict in {OPEN: "is open again", DONE: "is achieved", FAILED: "has failed"}.items()
}
QUOTED = Wording("quoted", "“{name}”")
UNMET = {
    OPEN: Wording("left-open", "Left undone: {objectives}"),
    FAILED: Wording("left-failed", "Failed: {objectives}"),
}
ABANDONS = Wording(
    "abandons", "abandons the Endeavour “{venture}”, at {standing} achievement points", news=News(ABANDONED)
)
CONCLUDES = Wording(
    "concludes",
    "The Endeavour “{venture}” is concluded, with {standing} achievement points.{unmet:then} {paid}{remarks:details}",
    news=News(CONCLUDED, good=True),
)


class Size(Struct, frozen=True):
    points: int
    profits: tuple[int, ...]  # the usual one first


SIZES = {"lesser": Size(900, (1, 2)), "greater": Size(1_200, (3, 4)), "grand": Size(1_500, (5,))}


def running(state: State) -> list[Venture]:
    """The Endeavours under way that players know of."""
    return [venture for venture in Dynasty.of(state).ventures if venture.state == RUNNING and not venture.hidden]


def prepared(state: State) -> list[Venture]:
    return [venture for venture in Dynasty.of(state).ventures if venture.hidden]


def still_running(state: State, name: str) -> Venture:
    named = VENTURES.named(state, name)
    if named.state != RUNNING:
        raise Refusal(f"the Endeavour {named.name} is {named.state}")
    return named


def in_play(state: State, name: str) -> Venture:
    """The Endeavour of that name, if it can be awarded, concluded or served by an order."""
    return _shown(still_running(state, name))


def _shown(thing: Secret) -> Secret:
    if thing.hidden:
        raise Refusal(f"{thing.name} is hidden; show it with hidden=no before the party acts on it")
    return thing


def objectives(state: State, venture: Venture) -> list[Objective]:
    return [objective for objective in Dynasty.of(state).objectives if objective.venture == venture.id]


def shown_objectives(state: State, venture: Venture) -> list[Objective]:
    return [objective for objective in objectives(state, venture) if not objective.hidden]


def unmet(goals: list[Objective]) -> list[Clause]:
    """Sentences that name those of the objectives that are open, and those that have failed."""
    named = {how: [QUOTED(name=goal) for goal in goals if goal.state == how] for how in UNMET}
    return [UNMET[how](objectives=names) for how, names in named.items() if names]


def serving(objective: Objective) -> list[Component]:
    """The components that add their points to an objective."""
    return [component for component in objective.components if set(component.themes) & set(objective.themes)]


def contributions(state: State, objective: Objective) -> list[tuple[str, int]]:
    """The name and points of each component that serves an objective, with its ship if there are several."""
    components, named = serving(objective), []
    several_ships = len({component.ship for component in components}) > 1
    for component in components:
        name, ship = COMPONENTS.current(state, Link(component.name, component.id)), COMPONENTS.note(state, component)
        named.append((f"{name} aboard {ship}" if several_ships and ship else name, component.points))
    return named


def _from_components(state: State, venture: Venture) -> int:
    return sum(component.points for objective in objectives(state, venture) for component in serving(objective))


def earned(state: State, venture: Venture) -> int:
    return max(venture.awarded + _from_components(state, venture), 0)


def surplus_profit(state: State, venture: Venture) -> int:
    per_point = state.house[house_rules.SURPLUS]
    return max(earned(state, venture) - venture.needed, 0) // per_point if per_point else 0


def standing(state: State, venture: Venture) -> str:
    return f"{figure(earned(state, venture))} of {figure(venture.needed)}"


def add_points(state: State, venture: Venture, points: int) -> Clause:
    if (so_far := earned(state, venture)) + points < 0:
        raise Refusal(f"{venture.name} has {count(so_far, 'achievement point')} and cannot lose {-points:,}")
    venture.awarded = so_far + points - _from_components(state, venture)
    wording = LOSES_POINTS if points < 0 else GAINS_POINTS
    return wording(venture=venture, points=abs(points), standing=standing(state, venture))


def running_offers(state: State, _: Filled) -> list[Offer]:
    return [Offer(venture.name, standing(state, venture)) for venture in running(state)]


def _objectives(state: State, given: Filled) -> list[Offer]:
    venture = VENTURES.find(state, given.get(VENTURE, ""))
    return [Offer(objective.name, objective.state) for objective in objectives(state, venture)] if venture else []


def _ships_at_hand(state: State, _: Filled) -> list[Offer]:
    """The ships that could add points to an objective: those with working components, and not away on an order."""
    ships = (ship for ship in assets.of_kind(state, SHIP) if not away_on(state, ship))
    return [Offer(ship.name) for ship in ships if any(part.active for part in assets.components(state, ship))]


def _components_there(state: State, command: Command) -> list[Component]:
    """Copies of the working components of the ships that were there when an objective was achieved."""
    names = command.get(SHIPS, [offer.value for offer in _ships_at_hand(state, command)])
    ships = [assets.ship_named(state, name) for name in names]
    if away := [ship.name for ship in ships if away_on(state, ship)]:
        raise Refusal(f"{listing(away)} cannot have been there while away on an order")
    there = {ship.id for ship in ships}
    return [deepcopy(part) for part in COMPONENTS.held(state) if part.active and part.ship in there]


def _sizes() -> list[Offer]:
    return [Offer(name, f"{figure(size.points)} points, for {signed(size.profits[0])}") for name, size in SIZES.items()]


NAME = Name("name", "the Endeavour", category=VENTURES, required=True)
SIZE = Choice("size", "how large it is", among=tuple(SIZES), default="lesser", ask=True, offers=fixed(*_sizes()))
NEEDED = Number("points", "the achievement points that it needs", left_out="those of its size", low=1, high=MAX_POINTS)
PROFIT = Number(
    "profit",
    "the Profit Factor that it pays",
    left_out="the least for its size",
    high=999,
    ask=lambda _, given: len(SIZES[given[SIZE]].profits) > 1,
    offers=lambda _, given: [Offer(str(profit)) for profit in SIZES[given[SIZE]].profits],
)
VENTURE = Name("venture", "the Endeavour", category=VENTURES, required=True, closed=True, offers=running_offers)
OBJECTIVE = Name(
    "name",
    "the objective",
    category=OBJECTIVES,
    refers_to=namesakes.within(OBJECTIVES, VENTURE, objectives),
    required=True,
    offers=_objectives,
)
STATE = Choice("state", "how it stands", among=(OPEN, DONE, FAILED))
SHIPS = Names(
    "ships",
    "the ships that were there when it was achieved",
    left_out="all that are not away",
    category=ASSETS,
    offers=_ships_at_hand,
    ask=lambda state, given: given.get(STATE) == DONE and len(_ships_at_hand(state, given)) > 1,
)
POINTS = Number(
    "points",
    "achievement points, or a loss if negative",
    low=-MAX_POINTS,
    high=MAX_POINTS,
    required=True,
    offers=fixed(*(Offer(str(points), difficulty) for points, difficulty in AWARDS.items())),
)
FROM = Choice("from", "they come out of the dynasty's own points", among=(DYNASTY,))
EARNED = Number("earned", "the achievement points that it has so far, in all", high=MAX_POINTS)
HIDDEN = Flag("hidden", "players know nothing of it until it is shown")
ABANDON = Flag("abandon", "give it up, for nothing")
WAIVE = declare.WAIVE.but(help="pay although it lacks points")


def _show_if_asked(state: State, category: Category[Secret], thing: Secret, command: Command) -> bool:
    """Follow `hidden=`, and say whether that showed the thing. It then goes last, or its place would tell its age."""
    if command[HIDDEN] and not category.is_hidden(state, thing):
        raise Refusal(f"players have seen {thing.name}, so it cannot be hidden again")
    was, thing.hidden = thing.hidden, command.get(HIDDEN, thing.hidden)
    if shown := was and not thing.hidden:
        category.held(state).remove(thing)
        category.held(state).append(thing)
    OBJECTIVES.held(state).sort(key=lambda goal: OBJECTIVES.is_hidden(state, goal))
    return shown


@verb(
    "Begin an Endeavour that is played at the table, or change one",
    'venture "The Cold Trade" size=greater',
    words=(NAME,),
    keys=(SIZE, NEEDED, PROFIT, EARNED, HIDDEN),
)
def venture(turn: Turn, command: Command) -> None:
    state, name = turn.state, command[NAME]
    new = VENTURES.find(state, name) is None
    if new:
        hidden = command[HIDDEN]
        VENTURES.held(state).append(Venture(turn.new_id(VENTURES, name, hidden=hidden), name, hidden=hidden))
    named = still_running(state, name)
    shown = _show_if_asked(state, VENTURES, named, command)
    if new or command.get(SIZE, named.size) != named.size:
        named.size = command[SIZE]
        named.needed, named.profit = SIZES[named.size].points, SIZES[named.size].profits[0]
    named.needed, named.profit = command.get(NEEDED, named.needed), command.get(PROFIT, named.profit)
    terms = f"{count(named.needed, 'achievement point')} for {signed(named.profit)} Profit Factor"
    if points := command.get(EARNED, earned(state, named)) - earned(state, named):
        add_points(state, _shown(named), points)
        terms += f", with {figure(earned(state, named))} earned"
    if shown or (new and not named.hidden and not points):
        what = EMBARKS(size=named.size, venture=named, terms=terms)
        turn.say(Topic.DECLARATION, what, ledger.THE_DYNASTY, about=named)
    else:
        text = f"“{named.name}” is {'entered as' if new else 'now'} a {named.size} Endeavour: {terms}"
        turn.say(Topic.SHEET, text, about=named, secret=named.hidden)


@verb(
    "Set an Endeavour an objective, or mark one done or failed",
    'objective "The Cold Trade" "Find a buyer" themes=trade,criminal',
    words=(VENTURE, OBJECTIVE),
    keys=(THEMES, STATE, HIDDEN, SHIPS, NTH),
)
def objective(turn: Turn, command: Command) -> None:
    state, name, dynasty = turn.state, command[OBJECTIVE], Dynasty.of(turn.state)
    whole = still_running(state, command[VENTURE])
    goal = namesakes.named(objectives(state, whole), name, command)
    if goal is None:
        new_id = turn.new_id(OBJECTIVES, name, hidden=whole.hidden or command[HIDDEN])
        dynasty.objectives.append(goal := Objective(new_id, name, whole.id, hidden=command[HIDDEN]))
    _show_if_asked(state, OBJECTIVES, goal, command)
    was, points = goal.state, earned(state, whole)
    if command.get(STATE, was) != was:
        _shown(whole)
        _shown(goal)
    assign(goal, command, THEMES, STATE)
    if SHIPS in command and goal.state != DONE:
        raise Refusal("ships goes with an objective that is done")
    if goal.state != was or SHIPS in command:
        goal.components = _components_there(state, command) if goal.state == DONE else []
    change = ""
    if earned(state, whole) != points:
        added = listing(f"{name} adds {figure(points)}" for name, points in contributions(state, goal))
        change = f". {added}{', and the' if added else 'The'} Endeavour stands at {standing(state, whole)}"
    if goal.state == was:
        text = with_details(f"“{whole.name}” has the objective “{goal.name}”", goal.themes)
        turn.say(Topic.SHEET, text + change, about=whole, secret=OBJECTIVES.is_hidden(state, goal))
    else:
        turn.say(Topic.OUTCOME, VERDICTS[goal.state](venture=whole, objective=goal, points=change), about=whole)


@verb(
    "Award an Endeavour achievement points",
    'award "The Cold Trade" points=+100 why="Outbid the Kasballica"',
    words=(VENTURE,),
    keys=(POINTS, notes.WHY.but(ask=False), FROM),
)
def award(turn: Turn, command: Command) -> None:
    state, points = turn.state, command[POINTS]
    named = in_play(state, command[VENTURE])
    if not points:
        raise Refusal("points must be more or less than 0")
    change, own = add_points(state, named, points), None
    if FROM in command:
        ledger.move_achievement(state, -points)
        own = OWN_POINTS(points=Dynasty.of(state).achievement)
    turn.say(Topic.OUTCOME, AWARDED(change=change, reason=notes.reason(command), own=own), about=named)


@verb(
    "Conclude an Endeavour and take its Profit Factor, or abandon it",
    'conclude "The Cold Trade"',
    words=(VENTURE,),
    keys=(ABANDON, WAIVE),
)
def conclude(turn: Turn, command: Command) -> None:
    state, named = turn.state, in_play(turn.state, command[VENTURE])
    for objective in objectives(state, named):  # its themes can no longer change
        objective.components = serving(objective)
    if command[ABANDON]:
        named.state = ABANDONED
        what = ABANDONS(venture=named, standing=standing(state, named))
        turn.say(Topic.REPORT, what, ledger.THE_DYNASTY, about=named)
        return
    short = named.needed - earned(state, named)
    if short > 0 and not command[WAIVE]:
        raise Unmet(f"Concluding {named.name}", [f"{count(short, 'more achievement point')}"])
    named.state, extra = CONCLUDED, surplus_profit(state, named)
    remarks = [f"{extra} of that for the points to spare"] if extra else []
    remarks += ["the GM waives the rest"] if short > 0 else []
    paid = ledger.move_profit(turn, named.profit + extra, ledger.VENTURE, Link(named.name, named.id))
    left = unmet(shown_objectives(state, named))
    what = CONCLUDES(venture=named, standing=standing(state, named), unmet=left, paid=paid, remarks=remarks)
    turn.say(Topic.REPORT, what, about=named)


class VentureHooks(Hooks):
    def removing(self, state: State, thing: object) -> None:
        if isinstance(thing, Venture):
            Dynasty.of(state).objectives = [goal for goal in OBJECTIVES.held(state) if goal.venture != thing.id]

    def filing(self, turn: Turn, thing: Thing) -> None:
        if isinstance(thing, Venture):
            for goal in objectives(turn.state, thing):
                turn.file(OBJECTIVES, goal)

    def redact(self, seen: State, true: State) -> None:
        hidden = {venture.id for venture in prepared(true)}
        hidden |= {goal.id for goal in OBJECTIVES.held(true) if goal.hidden or goal.venture in hidden}
        dynasty = Dynasty.of(seen)
        dynasty.ventures = [venture for venture in dynasty.ventures if venture.id not in hidden]
        dynasty.objectives = [goal for goal in dynasty.objectives if goal.id not in hidden]

    def reminders(self, state: State) -> Iterable[str]:
        ready = (venture for venture in running(state) if earned(state, venture) >= venture.needed)
        return [f"{venture.name} has its points" for venture in ready]


PARTS = (venture, objective, award, conclude, VENTURES, OBJECTIVES, VentureHooks())
