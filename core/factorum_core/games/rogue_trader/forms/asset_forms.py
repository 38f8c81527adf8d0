"""Acquiring, entering, editing and keeping up the dynasty's assets."""

from collections.abc import Iterator

from factorum_core.common.characters import NTH
from factorum_core.engine.commands import Command
from factorum_core.forms.editables import Editable, placed
from factorum_core.forms.fill import answered, detour, fill, given, question_for
from factorum_core.forms.form import Commit, Flow, Form, Open, Result, followed_by
from factorum_core.games.rogue_trader.data import ASSETS, COMPONENTS, SHIP
from factorum_core.games.rogue_trader.dynasty import acquisition, assets, namesakes, upkeep
from factorum_core.games.rogue_trader.dynasty.acquisition import BUYER, COMMERCE, ITEM, KIND, SCALE, CheckOf, acquire
from factorum_core.games.rogue_trader.dynasty.grades import AVAILABILITY, QUALITY
from factorum_core.games.rogue_trader.forms.dice_forms import odds_of, open_ledger, with_die
from factorum_core.model.categories import CHARACTERS
from factorum_core.model.fields import Fields
from factorum_core.model.records import Id
from factorum_core.model.shared_fields import D100, MODIFIER
from factorum_core.model.state import State
from factorum_core.views.types import Cursor

ONE = "negligible"  # the scale of a single item


def _outlook(check_of: CheckOf, state: State, partial: Command) -> list[str]:
    check = check_of(state, partial)
    certain = acquisition.foregone(check)
    if certain is None:
        return odds_of(check_of, state, partial)
    return [check.working(), "certain, with no die" if certain else "out of reach, whatever the die"]


def _tested(form: Form, whole: Command, check_of: CheckOf, scope: str = "", more: Fields = ()) -> Command:
    """With its die, unless the target leaves nothing to roll for."""
    whole = answered(form, whole, (*more, MODIFIER), scope)
    if acquisition.foregone(check_of(form.state, whole)) is None:
        return with_die(form, whole, check_of, scope, more)
    extras = [detour(form.state, field, whole, scope + field.key) for field in (*more, MODIFIER)]
    form.confirm("settles it", _outlook(check_of, form.state, whole), extras, f"{scope}+certain")
    return whole


def ask_acquisition(form: Form, start: Command, scope: str = "") -> Command:
    def preview(state: State, partial: Command) -> list[str]:
        return _outlook(acquisition.check, state, _one_if_an_item(partial))

    whole = fill(form, start, preview=preview, scope=scope, leave_out=(D100,), new=start[KIND] != ITEM)
    return _tested(form, _one_if_an_item(whole), acquisition.check, scope, (COMMERCE, SCALE))


def _one_if_an_item(command: Command) -> Command:
    return command.but(SCALE(ONE)) if command[KIND] == ITEM and SCALE not in command else command


def acquiring(start: Command) -> Flow:
    def flow(form: Form) -> Result:
        form.title = f"Acquisition · {start.get(BUYER, 'the dynasty')}"
        open_ledger(form)
        whole = ask_acquisition(form, start)
        name = whole[acquisition.NAME]

        def if_it_was_secured(form: Form) -> Result:
            return fit_components(name)(form) if ASSETS.find(form.state, name) else Commit()

        is_new_ship = whole[KIND] == SHIP and not ASSETS.find(form.state, name)
        return form.commit(whole, then=Open(if_it_was_secured) if is_new_ship else None)

    return flow


def acquire_here(state: State, cursor: Cursor) -> Flow:
    """An item for the explorer under the cursor, or else an asset for the dynasty."""
    who = CHARACTERS.by_id(state, cursor.character)
    return acquiring(acquire(BUYER(who.name), KIND(ITEM)) if who and who.status == "present" else acquire())


def fit_components(ship: str) -> Flow:
    """One after another, until a blank name."""

    def flow(form: Form) -> Result:
        form.title, start = f"Components · {ship}", assets.component(assets.WHICH_SHIP(ship))
        whole = fill(form, start, until_blank=True, leave_out=(NTH,))
        return Commit() if whole is start else form.commit(whole, then=Open(flow))

    return flow


def _choice(form: Form, start: Command) -> Result:
    question = question_for(form.state, upkeep.CHOICE.but(insist=True), start)
    question.context = [f"The dynasty cannot keep {start[upkeep.ASSET]} as things stand."]
    return form.commit(given(start, upkeep.CHOICE, form.ask(question)))


def ask_upkeep(start: Command) -> Flow:
    """The test, and after a failure the choice."""

    def flow(form: Form) -> Result:
        form.title = "Upkeep"
        open_ledger(form)
        named = fill(form, start, preview=lambda *_: [], leave_out=(MODIFIER, D100, upkeep.CHOICE))
        held = ASSETS.named(form.state, named[upkeep.ASSET])
        form.title += f" · {held.name}"
        if held.failing:
            return _choice(form, named)

        def if_it_failed(form: Form) -> Result:
            now = ASSETS.by_id(form.state, held.id)
            return ask_upkeep(named)(form) if now and now.failing else Commit()

        return form.commit(_tested(form, named, upkeep.check), then=Open(if_it_failed))

    return flow


def upkeep_of(hurt: list[Id]) -> Open | None:
    """For each of these assets in turn."""
    if not hurt:
        return None

    def first(form: Form) -> Result:
        held = ASSETS.by_id(form.state, hurt[0])
        return ask_upkeep(upkeep.upkeep(upkeep.ASSET(held.name)))(form) if held else Commit()

    return Open(followed_by(first, lambda _: upkeep_of(hurt[1:])))


def first_failing(form: Form) -> Result:
    return upkeep_of([each.id for each in upkeep.failing(form.state)]) or Commit()


def editables(state: State) -> Iterator[Editable]:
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
