"""What can be done to a background order that has been given."""

from msgspec.structs import replace

from factorum_core.engine.commands import Command
from factorum_core.forms import editing
from factorum_core.forms.editables import Editable
from factorum_core.forms.form import Commit, Flow, Form, Open, Option, Result
from factorum_core.forms.hooks import Pause, RunningPrompts
from factorum_core.games.rogue_trader.data import Order
from factorum_core.games.rogue_trader.orders import assisting, order_dice, reporting
from factorum_core.games.rogue_trader.orders.background import BACKGROUND
from factorum_core.games.rogue_trader.orders.giving import GIVE_ORDER
from factorum_core.games.rogue_trader.orders.order_fields import NAME
from factorum_core.games.rogue_trader.orders.rules import (
    CHANCE,
    DELAY,
    HELD,
    ID,
    TERMS,
    adjust,
    hold,
    late_assist,
    sent,
)
from factorum_core.language.spelling import spell
from factorum_core.model.state import Endeavour, Stage, State


def _adjust(number: int) -> Flow:
    def flow(form: Form) -> Result:
        edit = adjust(ID(number))
        e = sent(form.state, edit)
        dice = (die(e.typed_dice.get(die.key)) for die in order_dice.SEALED_DICE)
        now = (DELAY(None), *(field(e.get(field)) for field in TERMS), CHANCE(Order.of(e).chance), *dice)
        return editing.edit(form, Editable("", e[NAME], "", edit, now))

    return flow


class OrderPrompts(RunningPrompts):
    kind = BACKGROUND.key

    def settle(self, form: Form, e: Endeavour) -> Result:
        return reporting.settle(form, e)

    def pause(self, form: Form, e: Endeavour, arrive: Command, key: str) -> Pause:
        return reporting.pause(form, e, arrive, key)

    def choices(self, state: State, e: Endeavour) -> list[tuple[Option, Result]]:
        found: list[tuple[Option, Result]] = []
        gone_out = e.stage is not Stage.DECLARED
        if Order.of(e).held:
            release = Commit((spell(hold(ID(e.number), HELD(False))),))
            found.append((Option("Release", note="Space will offer the report again"), release))
        if gone_out:
            found.append((Option("Adjust", note="delay or hasten it, or change its reward"), Open(_adjust(e.number))))
        worth = "the Command die stays" if gone_out else f"each success is +{order_dice.ASSIST}"
        return [*found, (Option("Assist", note=worth), Open(assisting.assist(e.number)))]


PARTS = (GIVE_ORDER, assisting.ASSIST, replace(assisting.ASSIST, start=late_assist()), OrderPrompts())
