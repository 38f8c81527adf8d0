"""Opening the dynasty's ledger, and editing its figures."""

from factorum_core.common import characters, clocks, settings
from factorum_core.engine.commands import Verb
from factorum_core.forms.editables import Editable, values_of
from factorum_core.forms.fill import fill, given, log_preview, question_for
from factorum_core.forms.form import Form
from factorum_core.forms.hooks import GroupEditables, PromptHooks
from factorum_core.games.rogue_trader.assets import rules as assets
from factorum_core.games.rogue_trader.data import DYNASTY, Dynasty
from factorum_core.games.rogue_trader.dynasty import rules as ledger
from factorum_core.games.rogue_trader.orders.background import COMMAND
from factorum_core.model import dates
from factorum_core.model.shared_fields import SKILL, WHO
from factorum_core.model.state import State


def _ask_profit(form: Form, context: str) -> None:
    form.add(fill(form, ledger.dynasty(), leave_out=[ledger.OVERSTRETCHED], scope="dynasty/", context=[context]))


def open_ledger(form: Form) -> None:
    """Ask for Profit Factor before the first thing that touches it, or it would be counted from 0."""
    if not ledger.is_open(form.state):
        _ask_profit(form, "This opens the dynasty's ledger.")


def ask_command(form: Form, who: str) -> None:
    start = characters.skill(WHO(who), SKILL(COMMAND))
    question = question_for(form.state, characters.TOTAL.but(insist=False), start)
    question.label, question.blank = COMMAND, "asked when an order needs it"
    if total := form.ask(question):
        form.add(given(start, characters.TOTAL, total))


class DynastyPrompts(PromptHooks):
    def set_up(self, form: Form) -> None:
        """An import may have brought holdings and misfortunes with no total, whose sum is not the Profit Factor."""
        open_ledger(form)
        lines = Dynasty.of(form.state).sources
        if lines and not any(line.about == ledger.remainder(form.state) for line in lines):
            _ask_profit(form, "Give the total, with the holdings and misfortunes counted in.")

    def set_calendar(self, form: Form) -> None:
        if ledger.is_open(form.unveiled):
            return
        question = question_for(form.state, settings.DATE, settings.campaign())
        question.help, question.blank = "today's, as 3.512.815.M41 or 815.M41", "count plain days"
        question.preview = lambda text: log_preview(form.state, given(settings.campaign(), settings.DATE, text))
        if not dates.epoch(form.state) and (date := form.ask(question)):
            form.add(given(settings.campaign(), settings.DATE, date))

    def new_character(self, form: Form, name: str) -> None:
        ask_command(form, name)

    def before(self, form: Form, verb: Verb) -> None:
        if verb in (assets.asset, clocks.misfortune):
            open_ledger(form)


def _editables(state: State) -> list[Editable]:
    dynasty = Dynasty.of(state)
    now = values_of(
        dynasty, ledger.PROFIT, ledger.ACHIEVEMENT, *([ledger.OVERSTRETCHED] if dynasty.overstretched else [])
    )
    return [Editable("ledger", "The ledger", "Profit Factor, achievement", ledger.dynasty(), now)]


PARTS = (DynastyPrompts(), GroupEditables(DYNASTY, _editables))
