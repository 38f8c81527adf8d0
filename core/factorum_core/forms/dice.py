"""The one question for an open die: digits are the real die on the table, and a blank lets the program roll."""

from collections.abc import Callable, Sequence

from factorum_core.engine import odds
from factorum_core.engine.apply import suppose
from factorum_core.engine.commands import Command
from factorum_core.forms.fill import question_for
from factorum_core.forms.form import Form, Option
from factorum_core.model.checks import Check
from factorum_core.model.fields import UNROLLED, Die
from factorum_core.model.records import Filled
from factorum_core.model.shared_fields import D100
from factorum_core.model.state import State
from factorum_core.model.text import percent


def ask_die(
    form: Form,
    key: str,
    preview: Callable[[int], Sequence[str]],
    *,
    field: Die = D100,
    label: str = "",
    context: Sequence[str] = (),
    extras: Sequence[Option] = (),
    thrown: int = UNROLLED,
) -> int:
    """Ask for one die, offering any that a player has `thrown`. A blank is `UNROLLED`, to `preview` too."""
    question = question_for(form.state, field, Filled(), key)
    question.label = label or question.label
    question.help = "type what you threw, or leave it empty; you have one go" if form.player else ""
    question.context = [*context, *([f"Their own die was {thrown}."] if thrown else [])]
    question.initial, question.extras = str(thrown or ""), extras
    question.preview = lambda text: preview(field.parse(text) if text else UNROLLED)
    answer = form.ask(question)
    return field.parse(answer) if answer else UNROLLED


def needs_die(state: State, command: Command) -> bool:
    """Whether the command would leave its open die to the program. Some targets leave nothing to roll for."""
    die = command.verb.die
    return die is not None and die not in command and die in suppose(state, command).command


def check_preview(check: Check, command: Command) -> list[str]:
    """How a test's target is reached, and then its result if the command holds the die, or else its odds."""
    result = check.roll(command[D100]).told() if D100 in command else f"{percent(odds.chance(check))} to succeed"
    return [check.working(), result]
