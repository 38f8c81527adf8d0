"""Entering and editing the dynasty's assets, and fitting a ship's components."""

from collections.abc import Iterator

from factorum_core.common.characters import NTH
from factorum_core.engine.commands import Command
from factorum_core.forms.action import Action
from factorum_core.forms.editables import Editable, placed
from factorum_core.forms.fill import fill
from factorum_core.forms.form import Commit, Flow, Form, Open, Result
from factorum_core.forms.hooks import PromptHooks
from factorum_core.games.rogue_trader import namesakes
from factorum_core.games.rogue_trader.assets import rules as assets
from factorum_core.games.rogue_trader.assets.grades import AVAILABILITY, QUALITY, SCALE
from factorum_core.games.rogue_trader.data import ASSETS, COMPONENTS, DYNASTY, SHIP
from factorum_core.model.state import State
from factorum_core.views.types import Cursor


def fit_components(ship: str) -> Flow:
    """Ask for one component after another, until a blank name."""

    def flow(form: Form) -> Result:
        form.title, start = f"Components · {ship}", assets.component(assets.WHICH_SHIP(ship))
        whole = fill(form, start, until_blank=True, leave_out=(NTH,))
        return Commit() if whole is start else form.commit(whole, then=Open(flow))

    return flow


def then_components(form: Form, command: Command) -> Open | None:
    """After a command that may bring a new ship, offer its components if it did."""
    name = command[assets.NAME]
    if command[assets.KIND] != SHIP or ASSETS.find(form.state, name):
        return None
    return Open(lambda form: fit_components(name)(form) if ASSETS.find(form.state, name) else Commit())


def _editables(state: State) -> Iterator[Editable]:
    for each, editable in placed(state, ASSETS):
        now = (assets.KIND(each.kind), QUALITY(each.quality), AVAILABILITY(each.availability), SCALE(each.scale))
        yield editable._replace(
            note=f"{each.quality} {each.kind}",
            edit=assets.asset(assets.NAME(each.name)),
            now=(*now, *([assets.GEAR(each.gear)] if each.kind == SHIP else [])),
        )
    for each, editable in placed(state, COMPONENTS):
        ship = COMPONENTS.note(state, each)
        which = namesakes.nth(assets.components(state, ASSETS.named(state, ship)), each)
        yield editable._replace(
            note=f"aboard {ship}, {assets.bonus(each.points, each.themes)}",
            edit=assets.component(assets.WHICH_SHIP(ship), assets.COMPONENT(each.name), which),
            now=(assets.POINTS(each.points), assets.ITS_THEMES(each.themes), assets.ACTIVE(each.active)),
        )


class AssetPrompts(PromptHooks):
    def editables(self, state: State, cursor: Cursor, so_far: list[Editable], *, veiled: bool) -> list[Editable]:
        return [*_editables(state), *so_far] if cursor.group == DYNASTY else so_far


ENTER = Action(
    start=assets.asset(),
    about="Enter hirelings, equipment or a ship; y acquires one",
    then=then_components,
    menu=DYNASTY,
)
PARTS = (
    ENTER,
    Action(
        start=assets.component(),
        unavailable=lambda state, _: None if assets.of_kind(state, SHIP) else "the dynasty has no ship",
        menu=DYNASTY,
    ),
    AssetPrompts(),
)
