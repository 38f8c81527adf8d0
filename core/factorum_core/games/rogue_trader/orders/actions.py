"""Adjusting an order that has been given, and reading, rewording, holding and revealing its report.

Nothing sealed is drawn until the GM chooses to read it.
"""

from functools import partial

from msgspec.structs import replace

from factorum_core.common.roll import resolve
from factorum_core.engine import sheets
from factorum_core.engine.apply import suppose
from factorum_core.engine.commands import Command
from factorum_core.forms import editing
from factorum_core.forms.editables import Editable
from factorum_core.forms.fill import answered, detour
from factorum_core.forms.form import Commit, Form, Open, Option, Question, Result
from factorum_core.forms.hooks import Pause, RunningPrompts
from factorum_core.forms.lengths import length
from factorum_core.games.rogue_trader.data import Order
from factorum_core.games.rogue_trader.orders import accounts, assisting, order_dice
from factorum_core.games.rogue_trader.orders import rules as order_verbs
from factorum_core.games.rogue_trader.orders.background import BACKGROUND
from factorum_core.games.rogue_trader.orders.giving import GIVE_ORDER
from factorum_core.games.rogue_trader.orders.order_fields import ACCOUNT, NAME, REPORT_FIELDS, WORDS
from factorum_core.games.rogue_trader.orders.reports import in_need_of_upkeep
from factorum_core.games.rogue_trader.orders.rules import CHANCE, DELAY, HELD, ID, TERMS
from factorum_core.games.rogue_trader.upkeep.actions import upkeep_of
from factorum_core.language.spelling import spell
from factorum_core.model import dates
from factorum_core.model.state import Endeavour, Stage, State
from factorum_core.model.text import count

READ = Option("read", "Read it first", "shows the sealed outcome: for your eyes only")
REVEAL = Option("reveal", "Reveal it")
HOLD = Option("hold", "Hold it", "players go on seeing it as underway")
POSTPONE = Option("delay", "Delay it", "in secret")


def _read(form: Form, state: State, e: Endeavour, scope: str) -> tuple[str, Command]:
    """Show a report to the GM. Returns their choice, and the report as they have staged it."""
    order, form.secret = Order.of(e), True
    assert order.sealed
    draft = answered(form, resolve(ID(e.number)).plus(order.draft), REPORT_FIELDS, scope)
    text = [entry.text for entry in suppose(state, draft).entries]
    worded = draft.but(WORDS(draft.get(WORDS) or accounts.account(state, e, order.sealed, draft[ACCOUNT])))
    edits = [detour(state, field, worded, scope + field.key) for field in BACKGROUND.choices(state, e, draft)]
    if WORDS not in draft:
        causes = accounts.causes(state, e, order.sealed)
        options = [Option(str(place), cause, about=cause) for place, cause in enumerate(causes, 1)]
        pick = Question(scope + ACCOUNT.key, "cause", options=options, default=str(draft[ACCOUNT]))
        edits.insert(0, Option(ACCOUNT.key, "Another cause", "pick from three", detour=pick))
    return form.choose(f"{scope}staged", "then", [REVEAL, *edits, HOLD], text), draft


def _holding(draft: Command) -> tuple[Command, ...]:
    redrafted = any(field in draft for field in REPORT_FIELDS)
    return (*([order_verbs.report().plus(draft)] if redrafted else []), order_verbs.hold(ID(draft[ID])))


def _aftermath(form: Form, e: Endeavour) -> Open | None:
    truth = form.unveiled
    return upkeep_of([asset.id for asset in in_need_of_upkeep(truth, sheets.endeavour(truth, e.number))])


def _adjust(number: int, form: Form) -> Result:
    edit = order_verbs.adjust(ID(number))
    e = order_verbs.sent(form.state, edit)
    dice = (die(e.typed_dice.get(die.key)) for die in order_dice.SEALED_DICE)
    now = (DELAY(None), *(field(e.get(field)) for field in TERMS), CHANCE(Order.of(e).chance), *dice)
    return editing.edit(form, Editable("", e[NAME], "", edit, now))


class OrderPrompts(RunningPrompts):
    kind = BACKGROUND.key

    def settle(self, form: Form, e: Endeavour) -> Result:
        form.title = f"The High Factorum's report · {e[NAME]}"
        choice = form.choose("report", "a report waits", [READ, Option(REVEAL.value, "Reveal it unread"), HOLD])
        draft = resolve(ID(e.number))
        if choice == READ.value:
            choice, draft = _read(form, form.state, e, "")
        return form.commit(draft, then=_aftermath(form, e)) if choice == REVEAL.value else form.commit(*_holding(draft))

    def pause(self, form: Form, e: Endeavour, arrive: Command, key: str) -> Pause:
        then = suppose(form.unveiled, arrive).state
        when = f"In {count(then.day - form.state.day, 'day')}, on {dates.date(then)}"
        reveal = Option(REVEAL.value, "Reveal it unread", "time passes to that day, and the report lands")
        context = [f"{when}, the report on {e[NAME]} falls due."]
        choice = form.choose(key, "then", [READ, reveal, HOLD, POSTPONE], context)
        draft = resolve(ID(e.number))
        if choice == POSTPONE.value:
            usual = [Option(str(days), dates.span(days)) for days in (dates.MONTH, 3 * dates.MONTH)]
            days = form.ask(length(f"{key}by", "delay it by", usual, ("day", "month")))
            return Pause((order_verbs.adjust(ID(e.number), DELAY(DELAY.parse(days))),))
        if choice == READ.value:
            choice, draft = _read(form, then, sheets.endeavour(then, e.number), key)
        return Pause(stop_with=draft, then=_aftermath(form, e)) if choice == REVEAL.value else Pause(_holding(draft))

    def choices(self, state: State, e: Endeavour) -> list[tuple[Option, Result]]:
        choices: list[tuple[Option, Result]] = []
        gone_out = e.stage is not Stage.DECLARED
        if Order.of(e).held:
            release = Commit((spell(order_verbs.hold(ID(e.number), HELD(False))),))
            choices.append((Option("Release", note="Space will offer the report again"), release))
        if gone_out:
            adjust = Open(partial(_adjust, e.number))
            choices.append((Option("Adjust", note="delay or hasten it, or change its reward"), adjust))
        worth = "the Command die stays" if gone_out else f"each success is +{order_dice.ASSIST}"
        return [*choices, (Option("Assist", note=worth), Open(assisting.assist(e.number)))]


PARTS = (GIVE_ORDER, assisting.ASSIST, replace(assisting.ASSIST, start=order_verbs.late_assist()), OrderPrompts())
