"""Acquiring an asset for the dynasty or an item for an explorer, as the GM or as a player's proposal."""

from factorum_core.engine import sheets
from factorum_core.engine.apply import suppose
from factorum_core.engine.commands import Command, with_details
from factorum_core.forms.action import Action
from factorum_core.forms.dice import check_preview, needs_die
from factorum_core.forms.fill import answered, detour, fill, given, question_for
from factorum_core.forms.form import Form, Option, Result
from factorum_core.games.rogue_trader.acquisition import rules as acquisition
from factorum_core.games.rogue_trader.acquisition.rules import (
    BUYER,
    COMMERCE,
    COMPONENT,
    FOR_SHIP,
    ITEM,
    KIND,
    NAME,
    SCALE,
    acquire,
)
from factorum_core.games.rogue_trader.assets import rules as assets
from factorum_core.games.rogue_trader.assets.actions import then_components
from factorum_core.games.rogue_trader.assets.grades import AVAILABILITY, QUALITY
from factorum_core.games.rogue_trader.data import ASSETS, SHIP
from factorum_core.games.rogue_trader.dynasty import rules as ledger
from factorum_core.games.rogue_trader.dynasty.actions import open_ledger
from factorum_core.model.categories import CHARACTERS
from factorum_core.model.checks import Check
from factorum_core.model.errors import Refusal
from factorum_core.model.shared_fields import D100, MODIFIER, WHO
from factorum_core.model.state import Character, State

ONE = "negligible"  # the scale of a single item


def profit_preview(check: Check, command: Command) -> list[str]:
    """The odds or the result of a test of Profit Factor, whose target may leave nothing to roll for."""
    certain = acquisition.foregone(check)
    if certain is None:
        return check_preview(check, command)
    return [check.working(), "certain, with no die" if certain else "out of reach, whatever the die"]


def tested(form: Form, action: Action, command: Command, scope: str = "") -> Command:
    """Ask for the die of a test of Profit Factor. One that needs no die is still shown, and waits for Enter."""
    whole = answered(form, command, action.extras, scope)
    if needs_die(form.state, whole):
        return action.with_die(form, whole, scope)
    extras = [detour(form.state, field, whole, scope + field.key) for field in action.extras]
    form.confirm("settles it", action.preview(form.state, whole), extras, f"{scope}+certain")
    return whole


def _as_run(_: State, command: Command) -> Command:
    """The acquisition as it is run: an item is a single one, unless a scale is given."""
    return command.but(SCALE(ONE)) if command[KIND] == ITEM and SCALE not in command else command


def _preview(state: State, command: Command) -> list[str]:
    return profit_preview(acquisition.check(state, _as_run(state, command)), command)


def ask_acquisition(form: Form, start: Command, scope: str = "") -> Command:
    whole = fill(form, start, preview=_preview, scope=scope, leave_out=(D100,), new=start[KIND] != ITEM)
    return tested(form, ACQUIRE, _as_run(form.state, whole), scope)


def _prompt(form: Form, start: Command) -> Result:
    """Acquire an item for the explorer under the cursor, or else an asset for the dynasty."""
    who = CHARACTERS.by_id(form.state, form.cursor.character)
    if who and who.status == "present":
        start = start.but(BUYER(who.name), KIND(ITEM))
    form.title = f"Acquisition · {start.get(BUYER, 'the dynasty')}"
    open_ledger(form)
    whole = ask_acquisition(form, start)
    return form.commit(whole, then=then_components(form, whole))


def _ask_player(form: Form, start: Command) -> Command:
    """Ask a player what to acquire. Whom it is for settles its kind, so that the two answers cannot contradict."""
    choices = [
        (Option("own", "Yourself", "one item"), True),
        (Option("dynasty", "The dynasty", "hirelings, equipment, a ship or a component"), False),
    ]
    is_own = form.pick("+for", "for whom", choices)
    naming = question_for(form.state, NAME, start)
    naming.options = []  # they would be what the dynasty already has
    named = given(start, NAME, form.ask(naming))
    if is_own:
        return fill(form, named.but(KIND(ITEM)), preview=_preview, leave_out=(KIND, SCALE, FOR_SHIP))
    kind = assets.KIND.but(among=(*assets.AMONG, *([COMPONENT] if assets.of_kind(form.state, SHIP) else [])))
    of_a_kind = given(named, kind, form.ask(question_for(form.state, kind, named)))
    return fill(
        form, of_a_kind, preview=_preview, leave_out=(KIND,) if of_a_kind[KIND] == COMPONENT else (KIND, FOR_SHIP)
    )


def _label(state: State, command: Command) -> str:
    command = _as_run(state, command)
    scale = [] if command[KIND] == ITEM and command[SCALE] == ONE else [command[SCALE]]
    for_ship = f" for {command[FOR_SHIP]}" if FOR_SHIP in command else ""
    return with_details(
        f"Acquire {command[NAME]}{for_ship}", [f"{command[QUALITY]} {command[KIND]}", command[AVAILABILITY], *scale]
    )


def _unavailable(state: State, who: Character | None) -> str | None:
    """Why a player cannot acquire yet. The GM is asked for Profit Factor when it is needed, and a player cannot be."""
    return "the dynasty has no Profit Factor yet" if who and not ledger.is_open(state) else None


def _reserve(state: State, command: Command) -> State:
    if reason := _unavailable(state, sheets.character(state, command[WHO])):
        raise Refusal(reason)
    if command[KIND] in assets.AMONG and (asset := ASSETS.find(state, command[NAME])):
        raise Refusal(f"the dynasty already has {asset.name}; give this another name")
    return suppose(state, _as_run(state, command)).state


ACQUIRE = Action(
    start=acquire(),
    title="Acquire",
    about="Test Profit Factor for an item of your own, or an asset for the dynasty.",
    ask=_ask_player,
    extras=(COMMERCE, SCALE, MODIFIER),
    prompt=_prompt,
    preview=_preview,
    unavailable=_unavailable,
    label=_label,
    as_run=_as_run,
    reserve=_reserve,
)
PARTS = (ACQUIRE,)
