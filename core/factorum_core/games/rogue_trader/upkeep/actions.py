"""Testing an asset's upkeep, and choosing what to do after a failure."""

from factorum_core.engine.commands import Command
from factorum_core.forms.action import Action
from factorum_core.forms.fill import fill, given, no_preview, question_for
from factorum_core.forms.form import Commit, Form, Open, Result, followed_by
from factorum_core.games.rogue_trader.acquisition.actions import profit_preview, tested
from factorum_core.games.rogue_trader.data import ASSETS, DYNASTY
from factorum_core.games.rogue_trader.dynasty.actions import open_ledger
from factorum_core.games.rogue_trader.upkeep import rules as upkeep
from factorum_core.model.records import Id
from factorum_core.model.shared_fields import D100, MODIFIER


def _choice(form: Form, start: Command) -> Result:
    question = question_for(form.state, upkeep.CHOICE.but(insist=True), start)
    question.context = [f"The dynasty cannot keep {start[upkeep.ASSET]} as things stand."]
    return form.commit(given(start, upkeep.CHOICE, form.ask(question)))


def _prompt(form: Form, start: Command) -> Result:
    form.title = "Upkeep"
    open_ledger(form)
    named = fill(form, start, preview=no_preview, leave_out=(MODIFIER, D100, upkeep.CHOICE))
    asset = ASSETS.named(form.state, named[upkeep.ASSET])
    form.title += f" · {asset.name}"
    if asset.failing:
        return _choice(form, named)

    def if_it_failed(form: Form) -> Result:
        now = ASSETS.by_id(form.state, asset.id)
        return _prompt(form, named) if now and now.failing else Commit()

    return form.commit(tested(form, UPKEEP, named), then=Open(if_it_failed))


def upkeep_of(hurt: list[Id]) -> Open | None:
    """The prompt for the upkeep of each of these assets in turn."""
    if not hurt:
        return None

    def first(form: Form) -> Result:
        asset = ASSETS.by_id(form.state, hurt[0])
        return _prompt(form, upkeep.upkeep(upkeep.ASSET(asset.name))) if asset else Commit()

    return Open(followed_by(first, lambda _: upkeep_of(hurt[1:])))


UPKEEP = Action(
    start=upkeep.upkeep(),
    prompt=_prompt,
    extras=(MODIFIER,),
    preview=lambda state, command: profit_preview(upkeep.check(state, command), command),
    unavailable=lambda state, _: None if ASSETS.held(state) else "the dynasty has no assets",
    menu=DYNASTY,
)
PARTS = (
    UPKEEP,
    Action(
        start=upkeep.upkeep(),
        alias=upkeep.FAILING,
        prompt=lambda form, _: upkeep_of([asset.id for asset in upkeep.failing(form.state)]) or Commit(),
    ),
)
