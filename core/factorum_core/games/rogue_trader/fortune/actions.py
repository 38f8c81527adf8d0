"""Rolling for fortune, and shaping the misfortune that comes of it."""

from functools import partial

from factorum_core.common.clocks import EVERY
from factorum_core.common.time import EDGE, mission
from factorum_core.engine import house
from factorum_core.engine.commands import Command
from factorum_core.forms.action import Action
from factorum_core.forms.clock_forms import prospect
from factorum_core.forms.fill import given, question_for
from factorum_core.forms.form import Form, Open, Option, Result
from factorum_core.forms.hooks import PromptHooks
from factorum_core.forms.lengths import length
from factorum_core.games.rogue_trader.dynasty.actions import open_ledger
from factorum_core.games.rogue_trader.fortune import rules as fortune
from factorum_core.games.rogue_trader.fortune.rules import D5, DIE, HIDDEN, LIMIT, NAME
from factorum_core.games.rogue_trader.orders import order_dice
from factorum_core.games.rogue_trader.ventures import rules as ventures
from factorum_core.model import dates
from factorum_core.model.categories import MISFORTUNES
from factorum_core.model.checks import D100
from factorum_core.model.errors import Refusal


def _odds() -> str:
    spared = sum(not order_dice.severity(die, 1)[1] for die in D100)
    return f"{spared}% nothing comes, {len(D100) - spared}% a misfortune"


def _shaped(form: Form, whole: Command) -> Command:
    """Ask for a new misfortune's terms, and first whether it is hidden, since its grade must then stay veiled."""
    state, truth, form.secret = form.state, form.unveiled, True
    choices = [
        (Option("Show it", note="its loss lands now"), None),
        (Option("Keep it hidden", note="it grows unseen, and costs nothing until shown"), True),
    ]
    whole = whole.but(HIDDEN(form.pick(HIDDEN.key, "a misfortune comes", choices)))
    veiled = whole[HIDDEN] and form.veiled
    form.title = "Fortune" if veiled else f"Fortune · {fortune.severity(truth, whole)[0]}"
    question = question_for(state, NAME.but(help="what it is called", insist=True), whole, new=True)
    question.options = [Option(name) for name in fortune.suggestions(truth)]
    whole = given(whole, NAME, form.ask(question))
    if MISFORTUNES.find(truth, whole[NAME]):
        raise Refusal("that name is taken behind the veil; V shows by what")

    def course(command: Command) -> list[str]:
        if veiled:
            return ["v shows its loss, and when it would turn permanent"]
        return prospect(state, fortune.first_loss(truth, command), fortune.limit(state, command), command.get(EVERY))

    question = question_for(state, LIMIT.but(default=fortune.limit(state, whole)), whole)
    question.blank, question.preview = question.default, lambda text: course(given(whole, LIMIT, text))
    question.peekable = True
    limited = given(whole, LIMIT, form.ask(question))
    usual = state.house[house.MISFORTUNE_EVERY]
    paces = dict.fromkeys((usual, dates.WEEK, dates.MONTH, 3 * dates.MONTH, 0))
    options = [Option(str(days), dates.span(days) if days else "By hand only") for days in paces]
    question = length(EVERY.key, "a step every", options, ("day", "month"))
    question.preview, question.peekable = lambda text: course(given(limited, EVERY, text)), True
    return given(limited, EVERY, form.ask(question))


def _roll(form: Form, *, briefing: bool = False) -> Result:
    """Roll for fortune. With `briefing` an adventure has just started, and its briefing is shown afterwards."""
    form.title, whole = "Roll for fortune", fortune.fortune()
    open_ledger(form)
    question = question_for(form.state, DIE, whole)
    question.help = ""
    question.context = [_odds(), *(["An Endeavour is running. Esc skips the roll."] if briefing else [])]
    whole = given(whole, DIE, form.ask(question))
    die = fortune.die(form.unveiled, DIE, whole)
    if DIE in whole and order_dice.severity(die, 1) != order_dice.severity(die, D5.high):
        whole = given(whole, D5, form.ask(question_for(form.state, D5, whole)))
    if fortune.first_loss(form.unveiled, whole):
        whole = _shaped(form, whole)
    return form.commit(whole, briefing=briefing)


class FortunePrompts(PromptHooks):
    def after(self, form: Form, command: Command) -> Open | None:
        starts_adventure = command.verb is mission and command[EDGE] == "start"
        return Open(partial(_roll, briefing=True)) if starts_adventure and ventures.running(form.state) else None


PARTS = (
    Action(start=fortune.fortune(), prompt=lambda form, _: _roll(form)),
    FortunePrompts(),
)
