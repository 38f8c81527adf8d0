"""Whether the dynasty can keep an asset that has been hurt, and what it can do if not."""

from collections.abc import Iterable

from factorum_core.engine.commands import Command, verb
from factorum_core.engine.hooks import Hooks, Job, Task
from factorum_core.engine.turn import Turn
from factorum_core.games.rogue_trader.acquisition import rules as acquisition
from factorum_core.games.rogue_trader.assets import grades
from factorum_core.games.rogue_trader.assets import rules as assets
from factorum_core.games.rogue_trader.data import ASSETS, Asset, Dynasty
from factorum_core.games.rogue_trader.orders.order_fields import away_on
from factorum_core.model.checks import Check
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Choice, Offer
from factorum_core.model.log import Topic
from factorum_core.model.records import Filled
from factorum_core.model.shared_fields import D100, MODIFIER
from factorum_core.model.state import State
from factorum_core.model.text import listing, signed

DISCARD, DOWNGRADE, DOWNSIZE, OVERSTRETCH = CHOICES = "discard", "downgrade", "downsize", "overstretch"
FAILING = "failing assets"  # the action that deals with each of them
PENALTY = f"{signed(-acquisition.OVERSTRETCH)} on acquisitions until Profit Factor next rises"


def failing(state: State) -> list[Asset]:
    return [each for each in Dynasty.of(state).assets if each.failing]


def check(state: State, given: Filled) -> Check:
    held = ASSETS.named(state, given[ASSET])
    modifiers = grades.modifiers(held.quality, held.availability, held.scale)
    return acquisition.of_profit(state, acquisition.THE_DYNASTY, modifiers, given)


def _choices(state: State, given: Filled) -> list[Offer]:
    held = ASSETS.find(state, given.get(ASSET, ""))
    if held is None:
        return list(map(Offer, CHOICES))
    quality, scale = grades.step_down(grades.QUALITIES, held.quality), grades.step_down(grades.SCALES, held.scale)
    return [
        Offer(OVERSTRETCH, PENALTY),
        *([Offer(DOWNGRADE, f"to {quality} quality")] if quality else []),
        *([Offer(DOWNSIZE, f"to {scale} scale")] if scale else []),
        *([] if away_on(state, held) else [Offer(DISCARD, "it leaves the dynasty's assets")]),
    ]


ASSET = assets.NAME.but(help="the asset", closed=True)
CHOICE = Choice("choice", "after a failure, what is done about it", among=CHOICES, offers=_choices)


def _choose(state: State, held: Asset, choice: str) -> str:
    dynasty = Dynasty.of(state)
    held.failing = False
    if choice == OVERSTRETCH:
        dynasty.overstretched += 1
        return f"overstretches itself to keep {held.name}: {PENALTY}"
    if choice == DISCARD:
        assets.let_go(state, held)
        dynasty.assets.remove(held)
        return f"lets {held.name} go"
    if choice == DOWNGRADE:
        quality = grades.step_down(grades.QUALITIES, held.quality)
        if quality is None:
            raise Refusal(f"{held.name} is already of the lowest quality")
        held.quality = quality
        return f"makes do with {held.name} at {quality} quality"
    scale = grades.step_down(grades.SCALES, held.scale)
    if scale is None:
        raise Refusal(f"{held.name} is already of the lowest scale")
    held.scale = scale
    return f"makes do with {held.name} at {scale} scale"


@verb(
    "Test whether the dynasty can keep an asset, or deal with a failure",
    "upkeep Armsmen d100=31",
    words=(ASSET,),
    keys=(MODIFIER, D100, CHOICE),
    die=D100,
)
def upkeep(turn: Turn, command: Command) -> None:
    state, held = turn.state, ASSETS.named(turn.state, command[ASSET])
    if CHOICE in command:
        if not held.failing:
            raise Refusal(f"{held.name} has not failed an upkeep test")
        if D100 in command or MODIFIER in command:
            raise Refusal("give a die for the test or a choice after it, not both")
        turn.say(Topic.MONEY, f"The dynasty {_choose(state, held, command[CHOICE])}", about=held)
        return
    if held.failing:
        choices = listing((offer.value for offer in _choices(state, command)), "or")
        raise Refusal(f"{held.name} has already failed an upkeep test; give choice={choices}")
    kept, told, tests = acquisition.attempt(turn, check(state, command), command)
    held.failing = not kept
    text = f"The dynasty {'meets' if kept else 'cannot meet'} the upkeep of {held.name}: {told}"
    turn.say(Topic.ROLL, text, about=held, tests=tests, brief="" if kept else text.removesuffix(f": {told}"))


class UpkeepHooks(Hooks):
    def tasks(self, state: State) -> Iterable[Task]:
        return [Task(Job.OWN, f"upkeep of {asset.name}", action=FAILING) for asset in failing(state)]


PARTS = (upkeep, UpkeepHooks())
