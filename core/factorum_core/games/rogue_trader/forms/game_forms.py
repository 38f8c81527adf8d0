"""What Rogue Trader adds to the prompts."""

from factorum_core.common import clocks, settings
from factorum_core.common.time import EDGE, mission
from factorum_core.engine.commands import Command, Verb
from factorum_core.forms import editing, timekeeping
from factorum_core.forms.editables import Editable
from factorum_core.forms.fill import foretell, given, question_for
from factorum_core.forms.form import Commit, Flow, Form, Open, Option, Result
from factorum_core.forms.game_forms import Addition, GameForms, KindForms, Pause
from factorum_core.games.rogue_trader.data import ASSETS, DYNASTY, SHIP, Dynasty, Order
from factorum_core.games.rogue_trader.dynasty import acquisition, assets, fortune, ledger, upkeep, ventures
from factorum_core.games.rogue_trader.dynasty.clocks import COUNTED
from factorum_core.games.rogue_trader.forms import (
    asset_forms,
    dice_forms,
    fortune_forms,
    joining,
    order_forms,
    report_forms,
    venture_forms,
)
from factorum_core.games.rogue_trader.forms.requests import REQUESTS
from factorum_core.games.rogue_trader.hooks import FAILING
from factorum_core.games.rogue_trader.orders import order_dice
from factorum_core.games.rogue_trader.orders.background import BACKGROUND
from factorum_core.games.rogue_trader.orders.order_fields import NAME
from factorum_core.games.rogue_trader.orders.order_verbs import (
    CHANCE,
    DELAY,
    HELD,
    ID,
    TERMS,
    adjust,
    assist,
    hold,
    late_assist,
    sent,
)
from factorum_core.language.spelling import spell
from factorum_core.model import dates
from factorum_core.model.state import Character, Endeavour, Stage, State
from factorum_core.views.types import Cursor


def _adjust(number: int) -> Flow:
    def flow(form: Form) -> Result:
        edit = adjust(ID(number))
        e = sent(form.state, edit)
        dice = (die(e.typed_dice.get(die.key)) for die in order_dice.SEALED_DICE)
        now = (DELAY(None), *(field(e.get(field)) for field in TERMS), CHANCE(Order.of(e).chance), *dice)
        return editing.edit(form, Editable("", e[NAME], "", edit, now))

    return flow


def _assist_any(form: Form) -> Result:
    return Open(dice_forms.assist(int(form.ask(question_for(form.state, ID, assist())))))


def _end_with_name_and_days(form: Form) -> Result:
    form.title = "End the adventure"
    return form.commit(timekeeping.ask_name_and_days(form))


class OrderForms(KindForms):
    def declare(self, start: Command | None = None) -> Flow:
        return order_forms.give_order(start=start)

    def accept(self, form: Form, proposed: Command) -> Command:
        dice_forms.open_ledger(form)
        return order_forms.ask_terms(form, proposed)

    def accepted(self, form: Form) -> Open:
        return order_forms.on_to_its_dice(form)

    def settle(self, form: Form, e: Endeavour) -> Result:
        return report_forms.settle(form, e)

    def pause(self, form: Form, e: Endeavour, arrive: Command, key: str) -> Pause:
        return report_forms.pause(form, e, arrive, key)

    def actions(self, state: State, e: Endeavour) -> list[tuple[Option, Result]]:
        found: list[tuple[Option, Result]] = []
        gone_out = e.stage is not Stage.DECLARED
        if Order.of(e).held:
            release = Commit((spell(hold(ID(e.number), HELD(False))),))
            found.append((Option("Release", note="Space will offer the report again"), release))
        if gone_out:
            found.append((Option("Adjust", note="delay or hasten it, or change its reward"), Open(_adjust(e.number))))
        worth = "the Command die stays" if gone_out else f"each success is +{order_dice.ASSIST}"
        return [*found, (Option("Assist", note=worth), Open(dice_forms.assist(e.number)))]


class RogueTraderForms(GameForms):
    kinds = {BACKGROUND.key: OrderForms()}
    requests = REQUESTS
    jobs = {FAILING: asset_forms.first_failing}
    joining = staticmethod(joining.join)
    character = "explorer"

    def set_up(self, form: Form) -> None:
        if ledger.is_open(form.state):
            return
        dice_forms.open_ledger(form)
        question = question_for(form.state, settings.DATE, settings.campaign())
        question.help, question.blank = "today's, as 3.512.815.M41 or 815.M41", "count plain days"
        question.preview = lambda text: foretell(form.state, given(settings.campaign(), settings.DATE, text))
        if not dates.epoch(form.state) and (date := form.ask(question)):
            form.add(given(settings.campaign(), settings.DATE, date))

    def new_character(self, form: Form, name: str) -> None:
        joining.ask_command(form, name)

    def before(self, form: Form, verb: Verb) -> None:
        if verb in (assets.asset, clocks.misfortune):
            dice_forms.open_ledger(form)

    def after(self, form: Form, command: Command) -> Open | None:
        if command.verb is mission and command[EDGE] == "start" and ventures.running(form.state):
            return Open(fortune_forms.roll(briefing=True))
        is_new = command.verb is assets.asset and not ASSETS.find(form.state, command[assets.NAME])
        return (
            Open(asset_forms.fit_components(command[assets.NAME])) if is_new and command[assets.KIND] == SHIP else None
        )

    def act_on(self, cursor: Cursor, *, ending: bool) -> Flow | None:
        return (venture_forms.end if ending else venture_forms.edit)(cursor.own)

    def prompt_for(self, start: Command) -> Flow | None:
        flows: dict[Verb, Flow] = {
            acquisition.acquire: asset_forms.acquiring(start),
            upkeep.upkeep: asset_forms.ask_upkeep(start),
            ventures.venture: venture_forms.begin(),
            fortune.fortune: fortune_forms.roll(),
            assist: _assist_any,
            late_assist: _assist_any,
        }
        return flows.get(start.verb)

    def additions(self, state: State, who: Character | None) -> list[Addition]:
        return [
            Addition("asset", assets.asset(), DYNASTY, note="Enter hirelings, equipment or a ship; y acquires one"),
            *([Addition("component", assets.component(), DYNASTY)] if assets.of_kind(state, SHIP) else []),
            *([Addition("upkeep", upkeep.upkeep(), DYNASTY)] if Dynasty.of(state).assets else []),
            Addition(
                "join", ledger.dynasty(), DYNASTY, flow=joining.join, note="All that a dynasty in mid-campaign has"
            ),
        ]

    def editables(self, state: State, cursor: Cursor, so_far: list[Editable], *, veiled: bool) -> list[Editable]:
        if cursor.group != DYNASTY:
            return so_far
        held = Dynasty.of(state)
        figures = (ledger.PROFIT(held.profit), ledger.ACHIEVEMENT(held.achievement))
        strain = [ledger.OVERSTRETCHED(held.overstretched)] if held.overstretched else []
        return [
            Editable("ledger", "The ledger", "Profit Factor, achievement", ledger.dynasty(), (*figures, *strain)),
            *asset_forms.editables(state),
            *venture_forms.editables(state),
            *so_far,
        ]

    def old_misfortune(self, command: Command) -> Command:
        return command.but(COUNTED(True))

    def mission_endings(self, form: Form) -> list[tuple[Option, Result]]:
        following = f"and begin downtime {form.state.downtime + 1}"
        telling = "Give its length" if form.state.mission else "Name it and its length"
        return [
            (Option("end", "End it", following), form.commit(mission(EDGE("end")))),
            (Option("named", telling, following), Open(_end_with_name_and_days)),
        ]
