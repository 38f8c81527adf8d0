"""Spiralling Misfortunes: how one grows, locks and ends, and how Profit Factor follows it."""

from factorum_core import effects, sheets
from factorum_core.engine.turn import Turn
from factorum_core.model.errors import Refusal
from factorum_core.model.log import Topic
from factorum_core.model.state import Misfortune, Spiral, State
from factorum_core.model.text import find, signed


def named(state: State, name: str) -> Misfortune:
    """A misfortune by name. A near miss never suggests a hidden one, for players may be reading the screen."""
    shown = [each for each in state.misfortunes if not each.hidden]
    return find(state.misfortunes, name) or sheets.known(shown, name, "misfortune")


def set_loss(turn: Turn, misfortune: Misfortune, loss: int) -> str:
    """Change the loss, and Profit Factor with it unless the misfortune is hidden. Returns a closing clause."""
    change, misfortune.loss = misfortune.loss - loss, loss
    return "" if misfortune.hidden or not change else f"; {effects.profit(turn, change)}"


def toll(misfortune: Misfortune) -> str:
    return signed(-misfortune.loss) if misfortune.loss else "no loss"


def told(misfortune: Misfortune) -> str:
    """The toll as a sentence has it."""
    return f"a loss of {misfortune.loss}" if misfortune.loss else "no loss"


def settle(turn: Turn, misfortune: Misfortune, day: int | None = None) -> None:
    """A spiralling misfortune that is at its limit turns permanent."""
    if misfortune.state is Spiral.SPIRALLING and misfortune.loss == misfortune.limit:
        misfortune.state = Spiral.PERMANENT
        text = f"{misfortune.name} has run its course: the loss of {misfortune.loss} is permanent"
        turn.say(Topic.MISFORTUNE, text, secret=misfortune.hidden, day=day)


def steps(misfortune: Misfortune) -> list[int]:
    """In how many days each of its remaining steps comes, if nothing intervenes."""
    if misfortune.state is not Spiral.SPIRALLING or not misfortune.every or misfortune.limit is None:
        return []
    remaining = range(1, misfortune.limit - misfortune.loss + 1)
    return [max(step * misfortune.every - misfortune.elapsed, 0) for step in remaining]


def part_kept(misfortune: Misfortune, every: int) -> int:
    """The most of the part-interval that a new pace can keep without steps falling due for days already gone."""
    return min(misfortune.elapsed, every - 1) if every else misfortune.elapsed


def on_the_brink(misfortune: Misfortune) -> bool:
    return misfortune.state is Spiral.SPIRALLING and misfortune.loss + 1 == misfortune.limit


def finished(misfortune: Misfortune) -> bool:
    return misfortune.state in (Spiral.PERMANENT, Spiral.ENDED)


def spiral(turn: Turn, days: int) -> None:
    """Grow every misfortune through the coming days, in the order in which the steps fall."""
    growing = [(each, ahead) for each in turn.state.misfortunes if (ahead := steps(each))]
    falling = [(wait, each) for each, ahead in growing for wait in ahead if wait <= days]
    for each, _ in growing:
        each.elapsed = (each.elapsed + days) % each.every
    for wait, each in sorted(falling, key=lambda step: step[0]):
        day = turn.state.day + wait
        clause = set_loss(turn, each, each.loss + 1)
        turn.say(Topic.MISFORTUNE, f"{each.name} worsens to {toll(each)}{clause}", secret=each.hidden, day=day)
        settle(turn, each, day)
        if each.state is Spiral.PERMANENT:
            each.elapsed = 0


def rescuable(state: State) -> list[Misfortune]:
    return [each for each in state.misfortunes if each.state is Spiral.SPIRALLING and not each.hidden]


def lock(state: State, name: str) -> Misfortune:
    misfortune = named(state, name)
    if misfortune.hidden:
        raise Refusal(f"{misfortune.name} is hidden; show it with hidden=no before the party acts on it")
    if misfortune.state is not Spiral.SPIRALLING:
        raise Refusal(f"{misfortune.name} is {misfortune.state}, and only a spiralling misfortune can be rescued")
    misfortune.state = Spiral.LOCKED
    return misfortune


def unlock(turn: Turn, misfortune: Misfortune) -> None:
    if misfortune.state is Spiral.LOCKED:
        misfortune.state = Spiral.SPIRALLING
        turn.say(Topic.MISFORTUNE, f"{misfortune.name} is left to spiral once more")
        settle(turn, misfortune)
