"""Whether the dynasty can keep an asset that has been hurt, and what it can do if not."""

from collections.abc import Iterable

from factorum_core.engine.commands import Command, verb
from factorum_core.engine.hooks import Hooks, Job, Task
from factorum_core.engine.turn import Turn
from factorum_core.games.rogue_trader.acquisition import rules as acquisition
from factorum_core.games.rogue_trader.assets import grades
from factorum_core.games.rogue_trader.assets import rules as assets
from factorum_core.games.rogue_trader.assets.ships import is_at_hand
from factorum_core.games.rogue_trader.data import ASSETS, Asset, Dynasty
from factorum_core.games.rogue_trader.dynasty.rules import THE_DYNASTY
from factorum_core.model.checks import Check
from factorum_core.model.errors import Refusal
from factorum_core.model.fields import Choice, Offer
from factorum_core.model.log import Topic
from factorum_core.model.records import Filled
from factorum_core.model.shared_fields import D100, MODIFIER
from factorum_core.model.state import State
from factorum_core.model.text import listing, signed
from factorum_core.model.wording import Clause, Wording

DISCARD, DOWNGRADE, DOWNSIZE, OVERSTRETCH = CHOICES = "discard", "downgrade", "downsize", "overstretch"
FAILING = "failing assets"  # the action that deals with each of them
PENALTY = f"{signed(-acquisition.OVERSTRETCH)} on acquisitions until Profit Factor next rises"

KEEPS = Wording("meets-upkeep", "meets the upkeep of {asset}: {roll}", recap="")
CANNOT_KEEP = Wording("fails-upkeep", "cannot meet the upkeep of {asset}[: {roll}]")
OVERSTRETCHES = Wording("overstretches", "overstretches itself to keep {asset}: " + PENALTY)
LETS_GO = Wording("lets-go", "lets {asset} go")
DOWNGRADES = Wording("downgrades", "makes do with {asset} at {quality} quality")
DOWNSIZES = Wording("downsizes", "makes do with {asset} at {scale} scale")


def failing(state: State) -> list[Asset]:
    return [asset for asset in Dynasty.of(state).assets if asset.failing]


def check(state: State, given: Filled) -> Check:
    asset = ASSETS.named(state, given[ASSET])
    modifiers = grades.modifiers(asset.quality, asset.availability, asset.scale)
    return acquisition.of_profit(state, THE_DYNASTY, modifiers, given)


def _choices(state: State, given: Filled) -> list[Offer]:
    asset = ASSETS.find(state, given.get(ASSET, ""))
    if asset is None:
        return list(map(Offer, CHOICES))
    quality, scale = grades.step_down(grades.QUALITIES, asset.quality), grades.step_down(grades.SCALES, asset.scale)
    return [
        Offer(OVERSTRETCH, PENALTY),
        *([Offer(DOWNGRADE, f"to {quality} quality")] if quality else []),
        *([Offer(DOWNSIZE, f"to {scale} scale")] if scale else []),
        *([Offer(DISCARD, "it leaves the dynasty's assets")] if is_at_hand(state, asset) else []),
    ]


ASSET = assets.NAME.but(help="the asset", closed=True)
CHOICE = Choice("choice", "after a failure, what is done about it", among=CHOICES, offers=_choices)


def _lowered(asset: Asset, noun: str, table: dict[str, int], grade: str) -> str:
    lower = grades.step_down(table, grade)
    if lower is None:
        raise Refusal(f"{asset.name} is already of the lowest {noun}")
    return lower


def _choose(state: State, asset: Asset, choice: str) -> Clause:
    dynasty = Dynasty.of(state)
    asset.failing = False
    if choice == OVERSTRETCH:
        dynasty.overstretched += 1
        return OVERSTRETCHES(asset=asset)
    if choice == DISCARD:
        assets.let_go(state, asset)
        dynasty.assets.remove(asset)
        return LETS_GO(asset=asset)
    if choice == DOWNGRADE:
        asset.quality = _lowered(asset, "quality", grades.QUALITIES, asset.quality)
        return DOWNGRADES(asset=asset, quality=asset.quality)
    asset.scale = _lowered(asset, "scale", grades.SCALES, asset.scale)
    return DOWNSIZES(asset=asset, scale=asset.scale)


@verb(
    "Test whether the dynasty can keep an asset, or deal with a failure",
    "upkeep Armsmen d100=31",
    words=(ASSET,),
    keys=(MODIFIER, D100, CHOICE),
    die=D100,
)
def upkeep(turn: Turn, command: Command) -> None:
    state, asset = turn.state, ASSETS.named(turn.state, command[ASSET])
    if CHOICE in command:
        if not asset.failing:
            raise Refusal(f"{asset.name} has not failed an upkeep test")
        if D100 in command or MODIFIER in command:
            raise Refusal("give a die for the test or a choice after it, not both")
        turn.say(Topic.MONEY, _choose(state, asset, command[CHOICE]), THE_DYNASTY, about=asset)
        return
    if asset.failing:
        choices = listing((offer.value for offer in _choices(state, command)), "or")
        raise Refusal(f"{asset.name} has already failed an upkeep test; give choice={choices}")
    kept, roll, tests = acquisition.attempt(turn, check(state, command), command)
    asset.failing = not kept
    what = (KEEPS if kept else CANNOT_KEEP)(asset=asset, roll=roll)
    turn.say(Topic.ROLL, what, THE_DYNASTY, about=asset, tests=tests)


class UpkeepHooks(Hooks):
    def tasks(self, state: State) -> Iterable[Task]:
        return [Task(Job.OWN, f"upkeep of {asset.name}", action=FAILING) for asset in failing(state)]


PARTS = (upkeep, UpkeepHooks())
