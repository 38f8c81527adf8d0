"""One walk through all that a dynasty in mid-campaign has to enter."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from factorum_core.common import characters
from factorum_core.engine.commands import Command
from factorum_core.forms.action import Action
from factorum_core.forms.clock_forms import OLD, new_misfortune
from factorum_core.forms.debt_form import NEW_DEBT
from factorum_core.forms.fill import fill, given, question_for
from factorum_core.forms.form import Commit, Flow, Form, Open, Option, Result, followed_by
from factorum_core.forms.lengths import length
from factorum_core.forms.set_up import JOIN
from factorum_core.games.rogue_trader.assets.actions import ENTER
from factorum_core.games.rogue_trader.data import ASSETS, DYNASTY, HOLDINGS, Dynasty
from factorum_core.games.rogue_trader.dynasty import rules as ledger
from factorum_core.games.rogue_trader.dynasty.actions import ask_command, open_ledger
from factorum_core.games.rogue_trader.holdings.actions import ENTER as ENTER_HOLDING
from factorum_core.games.rogue_trader.holdings.rules import COUNTED, holding
from factorum_core.games.rogue_trader.orders.giving import GIVE_ORDER
from factorum_core.games.rogue_trader.orders.order_fields import AGO, NAME, orders
from factorum_core.games.rogue_trader.ventures import rules as ventures
from factorum_core.games.rogue_trader.ventures.actions import begin
from factorum_core.model import dates
from factorum_core.model.records import Thing
from factorum_core.model.state import State
from factorum_core.model.text import listing


class JoiningStep(NamedTuple):
    title: str
    entered: Callable[[State], list[str]]
    flow: Flow


def _explorer(form: Form) -> Result:
    form.title = "New explorer"
    whole = fill(form, characters.character(), new=True)
    form.add(whole)
    ask_command(form, whole[characters.NAME])
    return form.commit()


def _old_misfortune(_: Form) -> Result:
    """Enter a misfortune whose loss is already off the Profit Factor that was entered."""
    return Open(new_misfortune, {"+start": OLD})


def _old_order(form: Form) -> Result:
    form.title = "An order that is already out"
    ago = form.ask(length(AGO.key, "it went out", [Option(str(dates.MONTH), "A month ago")], ("day", "month")))
    return Open(GIVE_ORDER.flow(given(GIVE_ORDER.start, AGO, ago)))


def _names(things: Iterable[Thing]) -> list[str]:
    return [thing.name for thing in things]


STEPS = (
    JoiningStep("explorers", lambda state: _names(state.characters), _explorer),
    JoiningStep("ships, hirelings and equipment", lambda state: _names(ASSETS.held(state)), ENTER.flow(new=True)),
    JoiningStep("holdings", lambda state: _names(HOLDINGS.held(state)), ENTER_HOLDING.flow(holding(COUNTED(True)))),
    JoiningStep("Endeavours under way", lambda state: _names(ventures.running(state)), partial(begin, under_way=True)),
    JoiningStep("misfortunes", lambda state: _names(state.misfortunes), _old_misfortune),
    JoiningStep("orders that are out", lambda state: [e[NAME] for e in orders(state)], _old_order),
    JoiningStep("debts", lambda state: _names(state.debts), NEW_DEBT.flow(new=True)),
)


def _from(at: int) -> Flow:
    def flow(form: Form) -> Result:
        part, last = STEPS[at], at + 1 == len(STEPS)
        form.title = f"Joining, {at + 1} of {len(STEPS)} · {part.title}"
        so_far = part.entered(form.state)
        onward = Option("Finish") if last else Option("Next", note=STEPS[at + 1].title)
        choices: list[tuple[Option, Result]] = [
            (onward, Commit() if last else Open(_from(at + 1))),
            (Option("Add another" if so_far else "Add one"), Open(followed_by(part.flow, lambda _: Open(flow)))),
        ]
        if at:
            choices.append((Option("Back", note=STEPS[at - 1].title), Open(_from(at - 1))))
        if not form.state.characters and part.flow is _explorer:
            choices.reverse()  # no table goes on without any
        return form.pick("+then", "then", choices, [f"Entered: {listing(so_far)}."] if so_far else [])

    return flow


def _join(form: Form, _: Command) -> Result:
    form.title = "Joining in mid-campaign"
    open_ledger(form)
    points = ledger.ACHIEVEMENT.but(help="points outside any Endeavour")
    question = question_for(form.state, points, ledger.dynasty())
    if not Dynasty.of(form.state).achievement and (answer := form.ask(question)):
        form.add(given(ledger.dynasty(), points, answer))
    return form.commit(then=Open(_from(1 if form.state.characters else 0)))


PARTS = (
    Action(
        start=ledger.dynasty(), alias=JOIN, about="All that a dynasty in mid-campaign has", prompt=_join, menu=DYNASTY
    ),
)
