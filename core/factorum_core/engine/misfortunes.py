"""A misfortune's clock: how it grows, stands still and runs out. What each step costs is up to the game."""

from factorum_core.engine.filing import in_order_of_finishing, note_finished
from factorum_core.engine.game import ClockRules
from factorum_core.engine.rulebook import kept_parts, rulebook
from factorum_core.engine.turn import Turn
from factorum_core.model.categories import FACTIONS, MISFORTUNES
from factorum_core.model.log import Topic
from factorum_core.model.state import Misfortune, Spiral, State
from factorum_core.model.wording import Clause, News, Wording

COSTING = Wording("costing", "; {cost}")
WORSENS = Wording("worsens", "worsens to {toll}[{cost}]", news=News("worse"))
MOVES_ON = Wording("plan-moves-on", "The plan “{who}” moves on to {extent}", news=News("worse"))
RUNS_OUT = Wording("runs-out", "has run its course: {result}", news=News("{verdict}", weight=1))
PLAN_DONE = Wording("plan-done", "The plan “{who}” of {rival:the} is complete", news=News("complete", weight=1))


def rules(state: State, misfortune: Misfortune) -> ClockRules:
    """What a misfortune's clock means. A rival's plan only fills, whatever the game."""
    return ClockRules() if misfortune.rival else rulebook(state).clocks


def rival(state: State, misfortune: Misfortune) -> str | None:
    return FACTIONS.current(state, misfortune.rival) if misfortune.rival else None


def toll(state: State, misfortune: Misfortune) -> str:
    return rules(state, misfortune).toll(misfortune.loss)


def told(state: State, misfortune: Misfortune) -> str:
    return rules(state, misfortune).told(misfortune.loss)


def say(turn: Turn, misfortune: Misfortune, what: Clause, day: int | None = None) -> None:
    turn.say(Topic.MISFORTUNE, what, misfortune, about=misfortune, secret=misfortune.hidden, day=day)


def set_loss(turn: Turn, misfortune: Misfortune, loss: int) -> Clause | None:
    """Change a misfortune's loss. Returns a closing clause on the cost, which is nothing while it is hidden."""
    change = loss - misfortune.loss
    misfortune.loss = loss
    cost = None if misfortune.hidden else rules(turn.state, misfortune).charge(turn, misfortune, change)
    _give_back_excess(turn, misfortune)
    return COSTING(cost=cost) if cost else None


def _give_back_excess(turn: Turn, misfortune: Misfortune) -> None:
    """Have each kept game, even a dropped one, silently return whatever is no longer lost."""
    for clocks in kept_parts(turn.state, ClockRules):
        if misfortune.charged > misfortune.loss:
            clocks.charge(turn, misfortune, misfortune.loss - misfortune.charged)


def set_state(state: State, misfortune: Misfortune, now: Spiral) -> None:
    """Change a misfortune's state, and keep the order of the finished ones up to date."""
    misfortune.state = now
    if not misfortune.hidden:
        note_finished(state, MISFORTUNES)


def settle(turn: Turn, misfortune: Misfortune, day: int | None = None) -> None:
    """Make a spiralling misfortune permanent if it is at its limit."""
    if misfortune.state is Spiral.SPIRALLING and misfortune.loss == misfortune.limit:
        set_state(turn.state, misfortune, Spiral.PERMANENT)
        clocks = rules(turn.state, misfortune)
        ran_out = RUNS_OUT(result=clocks.run_out(misfortune), verdict=clocks.full)
        say(turn, misfortune, PLAN_DONE(rival=misfortune.rival) if misfortune.rival else ran_out, day)


def steps(misfortune: Misfortune) -> list[int]:
    """In how many days each of a misfortune's remaining steps comes, if nothing intervenes."""
    if misfortune.state is not Spiral.SPIRALLING or not misfortune.every or misfortune.limit is None:
        return []
    remaining = range(1, misfortune.limit - misfortune.loss + 1)
    return [max(step * misfortune.every - misfortune.elapsed, 0) for step in remaining]


def on_the_brink(misfortune: Misfortune) -> bool:
    return misfortune.state is Spiral.SPIRALLING and misfortune.loss + 1 == misfortune.limit


def unfinished(state: State) -> list[Misfortune]:
    return [misfortune for misfortune in state.misfortunes if not misfortune.finished]


def permanent(state: State) -> list[Misfortune]:
    """The permanent misfortunes, in the order in which they became so."""
    found = [misfortune for misfortune in state.misfortunes if misfortune.state is Spiral.PERMANENT]
    return in_order_of_finishing(state, MISFORTUNES, found)


def needs_the_gm(misfortune: Misfortune) -> bool:
    """Whether a misfortune ran out unseen, and has still to be shown or ended."""
    return misfortune.hidden and misfortune.state is Spiral.PERMANENT


def grow(turn: Turn, which: list[Misfortune], days: int, *, catching_up: bool = False) -> None:
    """Take the steps of the coming days, in the order in which they fall. Those of days already gone land today."""
    growing = [(misfortune, ahead) for misfortune in which if (ahead := steps(misfortune))]
    falling = [(wait, misfortune) for misfortune, ahead in growing for wait in ahead if wait <= days]
    for misfortune, _ in growing:
        misfortune.elapsed = (misfortune.elapsed + days) % misfortune.every
    for wait, misfortune in sorted(falling, key=lambda step: step[0]):
        day = turn.state.day if catching_up else turn.state.day + wait
        cost = set_loss(turn, misfortune, misfortune.loss + 1)
        if misfortune.rival:
            say(turn, misfortune, MOVES_ON(extent=told(turn.state, misfortune)), day)
        else:
            say(turn, misfortune, WORSENS(toll=toll(turn.state, misfortune), cost=cost), day)
        settle(turn, misfortune, day)
        if misfortune.state is Spiral.PERMANENT:
            misfortune.elapsed = 0
