"""Entering and editing the dynasty's assets, and fitting a ship's components."""

from collections.abc import Iterator
from itertools import product

from factorum_core.common.characters import NTH
from factorum_core.common.time import EDGE, mission
from factorum_core.engine.commands import Command
from factorum_core.engine.rulebook import worded
from factorum_core.forms import editing
from factorum_core.forms.action import Action
from factorum_core.forms.editables import Editable, placed, values_of
from factorum_core.forms.fill import fill
from factorum_core.forms.form import Commit, Flow, Form, Open, Option, Result
from factorum_core.forms.hooks import GroupEditables, PromptHooks
from factorum_core.games.rogue_trader import namesakes
from factorum_core.games.rogue_trader.assets import rules as assets
from factorum_core.games.rogue_trader.assets import ships
from factorum_core.games.rogue_trader.assets.grades import AVAILABILITY, QUALITY, SCALE
from factorum_core.games.rogue_trader.data import ASSETS, COMPONENTS, DYNASTY, SHIP, Asset
from factorum_core.model.fields import AnyField
from factorum_core.model.state import State


def one_after_another(title: str, start: Command, *, new: bool = False) -> Flow:
    """Ask for a ship's components or an Endeavour's objectives, each as a step of its own, until a blank name."""

    def flow(form: Form) -> Result:
        form.title = title
        whole = fill(form, start, new=new, until_blank=True, leave_out=(NTH,))
        return Commit() if whole is start else form.commit(whole, then=Open(flow))

    return flow


def then_components(form: Form, command: Command) -> Open | None:
    """After a command that may bring a new ship, offer its components if it did."""
    name = command[assets.NAME]
    if command[assets.KIND] != SHIP or ASSETS.find(form.state, name):
        return None
    fit = one_after_another(f"Components · {name}", assets.component(assets.WHICH_SHIP(name)))
    return Open(lambda form: fit(form) if ASSETS.find(form.state, name) else Commit())


def _editables(state: State) -> Iterator[Editable]:
    for asset, editable in placed(state, ASSETS):
        of_a_ship = (*ships.FIELDS, assets.GEAR) if asset.kind == SHIP else ()
        now = values_of(asset, *of_a_ship, assets.KIND, QUALITY, AVAILABILITY, SCALE)
        yield editable._replace(
            note=f"{asset.quality} {asset.kind}", edit=assets.asset(assets.NAME(asset.name)), now=now
        )
    for part, editable in placed(state, COMPONENTS):
        ship = COMPONENTS.note(state, part)
        which = namesakes.nth(assets.components(state, ASSETS.named(state, ship)), part)
        yield editable._replace(
            note=f"aboard {ship}, {assets.bonus(part.points, part.themes)}",
            edit=assets.component(assets.WHICH_SHIP(ship), assets.COMPONENT(part.name), which),
            now=values_of(part, assets.POINTS, assets.ITS_THEMES, assets.ACTIVE),
        )


def _with_the_explorers(state: State) -> list[Asset]:
    return [ship for ship in assets.of_kind(state, SHIP) if not ships.away_on(state, ship)]


def _after_the_adventure(form: Form) -> Result:
    """Offer each figure of the ships that were there, one step at a time, until the GM has done."""
    form.title, fleet = worded(form.state, "The ships after the {mission}"), _with_the_explorers(form.state)
    choices: list[tuple[Option, tuple[Asset, AnyField] | None]] = [(Option("Done"), None)]
    for ship, field in product(fleet, ships.FIELDS):
        name = f"{field.key} · {ship.name}" if len(fleet) > 1 else field.key
        now = getattr(ship, field.key)
        choices.append((Option(f"{ship.id}/{field.key}", name, "" if now is None else field.show(now)), (ship, field)))
    chosen = form.pick("+figure", "change", choices, [fleet[0].name] if len(fleet) == 1 else [])
    if chosen is None:
        return Commit()
    ship, field = chosen
    change = editing.new_value(form, field, assets.asset(assets.NAME(ship.name)), getattr(ship, field.key))
    return form.commit(change, then=Open(_after_the_adventure))


class ShipPrompts(PromptHooks):
    def after(self, form: Form, command: Command) -> Open | None:
        is_a_debrief = command.verb is mission and command[EDGE] == "end"
        return Open(_after_the_adventure) if is_a_debrief and _with_the_explorers(form.state) else None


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
    GroupEditables(DYNASTY, _editables),
    ShipPrompts(),
)
